"""The network that rates positions, in whole numbers so that every machine makes the same move.

Plain Python has no vectors, so one big integer holds the weights of all units of a layer side by
side. Adding two such rows, or multiplying one by a number, then works on all units at once.
"""

from __future__ import annotations

from base64 import b64decode
from collections.abc import Mapping
from itertools import pairwise
from operator import getitem, mul
from struct import Struct
from typing import Final

from .shark_features import FEATURES, SHARED_FEATURES

SCALE: Final = 1 << 11
"""A weight is stored times this, in 16 bits, with `OFFSET` added so that none is negative."""
OFFSET: Final = 1 << 15
RISE: Final = 128
"""An input rises from 0 to about this along its stretch, which stands for 1."""
UNIT: Final = RISE * SCALE**3
"""The rating for a gain of one swing."""
_FIRST_LANE: Final = 4
_SECOND_LANE: Final = 8


def stretches() -> list[tuple[int, int, int]]:
    """The network's inputs: for each, the index of its feature and its first and last level."""
    knots = [*SHARED_FEATURES.values(), *FEATURES.values()]
    return [(at, low, high) for at, each in enumerate(knots) for low, high in pairwise(each)]


class Network:
    """Two hidden layers. Each stored layer has a row for each input, and last one of biases."""

    def __init__(self, layers: Mapping[str, str]) -> None:
        first, second, third = (b64decode(layers[name]) for name in ("first", "second", "third"))
        inputs = stretches()
        wide, narrow = len(first) // (2 * len(inputs) + 2), len(third) // 2 - 1
        self._wide, self._narrow = Struct(f"<{wide}I"), Struct(f"<{narrow}Q")

        *rows, biases = _rows(first, wide, _FIRST_LANE)
        self._start = RISE * biases + _spread(1 << 31, wide, _FIRST_LANE)
        tables: list[list[int]] = [[0] for _ in range(len(SHARED_FEATURES) + len(FEATURES))]
        for (feature, low, high), row in zip(inputs, rows, strict=True):
            table, step = tables[feature], RISE // (high - low) * row
            table += [0] * (low + 1 - len(table))
            for _ in range(high - low):
                table.append(table[-1] + step)
        #: For each feature, the row of each level.
        tables = [table + table[-1:] * (256 - len(table)) for table in tables]
        self._shared, self._own = tables[: len(SHARED_FEATURES)], tables[len(SHARED_FEATURES) :]

        *self._second, biases = _rows(second, narrow, _SECOND_LANE)
        self._second_start = RISE * SCALE * biases + _spread(1 << 59, narrow, _SECOND_LANE)
        *self._third, bias = _rows(third, 1, 2)
        self._third_start = RISE * SCALE * SCALE * bias

    def rate(self, decision: list[int], positions: list[list[int]]) -> list[int]:
        shared = _added(self._start, self._shared, decision)
        return [self._rate(_added(shared, self._own, levels)) for levels in positions]

    def _rate(self, packed: int) -> int:
        """Each lane has a high number added, which keeps a negative sum out of its neighbour."""
        total = self._second_start
        sums: tuple[int, ...] = self._wide.unpack(packed.to_bytes(self._wide.size, "little"))
        for value, row in zip(sums, self._second, strict=False):
            if value > 1 << 31:
                total += (value - (1 << 31)) * row
        sums = self._narrow.unpack(total.to_bytes(self._narrow.size, "little"))
        hidden = [value - (1 << 59) if value > 1 << 59 else 0 for value in sums]
        rating: int = sum(map(mul, hidden, self._third), self._third_start)
        return rating


def _added(start: int, tables: list[list[int]], levels: list[int]) -> int:
    # Half of the rows are 0, and adding even that copies the sum.
    total: int = sum(filter(None, map(getitem, tables, levels)), start)
    return total


def _rows(stored: bytes, units: int, lane: int) -> list[int]:
    """Each row as one integer, with so many bytes for each unit."""
    spaced = bytearray(len(stored) // 2 * lane)
    spaced[0::lane], spaced[1::lane] = stored[0::2], stored[1::2]
    size, offsets = units * lane, _spread(OFFSET, units, lane)
    starts = range(0, len(spaced), size)
    return [int.from_bytes(spaced[at : at + size], "little") - offsets for at in starts]


def _spread(value: int, units: int, lane: int) -> int:
    return int.from_bytes(value.to_bytes(lane, "little") * units, "little")
