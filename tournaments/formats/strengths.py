"""Fits Bradley-Terry strengths to duplicate deals, with margins that hold at every look.

Strengths are in log-odds. The unit of evidence is a deal, since its copies share their luck.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# A deal's players, counted from 0, and the share of the others that each finished ahead of.
Deal = tuple[Sequence[int], Sequence[float]]

RISK = 0.05
# Everybody starts with this many drawn deals against the middle, so that a player who wins or
# loses every match has a finite strength.
_DRAWN_DEALS = 0.5
# A few deals can agree by luck. Each player's spread gets this many of the widest that can be.
_WIDEST_DEALS = 2.0
# The margins are tightest after some tens of times this many deals.
_TUNED_FOR = 5.0


class Strengths(NamedTuple):
    """`value` is measured from the mean of the field's middle half.

    Each `margin` holds at 95% by itself. `above[a][b]` says that a is stronger than b, at
    95% for all pairs together.
    """

    value: list[float]
    margin: list[float]
    above: list[list[bool]]


class _Evidence:
    """A row for each deal. A smaller table is filled up with player 0, who weighs nothing there."""

    def __init__(self, size: int, deals: Sequence[Deal]) -> None:
        width = max((len(players) for players, _ in deals), default=2)

        def filled(rows: Sequence[Sequence[float]]) -> Floats:
            return np.array([[*row, *[0] * (width - len(row))] for row in rows]).reshape(-1, width)

        self.size = size
        self.players = filled([players for players, _ in deals]).astype(int)
        self.shares = filled([shares for _, shares in deals])
        seats = np.array([len(players) for players, _ in deals]).reshape(-1, 1)
        self.seated = np.arange(width) < seats
        both = self.seated[:, :, None] & self.seated[:, None, :] & ~np.eye(width, dtype=bool)
        self.weights = both / (seats[:, :, None] - 1)

    def by_player(self, values: Floats) -> Floats:
        return np.bincount(self.players.ravel(), values.ravel(), self.size).astype(float)

    def by_pair(self, values: Floats) -> Floats:
        cells = self.players[:, :, None] * self.size + self.players[:, None, :]
        sums = np.bincount(cells.ravel(), values.ravel(), self.size**2)
        return sums.reshape(self.size, self.size).astype(float)


def fit(size: int, deals: Sequence[Deal]) -> Strengths:
    evidence = _Evidence(size, deals)
    value, information = _likeliest(evidence)
    played = np.maximum(1, evidence.by_player(evidence.seated.astype(float)))
    # The sandwich estimate: it measures how far deals really differ, whatever their copies share.
    inverse = np.linalg.inv(information)
    # A bot that never wins could be weaker by any amount, so it must not move the zero.
    middle = np.argsort(value, kind="stable")[size // 4 : size - size // 4]
    inverse -= inverse[middle].mean(axis=0)
    covariance = inverse @ _spread(evidence, value, played) @ inverse.T
    own = np.diag(covariance)
    of_gap = own[:, None] + own[None, :] - 2 * covariance
    pairs = max(1, size * (size - 1) // 2)
    needed = _margin(of_gap, np.minimum.outer(played, played), RISK / pairs)
    return Strengths(
        (value - value[middle].mean()).tolist(),
        _margin(own, played, RISK).tolist(),
        (np.subtract.outer(value, value) > needed).tolist(),
    )


def _chance(gap: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(gap / 2)


def _laplacian(links: Floats) -> Floats:
    matrix: Floats = np.diag(links.sum(axis=1)) - links
    return matrix


def _likeliest(evidence: _Evidence) -> tuple[Floats, Floats]:
    """The strengths by Newton's method, and the information at them."""
    met, earned = evidence.by_pair(evidence.weights), evidence.by_player(evidence.shares)
    value = np.zeros(evidence.size)
    for _ in range(200):
        chance, middle = _chance(np.subtract.outer(value, value)), _chance(value)
        slope = earned - (met * chance).sum(axis=1) + _DRAWN_DEALS * (0.5 - middle)
        information = _laplacian(met * chance * (1 - chance))
        information += np.diag(_DRAWN_DEALS * middle * (1 - middle))
        step = np.linalg.solve(information, slope)
        longest = np.abs(step).max(initial=0)
        # A long step can overshoot to where the curve is flat.
        value += step / max(1, longest)
        if longest < 1e-9:
            break
    return value, information


def _spread(evidence: _Evidence, value: Floats, played: Floats) -> Floats:
    """The covariance of what the players earned."""
    seats = value[evidence.players]
    chance = _chance(seats[:, :, None] - seats[:, None, :])
    surprise = evidence.shares - (evidence.weights * chance).sum(axis=2)
    seen = evidence.by_pair(surprise[:, :, None] * surprise[:, None, :])
    widest = _laplacian(evidence.by_pair(evidence.weights * chance * (1 - chance)))
    scale, middle = np.sqrt(_WIDEST_DEALS / played), _chance(value)
    drawn = np.diag(_DRAWN_DEALS * (middle**2 + (1 - middle) ** 2) / 2)
    spread: Floats = seen + widest * np.outer(scale, scale) + drawn
    return spread


def _margin(variance: Floats, deals: Floats, risk: float) -> Floats:
    """A margin that the error passes with no more than this `risk`, however often one looks.

    The bound is Robbins's normal mixture. The last step turns Wald's interval into Wilson's, which
    also works for somebody who has never won.
    """
    time = deals / _TUNED_FOR
    deviations = np.sqrt((1 + 1 / time) * (np.log1p(time) - 2 * np.log(risk)))
    margin: Floats = 2 * np.arcsinh(deviations * np.sqrt(np.maximum(0, variance)) / 2)
    return margin
