"""Intervals for duplicate deals.

The copies of one deal are not independent, so the deal is the unit: each gives one number, such as
a bot's share of the copies, and an interval is for the mean of those numbers.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

ALPHA = 0.05
# The sequential interval is valid throughout, and narrowest for its cost near this many deals.
_TUNED_FOR_DEALS = 2000

#: How often each outcome came up. An outcome names the bot that won each copy of a deal.
Outcomes = Counter[tuple[int, ...]]


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Lead:
    """By how much one bot's win rate is above another's."""

    leader: int
    other: int
    estimate: Estimate

    @property
    def real(self) -> bool:
        return self.estimate.low > 0

    def within(self, margin: float) -> bool:
        return -margin < self.estimate.low and self.estimate.high < margin


def win_rate(outcomes: Outcomes, bot: int, *, sequential: bool = False) -> Estimate:
    shares = [(winners.count(bot) / len(winners), n) for winners, n in outcomes.items()]
    return _estimate(shares, 0, ALPHA, sequential)


def lead(outcomes: Outcomes, bots: int, *, sequential: bool = False) -> Lead:
    """The best bot against the second best.

    Which two they are is known only afterwards, so the 5% is shared among all pairs.
    """
    wins = Counter[int]()
    for winners, n in outcomes.items():
        for winner in winners:
            wins[winner] += n
    first, second = sorted(range(bots), key=lambda bot: -wins[bot])[:2]
    gaps = [((w.count(first) - w.count(second)) / len(w), n) for w, n in outcomes.items()]
    return Lead(first, second, _estimate(gaps, -1, ALPHA / math.comb(bots, 2), sequential))


def _estimate(
    samples: Iterable[tuple[float, int]], least: float, alpha: float, sequential: bool
) -> Estimate:
    samples = sorted(samples)
    mean = math.fsum(value * n for value, n in samples) / sum(n for _, n in samples)
    # One made-up deal at each extreme keeps short and one-sided runs from looking certain.
    padded = [*samples, (least, 1), (1, 1)]
    deals = sum(n for _, n in padded)
    centre = math.fsum(value * n for value, n in padded) / deals
    variance = math.fsum((value - centre) ** 2 * n for value, n in padded) / deals
    z = _sequential_z(deals, alpha) if sequential else NormalDist().inv_cdf(1 - alpha / 2)
    reach = z * math.sqrt(variance / deals)
    low, high = min(centre - reach, mean), max(centre + reach, mean)
    return Estimate(mean, max(least, low), min(1, high))


def _sequential_z(deals: int, alpha: float) -> float:
    """The normal-mixture boundary, which holds however often one looks at it."""
    spread = 8 * deals / _TUNED_FOR_DEALS
    return math.sqrt((1 + 1 / spread) * math.log((1 + spread) / alpha**2))
