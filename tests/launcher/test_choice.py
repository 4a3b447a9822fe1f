from hypothesis import given
from hypothesis import strategies as st

from engine.editions import EDITIONS
from launcher.choice import assign, estimate
from launcher.eligibility import Need, Offer, Span
from launcher.state import MODELS, models_for


def need(table, edition="attack", seconds=1800, holder="cup", counted=False):
    return Need(table, models_for(edition), f"table {table}", seconds, holder, counted)


def offer(unit, model="modern", **fields):
    return Offer(unit, model, **fields)


def test_a_table_gets_the_model_of_its_edition_and_else_the_other_launcher():
    offers = [offer(1, "blaster"), offer(2, "original"), offer(3, presses=900)]
    assert assign([need(1), need(2), need(3), need(4, "blast")], offers, spares=0) == {
        1: 3,
        2: 2,
        4: 1,
    }


def test_units_stay_at_their_tables_and_need_no_turnaround_for_it():
    offers = [offer(1, spot="table 2", ready_in=50), offer(2, spot="table 1", presses=500)]
    assert assign([need(1), need(2)], offers, spares=0) == {1: 2, 2: 1}


def test_a_table_without_a_unit_leaves_the_next_tables_unit_alone():
    offers = [offer(1, spot="table 2"), offer(2, presses=500)]
    assert assign([need(1), need(2)], offers, spares=0) == {1: 2, 2: 1}


def test_the_least_worn_unit_is_taken():
    offers = [offer(1, presses=80), offer(2, presses=10), offer(3, presses=40)]
    assert assign([need(1)], offers, spares=0) == {1: 2}


def test_a_weak_battery_is_avoided_for_a_long_match_only():
    offers = [offer(1, battery=30, spot="table 1"), offer(2, battery=90)]
    assert assign([need(1, seconds=600)], offers, spares=0) == {1: 1}
    assert assign([need(1, seconds=5400)], offers, spares=0) == {1: 2}
    assert assign([need(1, seconds=5400)], offers[:1], spares=0) == {1: 1}


def test_spares_are_kept_but_never_the_last_unit():
    needs = [need(table) for table in range(1, 5)]
    assert list(assign(needs, [offer(1), offer(2), offer(3)], spares=1)) == [1, 2]
    assert assign(needs, [offer(1)], spares=1) == {1: 1}
    assert assign(needs, [offer(1), offer(2, busy_for=60)], spares=1) == {}


def test_nobody_jumps_the_queue_while_a_unit_turns_around():
    assert assign([need(9), need(1)], [offer(1, spot="table 1", ready_in=30)], spares=0) == {}


def test_a_reservation_keeps_a_unit_for_its_holder_and_a_block_from_everybody():
    offers = [offer(1, spans=(Span(600, 7200, "open"),)), offer(2, spans=(Span(-5, 60),))]
    assert assign([need(1), need(2, holder="open")], offers, spares=0) == {2: 1}
    assert assign([need(1, seconds=300)], offers, spares=0) == {1: 1}


def test_a_table_takes_a_ready_unit_rather_than_wait_for_a_better_one():
    offers = [offer(1, ready_in=30, spans=(Span(-5, 7200, "cup"),)), offer(2, battery=21)]
    assert assign([need(1)], offers, spares=0) == {1: 2}


def test_real_cards_leave_the_only_connected_unit_to_a_table_on_phones():
    offers = [offer(1, connected=True, spot="table 1"), offer(2, presses=500)]
    assert assign([need(1), need(2, counted=True)], offers, spares=0) == {1: 2, 2: 1}
    assert assign([need(1), need(2)], offers, spares=0) == {1: 1, 2: 2}


def test_tables_on_phones_do_not_trade_a_connected_unit_for_nothing():
    offers = [offer(1, spot="table 1"), offer(2, connected=True, spot="table 2")]
    assert assign([need(1, counted=True), need(2, counted=True)], offers, spares=0) == {1: 1, 2: 2}


def test_waits_follow_the_queue_the_turnaround_and_the_spares():
    offers = [offer(1, busy_for=100), offer(2, busy_for=400), offer(3)]
    needs = [need(1, seconds=1000), need(2, seconds=1000), need(3), need(4, "blast")]
    assert estimate(needs, offers, spares=1, turnaround=60) == {1: 160, 2: 460, 3: 1220, 4: None}


offers = st.lists(
    st.fixed_dictionaries(
        {
            "model": st.sampled_from(list(MODELS)),
            "spot": st.sampled_from(["", "table 0", "table 1", "table 2"]),
            "busy_for": st.sampled_from([None, None, 60]),
            "ready_in": st.sampled_from([0, 0, 30]),
            "spans": st.sampled_from([(), (), (Span(-1, 99),), (Span(-1, 99, "cup"),)]),
        }
    ),
    max_size=8,
).map(lambda rows: [Offer(unit, **row) for unit, row in enumerate(rows)])


@given(offers, st.lists(st.sampled_from(list(EDITIONS)), max_size=8), st.integers(0, 2))
def test_no_unit_is_given_twice_or_where_it_does_not_fit(offers, editions, spares):
    needs = [need(table, edition) for table, edition in enumerate(editions)]
    chosen = assign(needs, offers, spares=spares)
    assert len(set(chosen.values())) == len(chosen)
    for key, unit in chosen.items():
        assert offers[unit].busy_for is None
        assert offers[unit].model in needs[key].models
        assert all(span.holder == "cup" for span in offers[unit].spans)
