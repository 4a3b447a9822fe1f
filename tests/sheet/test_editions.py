"""The score sheet in every box, and under elimination scoring."""

import pytest

from engine import Rules
from engine.editions import BUILT_IN
from tests.support.specs import DRAGONS
from tests.support.tables import assert_consistent, finish, fresh, names, next_tables, real_event
from tests.support.tournaments import api_client
from tournaments.errors import Conflict, Refused
from tournaments.files.exports import export_tournament
from tournaments.files.imports import import_tournament
from tournaments.results.standings import current_standings
from tournaments.rounds.forfeits import no_show
from tournaments.rounds.incidents import withdraw
from tournaments.sheet.changes import Correction, Undo
from tournaments.sheet.corrections import make_change
from tournaments.sheet.games import change_clock, record_game, set_up_table
from tournaments.sheet.view import show_sheet

pytestmark = pytest.mark.django_db

ONE_ROUND = {"format": "swiss", "table": 4, "rounds": 1, "tiebreaks": ["score", "cards-left"]}


def table_with(by=None, **rules):
    return next_tables(real_event(4, ONE_ROUND, by=by, rules={"target": 100} | rules))[0]


def game(table, *hands, **more):
    return record_game(match=table, number=table.games.count() + 1, hands=hands, by="sam", **more)


def moved(tournament, by):
    return import_tournament(document=export_tournament(fresh(tournament)), by=by)


@pytest.mark.parametrize("edition", [*BUILT_IN, DRAGONS], ids=[*BUILT_IN, "own"])
def test_every_card_of_a_box_scores_its_own_points_also_after_an_export(olga, edition):
    table, box = table_with(edition=edition), Rules({"edition": edition}).box
    cards = list(box.counts)
    hands = [None, cards[0::3], cards[1::3], cards[2::3]]
    total = sum(kind.points * (1 if s.startswith("wild") else 4) for s, kind in box.kinds.items())
    assert game(table, *hands).result["totals"] == [total, 0, 0, 0]
    assert_consistent(table.tournament)
    copy = moved(table.tournament, olga).matches.get()
    assert (copy.rules, copy.result) == (table.rules, fresh(table).result)
    assert show_sheet(copy, olga)["games"][0]["hands"][1:] == hands[1:]


@pytest.mark.parametrize(
    ("edition", "typed", "points"),
    [
        ("attack", "wild attack attack", 50),
        ("attack-hit4", "+4, blank", 90),
        ("mega-hit", "red 1x blue +2", 60),
        ("classic-112", "+4 r0, wild shuffle hands, blank", 130),
        (DRAGONS, "Dragon Fire r skip", 100),
    ],
)
def test_a_hand_is_typed_by_its_printed_names(edition, typed, points):
    assert game(table_with(edition=edition), None, typed, 1, 1).games.get().left[1] == points


def test_a_card_from_another_box_names_the_boxes_that_have_it():
    with pytest.raises(Refused, match="no red-0: that card is in classic and classic-112"):
        game(table_with(), None, "r0", 1, 1)


def test_a_hand_may_be_worth_nothing_only_where_a_card_is():
    table = table_with(edition="classic")
    assert game(table, 0, "r0", "0", None).games.last().winner == 3
    assert game(table, 5, 0, 5, 5).games.last().winner == 1
    with pytest.raises(Refused, match="holds at least one card"):
        game(table, None, "", 5, 5, winner=0)
    with pytest.raises(Refused, match="holds at least one card"):
        game(table_with(), None, 0, 5, 5, winner=0)


