"""Plays ranking stages among made-up bots, whose true ratings are known."""

import math
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random
from statistics import fmean

from tournaments.formats import draw_round
from tournaments.formats.rated import matches_played
from tournaments.formats.ratings import MIDDLE, POINTS_PER_LOG_ODDS, rate
from tournaments.formats.types import (
    RoundResult,
    SeatResult,
    StagePlan,
    StageState,
    TableResult,
)


def _luck(rng):
    """Gumbel's noise makes each pair's odds those of Elo's scale, at any size of table."""
    return -math.log(rng.expovariate(1)) * POINTS_PER_LOG_ODDS


def play_table(table, deals, truth, rng, luck):
    """A deal's `luck` is new in each "copy", stays with the "seat", or stays with the "bot".

    The last is the worst case, as all copies then give the same result. With "seat", half of the
    deals decide all their copies by the cards, as far as the bots' strengths allow.
    """
    played = []
    for _ in range(deals):
        dealt, copies = [_luck(rng) for _ in table], []
        fresh = luck == "copy" or (luck == "seat" and rng.random() < 0.5)
        for turn in range(len(table)):
            seated = table[turn:] + table[:turn]
            noise = [_luck(rng) for _ in table] if fresh else dealt
            lucky = dict(zip(table if luck == "bot" else seated, noise, strict=True))
            order = sorted(table, key=lambda bot, lucky=lucky: -truth[bot] - lucky[bot])
            copies.append(TableResult(tuple(SeatResult(b, order.index(b) + 1) for b in seated)))
        played.append(tuple(copies))
    return replace(played[0][0], deals=tuple(played))


def play_stage(truth, table, matches, seed, luck="copy"):
    """Gives the stage after each of its rounds. Bots count from 0."""
    rng = Random(seed)
    state = StageState(StagePlan("ranking", table, matches=matches), tuple(range(len(truth))))
    while draw := draw_round(state, str(seed)):
        tables = tuple(play_table(each, draw.deals, truth, rng, luck) for each in draw.tables)
        state = replace(state, rounds=(*state.rounds, RoundResult(tables, draw.byes)))
        yield state


def final(truth, table, matches, seed, luck="copy"):
    *_, state = play_stage(truth, table, matches, seed, luck)
    return state


@dataclass
class Verdict:
    """`places_hold` is strict: to put either of two equal bots above the other is wrong."""

    places_hold: bool
    intervals_held: float
    matches: int


def judge(state, truth):
    ratings, quarter = rate(state), len(truth) // 4
    mean = fmean(sorted(truth)[quarter : len(truth) - quarter])
    estimates = ratings.estimates
    wrong = any(
        b not in ratings.rivals[a] and estimates[a].rating > estimates[b].rating
        for a, b in permutations(estimates, 2)
        if truth[a] <= truth[b]
    )
    held = [e.low <= truth[bot] - mean + MIDDLE <= e.high for bot, e in estimates.items()]
    return Verdict(not wrong, sum(held) / len(held), matches_played(state))
