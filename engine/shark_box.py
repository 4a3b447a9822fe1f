"""A set of rules as `shark` knows it: what each card is good for, and what hits cost.

All of it comes from effects, points and odds, so an edition of one's own needs nothing more.
"""

from __future__ import annotations

from functools import lru_cache
from math import fsum
from typing import TYPE_CHECKING, Final

from .cards import ALL_HIT, ATTACK, PLAIN, REVERSE, SKIP, TRADE, UNSEEN
from .legality import sheds_color
from .rules import Rules
from .state import SLOTS

if TYPE_CHECKING:
    from mypy_extensions import i64

# The roles of cards. Between two players, those from `SKIPPER` on give their player another turn.
NUMBER: Final = 0
SHEDDER: Final = 1
MOVER: Final = 2
NUDGER: Final = 3  # Its victim hits, and keeps their turn.
SKIPPER: Final = 4
HITTER: Final = 5
ROLES: Final = 6

MOST_HITS: Final = 12
UNTIL_FIRED: Final = MOST_HITS + 1
MOST_PRIMED: Final = 3


class Box:
    """How primed a dispenser is counts the presses since its last shot, or its full slots."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.roles = bytes([_role(rules, effect) for effect in rules.effects])
        self.copies = [rules.box.cards.count(card) for card in range(UNSEEN + 1)]
        #: By how primed it is: the chance in sixteenths that the next hit gives cards.
        self.fires = [round(16 * _shot(rules, primed)[0]) for primed in range(MOST_PRIMED + 1)]
        self._costs = [_costs(rules, primed) for primed in range(MOST_PRIMED + 1)]
        cards = 3.3 if rules.has_pile else 5.0 if rules.has_blaster else 1.5 + _shot(rules, 0)[1]
        deck = rules.box.cards
        #: The points in a usual losing hand.
        self.usual_points: i64 = max(1, round(cards * rules.box.points_of(deck) / len(deck)))

    def cost(self, primed: i64, hits: i64) -> i64:
        """The cards that so many hits give on average, in quarters."""
        return self._costs[primed][hits]


@lru_cache(maxsize=256)
def box_of(rules: Rules) -> Box:
    return Box(rules)


def _role(rules: Rules, effect: int) -> int:
    if effect == PLAIN:
        return NUMBER
    if effect in (SKIP, REVERSE):
        return SKIPPER
    if sheds_color(effect):
        return SHEDDER
    if effect == ALL_HIT or (effect == ATTACK and rules.after_attack == "attacker"):
        return NUDGER
    return MOVER if effect >= TRADE else HITTER


def _shot(rules: Rules, primed: int) -> tuple[float, float]:
    """The chance that a hit gives cards, and how many it then gives on average."""
    odds = rules.odds
    if odds is None:
        return (1.0, 1.0) if rules.has_pile else (1 / (SLOTS - primed), primed + 1.0)
    cards = fsum([(index + 1) * weight for index, weight in enumerate(odds.weights)])
    return float(odds.fire[min(primed, len(odds.fire) - 1)]), cards / fsum(odds.weights)


def _costs(rules: Rules, primed: int) -> list[int]:
    """For each number of hits, and last for `UNTIL_FIRED`."""
    runs = [_cards(rules, primed, hits, rules.box.mega) for hits in range(MOST_HITS + 1)]
    return [round(4 * cards) for cards in [*runs, _cards(rules, primed, MOST_HITS, True)]]


def _cards(rules: Rules, primed: int, hits: int, stops: bool) -> float:
    chances = [float(step == primed) for step in range(MOST_PRIMED + 1)]
    given: list[float] = []
    for _ in range(hits):
        after: list[list[float]] = [[] for _ in chances]
        for step, chance in enumerate(chances):
            fires, cards = _shot(rules, step)
            given.append(chance * fires * cards)
            after[0].append(0.0 if stops else chance * fires)
            after[min(step + 1, MOST_PRIMED)].append(chance * (1 - fires))
        chances = [fsum(ways) for ways in after]
    return fsum(given)