def test_games_keep_their_points_when_the_table_changes_its_box(olga):
    table = table_with(olga, edition=DRAGONS, target=400)
    game(table, None, "dragon fire", "r skip", 1)
    for edition, hand in (("attack", "r hit2"), ("mega-hit", "r hit2"), ("dragons", "r skip")):
        set_up_table(match=table, by="sam", edition=edition)
        game(table, None, hand, 1, 1)
    assert [score.points[0] for score in table.games.all()] == [101, 22, 42, 27]
    assert fresh(table).rules == table.tournament.rules
    set_up_table(match=table, by="sam", edition="mega-hit")
    make_change(match=table, change=Correction(2, [None, "r hit2", 1, 1]), by="sam")
    assert [score.points[0] for score in table.games.all()] == [101, 42, 42, 27]
    finish(table)
    assert_consistent(table.tournament)
    assert moved(table.tournament, olga).matches.get().result == fresh(table).result


@pytest.fixture
def table(olga):
    """Seat 1 is out after game 1, with 100, and seat 2 after game 3, with 130."""
    table = table_with(olga, edition="classic", scoring="elimination")
    set_up_table(match=table, by="sam", first_dealer=0)
    game(table, None, 100, 10, 10)
    game(table, None, None, 10, 10)
    return game(table, 30, None, 110, None)


def test_whoever_reaches_the_target_sits_out_and_is_placed_by_how_long_they_lasted(olga, table):
    sheet = api_client(olga).get(f"/api/v1/matches/{table.id}/sheet/").json()
    assert [seat["sits_out"] for seat in sheet["seats"]] == [False, True, True, False]
    assert ([each["sat_out"] for each in sheet["games"]], sheet["dealer"]) == ([[], [1], [1]], 0)
    with pytest.raises(Conflict, match="reached the target in game 1, and sits out"):
        game(table, 5, None, None, 5, winner=1)
    with pytest.raises(Conflict, match="reached the target in game 3"):
        game(table, None, None, 5, 5, device="phone")
    assert game(table, None, "-", 5, 80).places == [1, 4, 3, 2]
    assert not show_sheet(fresh(table), olga)["ended_by_forfeit"]
    assert_consistent(table.tournament)
    rows = current_standings(fresh(table.tournament))
    assert [row.tiebreaks["cards-left"] for row in rows] == pytest.approx([7.5, 25, 130 / 3, 100])
    shares = [row.tiebreaks["score"] for row in rows]
    assert shares == sorted(shares, reverse=True)
    assert moved(table.tournament, olga).matches.get().result == fresh(table).result


def test_when_time_ends_it_those_still_in_go_by_the_lower_total(olga, table):
    change_clock(match=table, do="call-time", by=olga)
    assert game(table, None, None, None, 5).places == [2, 4, 3, 1]
    assert_consistent(table.tournament)


def test_whoever_sits_out_can_go_home_and_keeps_their_place(olga, table):
    with pytest.raises(Conflict, match="no game left to forfeit"):
        no_show(match=table, seat=2, by=olga)
    withdraw(entrant=table.seats.get(index=2).entrant, by=olga)
    assert fresh(table).forfeits == []
    no_show(match=table, seat=3, by=olga)
    assert fresh(table).places == [1, 4, 3, 2]
    assert show_sheet(fresh(table), olga)["ended_by_forfeit"]
    assert_consistent(table.tournament)


def test_a_correction_may_not_change_who_played_a_later_game(olga, table):
    def change(change):
        return make_change(match=table, change=change, by=olga)

    with pytest.raises(Conflict, match=f"{names(table)[1]} would still be in"):
        change(Correction(1, [None, 10, 10, 10]))
    with pytest.raises(Conflict, match="would still be in"):
        change(Undo(1))
    with pytest.raises(Conflict, match=f"{names(table)[3]} would sit out a later game"):
        change(Correction(2, [None, None, 10, 95]))
    change(Correction(2, [None, None, 95, 10]))
    assert (fresh(table).result["out_after"], fresh(table).result["totals"][2]) == (
        [0, 1, 2, 0],
        105,
    )
    change(Undo(3))
    change(Correction(2, [None, None, 5, 10]))
    assert game(table, None, None, 90, 90).places == [1, 4, 2, 3]
    assert_consistent(table.tournament)
