"""The built-in editions, as data. Another one with known effects needs only an entry here."""

from typing import Final

from .cards import KINDS, Kind
from .edition import Edition
from .errors import RulesError
from .language import gettext, gettext_noop
from .spelling import listed, unknown
from .titles import mention, mention_box

_NUMBERS: Final = dict.fromkeys("123456789", 8)


def _kinds(copies: dict[str, int], points: dict[str, int] | None = None) -> dict[str, Kind]:
    """The 72 numbers and these kinds, in the order of a deck."""
    held, worth = _NUMBERS | copies, points or {}
    return {
        symbol: Kind(kind.title, kind.effect, worth.get(symbol, kind.points), held[symbol])
        for symbol, kind in KINDS.items()
        if symbol in held
    }


# The first three editions have a slot for each other's cards, and so number their cards alike.
_ALIKE: Final = dict.fromkeys(
    [
        *("hit2", "draw1", "discard-all", "discard-color", "trade"),
        *("wild-all-hit", "wild-hit-fire", "wild-attack", "wild-blast"),
    ],
    0,
) | {"skip": 8, "reverse": 8, "wild": 4}
_ATTACK_2020: Final = {"skip": 8, "reverse": 4, "hit2": 8, "discard-all": 8, "wild": 4}
_CLASSIC: Final = {"0": 4, "skip": 8, "reverse": 8, "draw2": 8, "wild": 4, "wild-draw4": 4}
_CLASSIC_DEFAULTS: Final = {"must_play": False, "opening_reverse": "dealer"}

_FIRST: Final = [
    Edition(
        "attack",
        title=gettext_noop("UNO Attack (Extreme)"),
        sign=gettext_noop("It has Wild Attack-Attack, and no card marked 1x or 4x."),
        kinds=_kinds(_ALIKE | {"hit2": 8, "discard-all": 8, "wild-attack": 4}),
        dispenser="launcher",
        profile="modern",
    ),
    Edition(
        "attack-original",
        title=gettext_noop("UNO Attack, the original box"),
        sign=gettext_noop("It has Trade Hands cards."),
        kinds=_kinds(
            _ALIKE
            | {"hit2": 8, "discard-all": 4, "trade": 4, "wild-all-hit": 2, "wild-hit-fire": 2}
        ),
        dispenser="launcher",
        profile="original",
    ),
    Edition(
        "blast",
        title=gettext_noop("UNO Blast"),
        sign=gettext_noop("Its machine has four slots."),
        kinds=_kinds(_ALIKE | {"draw1": 8, "discard-color": 4, "wild-blast": 6}),
        dispenser="blaster",
        max_players=6,
        defaults={"must_play": False},
    ),
]
_LATER: Final = [
    Edition(
        "attack-hit4",
        title=gettext_noop("UNO Attack with the 4x wild"),
        sign=gettext_noop("It has a wild marked 4x, and blank wilds."),
        kinds=_kinds(_ATTACK_2020 | {"wild-attack": 4, "wild-hit4": 1, "wild-custom": 3}),
        dispenser="launcher",
        profile="modern",
        defaults={"after_attack": "target"},
    ),
    Edition(
        "mega-hit",
        title=gettext_noop("UNO Attack Mega Hit"),
        sign=gettext_noop("It has coloured cards marked 1x."),
        caveat=gettext_noop(
            "We have seen only a summary of this box's leaflet, so its points and its "
            "rules for stacking may differ from yours."
        ),
        kinds=_kinds(_ATTACK_2020 | {"hit1": 4, "wild-attack": 4}, {"hit2": 40}),
        dispenser="launcher",
        profile="modern",
        defaults={"after_attack": "target", "stacking": True},
        mega=True,
    ),
    Edition(
        "classic",
        title=gettext_noop("UNO"),
        sign=gettext_noop("It is ordinary UNO, with 108 cards and no machine."),
        kinds=_kinds(_CLASSIC),
        dispenser="pile",
        defaults=_CLASSIC_DEFAULTS,
    ),
    Edition(
        "classic-112",
        title=gettext_noop("UNO with Shuffle Hands"),
        sign=gettext_noop("It is ordinary UNO, with Wild Shuffle Hands and blank wilds."),
        caveat=gettext_noop(
            "We have seen only a summary of this box's leaflet, so the points of Wild "
            "Shuffle Hands may differ from yours."
        ),
        kinds=_kinds(_CLASSIC | {"wild-shuffle": 1, "wild-custom": 3}, {"wild-custom": 40}),
        dispenser="pile",
        defaults=_CLASSIC_DEFAULTS,
    ),
]
BUILT_IN: Final[dict[str, Edition]] = {box.name: box for box in _FIRST + _LATER}
EDITIONS: Final[dict[str, Edition]] = {box.name: box for box in _FIRST}
"""The first three, which every bot plays unless it says otherwise."""
ALIASES: Final = {"extreme": "attack", "extreme-original": "attack-original"}


def edition_named(name: object, key: str = "edition") -> Edition:
    word = name.strip().lower() if isinstance(name, str) else ""
    word = ALIASES.get(word, word)
    if word not in BUILT_IN:
        raise RulesError(unknown("edition", name, [*BUILT_IN, *ALIASES]), key)
    return BUILT_IN[word]


def boxes_with(card: str) -> list[str]:
    return [name for name, box in BUILT_IN.items() if card in box.counts]


def lacks(box: Edition, card: str) -> str:
    """The sentence for a card from another box."""
    return gettext("The %(deck)s deck has no %(card)s: that card is in %(decks)s.") % {
        "deck": mention_box(box),
        "card": mention(card, box),
        "decks": listed([mention_box(BUILT_IN[name]) for name in boxes_with(card)]),
    }
