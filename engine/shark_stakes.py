"""What the game in hand means for the match, given the totals and the kind of scoring.

It uses only arithmetic that every machine rounds alike, and so not `math.exp`.
"""

from __future__ import annotations

from functools import lru_cache
from math import fsum, sqrt
from typing import Final

from .rules import Rules
from .shark_box import Box, box_of

STEPS: Final = 64
"""Gains are whole numbers, with so many steps to a swing."""
MOST_GAIN: Final = 3
#: The sizes of hand for which gains are worked out, in quarters of a usual losing hand.
QUARTERS: Final[list[int]] = [0, 2, 4, 8, 16]
_SETTLED: Final = 1e-6
# Whoever sets such a target counts games and not points, as the arena does.
OUT_OF_REACH: Final = 100_000


def match_chances(box: Box, totals: list[float], playing: tuple[bool, ...]) -> list[float]:
    """Each seat's chance to win the match from these totals, among equal players.

    The formulas are fitted to simulated races in which every game has a random winner.
    """
    rules, usual = box.rules, float(box.usual_points)
    seats = [seat for seat in range(len(totals)) if playing[seat]]
    sign = 1 if rules.scoring == "winner" else -1
    best = max([sign * totals[seat] for seat in seats])
    highest = max([totals[seat] for seat in seats])
    target = float(rules.target)
    if rules.max_games is not None:
        # A view does not say which game this is, so about half of them count as still to come.
        target = min(target, highest + usual * rules.max_games / 2)
    if rules.scoring == "elimination":
        seats = [seat for seat in seats if totals[seat] < target or -totals[seat] == best]
    needs = [max(0.0, target - totals[seat]) / usual for seat in seats]
    slope = 2.9 - 2.2 / len(seats)
    if len(seats) == 1 or (rules.scoring != "elimination" and highest >= target):
        odds = [0.0 if sign * totals[seat] == best else -99.0 for seat in seats]
    elif rules.scoring == "tally":
        games = (min(needs) + fsum(needs) / len(needs) + 1) / 2
        odds = [(1.35 * sqrt(len(seats) - 1) - 0.5) * need / sqrt(games) for need in needs]
    elif rules.scoring == "winner":
        odds = [-slope * sqrt(need / (len(seats) - 1) + 0.5) for need in needs]
    else:
        odds = [slope * sqrt(need + 0.5) for need in needs]
    most = max(odds)
    weights = [_exp(each - most) for each in odds]
    total = fsum(weights)
    chances = [0.0] * len(totals)
    for seat, weight in zip(seats, weights, strict=True):
        chances[seat] = weight / total
    return chances


def chances_after(
    box: Box, totals: list[float], playing: tuple[bool, ...], winner: int, left: list[float]
) -> list[float]:
    """The same once a game has ended with these points left in the hands."""
    if box.rules.max_games == 1:
        return [float(seat == winner) for seat in range(len(totals))]
    after = totals.copy()
    for seat, points in enumerate(left):
        if playing[seat] and seat != winner:
            after[winner if box.rules.scoring == "winner" else seat] += points
    return match_chances(box, after, playing)


class Stakes:
    """A seat's `chance` of the match before the game, and what each outcome adds to it.

    Gains count in units of `swing`, which is half of what lies between a big win and a big loss.
    One network can then play for a single game, for points, or to stay under the target.
    """

    def __init__(self, box: Box, totals: list[float], playing: tuple[bool, ...], seat: int) -> None:
        self.box = box
        self._totals, self._playing, self._seat = totals, playing, seat
        rivals = [other for other in range(len(totals)) if playing[other] and other != seat]
        wins = [self._after(seat, quarters) for quarters in QUARTERS]
        losses = [
            fsum([self._after(rival, quarters) for rival in rivals]) / len(rivals)
            for quarters in QUARTERS
        ]
        self.chance = match_chances(box, totals, playing)[seat]
        self.swing = max((wins[3] - losses[3]) / 2, _SETTLED)
        #: By the size of each rival's hand, and by the size of its own.
        self.wins = [self._steps(chance) for chance in wins]
        self.losses = [self._steps(chance) for chance in losses]
        #: By the seat that goes out.
        self.outcomes = [
            self._steps(self._after(other, 4)) if playing[other] else 0
            for other in range(len(totals))
        ]

    def gain(self, chance: float) -> float:
        return max(-MOST_GAIN, min(MOST_GAIN, (chance - self.chance) / self.swing))

    def _steps(self, chance: float) -> int:
        return round(STEPS * self.gain(chance))

    def _after(self, winner: int, quarters: int) -> float:
        usual = float(self.box.usual_points)
        points = max(1.0, usual * quarters / 4)
        left = [points if self._seat in (winner, n) else usual for n in range(len(self._totals))]
        return chances_after(self.box, self._totals, self._playing, winner, left)[self._seat]


@lru_cache(maxsize=256)
def stakes_of(
    rules: Rules, totals: tuple[int, ...], playing: tuple[bool, ...], seat: int
) -> Stakes:
    if rules.target >= OUT_OF_REACH:
        return game_stakes(rules, playing, seat)
    box = box_of(rules)
    stakes = Stakes(box, [float(total) for total in totals], playing, seat)
    if stakes.swing > _SETTLED:
        return stakes
    # The game hardly matters any more, so it is played as the first one of a match is.
    fresh = Stakes(box, [0.0] * len(totals), playing, seat)
    fresh.chance, fresh.swing = stakes.chance, stakes.swing
    return fresh


@lru_cache(maxsize=256)
def game_stakes(rules: Rules, playing: tuple[bool, ...], seat: int) -> Stakes:
    """Those of a match that is over with this game."""
    box = box_of(Rules(rules.to_dict() | {"max_games": 1}))
    return Stakes(box, [0.0] * len(playing), playing, seat)


def _exp(power: float) -> float:
    """Near enough, for a power that is not above 0."""
    value = 1 + max(power, -40.0) / 256
    for _ in range(8):
        value *= value
    return value
