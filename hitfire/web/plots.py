"""The plot of a rating, for a bot or for a member. `parts/rating_plot.html` draws it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Plot:
    line: str
    band: str
    # Each a rating and its distance from the top.
    ticks: list[tuple[int, float]]


def rating_plot(points: Mapping[int, tuple[float, float]]) -> Plot | None:
    """`points` has the rating and half its interval, by the number of matches played."""
    if len(points) < 2:
        return None
    last = max(points)
    # The first intervals are so wide that the rest would be a flat line, so they run off the edge.
    settled = [value for matches, value in points.items() if matches >= last / 20]
    low, high = min(mu - m for mu, m in settled), max(mu + m for mu, m in settled)
    step = next(step for step in (50, 100, 200, 500, 10_000) if (high - low) / step <= 5)
    bottom, top = math.floor(low / step) * step, math.ceil(high / step) * step

    def down(value: float) -> float:
        return round(100 * (top - value) / (top - bottom), 1)

    def trace(side: int) -> list[str]:
        return [
            f"{100 * (matches - 1) / (last - 1):.1f},{down(mu + side * margin)}"
            for matches, (mu, margin) in points.items()
        ]

    return Plot(
        line=" ".join(trace(0)),
        band=" ".join([*trace(1), *reversed(trace(-1))]),
        ticks=[(value, down(value)) for value in range(bottom, top + 1, step)],
    )
