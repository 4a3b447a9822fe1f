"""Whether a hand can be played to its end in one go, as skips allow between two players."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .cards import TRADE, UNSEEN, WILD
from .shark_box import SHEDDER, SKIPPER
from .shark_sight import Sight
from .state import NONE

if TYPE_CHECKING:
    from mypy_extensions import i64

# Bounds the search, and with it the time that a move takes.
_LONGEST_RUN: Final = 5


def starters(sight: Sight, hand: list[int]) -> list[int]:
    """The cards that begin a turn in which the whole hand goes."""
    roles = sight.box.roles
    run: list[int] = []
    last: i64 = NONE
    others: i64 = 0
    card: i64
    for card in hand:
        if roles[card] >= SKIPPER and sight.rivals == 1:
            run.append(card)
        elif card == UNSEEN or (last != NONE and last >> 4 != card >> 4):
            return []
        else:
            others += 1
            if last == NONE or roles[card] == SHEDDER:
                last = card
    sheds = last != NONE and roles[last] == SHEDDER
    if len(run) > _LONGEST_RUN or (others > 1 and not sheds):
        return []
    if last != NONE and sight.box.rules.effects[last] == TRADE:
        return []
    needed: i64 = 0  # A bit for each card of the run that is not shed with the last card.
    one: i64 = 1
    for index in range(len(run)):
        if not sheds or run[index] >> 4 != int(last >> 4):
            needed |= one << index
    found: list[int] = [last] if needed == 0 and last != NONE else []
    for index in range(len(run)):
        if _finishes(run, run[index], one << index, needed, last):
            found.append(run[index])
    return found


def _finishes(run: list[int], top: i64, played: i64, needed: i64, last: i64) -> bool:
    if needed & ~played == 0 and (last == NONE or _follows(last, top)):
        return True
    bit: i64 = 1
    card: i64
    for card in run:
        if (
            not played & bit
            and _follows(card, top)
            and _finishes(run, card, played | bit, needed, last)
        ):
            return True
        bit <<= 1
    return False


def _follows(card: i64, top: i64) -> bool:
    """The player of a wild names the colour that they need."""
    return card >= WILD or top >= WILD or card >> 4 == top >> 4 or card & 15 == top & 15
