"""Hands as a scorekeeper types them."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from .cards import COLORS, is_wild, symbol_of
from .decks import check_cards as check_cards
from .definitions import read_edition
from .edition import Edition
from .editions import BUILT_IN
from .errors import HandError
from .language import gettext, numeral
from .spelling import nearest, quoted

MAX_TEXT: Final = 10_000
# These follow a colour or "wild".
_SHORT: Final = {
    "skip": ["s"],
    "reverse": ["r", "rev"],
    "hit1": ["h1"],
    "hit2": ["h", "h2"],
    "draw1": ["d1"],
    "draw2": ["d", "d2"],
    "discard-all": ["da"],
    "discard-color": ["dc"],
    "trade": ["t"],
    "wild-all-hit": ["ah"],
    "wild-hit-fire": ["hf"],
    "wild-attack": ["a"],
    "wild-blast": ["b"],
    "wild-hit4": ["4", "h4"],
    "wild-draw4": ["4", "d4"],
    "wild-shuffle": ["s", "sh"],
    "wild-custom": ["c"],
}
# What cards and leaflets print. For a wild, it is enough by itself.
_PRINTED: Final = {
    "hit1": ["hit one", "1x", "x1", "+1"],
    "hit2": ["hit two", "2x", "x2", "+2"],
    "draw1": ["draw one", "+1"],
    "draw2": ["draw two", "+2"],
    "discard-color": ["discard colour"],
    "trade": ["trade hands"],
    "wild-attack": ["attack attack"],
    "wild-draw4": ["draw four", "+4"],
    "wild-hit4": ["hit four", "4x", "x4", "+4"],
    "wild-shuffle": ["shuffle hands"],
    "wild-custom": ["customizable", "customisable", "blank"],
}
# People also say these before the word "wild", which then is no second card.
_BEFORE_WILD: Final = {"wild-custom": _PRINTED["wild-custom"]}
_JOINERS: Final = re.compile("[-_\\s\u2010-\u2015\u2212]")
_SEPARATORS: Final = re.compile("[\\s,;\ufeff\u200b]+")


def _joined(words: str) -> str:
    return _JOINERS.sub("", words.lower()).replace("×", "x")


@lru_cache(maxsize=64)
def spellings(box: Edition) -> dict[str, str]:
    """Each way to type a card of the deck, in lower case and with no spaces or hyphens."""
    found = {_joined(card): card for card in box.counts}
    for card in box.counts:
        family, _, rest = card.partition("-")
        symbol = symbol_of(card)
        title = _joined(unicodedata.normalize("NFKC", box.kinds[symbol].title))
        names = [rest, *_PRINTED.get(symbol, []), title.removeprefix("wild")]
        for start in (family, family[0]):
            for end in [*names, *_SHORT.get(symbol, [])]:
                found.setdefault(_joined(start + end), card)
        if is_wild(card):
            for name in filter(None, names):
                found.setdefault(_joined(name), card)
            for name in _BEFORE_WILD.get(symbol, []):
                found.setdefault(f"{name}wild", card)
    return found


def _of_any(boxes: dict[str, Edition]) -> dict[str, str]:
    """Where two boxes read a spelling differently, the earlier one counts."""
    return {key: card for box in reversed(boxes.values()) for key, card in spellings(box).items()}


# A stray "+4" is the card that has it printed on it, and not a Wild Hit 4.
_ELSEWHERE: Final = _of_any(BUILT_IN) | dict.fromkeys(["+4", "w+4", "wild+4"], "wild-draw4")


def shared_spellings(boxes: list[Edition]) -> dict[str, dict[str, str]]:
    """For a page: under "" those of any box, and under each box's name those that come first."""
    shared = {"": _ELSEWHERE}
    for box in boxes:
        own = spellings(box)
        shared[box.name] = {key: own[key] for key in own if _ELSEWHERE.get(key) != own[key]}
    return shared


def parse_hand(text: str, edition: object, *, check: bool = True) -> list[str]:
    """Read cards such as `r7 b-skip, Wild`. With `check`, the deck must hold that many of each."""
    box = read_edition(edition)
    if len(text) > MAX_TEXT:
        raise HandError(
            gettext("That is too long for a hand: the limit is %(most)s characters.")
            % {"most": numeral(MAX_TEXT)}
        )
    names = [f"{symbol} {kind.title}" for symbol, kind in box.kinds.items()]
    longest = 1 + max(len(_JOINERS.split(name)) for name in names)  # With a word for the colour.
    cards: list[str] = []
    # One character at a time, as normalizing a run of accents takes quadratic time.
    plain = "".join([unicodedata.normalize("NFKC", char) for char in text])
    for part in re.split("[,;\n]", plain):
        words = [word for word in _SEPARATORS.split(part) if word]
        while words:
            card, used = _first_card(words[:longest], box)
            cards.append(card)
            del words[:used]
    check_cards(cards if check else list(dict.fromkeys(cards)), box)
    return cards


def _first_card(words: list[str], box: Edition) -> tuple[str, int]:
    """The card that the words start with, and how many of them name it: "red 7" takes two."""
    own = spellings(box)
    for used in range(len(words), 0, -1):
        # In "wild b 7" the "b" is the next card's colour, not short for blast.
        if used > 1 and words[0].lower() in ("w", "wild") and len(words[1]) == 1:
            continue
        spelling = _joined("".join(words[:used]))
        if card := own.get(spelling) or _ELSEWHERE.get(spelling):
            return card, used
    word = words[0]
    if word.lower() in COLORS:
        lowest = 0 if "0" in box.kinds else 1
        raise HandError(
            gettext(
                "%(word)s is not a card: a colour takes a symbol or a number from %(lowest)s to 9."
            )
            % {"word": quoted(word), "lowest": lowest}
        )
    if "red" + _joined(word) in own:
        # Translators: hands are typed in English, so leave "red" as it is.
        raise HandError(
            gettext('%(word)s needs its colour, as in "red %(face)s".')
            % {"word": quoted(word), "face": word[:40]}
        )
    guess = nearest(word, [*box.counts, *own])
    if guess is None:
        # Translators: hands are typed in English, so leave the examples as they are.
        raise HandError(
            gettext("%(word)s is not a card: write cards like r7, blue-skip or wild.")
            % {"word": quoted(word)}
        )
    raise HandError(
        gettext('%(word)s is not a card: did you mean "%(guess)s"?')
        % {"word": quoted(word), "guess": own.get(guess, guess)}
    )
