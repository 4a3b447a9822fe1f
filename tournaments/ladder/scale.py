"""Where ratings start, and their intervals. It reads no database."""

import math
from typing import NamedTuple

START = 1000.0
START_SIGMA = 250.0
# Standard deviations in half a 95% interval.
Z = 1.96


class Share(NamedTuple):
    value: float
    low: float
    high: float


def share(won: float, played: int) -> Share:
    """With Wilson's 95% interval."""
    value, weight = won / played, Z**2 / played
    centre = (value + weight / 2) / (1 + weight)
    half = Z * math.sqrt((value * (1 - value) + weight / 4) / played) / (1 + weight)
    return Share(value, max(0.0, centre - half), min(1.0, centre + half))
