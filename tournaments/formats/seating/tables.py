"""How a field divides into tables."""

from collections.abc import Sequence
from itertools import islice

Tables = list[list[int]]


def table_sizes(players: int, table: int) -> list[int]:
    """As few tables as seat the field, as equal as can be, the larger first.

    Only tables of two can leave a player over.
    """
    if table == 2 or players < 2:
        return [2] * (players // 2)
    count = -(-players // table)
    size, larger = divmod(players, count)
    return [size + 1] * larger + [size] * (count - larger)


def in_order(players: Sequence[int], sizes: Sequence[int]) -> Tables:
    waiting = iter(players)
    return [list(islice(waiting, size)) for size in sizes]


def snake(players: Sequence[int], table: int) -> Tables:
    """Spread a ranked field so that tables are equally strong. The best get the smaller ones."""
    sizes = table_sizes(len(players), table)[::-1]
    tables: Tables = [[] for _ in sizes]
    waiting = iter(players)
    for row in range(max(sizes, default=0)):
        short = [seats for seats, size in zip(tables, sizes, strict=True) if size > row]
        for seats in reversed(short) if row % 2 else short:
            seats.append(next(waiting))
    return tables
