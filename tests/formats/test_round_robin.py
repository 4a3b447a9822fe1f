from dataclasses import replace
from math import comb

import pytest

from tests.formats.playing import meetings, play_out, play_round, stage
from tournaments.formats import draw_round
from tournaments.standings import standings


@pytest.mark.parametrize(
    ("players", "table", "rounds"), [(6, 2, 5), (7, 2, 7), (9, 3, 4), (15, 3, 7), (16, 4, 5)]
)
def test_everybody_meets_exactly_once_where_that_can_be(players, table, rounds):
    _, draws = play_out(stage("round-robin", players, table))
    assert len(draws) == rounds
    assert list(meetings(draw.tables for draw in draws).values()) == [1] * comb(players, 2)


@pytest.mark.parametrize(("players", "table"), [(5, 4), (11, 3), (14, 10)])
def test_everybody_meets_in_an_awkward_field(players, table):
    _, draws = play_out(stage("round-robin", players, table))
    assert len(meetings(draw.tables for draw in draws)) == comb(players, 2)


def test_a_withdrawal_favours_nobody_by_the_schedule():
    state = stage("round-robin", 6, 2)
    state = replace(play_round(state, draw_round(state, "seed")), absent=frozenset({6}))
    state, _ = play_out(state)
    assert [row.points for row in standings([state])] == [5, 4, 3, 2, 1, 0]
