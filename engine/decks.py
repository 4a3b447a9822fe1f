"""An edition's cards by name: how many there are, and what they are worth.

An `edition` is a name, a definition or an `Edition`, such as `Rules.box`.
"""

from collections import Counter
from collections.abc import Iterable

from .cards import KINDS, symbol_of
from .definitions import read_edition
from .edition import Edition
from .editions import boxes_with, lacks
from .errors import HandError
from .language import gettext
from .spelling import quoted
from .titles import mention, mention_box


def deck(edition: object) -> dict[str, int]:
    """How many copies of each card the edition's deck holds."""
    return dict(read_edition(edition).counts)


def card_points(card: str, edition: object = None) -> int:
    """What a card left in a hand is worth: in the edition, or else in most that have it."""
    if edition is not None:
        box = read_edition(edition)
        _check_card(card, box)
        return box.points[box.ids[card]]
    if not boxes_with(card):
        raise HandError(gettext("%(word)s is not a card.") % {"word": quoted(card)})
    return KINDS[symbol_of(card)].points


def entered_points(card: str, box: Edition) -> int:
    """As `card_points`, but also for a stray card from another box, which real tables have."""
    return card_points(card, box if card in box.counts else None)


def check_cards(cards: Iterable[str], edition: object) -> None:
    """Refuse cards that one deck of the edition cannot hold together."""
    box = read_edition(edition)
    for card, count in Counter(cards).items():
        _check_card(card, box)
        if count > box.counts[card]:
            raise HandError(
                gettext("The %(deck)s deck has only %(copies)s %(card)s, not %(given)s.")
                % {
                    "deck": mention_box(box),
                    "copies": box.counts[card],
                    "card": mention(card, box),
                    "given": count,
                }
            )


def _check_card(card: str, box: Edition) -> None:
    if card not in box.counts:
        if boxes_with(card):
            raise HandError(lacks(box, card))
        raise HandError(gettext("%(word)s is not a card.") % {"word": quoted(card)})
