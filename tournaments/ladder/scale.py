"""The arithmetic of ratings. It reads no database."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1000.0
START_SIGMA = 250.0
# Standard deviations in half a 95% interval.
Z = 1.96

_MODEL = PlackettLuce(
    # Elo's scale: a bot that is 400 points ahead wins ten times as often as it loses.
    beta=400 / math.log(10) / math.sqrt(2),
    # A version never changes, so nothing that was learnt of it is forgotten.
    tau=0,
    # The default narrows an interval far more slowly than the matches warrant.
    gamma=lambda *_: 1.0,
)


class Skill(NamedTuple):
    mu: float
    sigma: float


class Share(NamedTuple):
    value: float
    low: float
    high: float


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(mu=mu, sigma=sigma)] for mu, sigma in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]


def share(won: float, played: int) -> Share:
    """With Wilson's 95% interval."""
    value, weight = won / played, Z**2 / played
    centre = (value + weight / 2) / (1 + weight)
    half = Z * math.sqrt((value * (1 - value) + weight / 4) / played) / (1 + weight)
    return Share(value, max(0.0, centre - half), min(1.0, centre + half))
