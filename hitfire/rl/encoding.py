"""Observations and masks as numpy arrays."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine import Rules, encoding
from engine.encoding import Json

from .options import whole

CELL = np.dtype("<u2")
"""How the engine writes each number of an observation."""


class Encoding(encoding.Encoding):
    """`hitfire.sdk.Encoding`, with arrays in place of lists."""

    def __init__(self, rules: Rules, players: int, totals: bool = False) -> None:
        super().__init__(rules, whole("players", players), bool(totals))
        self.high = np.array(self.high, np.float32)

    def observation(self, view: Json) -> NDArray[np.float32]:
        return np.array(super().observation(view), np.float32)

    def mask(self, view: Json, legal: Sequence[Json]) -> NDArray[np.int8]:
        return np.array(super().mask(view, legal), np.int8)
