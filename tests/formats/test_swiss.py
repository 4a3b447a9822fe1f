from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.formats.playing import groups, meetings, play_out, play_round, repeats, stage
from tournaments.formats import draw_round


@pytest.mark.parametrize(
    ("players", "table", "sizes"),
    [(23, 4, [3, 4, 4, 4, 4, 4]), (9, 4, [3, 3, 3]), (5, 4, [2, 3]), (11, 10, [5, 6])],
)
def test_a_field_that_does_not_divide_gets_smaller_tables_and_no_byes(players, table, sizes):
    draw = draw_round(stage("swiss", players, table), "seed")
    assert (sorted(map(len, draw.tables)), draw.byes) == (sizes, ())


def test_the_same_seed_gives_the_same_draw_and_another_seed_another():
    state = stage("swiss", 24, 4)
    assert draw_round(state, "a") == draw_round(state, "a") != draw_round(state, "b")


def test_top_seeds_start_at_different_tables():
    draw = draw_round(stage("swiss", 16, 4), "seed")
    assert sorted(table[0] for table in groups(draw)) == [1, 2, 3, 4]


def test_winners_meet_winners():
    _, (first, second) = play_out(stage("swiss", 16, 4, rounds=2))
    assert sorted(min(table) for table in first.tables) in groups(second)


@pytest.mark.parametrize(("players", "table", "rounds"), [(23, 4, 3), (40, 4, 6), (16, 2, 8)])
def test_nobody_meets_twice_while_there_are_fresh_opponents(players, table, rounds):
    _, draws = play_out(stage("swiss", players, table, rounds=rounds), Random(1))
    assert repeats(draw.tables for draw in draws) == 0


def test_more_rounds_than_opponents_are_paired_with_the_fewest_repeats():
    _, draws = play_out(stage("swiss", 4, 2, rounds=6), Random(1))
    assert list(meetings(draw.tables for draw in draws).values()) == [2] * 6


@pytest.mark.parametrize("players", [3, 7, 13])
def test_bye_counts_never_differ_by_more_than_one(players):
    _, draws = play_out(stage("swiss", players, 2, rounds=20), Random(players))
    byes = Counter(dict.fromkeys(range(1, players + 1), 0))
    for draw in draws:
        byes.update(draw.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_leaving_and_rejoining_earns_no_bye(seed):
    state = replace(stage("swiss", 7, 2, rounds=7), absent=frozenset({7}))
    state = play_round(state, draw_round(state, str(seed)), Random(seed))
    _, draws = play_out(replace(state, absent=frozenset()), Random(seed))
    assert sorted(bye for draw in draws for bye in draw.byes) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("table", [2, 4])
def test_clubmates_start_apart(table):
    clubs = {player: f"Club {player % 4}" for player in range(1, 17)}
    draw = draw_round(replace(stage("swiss", 16, table), clubs=clubs), "seed")
    assert all(len({clubs[player] for player in seated}) == table for seated in draw.tables)


def test_seats_and_neighbours_go_round_at_a_table_that_stays_together():
    _, draws = play_out(stage("swiss", 4, 4, rounds=4))
    seats = Counter(pair for draw in draws for pair in enumerate(draw.tables[0]))
    tables = [draw.tables[0] for draw in draws]
    beside = Counter(frozenset((t[seat - 1], t[seat])) for t in tables for seat in range(4))
    assert max(seats.values()) <= 2
    assert (len(beside), min(beside.values()), max(beside.values())) == (6, 2, 3)
