from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.formats.playing import groups, play_out, play_round, result, stage, with_round
from tournaments.formats import draw_round, planned_rounds, qualifiers
from tournaments.standings import standings


def test_tables_of_two_follow_the_usual_tree():
    _, draws = play_out(stage("knockout", 8, 2))
    assert [(draw.title, groups(draw)) for draw in draws] == [
        ("Quarter-finals", [[1, 8], [4, 5], [2, 7], [3, 6]]),
        ("Semi-finals", [[1, 4], [2, 3]]),
        ("Final", [[1, 2]]),
    ]


def test_the_best_seeds_get_the_byes():
    assert draw_round(stage("knockout", 6, 2), "seed").byes == (1, 2)


@pytest.mark.parametrize("advance", [1, 2, 3])
def test_the_top_of_each_table_goes_on(advance):
    _, (first, second, *_) = play_out(stage("knockout", 16, 4, advance=advance))
    going_on = {player for table in groups(first) for player in table[:advance]}
    assert {player for table in second.tables for player in table} == going_on


def test_a_knockout_with_a_cut_stops_there():
    state, draws = play_out(stage("knockout", 16, 4, cut=4))
    assert (len(draws), set(qualifiers(state))) == (2, {1, 2, 3, 4})


@pytest.mark.parametrize("players", [2, 5, 8, 19])
def test_double_elimination_puts_everybody_but_the_winner_out_at_their_second_loss(players):
    state, _ = play_out(stage("double-elimination", players, 2), Random(players))
    seats = (seat for played in state.rounds for table in played.tables for seat in table.seats)
    losses = Counter(seat.player for seat in seats if seat.place == 2)
    winner, *others = (row.player for row in standings([state]))
    assert losses[winner] <= 1
    assert {losses[player] for player in others} == {2}


def test_the_unbeaten_player_gets_a_deciding_final():
    state = with_round(with_round(stage("double-elimination", 2, 2), result(1, 2)), result(2, 1))
    assert draw_round(state, "seed").title == "Deciding final"


def test_the_opponent_of_a_withdrawn_player_goes_on():
    state = stage("knockout", 8, 2)
    state = replace(play_round(state, draw_round(state, "seed")), absent=frozenset({1}))
    draw = draw_round(state, "seed")
    assert (groups(draw), draw.byes) == ([[2, 3]], (4,))


def test_a_correction_undoes_no_later_match():
    state, _ = play_out(stage("knockout", 4, 2))
    corrected = replace(state.rounds[0], tables=(result(4, 1), result(2, 3)))
    state = replace(state, rounds=(corrected, state.rounds[1]))
    assert draw_round(state, "seed") is None
    assert standings([state])[0].player == 1


@pytest.mark.parametrize("format", ["knockout", "double-elimination", "swiss", "round-robin"])
def test_the_planned_number_of_rounds_is_what_favourites_play(format):
    state, draws = play_out(stage(format, 13, 4))
    assert planned_rounds(state.plan, 13) == len(draws)
