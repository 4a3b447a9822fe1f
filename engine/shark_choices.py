"""The moves that `shark` thinks about: not all that are legal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .moves import HIT, PASS, card_of, target_of
from .shark_box import SHEDDER
from .shark_sight import Sight
from .state import NONE

if TYPE_CHECKING:
    from mypy_extensions import i64

# With more cards than this it takes or keeps none by choice, as hoarding makes games endless.
_HOARD: Final = 7
_FEW_RIVALS: Final = 3


def considered(sight: Sight, moves: list[int]) -> list[int]:
    """A play that goes out if there is one. It never presses a launcher by choice."""
    if len(moves) == 1:
        return moves
    rules = sight.box.rules
    hoards = (rules.has_pile or rules.has_blaster) and len(sight.hand) <= _HOARD
    targets = _targets(sight) if sight.rivals > _FEW_RIVALS else -1
    kept: list[int] = []
    last: list[int] = []
    move: i64
    for move in moves:
        card, target = card_of(move), target_of(move)
        if (card in (HIT, PASS) and not hoards) or (target != NONE and not targets >> target & 1):
            continue
        kept.append(move)
        if card < PASS and _is_last(sight, card):
            last.append(move)
    return last or kept or moves


def _is_last(sight: Sight, card: i64) -> bool:
    hand = sight.hand
    if sight.box.roles[card] == SHEDDER:
        return hand[0] >> 4 == hand[-1] >> 4
    return len(hand) == 1


def _targets(sight: Sight) -> i64:
    """A bit for each neighbour, and one for the nearest of the smallest hands."""
    following = smallest = seat = sight.neighbor(sight.seat, sight.direction)
    while seat != sight.seat:
        if sight.counts[seat] < sight.counts[smallest]:
            smallest = seat
        seat = sight.neighbor(seat, sight.direction)
    one: i64 = 1
    return one << following | one << smallest | one << sight.neighbor(seat, -sight.direction)
