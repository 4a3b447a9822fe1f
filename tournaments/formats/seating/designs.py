"""Known constructions: rounds in which no two players meet twice. Players count from 0."""

from collections.abc import Callable, Iterator
from itertools import combinations, product

from tournaments.formats.seating.tables import Tables, in_order, table_sizes

_STARTER_STEPS = 20_000
_LARGEST_STARTER = 40


def design(players: int, table: int, rounds: int) -> list[Tables]:
    """The most rounds without a repeat, up to `rounds`, that a construction gives."""
    sizes = table_sizes(players, table)
    if table == 2:
        return [circle(players, turn) for turn in range(min(rounds, players - 1 + players % 2))]
    plans = [[in_order(range(players), sizes)]]
    # Empty seats are filled with stand-ins, who are then taken out again.
    seats, width = sizes[0] * len(sizes), sizes[0]
    for full in (_transversal(width, len(sizes), rounds), _rotational(seats, width)):
        trimmed = ([[p for p in seated if p < players] for seated in tables] for tables in full)
        plans.append([t for t in trimmed if sorted(map(len, t), reverse=True) == sizes])
    return [sorted(tables, key=len, reverse=True) for tables in max(plans, key=len)[:rounds]]


def circle(players: int, turn: int) -> Tables:
    """A round of the all-play-all for pairs: one player stays, and the others turn around them."""
    ring = players - 1 + players % 2
    pairs = [[(turn + step) % ring, (turn - step) % ring] for step in range(1, ring // 2 + 1)]
    return pairs if players % 2 else [[turn % ring, ring], *pairs]


def _transversal(width: int, count: int, rounds: int) -> list[Tables]:
    """Players stand in `width` rows of `count`, and a round's tables are parallel lines."""
    if count < width:
        return []
    if field := _field(count):
        add, multiply = field
        slopes = list(range(min(count, rounds)))
    else:
        add, multiply = (lambda a, b: (a + b) % count), (lambda a, b: a * b)
        slopes = []
        for slope in range(count):
            if len(slopes) < rounds and all(
                row * (slope - other) % count for other in slopes for row in range(1, width)
            ):
                slopes.append(slope)
    plan = []
    for slope in slopes:
        shifts = [multiply(slope, row) for row in range(width)]
        plan.append(
            [
                [row * count + add(start, shift) for row, shift in enumerate(shifts)]
                for start in range(count)
            ]
        )
    # No line joins two players of one row, so the rows can still play among themselves.
    if count % width == 0 and len(plan) < rounds:
        plan += [
            [[row * count + p for p in seated] for row in range(width) for seated in tables]
            for tables in design(count, width, rounds - len(plan))
        ]
    return plan


def _field(order: int) -> tuple[Callable[[int, int], int], Callable[[int, int], int]] | None:
    """Addition and multiplication in the finite field of a prime's square or higher power."""
    prime = next(p for p in range(2, order + 1) if order % p == 0)
    places = [prime**power for power in range(order.bit_length()) if prime**power < order]
    if len(places) < 2 or places[-1] * prime != order:
        return None

    def add(a: int, b: int, times: int = 1) -> int:
        return sum((a // place + times * (b // place)) % prime * place for place in places)

    def powers_of_x(overflow: int) -> list[int]:
        powers = [1]
        while True:
            carry, rest = divmod(powers[-1] * prime, order)
            if (power := add(rest, overflow, carry)) == 1:
                return powers
            powers.append(power)

    # The polynomial is primitive when the powers of x run through everything but zero.
    cycles = (powers_of_x(overflow) for overflow in range(order) if overflow % prime)
    powers = next(cycle for cycle in cycles if len(cycle) == order - 1)
    log = {value: exponent for exponent, value in enumerate(powers)}
    return add, lambda a, b: powers[(log[a] + log[b]) % (order - 1)] if a and b else 0


def _rotational(players: int, width: int) -> list[Tables]:
    """A complete plan from one round that is turned: one player stays, the rest are in rings.

    It works when no two pairs of that round are turns of each other, as for Kirkman's fifteen.
    """
    ring, rest = divmod(players - 1, width - 1)
    if rest or ring % 2 == 0 or ring == 1 or players > _LARGEST_STARTER:
        return []
    fixed = players - 1
    steps = iter(range(_STARTER_STEPS))

    def turned(player: int, turn: int) -> int:
        return player if player == fixed else player - player % ring + (player + turn) % ring

    kind = {
        (a, b): min(tuple(sorted((turned(a, turn), turned(b, turn)))) for turn in range(ring))
        for a, b in product(range(players), repeat=2)
    }

    def starters(free: list[int], used: set[tuple[int, ...]]) -> Iterator[Tables]:
        if not free:
            yield []
            return
        for others in combinations(free[1:], width - 1):
            if next(steps, None) is None:
                return
            seated = [free[0], *others]
            kinds = {kind[pair] for pair in combinations(seated, 2)}
            if len(kinds) == width * (width - 1) // 2 and used.isdisjoint(kinds):
                for tables in starters([p for p in free if p not in seated], used | kinds):
                    yield [seated, *tables]

    if (starter := next(starters([fixed, *range(fixed)], set()), None)) is None:
        return []
    return [[[turned(p, turn) for p in seated] for seated in starter] for turn in range(ring)]
