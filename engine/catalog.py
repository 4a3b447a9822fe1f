"""Each edition and its cards as plain data, for pages that know no rules."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Final

from .cards import (
    ATTACK,
    DISCARD_COLOR,
    EFFECTS,
    HAND_SIZE,
    KINDS,
    ROTATE,
    SWAP,
    TRADE,
    is_wild,
    symbol_of,
)
from .editions import BUILT_IN
from .language import language
from .legality import sheds_color
from .rules import Rules
from .state import SLOTS
from .titles import caption, card_title, kind_title

_EFFECT_NAMES: Final = {number: name for name, number in EFFECTS.items()} | {
    SWAP: "swap",
    ROTATE: "rotate",
}


def describe_editions() -> dict[str, dict[str, Any]]:
    """Every built-in edition, as it comes."""
    return {name: describe_edition(Rules({"edition": name})) for name in BUILT_IN}


def describe_edition(rules: Rules) -> dict[str, Any]:
    """In the reader's language. Callers share the answer, and must not change it."""
    return _described(rules, language())


@lru_cache(maxsize=256)
def _described(rules: Rules, _language: str) -> dict[str, Any]:
    box = rules.box
    return {
        "name": box.name,
        "title": box.title,
        "sign": box.sign,
        "players": box.max_players,
        "dispenser": box.dispenser,
        "slots": SLOTS if rules.has_blaster else 0,
        "hand": HAND_SIZE,
        "cards": {
            card: {"copies": copies, "points": box.points[box.ids[card]]}
            | {"title": card_title(card, box)}
            | {"caption": caption(symbol_of(card), box.kinds[symbol_of(card)])}
            | _drawing(symbol_of(card), rules)
            | _play(card, rules.effects[box.ids[card]])
            for card, copies in box.counts.items()
        },
    }


def _drawing(symbol: str, rules: Rules) -> dict[str, Any]:
    """A themed card bears its title, and borrows the `face` of a card with its effect."""
    kind, known = rules.box.kinds[symbol], KINDS.get(symbol)
    if known is not None and known.effect == kind.effect:
        face = symbol.removeprefix("wild-")
    elif kind.effect == "none":
        face = "own"
    elif rules.has_pile and kind.effect in ("hit1", "hit2", "hit4"):
        face = kind.effect.replace("hit", "draw")
    else:
        face = kind.effect
    themed = known is None or (known.title, known.effect) != (kind.title, kind.effect)
    return {"printed": kind_title(symbol, kind), "face": face, "themed": themed}


def _play(card: str, effect: int) -> dict[str, Any]:
    """What a play of the card must say, and whether it moves hands."""
    asks = {
        "color": is_wild(card),
        "target": ATTACK <= effect <= SWAP,
        "with": sheds_color(effect),
        "top": effect == DISCARD_COLOR,
    }
    return {
        "asks": [field for field in asks if asks[field]],
        "swaps": effect >= TRADE,
        "effect": _EFFECT_NAMES[effect],
    }
