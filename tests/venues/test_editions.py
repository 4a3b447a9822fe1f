"""Which boxes need which units, and how long their matches take."""

import pytest

from engine import Rules
from tests.support.specs import DRAGONS
from tests.support.tables import fresh, next_tables
from tests.support.venues import hosted, labels, make_venue, states, table_of
from tournaments.console import planner, upkeep
from tournaments.console.forecast import forecast
from tournaments.sheet.games import set_up_table
from tournaments.venues import lengths
from tournaments.venues.models import Table


def one_game(edition):
    return {"edition": edition, "max_games": 1}


@pytest.mark.parametrize("edition", ["classic", DRAGONS], ids=["classic", "own"])
@pytest.mark.parametrize("real_cards", [True, False])
def test_tables_of_ordinary_uno_start_with_no_unit(olga, edition, real_cards):
    venue, stage = make_venue(olga, units=1), {"real_cards": real_cards}
    tournament = hosted(venue, 2, olga, rules=one_game(edition), stage=stage)
    plan = forecast(tournament, units=1)
    assert (plan.units, plan.units_without_queue) == (None, 2)
    assert states(next_tables(tournament)) == ["running"] * 2
    assert not Table.objects.exists()


@pytest.mark.parametrize("edition", ["attack-hit4", "mega-hit", {"base": "mega-hit"}], ids=str)
@pytest.mark.parametrize(("model", "state"), [("original", "running"), ("blaster", "waiting")])
def test_the_boxes_of_2020_take_any_launcher_and_no_blaster(olga, edition, model, state):
    venue = make_venue(olga, units=1, model=model)
    assert states(next_tables(hosted(venue, 1, olga, rules=one_game(edition)))) == [state]


def test_a_table_that_changes_to_ordinary_uno_leaves_the_queue_and_can_come_back(olga):
    first, second, third = tables = next_tables(hosted(make_venue(olga, units=1), 3, olga))

    def change(table, edition):
        set_up_table(match=table, by=olga, edition=edition)
        upkeep.sweep()

    change(third, "classic")
    assert states(tables) == ["running", "waiting", "running"]
    change(first, "classic")
    assert (states(tables), labels(tables)) == (["running"] * 3, [None, "1", None])
    change(first, "attack")
    assert table_of(first).queued and fresh(first).holds
    change(first, "classic-112")
    assert not fresh(first).holds and not fresh(second).holds


def test_the_planner_asks_for_no_units_for_ordinary_uno(client, db):
    options = planner.plan(planner.Question(8, None, 3, "classic", table=2, target=200)).options
    assert {option.units_needed for option in options if option.fits} == {0}
    assert "needs no unit" in client.get("/planner/?edition=classic&table=2&players=8").text


def test_elimination_takes_longer_than_a_tally_to_the_same_target():
    def seconds(scoring):
        rules = Rules({"edition": "mega-hit", "scoring": scoring, "target": 150})
        return lengths.expected_seconds(rules, 4, lengths.Pace())

    assert seconds("elimination") > 1.3 * seconds("tally")


def test_the_planner_plays_by_the_house_rules_and_refuses_one_that_does_not_fit(client, db):
    ask = {"edition": "classic", "table": 2, "players": 2, "hours": 3}
    assert planner.Question(2, 1, 3, "mega-hit").rules().stacking
    plain, sevens = (
        client.get("/api/v1/planner/", ask | more).json()["options"]
        for more in ({}, {"seven_zero": "true"})
    )
    assert plain != sevens
    page = client.get("/planner/", ask | {"seven_zero": "true", "stacking": ""})
    assert [o["minutes"] for o in page.context["options"]] == [o["minutes"] for o in sevens]
    page = client.get("/planner/", {"edition": "blast", "stacking": "true"})
    assert "does not fit blast" in page.context["form"].errors["stacking"][0]
