"""Compares a unit's presses with the odds of its model, and fits a profile to them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.language import gettext as _
from engine.profiles import PROFILES
from launcher.errors import LauncherError
from launcher.protocol import MAX_CARDS

# The chance that one look at a fleet of fair units warns about any of them.
FALSE_ALARM = 0.01
SHOTS_TO_FIT = 30
_BLASTER_FIRE = (1 / 4, 1 / 3, 1 / 2, 1.0)
# A sensor misses a card now and then, so that one dry press is no proof against a sure shot.
_SURE = 0.99
_LONGEST_RUN = 8


@dataclass
class Tally:
    """`tries[i]` presses came i dry ones after a shot, and `fired[i]` of those shot."""

    presses: int = 0
    tries: list[int] = field(default_factory=lambda: [0] * _LONGEST_RUN)
    fired: list[int] = field(default_factory=lambda: [0] * _LONGEST_RUN)
    sizes: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)

    @property
    def shots(self) -> int:
        return sum(self.sizes)


@dataclass(frozen=True)
class Odds:
    """A model's chance to fire by press, and a launcher's share of each size of shot."""

    fire: tuple[float, ...]
    sizes: tuple[float, ...]


@dataclass(frozen=True)
class Finding:
    """`p` is the chance that a fair unit strays this far.

    It strays most in how often `press` fires, or with no press in the mean size of a shot.
    """

    p: float
    press: int = 0
    seen: float = 0
    due: float = 0


def odds(model: str) -> Odds:
    if model == "blaster":
        return Odds(_BLASTER_FIRE, ())
    profile = PROFILES[model]
    total = sum(profile.weights)
    return Odds(tuple(profile.fire), tuple(weight / total for weight in profile.weights))


def tally(runs: Iterable[Sequence[int]]) -> Tally:
    """Count unbroken runs of presses. Until a run's first shot, the position is unknown."""
    result = Tally()
    for run in runs:
        dry: int | None = None
        for cards in run:
            result.presses += 1
            if dry is not None:
                position = min(dry, _LONGEST_RUN - 1)
                result.tries[position] += 1
                result.fired[position] += cards > 0
                dry += 1
            if cards:
                result.sizes[cards - 1] += 1
                dry = 0
    return result


def by_press(counts: Tally, expected: Odds) -> list[tuple[int, int, float]]:
    """Tries, shots and the expected chance for each press. The last takes in all later ones."""
    last = len(expected.fire) - 1
    rows = [(counts.tries[i], counts.fired[i], expected.fire[i]) for i in range(last)]
    return [*rows, (sum(counts.tries[last:]), sum(counts.fired[last:]), expected.fire[last])]


def examine(counts: Tally, expected: Odds) -> Finding:
    """A binomial test for each press and a chi-square test of the sizes, Bonferroni's way."""
    findings = []
    for press, (tries, fired, chance) in enumerate(by_press(counts, expected), 1):
        if tries:
            p = 1.0 if chance == 1 and fired == tries else _binomial(fired, tries, chance)
            findings.append(Finding(p, press, fired / tries, chance))
    if expected.sizes and counts.shots:
        seen, due = mean(counts.sizes), mean(expected.sizes)
        findings.append(Finding(_chi_square(counts.sizes, expected.sizes), 0, seen, due))
    if not findings:
        return Finding(1.0)
    worst = min(findings, key=lambda finding: finding.p)
    return replace(worst, p=min(1.0, worst.p * len(findings)))


def suspects(findings: Mapping[int, Finding]) -> set[int]:
    """The units that stray by more than chance allows in a fleet of this size (Holm's method)."""
    found = set()
    for rank, unit in enumerate(sorted(findings, key=lambda unit: findings[unit].p)):
        if findings[unit].p > FALSE_ALARM / (len(findings) - rank):
            break
        found.add(unit)
    return found


def fit(counts: Tally, model: str, name: str, *, shots: int = SHOTS_TO_FIT) -> dict[str, Any]:
    """A profile for the `profile` rule. The model's odds weigh as one press, to fill the gaps."""
    prior = odds(model)
    if not prior.sizes:
        raise LauncherError(_("A blaster's odds follow from its four slots, so it has no profile."))
    if counts.shots < shots:
        raise LauncherError(
            _("A profile needs %(least)s shots, and this unit has reported %(shots)s.")
            % {"least": shots, "shots": counts.shots}
        )
    longest = max((i + 1 for i, tries in enumerate(counts.tries) if tries), default=1)
    fire = [
        round((counts.fired[i] + prior.fire[min(i, len(prior.fire) - 1)]) / (tries + 1), 3)
        for i, tries in enumerate(counts.tries[: longest - 1])
    ]
    weights = [round(seen + due, 2) for seen, due in zip(counts.sizes, prior.sizes, strict=True)]
    return {"name": name, "fire": [*fire, 1], "weights": weights}


def mean(sizes: Sequence[float]) -> float:
    return sum(cards * weight for cards, weight in enumerate(sizes, 1)) / sum(sizes)


def _binomial(hits: int, tries: int, chance: float) -> float:
    """Twice the tail beyond `hits`."""
    chance = min(max(chance, 1 - _SURE), _SURE)
    tail = range(hits + 1) if hits < tries * chance else range(hits, tries + 1)
    ways = math.lgamma(tries + 1)
    yes, no = math.log(chance), math.log1p(-chance)
    total = sum(
        math.exp(
            ways - math.lgamma(k + 1) - math.lgamma(tries - k + 1) + k * yes + (tries - k) * no
        )
        for k in tail
    )
    return min(1.0, 2 * total)


def _chi_square(seen: Sequence[int], shares: Sequence[float]) -> float:
    """Pearson's test. Neighbouring sizes are pooled until ten are expected, as its tail needs."""
    shots = sum(seen)
    bins = [[0.0, 0.0]]
    for count, share in zip(seen, shares, strict=True):
        if bins[-1][1] >= 10:
            bins.append([0.0, 0.0])
        bins[-1][0] += count
        bins[-1][1] += share * shots
    if len(bins) > 1 and bins[-1][1] < 10:
        rest = bins.pop()
        bins[-1] = [bins[-1][0] + rest[0], bins[-1][1] + rest[1]]
    return chi_square_tail(sum((got - due) ** 2 / due for got, due in bins), len(bins) - 1)


def chi_square_tail(value: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom."""
    if freedom < 1 or value <= 0:
        return 1.0
    half = value / 2
    odd = freedom % 2
    total = math.erfc(math.sqrt(half)) if odd else 0.0
    for step in range(freedom // 2):
        power = step + odd / 2
        total += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
    return min(1.0, total)
