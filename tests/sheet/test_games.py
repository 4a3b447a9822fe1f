from datetime import timedelta

import pytest
from django.utils import timezone

from engine import verify
from tests.support.specs import bots, people
from tests.support.tables import enter, finish, fresh, next_tables, real_event
from tests.support.tournaments import make_tournament
from tournaments.core.lookups import latest_round
from tournaments.errors import Conflict, Refused
from tournaments.feeds import store
from tournaments.matches.models import Match
from tournaments.matches.records import match_record
from tournaments.rounds.course import publish_round, start_tournament
from tournaments.rounds.settings import change_settings
from tournaments.sheet.games import record_game, set_up_table
from tournaments.sheet.sheet import Sheet


def first_game(table, hands, **options):
    return record_game(match=table, number=1, hands=hands, **{"by": "sam", **options})


def test_cards_typed_cards_and_totals_mix_in_one_game(table):
    match = first_game(table, [["red-7", "wild"], None, "R7, b-skip", " 12 "])
    assert match.result["totals"] == [0, 96, 0, 0]
    assert store.everything(match.stream) == [
        {
            "type": "score",
            "game": 1,
            "winner": 1,
            "left": [["red-7", "wild"], 0, ["red-7", "blue-skip"], 12],
            "points": [0, 96, 0, 0],
            "totals": [0, 96, 0, 0],
        }
    ]


def test_reaching_the_target_ends_the_match_and_drafts_the_next_round(table):
    enter(table, 1)
    match = finish(table, 2)
    assert match.places == [3, 2, 1, 4]
    record = match_record(match)
    assert record["real_cards"] and "seed" not in record
    assert verify(record).ok
    assert latest_round(match.tournament).number == 2
    with pytest.raises(Conflict, match="undo the game that ended it"):
        enter(match, 0)


def test_the_same_game_from_two_scorekeepers_counts_once(table):
    first_game(table, [None, "r7", 3, 4])
    assert first_game(table, [0, 7, "b3", 4], by="kim").result["totals"] == [14, 0, 0, 0]


def test_a_different_entry_for_an_entered_game_is_shown_the_first(table):
    first_game(table, [None, 7, 3, 4])
    with pytest.raises(Conflict, match=r"sam has already entered game 1: .* 7, .* 3, .* 4"):
        first_game(table, [5, None, 3, 4], by="kim")
    assert fresh(table).result["totals"] == [14, 0, 0, 0]


def test_a_game_out_of_turn_is_refused(table):
    with pytest.raises(Conflict, match="next game at this table is 1, not 2"):
        record_game(match=table, number=2, hands=[0, 1, 2, 3], by="sam")


@pytest.mark.parametrize(
    ("hands", "seat", "reason"),
    [
        ([None, "r7 r7 r7", 1, 1], 1, "only 2 red-7, not 3"),
        ([None, "r7 r7", 1, "r7"], 3, "only 2 red-7, not 3"),
        ([None, 1000, 480, 1], 2, "whole deck has 1,480"),
        ([None, 5, "", 1], 2, "did not go out"),
        ([3, 5, 2, 1], 0, "went out, and so holds no cards"),
    ],
)
def test_impossible_hands_are_refused_unless_insisted_on_which_is_logged(
    table, hands, seat, reason
):
    with pytest.raises(Refused, match=reason) as refused:
        first_game(table, hands, winner=0)
    assert (refused.value.key, refused.value.extra) == (f"hands[{seat}]", {"may_insist": True})
    assert not table.games.exists()
    first_game(table, hands, winner=0, insist=True)
    logged = table.tournament.audit.get(action="insisted")
    assert logged.who == "sam" and reason in logged.what


@pytest.mark.parametrize(
    ("hands", "key"),
    [
        ([None, "r0", 1, 1], "hands[1]"),
        ([None, 1, "wild-blast", 1], "hands[2]"),
        ([None, 1, 1, -4], "hands[3]"),
        ([None, 1, 1, "9" * 5000], "hands[3]"),
        ([None, 1, 1, "11" + "+1" * 60], "hands[3]"),
        ([None, 1, 1, 10**30], "hands[3]"),
        ([None, "r1 " * 500, 1, 1], "hands[1]"),
        ([None, 1, 1], "hands"),
        ([None, None, 1, 1], "winner"),
    ],
)
def test_insisting_does_not_pass_what_is_no_hand(table, hands, key):
    with pytest.raises(Refused) as refused:
        first_game(table, hands, insist=True)
    assert refused.value.key == key


def test_a_table_with_another_box_is_checked_against_that_box(table):
    set_up_table(match=table, edition="Blast", by="sam")
    with pytest.raises(Refused, match="blast deck has no wild-attack"):
        first_game(table, [None, "wild-attack", 1, 1])
    match = first_game(table, [None, "wild-blast wild-blast", 1, 1])
    assert match_record(match)["rules"]["edition"] == "blast"
    assert match.tournament.rules["edition"] == "attack"


def test_another_box_brings_none_of_the_rules_that_changed_since_the_draw(table, olga):
    enter(table, 0)
    enter(table, 1)
    rules = {"edition": "blast", "must_play": True, "target": 20, "scoring": "tally"}
    change_settings(tournament=table.tournament, changes={"rules": rules}, by=olga)
    match = set_up_table(match=table, edition="blast", by="sam")
    assert match.rules == table.rules | {"edition": "blast", "must_play": True, "profile": None}
    assert enter(table, 2).result["totals"] == [36, 35, 34, 0]
    assert set_up_table(match=table, edition="attack", by="sam").rules == table.rules


def test_a_box_that_cannot_seat_the_table_is_refused(db):
    (table,) = next_tables(real_event(7, {"format": "knockout", "table": 7}))
    with pytest.raises(Refused, match="seats 2 to 6"):
        set_up_table(match=table, edition="blast", by="sam")


def test_the_deal_passes_clockwise_over_those_who_left(table):
    match = set_up_table(match=table, first_dealer=2, by="sam")
    match.forfeits = [[0, 1]]
    assert [Sheet(match).dealer(number) for number in range(1, 6)] == [2, 3, 1, 2, 3]


def test_the_game_that_ends_after_the_time_limit_is_the_last(table):
    enter(table, 0)
    Match.objects.update(started_at=timezone.now() - timedelta(seconds=60), time_limit=0)
    assert enter(table, 0, age=90).state == "running"
    match = enter(table, 1)
    assert match.places[:2] == [1, 2]
    assert verify(match_record(match)).ok


def test_a_shared_lead_at_the_time_limit_plays_another_game(table):
    first_game(table, [0, 5, 5, 5])
    Match.objects.update(time_limit=0)
    assert record_game(match=table, number=2, hands=[5, 0, 5, 5], by="sam").state == "running"
    assert enter(table, 1).places[1] == 1


def test_a_table_is_not_scored_before_its_round_starts(db):
    table = publish_round(round=latest_round(real_event())).matches.get()
    with pytest.raises(Conflict, match="has not started"):
        enter(table, 0)


def test_a_table_with_an_operated_bot_is_scored_like_any_other(db):
    (table,) = next_tables(real_event(entrants=people(3) + bots(1)))
    assert table.kind == "operated"
    assert verify(match_record(finish(table))).ok


def test_a_digital_table_takes_no_entries(db):
    table = start_tournament(tournament=make_tournament()).matches.first()
    with pytest.raises(Conflict, match="scores this table itself"):
        enter(table, 0)
