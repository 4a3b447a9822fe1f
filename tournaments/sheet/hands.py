"""Reads the hands left at the end of a game, and finds what no deck could have left."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from engine import HandError, parse_hand
from engine.decks import entered_points
from engine.edition import Edition
from engine.hands import check_cards
from tournaments.errors import Refused
from tournaments.names import visible

# A hand as it is kept: its cards, or only their total.
Hand = list[str] | int
# A hand as it comes in: also as typed, and None for a seat that holds nothing.
Given = Hand | str | None

MAX_POINTS = 9999
MAX_CARDS = 200
_LONGEST_TOTAL = 100
_TOTAL = re.compile(r"-?[0-9]{1,18}( *\+ *[0-9]{1,18})*")


def _grouped(number: int) -> str:
    return number_format(number, force_grouping=True)


def worth(hand: Hand, box: Edition) -> int:
    return hand if isinstance(hand, int) else sum(entered_points(card, box) for card in hand)


def read_hands(given: Sequence[Given], *, names: Sequence[str], box: Edition) -> list[Hand]:
    if len(given) != len(names):
        message = _("This table has %(seats)s seats: give a hand for each, not %(hands)s.") % {
            "seats": len(names),
            "hands": len(given),
        }
        raise Refused(message, key="hands")
    hands: list[Hand] = []
    for seat, hand in enumerate(given):
        try:
            hands.append(_read(hand, box))
        except HandError as error:
            raise Refused(f"{names[seat]}: {error}", key=f"hands[{seat}]") from error
    return hands


def is_readable(given: Given, box: Edition) -> bool:
    try:
        _read(given, box)
    except HandError:
        return False
    return True


def _read(given: Given, box: Edition) -> Hand:
    if isinstance(given, str):
        typed = unicodedata.normalize("NFKC", visible(given)[:_LONGEST_TOTAL])
        # A sum that was cut short must not count as a smaller one.
        is_total = _TOTAL.fullmatch(typed) and len(visible(given)) <= _LONGEST_TOTAL
        given = sum(map(int, typed.split("+"))) if is_total else [given]
    if isinstance(given, list):
        cards = parse_hand(",".join(given), box, check=False)
        if len(cards) > MAX_CARDS:
            raise HandError(_("A hand can have at most %(most)s cards.") % {"most": MAX_CARDS})
        return cards or 0
    if not 0 <= (given or 0) <= MAX_POINTS:
        raise HandError(
            _("A total must be a whole number from 0 to %(most)s.") % {"most": _grouped(MAX_POINTS)}
        )
    return given or 0


def held_zeros(given: Sequence[Given], hands: Sequence[Hand], box: Edition) -> set[int]:
    """The seats with a total of 0 that was spelled out, in a box whose cards can add up to that."""
    if all(kind.points for kind in box.kinds.values()):
        return set()
    spelled = [hand == 0 or (isinstance(hand, str) and bool(visible(hand))) for hand in given]
    return {seat for seat, hand in enumerate(hands) if hand == 0 and spelled[seat]}


def find_winner(
    hands: Sequence[Hand], named: int | None, *, names: Sequence[str], out: Collection[int]
) -> int:
    """The seat that was named, or else the only one with no cards."""
    if named is None:
        empty = [seat for seat, hand in enumerate(hands) if not hand and seat not in out]
        if len(empty) != 1:
            raise Refused(_("Name the winner, or leave exactly one hand empty."), key="winner")
        return empty[0]
    if not 0 <= named < len(names):
        raise Refused(
            _("The winner must be a seat from 0 to %(last)s.") % {"last": len(names) - 1},
            key="winner",
        )
    return named


def doubt(
    hands: Sequence[Hand], winner: int, *, names: Sequence[str], out: Collection[int], box: Edition
) -> Refused | None:
    """Why a game played with one whole deck cannot end like this, if it cannot."""
    in_deck = box.points_of(box.cards)
    cards: list[str] = []
    points = 0
    for seat, hand in enumerate(hands):
        cards += [] if isinstance(hand, int) else hand
        points += worth(hand, box)
        reason = ""
        try:
            check_cards(cards, box)
        except HandError as error:
            reason = str(error)
        if seat == winner and hand:
            reason = _("%(name)s went out, and so holds no cards.") % {"name": names[seat]}
        elif seat != winner and not hand and seat not in out:
            reason = _("%(name)s did not go out, and so holds at least one card.") % {
                "name": names[seat]
            }
        elif points >= in_deck and not reason:
            reason = _("The hands hold %(points)s points, but the whole deck has %(whole)s.") % {
                "points": _grouped(points),
                "whole": _grouped(in_deck),
            }
        if reason:
            return Refused(reason, key=f"hands[{seat}]", may_insist=True)
    return None
