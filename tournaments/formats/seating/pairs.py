"""Tables of two, as a weighted matching."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

import rustworkx

from tournaments.formats.seating.history import History
from tournaments.formats.seating.tables import Tables

_BLOCK = 96
# Each cost outweighs any sum of those below it.
_REPEAT, _OFTEN, _LOW_BYE, _GAP, _CLUB, _CHANCE = 10**25, 10**20, 10**16, 10**6, 10**4, 32
_WIDEST_GAP = 2000


def match(nodes: int, edges: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """As many pairs as the (a, b, cost) edges allow, at the lowest total cost."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(list(edges))
    ceiling = max(graph.edges(), default=0) + 1
    pairs = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: ceiling - cost
    )
    return sorted((min(pair), max(pair)) for pair in pairs)


def pair_up(
    ranked: Sequence[int],
    may_rest: Sequence[int],
    history: History,
    points: Mapping[int, float],
    clubs: Mapping[int, str],
    rng: Random,
) -> Tables:
    """Pair for the fewest repeats, then the closest points, then clubs apart.

    In an odd field one of `may_rest` is left out: the last, unless another saves a repeat.
    """
    # A block in which everybody is new to half of the others always pairs without a repeat.
    block = max(_BLOCK, 2 * max(len(history.met[player]) for player in ranked) + 4)
    if len(ranked) < 2 * block:
        return _pair_block(ranked, set(may_rest), history, points, clubs, rng)
    playing = [player for player in ranked if len(ranked) % 2 == 0 or player != may_rest[-1]]
    starts = range(0, len(playing) - block + 1, block)
    return [
        pair
        for start, end in zip(starts, [*starts[1:], len(playing)], strict=True)
        for pair in _pair_block(playing[start:end], (), history, points, clubs, rng)
    ]


def _pair_block(
    players: Sequence[int],
    may_rest: Collection[int],
    history: History,
    points: Mapping[int, float],
    clubs: Mapping[int, str],
    rng: Random,
) -> Tables:
    count = len(players)
    level = [round(2 * points.get(player, 0)) for player in players]
    club = [clubs.get(player) for player in players]
    met = [history.met[player] for player in players]
    edges = []
    for a, b in combinations(range(count), 2):
        cost = _GAP * min(abs(level[a] - level[b]), _WIDEST_GAP) ** 2 + int(rng.random() * _CHANCE)
        if times := met[a].get(players[b]):
            cost += _REPEAT + _OFTEN * times
        if club[a] and club[a] == club[b]:
            cost += _CLUB
        edges.append((a, b, cost))
    if count % 2:
        edges += [
            (a, count, _LOW_BYE * (count - a)) for a in range(count) if players[a] in may_rest
        ]
    return [[players[a], players[b]] for a, b in match(count + 1, edges) if b < count]
