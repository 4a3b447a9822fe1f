"""Which options mean something in an edition, and what becomes of them in another."""

from typing import Any

from .definitions import read_edition
from .edition import Edition
from .editions import BUILT_IN
from .rules import Rules

# With another box these start afresh, whoever chose them.
_OF_THE_BASE = ("profile", "must_play")
_HOUSE_RULES = ("stacking", "bluffing", "seven_zero")


def fits(option: str, box: Edition) -> bool:
    """Whether the option changes anything in this edition."""
    effects = {kind.effect for kind in box.kinds.values()}
    return {
        "profile": box.profile is not None,
        "after_attack": "attack" in effects,
        # With a blaster a turned-up action card goes back.
        "opening_reverse": "reverse" in effects and box.dispenser != "blaster",
        "opening_hit_fire": "hit-fire" in effects and box.dispenser != "blaster",
        "stacking": box.dispenser != "blaster" and (box.mega or bool(effects & {"hit2", "draw4"})),
        "bluffing": "draw4" in effects,
        "seven_zero": box.dispenser == "pile" and ("7" in box.kinds or "0" in box.kinds),
    }.get(option, True)


def all_options(rules: Rules) -> dict[str, Any]:
    """As `to_dict`, but with the house rules that it leaves out."""
    house = {"stacking": rules.stacking, "bluffing": rules.bluffing, "seven_zero": rules.seven_zero}
    return rules.to_dict() | house


def leaflet(box: Edition) -> dict[str, Any]:
    """The options on which the box's leaflet speaks, as it has them."""
    printed: dict[str, Any] = {"stacking": False, "bluffing": True, "seven_zero": False}
    printed |= BUILT_IN[box.base].defaults | {"must_play": False}
    return {option: value for option, value in printed.items() if fits(option, box)}


def departures(rules: Rules) -> list[str]:
    """The options in which these rules differ from the leaflet."""
    chosen = all_options(rules)
    return [option for option, value in leaflet(rules.box).items() if chosen[option] != value]


def carried_over(rules: Rules, edition: object) -> dict[str, Any]:
    """The options for another edition: those that somebody chose, and that still fit."""
    box = read_edition(edition)
    usual = all_options(Rules({"edition": rules.box}))
    dropped = [key for key in _HOUSE_RULES if not fits(key, box)]
    if box.base != rules.box.base:
        dropped += _OF_THE_BASE
    chosen = all_options(rules)
    kept = {key: chosen[key] for key in chosen if chosen[key] != usual[key] and key not in dropped}
    return kept | {"edition": box.definition or box.name}
