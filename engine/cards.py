"""Cards as small integers.

A coloured card is `16 * colour + kind`, and the wilds follow from 64. A wild is its own kind.
Hands are listed in this order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .errors import HandError
from .spelling import quoted

if TYPE_CHECKING:
    from mypy_extensions import i64

# Kinds 0 to 8 are the numbers 1 to 9.
SKIP: Final = 9
REVERSE: Final = 10
HIT2: Final = 11
DRAW1: Final = 12
DISCARD_ALL: Final = 13
DISCARD_COLOR: Final = 14
TRADE: Final = 15
WILD: Final = 64
WILD_ALL_HIT: Final = 65
WILD_HIT_FIRE: Final = 66
WILD_ATTACK: Final = 67
WILD_BLAST: Final = 68
UNSEEN: Final = 69
"""A real card whose face nobody has entered. It fits nothing and is worth nothing."""

COLORS: Final[list[str]] = ["red", "yellow", "green", "blue"]
SYMBOLS: Final[list[str]] = [
    *"123456789",
    *("skip", "reverse", "hit2", "draw1", "discard-all", "discard-color", "trade"),
]
NAMES: Final[list[str]] = [
    *(f"{color}-{symbol}" for color in COLORS for symbol in SYMBOLS),
    *("wild", "wild-all-hit", "wild-hit-fire", "wild-attack", "wild-blast", "?"),
]
CARD_IDS: Final[dict[str, int]] = {NAMES[card]: card for card in range(UNSEEN)}
COLOR_IDS: Final[dict[str, int]] = {name: color for color, name in enumerate(COLORS)}
POINTS: Final[bytes] = bytes([*range(1, 10), 20, 20, 20, 20, 30, 20, 30] * 4 + [50] * 5 + [0])


def kind_of(card: i64) -> i64:
    return card & 15 if card < WILD else card


def names_of(cards: list[i64]) -> list[str]:
    return [NAMES[card] for card in cards]


def ids_of(names: list[str]) -> list[int]:
    return [UNSEEN if name == "?" else CARD_IDS[name] for name in names]


def points_of(cards: list[int]) -> int:
    total: i64 = 0
    for card in cards:
        total += POINTS[card]
    return total


def card_points(card: str) -> int:
    """What a card left in a hand is worth."""
    if card not in CARD_IDS:
        raise HandError(f"{quoted(card)} is not a card.")
    return POINTS[CARD_IDS[card]]
