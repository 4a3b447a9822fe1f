"""The order around one table."""

from collections.abc import Sequence
from itertools import combinations, permutations
from random import Random

from tournaments.formats.seating.history import History

_TRY_EVERY_ORDER_UP_TO = 4


def seat_order(table: Sequence[int], history: History, rng: Random) -> tuple[int, ...]:
    """Give players the seats and the neighbours that they have had least."""
    players = list(table)
    rng.shuffle(players)
    seats = range(len(players))
    had = [[history.seats[player].get(seat, 0) for seat in seats] for player in players]
    beside = [[history.beside[player].get(other, 0) for other in players] for player in players]

    def cost(order: Sequence[int]) -> int:
        return sum(had[who][seat] + beside[who][order[seat - 1]] for seat, who in enumerate(order))

    if len(players) <= _TRY_EVERY_ORDER_UP_TO:
        return tuple(players[who] for who in min(permutations(seats), key=cost))
    best = list(seats)
    lowest = cost(best)
    while lowest:
        before = lowest
        for a, b in combinations(seats, 2):
            best[a], best[b] = best[b], best[a]
            if (swapped := cost(best)) < lowest:
                lowest = swapped
            else:
                best[a], best[b] = best[b], best[a]
        best = min((best[turn:] + best[:turn] for turn in seats), key=cost)
        lowest = cost(best)
        if lowest == before:
            break
    return tuple(players[who] for who in best)
