"""Units that fail at tables with real cards, and what staff are told."""

from datetime import timedelta

import pytest

from tests.support.tables import fresh, next_tables, real_event
from tests.support.venues import (
    Wire,
    alerts,
    finish,
    hosted,
    labels,
    make_venue,
    press,
    table_of,
    todo,
)
from tournaments.console import tables, upkeep
from tournaments.errors import Conflict
from tournaments.feeds import store
from tournaments.rounds.clocks import extend_table
from tournaments.venues import calls, presses


@pytest.fixture
def wire(venue, time):
    return Wire(venue.units.get(label="1"))


@pytest.fixture
def match(venue, wire):
    """It has twenty minutes, and the connected unit."""
    return next_tables(hosted(venue, 1, stage={"minutes": 20}))[0]


@pytest.mark.parametrize("way_out", ["spare", "hand", "without", "mended"])
def test_a_dead_unit_stops_the_clock_until_the_match_can_go_on(
    venue, staff, wire, match, time, way_out
):
    time.passes(60)
    upkeep.sweep()
    assert alerts(venue) == ["Table 1 has stopped. Unit 1 is offline."]
    assert fresh(match).ends_at is None
    time.passes(3000)
    table = table_of(match)
    if way_out == "spare":
        tables.assign(table=table, unit=tables.best_spares([table])[match.id], by=staff)
    elif way_out == "mended":
        wire.sync()
    else:
        tables.set_mode(table=table, mode=way_out, by=staff)
    assert fresh(match).ends_at == time.now + timedelta(minutes=19)
    assert not any("stopped" in text for text in alerts(venue))


def test_a_unit_that_comes_free_is_kept_for_a_stopped_table(venue, staff):
    matches = next_tables(hosted(venue))
    upkeep.report(unit=table_of(matches[0]).unit, by=staff, kind="jam")
    finish(matches[1])
    spare = tables.best_spares([table_of(matches[0])])[matches[0].id]
    assert (labels(matches), spare.label) == (["1", None, None], "2")
    upkeep.mark_ready(unit=table_of(matches[0]).unit, by=staff)
    assert labels(matches) == ["1", None, "2"]


def test_the_console_sends_nobody_for_a_broken_unit_nor_two_people_for_one_spare(staff, client):
    venue = make_venue(staff, 3, spares=1)
    for match in next_tables(hosted(venue, 2)):
        upkeep.report(unit=table_of(match).unit, by=staff, kind="empty")
    client.force_login(staff)
    page = client.get(f"/venues/{venue.pk}/").text
    assert (page.count("Swap in unit 3"), page.count("It works again"), todo(venue)) == (1, 2, [])


def test_time_that_is_added_to_a_stopped_clock_is_kept(wire, match, time):
    wire.sync({"kind": "jam"})
    extend_table(match=match, minutes=5, by="Desk")
    wire.sync({"kind": "clear"})
    assert fresh(match).ends_at == time.now + timedelta(minutes=25)


def test_staff_alerts_enter_no_public_stream(wire, match):
    before = len(store.everything(match.tournament.stream))
    wire.sync({"kind": "jam"}, {"kind": "battery", "percent": 9})
    calls.call_for_help(match=match)
    (event,) = store.everything(match.tournament.stream)[before:]
    assert {key: event[key] for key in event.keys() - {"seq"}} == {
        "type": "match_paused",
        "match": match.id,
    }


def test_a_manual_unit_raises_the_same_alerts_by_taps(staff):
    venue = make_venue(staff, 3)
    next_tables(hosted(venue, 1))
    first, second, third = venue.units.all()
    upkeep.report(unit=first, by=staff, kind="empty")
    upkeep.report(unit=second, by=staff, kind="jam")
    upkeep.report(unit=third, by=staff, kind="battery", percent=15)
    assert alerts(venue) == [
        "Table 1 has stopped. Unit 1 is out of cards.",
        "Unit 2 is jammed.",
        "Unit 3 is low on battery (15%).",
    ]


def test_a_unit_that_is_swapped_out_with_no_known_fault_is_set_aside(venue, staff, match):
    tables.assign(table=table_of(match), unit=venue.units.get(label="2"), by=staff)
    assert todo(venue) == [
        "Take unit 2 to table 1.",
        "Look at unit 1: swapped out at table 1 of Test Cup.",
    ]


def test_tables_that_no_unit_suits_raise_one_alert(venue):
    next_tables(hosted(venue, rules={"edition": "blast"}))
    assert alerts(venue) == ["Table 1 and 2 other tables cannot start: there is no working unit."]


def test_a_call_for_help_stands_once_until_it_is_answered(venue, match):
    calls.call_for_help(match=match)
    calls.call_from(unit=table_of(match).unit)
    assert alerts(venue) == ["Table 1 calls for help."]
    calls.answer(venue_id=venue.pk + 1, match_id=match.id)
    assert calls.is_calling(match)
    calls.answer(venue_id=venue.pk, match_id=match.id)
    assert alerts(venue) == []
    with pytest.raises(Conflict, match="Ask the organizer"):
        calls.call_for_help(match=next_tables(real_event())[0])


def test_a_press_by_the_players_shows_that_the_unit_has_arrived(venue, wire, match):
    assert todo(venue) == ["Take unit 1 to table 1."]
    wire.sync(press(0))
    assert todo(venue) == []


def test_presses_at_real_cards_are_handed_over_once_and_none_from_before_the_match(
    wire, match, time
):
    wire.sync(press(9) | {"at": time.now.timestamp() - 5}, press(0), press(4))
    first, second = presses.untaken(match)
    assert (first.cards, presses.take(match=match, press_id=second.pk)) == (0, 4)
    with pytest.raises(Conflict, match="taken already"):
        presses.take(match=match, press_id=second.pk)
    assert list(presses.untaken(match)) == [first]
