"""Moves ratings by one match, on Elo's scale at any size of table.

This is Glicko's step, with Plackett-Luce's model of a table's places. OpenSkill's would widen the
scale with each seat, so that a lead of 400 points grows to about 560 at tables of four.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tournaments.formats.ratings import POINTS_PER_LOG_ODDS


class Skill(NamedTuple):
    mu: float
    sigma: float


def after_match(
    skills: Sequence[tuple[float, float]], places: Sequence[int], *, drift: float = 0
) -> list[Skill]:
    """`drift` widens each standard deviation first, for players who change over time."""
    if len(skills) < 2:
        return [Skill(*skill) for skill in skills]
    variances = [sigma**2 + drift**2 for _, sigma in skills]
    # A gap between two uncertain ratings says less about who will win.
    scale = math.sqrt(POINTS_PER_LOG_ODDS**2 + 2 * fmean(variances) * 3 / math.pi**2)
    weights = [math.exp(mu / scale) for mu, _ in skills]
    # Each place is a contest among those who have no better one.
    fields = {
        place: sum(weight for weight, other in zip(weights, places, strict=True) if other >= place)
        for place in places
    }
    after = []
    for (mu, _), variance, weight, own in zip(skills, variances, weights, places, strict=True):
        chances = [weight / field for place, field in fields.items() if place <= own]
        surprise = 1 / places.count(own) - sum(chances)
        narrowed = 1 / (1 / variance + sum(p * (1 - p) for p in chances) / scale**2)
        after.append(Skill(mu + narrowed * surprise / scale, math.sqrt(narrowed)))
    return after
