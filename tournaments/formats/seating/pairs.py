"""Tables of two, as a weighted matching."""

import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, count, islice
from random import Random

from tournaments.formats.seating.history import History
from tournaments.formats.seating.lookahead import Outlook, Pairs, Planner
from tournaments.formats.seating.matching import match
from tournaments.formats.seating.tables import Tables, Wishes

LOOK_AHEAD_UP_TO = 16

_BLOCK = 96
# Each cost outweighs any sum of those below it.
_REPEAT, _OFTEN, _TOGETHER, _LOW_BYE = 10**28, 10**23, 10**20, 10**16
_GAP, _CLUB, _CHANCE = 10**6, 10**4, 32
_WIDEST_GAP = 2000
_PAIRINGS_TRIED = 200

_Costs = Mapping[tuple[int, int], int]


def pair_up(
    ranked: Sequence[int],
    queues: Sequence[Sequence[int]],
    history: History,
    wishes: Wishes,
    rng: Random,
    *,
    rounds: int = 1,
) -> Tables:
    """Pair for the fewest repeats, and then as wished. `rounds` are left, this one included.

    In an odd field one of the first of the `queues` for a bye is left out: its last, unless another
    saves a repeat.
    """
    may_rest = queues[0] if queues else []
    # A block in which everybody is new to half of the others always pairs without a repeat.
    size = max(_BLOCK, 2 * max(len(history.met[player]) for player in ranked) + 4)
    blocks = [ranked]
    if len(ranked) >= 2 * size:
        playing = [player for player in ranked if player not in may_rest[-1:]]
        starts = range(0, len(playing) - size + 1, size)
        blocks = [playing[a:b] for a, b in zip(starts, [*starts[1:], len(playing)], strict=True)]
    tables = []
    for players in blocks:
        costs = _costs(players, set(may_rest), history, wishes, rng)
        pairs = []
        if len(players) <= LOOK_AHEAD_UP_TO:
            pairs = _with_a_future(players, queues, history, costs, rounds)
        pairs = pairs or _cheapest(len(players) + 1, costs)
        tables += [[players[a], players[b]] for a, b in pairs if b < len(players)]
    return tables


def _costs(
    players: Sequence[int], may_rest: Collection[int], history: History, wishes: Wishes, rng: Random
) -> _Costs:
    """By the indices of each pair. The bye is a meeting with the index after the last."""
    bye = len(players)
    level = [round(2 * wishes.points.get(player, 0)) for player in players]
    club = [wishes.clubs.get(player) for player in players]
    apart = [player in wishes.apart for player in players]
    met = [history.met[player] for player in players]
    costs = {}
    for a, b in combinations(range(bye), 2):
        cost = _GAP * min(abs(level[a] - level[b]), _WIDEST_GAP) ** 2 + int(rng.random() * _CHANCE)
        if times := met[a].get(players[b]):
            cost += _REPEAT + _OFTEN * times
        if apart[a] and apart[b]:
            cost += _TOGETHER
        if club[a] and club[a] == club[b]:
            cost += _CLUB
        costs[a, b] = cost
    if bye % 2:
        costs |= {(a, bye): _LOW_BYE * (bye - a) for a in range(bye) if players[a] in may_rest}
    return costs


def _cheapest(nodes: int, costs: _Costs) -> Pairs:
    return match(nodes, ((a, b, cost) for (a, b), cost in costs.items()))


def _with_a_future(
    players: Sequence[int],
    queues: Sequence[Sequence[int]],
    history: History,
    costs: _Costs,
    rounds: int,
) -> Pairs:
    """The cheapest pairs after which most rounds can do without a rematch, or [] if any will do."""
    size = len(players)
    met = {(a, b): history.met[players[a]][players[b]] for a, b in combinations(range(size), 2)}
    # Once everybody has met everybody, the same holds for second meetings.
    least = min(met.values(), default=0)
    costs = {pair: cost for pair, cost in costs.items() if met.get(pair, least) == least}
    strangers = [
        sum(1 << b for b in range(size) if (min(a, b), max(a, b)) in costs) for a in range(size)
    ]
    indices = [[players.index(player) for player in queue] for queue in queues]
    for ahead in range(min(rounds, size), 1, -1):
        outlook, planner = Outlook.of(strangers, indices, ahead), Planner(size)
        if not (plan := planner.plan(outlook, ahead)):
            continue
        for cheap in islice(_cheapest_first(size + size % 2, costs), _PAIRINGS_TRIED):
            pairs = [(a, b) for a, b in cheap if b < size]
            if planner.plan(outlook.after(pairs), ahead - 1):
                return pairs
        # Any round of the plan is safe, provided that its bye is due now.
        options = [_with_bye(pairs, size) for pairs in plan]
        due = [pairs for pairs in options if all(pair in costs for pair in pairs)]
        return min(due, key=lambda pairs: sum(costs[pair] for pair in pairs))
    return []


def _with_bye(pairs: Pairs, size: int) -> Pairs:
    resting = set(range(size)).difference(*pairs)
    return sorted([(min(pair), max(pair)) for pair in pairs] + [(a, size) for a in resting])


def _cheapest_first(nodes: int, costs: _Costs) -> Iterator[Pairs]:
    """Every way to pair all nodes, by Murty's method: each answer splits what is left."""
    heap: list[tuple[int, int, Pairs, Pairs, _Costs]] = []
    order = count()

    def solve(kept: Pairs, allowed: _Costs) -> None:
        rest = _cheapest(nodes, allowed)
        if 2 * len(kept + rest) == nodes:
            total = sum(costs[pair] for pair in kept + rest)
            heapq.heappush(heap, (total, next(order), kept, rest, allowed))

    solve([], costs)
    while heap:
        _, _, kept, rest, allowed = heapq.heappop(heap)
        yield sorted(kept + rest)
        for pair in rest:
            solve(kept, {other: cost for other, cost in allowed.items() if other != pair})
            kept = [*kept, pair]
            allowed = {other: c for other, c in allowed.items() if not {*other} & {*pair}}
