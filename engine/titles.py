"""What colours and cards are called, in the reader's language. A title of one's own stays."""

from .cards import KINDS, Kind, is_wild, symbol_of
from .edition import Edition
from .language import is_english, pgettext


def color_name(color: str) -> str:
    return {
        # Translators: the colour by itself, as in "the colour is red".
        "red": pgettext("colour", "red"),
        "yellow": pgettext("colour", "yellow"),
        "green": pgettext("colour", "green"),
        "blue": pgettext("colour", "blue"),
    }[color]


def kind_title(symbol: str, kind: Kind) -> str:
    """Such as "Skip" or "Wild Draw 4"."""
    if not is_built_in(symbol, kind):
        return kind.title
    return {
        # Translators: the names of cards, as a leaflet in your language would print them.
        "skip": pgettext("card", "Skip"),
        "reverse": pgettext("card", "Reverse"),
        "hit1": pgettext("card", "Hit 1"),
        "hit2": pgettext("card", "Hit 2"),
        "draw1": pgettext("card", "Draw 1"),
        "draw2": pgettext("card", "Draw 2"),
        "discard-all": pgettext("card", "Discard All"),
        "discard-color": pgettext("card", "Discard Color"),
        "trade": pgettext("card", "Trade"),
        "wild": pgettext("card", "Wild"),
        "wild-all-hit": pgettext("card", "Wild All Hit"),
        "wild-hit-fire": pgettext("card", "Wild Hit-Fire"),
        "wild-attack": pgettext("card", "Wild Attack"),
        "wild-blast": pgettext("card", "Wild Blast"),
        "wild-hit4": pgettext("card", "Wild Hit 4"),
        "wild-draw4": pgettext("card", "Wild Draw 4"),
        "wild-shuffle": pgettext("card", "Wild Shuffle Hands"),
        "wild-custom": pgettext("card", "Wild Customizable"),
    }.get(symbol, kind.title)


def is_built_in(symbol: str, kind: Kind) -> bool:
    """Whether the card has the title that the built-in editions give it."""
    return symbol in KINDS and KINDS[symbol].title == kind.title


def card_title(card: str, box: Edition | None = None) -> str:
    """Such as "red 7" or "wild draw 4"."""
    symbol = symbol_of(card)
    kind = (box.kinds.get(symbol) if box else None) or KINDS.get(symbol)
    if kind is None:
        return card.replace("-", " ")
    if is_english() and is_built_in(symbol, kind):
        face = _spaced(symbol)
    else:
        face = kind_title(symbol, kind)
    if is_wild(card):
        return face
    return {
        # Translators: the face is a number or a card's name. Choose words that need no agreement
        # with it, such as "Rot %(face)s".
        "red": pgettext("card", "red %(face)s"),
        "yellow": pgettext("card", "yellow %(face)s"),
        "green": pgettext("card", "green %(face)s"),
        "blue": pgettext("card", "blue %(face)s"),
    }[card.partition("-")[0]] % {"face": face}


def _spaced(symbol: str) -> str:
    words = symbol.replace("-", " ")
    return f"{words[:-1]} {words[-1]}" if len(words) > 1 and words[-1].isdigit() else words


def caption(symbol: str, kind: Kind) -> str | None:
    """A word for a small key whose drawing has no figure to read."""
    if not is_built_in(symbol, kind):
        return kind.title
    return {
        # Translators: the shortest name of a card, under its picture on a small key.
        "skip": pgettext("card key", "skip"),
        "reverse": pgettext("card key", "reverse"),
        "discard-all": pgettext("card key", "discard"),
        "discard-color": pgettext("card key", "discard"),
        "trade": pgettext("card key", "trade"),
        "wild": pgettext("card key", "wild"),
        "wild-all-hit": pgettext("card key", "all hit"),
        "wild-hit-fire": pgettext("card key", "hit fire"),
        "wild-attack": pgettext("card key", "attack"),
        "wild-blast": pgettext("card key", "blast"),
        "wild-hit4": pgettext("card key", "hit 4"),
        "wild-draw4": pgettext("card key", "draw 4"),
        "wild-shuffle": pgettext("card key", "shuffle"),
        "wild-custom": pgettext("card key", "custom"),
    }.get(symbol)


def mention(card: str, box: Edition) -> str:
    """A card in a refusal. English keeps the name that bots and typed hands use: `red-7`."""
    return card if is_english() else card_title(card, box)


def mention_box(box: Edition) -> str:
    """The same for an edition, which English calls `mega-hit`."""
    return box.name if is_english() else box.title
