"""A ranking stage's ratings, and the places that its results leave open."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tournaments.formats.types import Estimate, StageState, TableResult

# Elo's scale: a bot that is 400 points ahead wins ten times as often as it loses.
POINTS_PER_LOG_ODDS = 400 / math.log(10)
MIDDLE = 1000.0


@dataclass(frozen=True)
class Ratings:
    """`rivals` holds, for each player, the others who may still be either above or below them."""

    estimates: dict[int, Estimate]
    rivals: dict[int, set[int]]


def finished_tables(state: StageState) -> Iterator[TableResult]:
    return (table for played in state.rounds for table in played.tables if table.finished)


def rate(state: StageState) -> Ratings:
    # Only a process that meets a ranking stage pays for numpy.
    from tournaments.formats.strengths import fit

    index = {player: at for at, player in enumerate(state.players)}
    deals = [
        ([index[seat.player] for seat in table.seats], shares)
        for table in finished_tables(state)
        for shares in table.shares
    ]
    value, margin, above = fit(len(index), deals)
    out = state.disqualified.intersection(index)
    estimates, rivals = {}, {}
    for player, at in index.items():
        # The disqualified come last, whatever their results.
        group = out if player in out else index.keys() - out
        first = 1 + (len(index) - len(out) if player in out else 0)
        better = {other for other in group if above[index[other]][at]}
        worse = {other for other in group if above[at][index[other]]}
        rivals[player] = set(group) - better - worse - {player}
        rating, low, high = (
            round(MIDDLE + POINTS_PER_LOG_ODDS * (value[at] + side * margin[at]), 2)
            for side in (0, -1, 1)
        )
        best = first + len(better)
        estimates[player] = Estimate(rating, low, high, best, best + len(rivals[player]))
    return Ratings(estimates, rivals)


def head_to_head(state: StageState) -> dict[tuple[int, int], tuple[float, int]]:
    """For each pair that met: how often the first was ahead, and in how many matches.

    A shared place counts as half.
    """
    halves: Counter[tuple[int, int]] = Counter()
    met: Counter[tuple[int, int]] = Counter()
    for match in (match for table in finished_tables(state) for match in table.matches):
        for one in match.seats:
            for other in match.seats:
                if one is not other:
                    pair = one.player, other.player
                    halves[pair] += (one.place < other.place) + (one.place <= other.place)
                    met[pair] += 1
    return {pair: (halves[pair] / 2, matches) for pair, matches in met.items()}
