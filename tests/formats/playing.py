"""Plays stages through with made-up results."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from tournaments.formats import draw_round
from tournaments.formats.types import (
    ELIMINATIONS,
    FORMATS,
    RANKING,
    RoundResult,
    SeatResult,
    StagePlan,
    StageState,
    TableResult,
)

FOR_PEOPLE = [name for name in FORMATS if name != RANKING]


def stage(format, players, table, **settings):
    return StageState(StagePlan(format, table, **settings), tuple(range(1, players + 1)))


def result(*finishers, **settings):
    """A table whose players finished in the order given."""
    seats = tuple(SeatResult(player, place) for place, player in enumerate(finishers, 1))
    return TableResult(seats, **settings)


def deserted(*players):
    """A table to which nobody came."""
    return TableResult(tuple(SeatResult(p, len(players), forfeited=True) for p in players))


def with_round(state, *tables, byes=()):
    return replace(state, rounds=(*state.rounds, RoundResult(tables, tuple(byes))))


def outcome(table, rng=None):
    """A random result, or without `rng` one in which the lowest numbers win."""
    order = rng.sample(table, len(table)) if rng else sorted(table)
    seats = (SeatResult(p, order.index(p) + 1, 500 - 47 * order.index(p)) for p in table)
    return TableResult(tuple(seats), games=5)


def play_round(state, draw, rng=None):
    return with_round(state, *(outcome(table, rng) for table in draw.tables), byes=draw.byes)


def check_draw(state, draw):
    drawn = [player for table in draw.tables for player in table] + list(draw.byes)
    assert len(drawn) == len(set(drawn))
    assert set(drawn) <= set(state.present)
    assert all(2 <= len(table) <= state.plan.table for table in draw.tables)
    if state.plan.format not in ELIMINATIONS:
        assert set(drawn) == set(state.present)
        assert max(map(len, draw.tables)) - min(map(len, draw.tables)) <= 1
        assert state.plan.table == 2 or not draw.byes


def play_out(state, rng=None):
    draws = []
    while draw := draw_round(state, "seed"):
        draws.append(draw)
        state = play_round(state, draw, rng)
    return state, draws


def meetings(rounds):
    return Counter(
        pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)
    )


def repeats(rounds):
    return sum(times - 1 for times in meetings(rounds).values())


def groups(draw):
    return [sorted(table) for table in draw.tables]
