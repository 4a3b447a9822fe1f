from dataclasses import replace

import pytest

from tests.formats.playing import result, stage, with_round
from tournaments.formats.types import SeatResult, TableResult
from tournaments.standings import standings


def points(state):
    return {row.player: row.points for row in standings([state])}


def order(*states):
    return [row.player for row in standings(states)]


@pytest.mark.parametrize("size", range(2, 11))
def test_every_table_size_pays_one_for_a_win_and_a_half_on_average(size):
    earned = points(with_round(stage("swiss", size, size), result(*range(1, size + 1))))
    assert (earned[1], earned[size]) == (1, 0)
    assert sum(earned.values()) == pytest.approx(size / 2, abs=1e-3)


def test_a_shared_place_splits_its_points_and_a_forfeit_earns_none():
    table = TableResult((SeatResult(1, 1), SeatResult(2, 1), SeatResult(3, 3, forfeited=True)))
    assert points(with_round(stage("swiss", 3, 3), table)) == {1: 0.75, 2: 0.75, 3: 0}


def test_an_unfinished_table_earns_nothing_yet():
    assert points(with_round(stage("swiss", 2, 2), result(1, 2, finished=False))) == {1: 0, 2: 0}


def test_a_player_who_withdraws_keeps_their_bye():
    state = with_round(stage("swiss", 3, 2), result(1, 2), byes=[3])
    assert points(replace(state, absent=frozenset({3}))) == {1: 1, 2: 0, 3: 1}


@pytest.mark.parametrize(
    ("tiebreaks", "first", "reason"),
    [
        (("score", "games"), 2, "ahead on score share (0.9 to 0.6)"),
        (("wins", "games", "score"), 1, "ahead on game share (0.75 to 0.5)"),
        (("cards-left",), 2, "ahead on points left in hand (5 to 10)"),
        (("wins",), 1, "no tiebreak parts them, so the better seed is ahead"),
    ],
)
def test_tiebreaks_apply_in_their_order_and_say_why(tiebreaks, first, reason):
    tables = (
        TableResult((SeatResult(1, 1, 600, 3, 40), SeatResult(3, 2, 400, 1)), games=4),
        TableResult((SeatResult(2, 1, 540, 2, 20), SeatResult(4, 2, 60, 2)), games=4),
    )
    top = standings([with_round(stage("swiss", 4, 2, tiebreaks=tiebreaks), *tables)])[0]
    assert (top.player, top.reason) == (first, f"Level on match points; {reason}")


def test_head_to_head_counts_only_the_tied_players():
    state = stage("swiss", 4, 2, tiebreaks=("head-to-head",))
    state = with_round(with_round(state, result(2, 1), result(4, 3)), result(1, 3), result(4, 2))
    assert order(state) == [4, 2, 1, 3]


def test_stronger_opponents_break_a_tie():
    state = with_round(stage("swiss", 4, 2, tiebreaks=("opponents",)), result(4, 3), result(2, 1))
    state = with_round(state, result(3, 2))
    ranked = [(row.player, row.metrics["opponents"]) for row in standings([state])]
    assert ranked[:3] == [(3, 0.75), (4, 0.5), (2, 0.25)]


def test_a_final_ranks_above_the_stage_before_and_the_disqualified_come_last():
    first = with_round(stage("swiss", 4, 4, cut=2), result(1, 2, 3, 4))
    final = with_round(stage("knockout", 2, 2), result(2, 1))
    assert order(first, final) == [2, 1, 3, 4]
    assert order(first, replace(final, disqualified=frozenset({2}))) == [1, 3, 4, 2]
