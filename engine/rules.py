"""The options that a table agrees on."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Final

from .cards import ATTACK, COLORED_KINDS, DISCARD_COLOR, DRAW4, HIT1, HIT2, ROTATE, SWAP, names_with
from .definitions import read_edition, refusal
from .edition import Edition
from .editions import EDITIONS
from .errors import RulesError
from .holding import of_kind
from .language import gettext, numeral
from .profiles import PROFILES, Profile, read_profile
from .spelling import quoted, unknown

if TYPE_CHECKING:
    from mypy_extensions import i64

# The first choice is the default.
CHOICES: Final = {
    "scoring": ["winner", "tally", "elimination"],
    "after_attack": ["attacker", "target"],
    "opening_reverse": ["before-dealer", "dealer"],
    "opening_hit_fire": ["first", "second"],
}
# The first three editions leave these out at their defaults, because the first SDK refuses them.
_HOUSE_RULES: Final = {"stacking": False, "bluffing": True, "seven_zero": False}
_FLAGS: Final = {"must_play": True, **_HOUSE_RULES}
_KEYS: Final = ["edition", "target", "max_games", "profile", *_FLAGS, *CHOICES]
LARGEST: Final = 1_000_000
_MEGA_STACK: Final = 1 << HIT1 | 1 << HIT2 | 1 << ATTACK


class Rules:
    """A checked, complete set of options. Make one with `Rules.from_dict`."""

    def __init__(self, options: object = None) -> None:
        given = _given(options, _KEYS)
        box = read_edition(given.get("edition", "attack"))
        if box.definition is not None:
            _check_defaults(box)
        chosen = _checked(box, box.defaults | given)
        self.box: Final = box
        self.edition: Final = box.name
        self.max_players: Final = box.max_players
        self.dispenser: Final = box.dispenser
        self.has_blaster: Final = box.dispenser == "blaster"
        self.has_pile: Final = box.dispenser == "pile"
        self.odds: Final[Profile | None] = chosen["profile"]
        self.target: Final[int] = chosen["target"]
        self.max_games: Final[int | None] = chosen["max_games"]
        self.must_play: Final[bool] = chosen["must_play"]
        self.scoring: Final[str] = chosen["scoring"]
        self.after_attack: Final[str] = chosen["after_attack"]
        self.opening_reverse: Final[str] = chosen["opening_reverse"]
        self.opening_hit_fire: Final[str] = chosen["opening_hit_fire"]
        self.stacking: Final[bool] = chosen["stacking"]
        self.bluffing: Final[bool] = chosen["bluffing"]
        self.seven_zero: Final[bool] = chosen["seven_zero"]

        #: Whether views have `owed`, `stack` and `drawn`.
        self.has_replies: Final = self.stacking or box.name not in EDITIONS
        #: Each card's effect.
        self.effects: Final = _with_seven_zero(box) if self.seven_zero else box.effects
        #: The set of coloured cards that may have more ways to be played than one, or none.
        self.intricate: i64 = 0
        for slot in range(COLORED_KINDS):
            if self.effects[slot] >= DISCARD_COLOR:
                self.intricate |= of_kind(slot)
        #: A bit for each effect whose victim is asked for an answer.
        self.answered: i64 = 1 << DRAW4 if self.stacking or self.bluffing else 0
        if self.stacking:
            self.answered |= _MEGA_STACK if box.mega else 1 << HIT2

        self._fitted: Final = isinstance(given.get("profile"), dict)
        self._options: Final = chosen | {"profile": self.odds.name if self.odds else None}
        for key, default in _HOUSE_RULES.items():
            if box.name in EDITIONS and chosen[key] == default:
                del self._options[key]

    @staticmethod
    def from_dict(options: object) -> Rules:
        """Read options as a file, a form or a command line gives them. `None` means the default."""
        return Rules(options)

    def to_dict(self) -> dict[str, Any]:
        options = self._options.copy()
        if self._fitted:
            options["profile"] = self.profile
        if self.box.definition is not None:
            options["edition"] = deepcopy(self.box.definition)
        return options

    def stacks(self, effect: i64, under: i64) -> bool:
        """Whether a card with this effect answers one with the effect `under`."""
        if not self.stacking or not self.answered >> effect & 1:
            return False
        return (effect == DRAW4) == (under == DRAW4)

    @property
    def profile(self) -> str | dict[str, Any] | None:
        odds = self.odds
        if odds is None:
            return None
        if odds is PROFILES.get(odds.name):
            return odds.name
        return {"name": odds.name, "fire": list(odds.fire), "weights": list(odds.weights)}

    def check_players(self, players: int) -> None:
        if not 2 <= players <= self.max_players:
            raise RulesError(
                gettext(
                    "The %(edition)s edition seats 2 to %(most)s players at a table, not "
                    "%(players)s."
                )
                % {"edition": self.edition, "most": self.max_players, "players": players},
                "players",
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(tuple(self._options.values()))

    def __repr__(self) -> str:
        return f"Rules.from_dict({self.to_dict()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return (Rules, (self.to_dict(),))


_LAST_SEEN: Final[list[tuple[object, Rules]]] = []


def rules_in(view: Mapping[str, Any]) -> Rules:
    """The rules of a view. The last ones are kept, as a bot meets the same at every move."""
    options = view.get("rules")
    for known, rules in _LAST_SEEN:
        if known == options:
            return rules
    rules = Rules(known_options(options or {}))
    _LAST_SEEN[:] = [(deepcopy(options), rules)]
    return rules


def _checked(box: Edition, given: dict[str, Any]) -> dict[str, Any]:
    """Every option, in the order of `to_dict`."""
    if box.profile is None and "profile" in given:
        raise RulesError(
            gettext('A "profile" describes a launcher, and %(edition)s has none: leave it out.')
            % {"edition": box.name},
            "profile",
        )
    chosen: dict[str, Any] = {
        "edition": box.name,
        "scoring": _choice("scoring", given),
        "target": _count("target", given.get("target", 500)),
        "max_games": _count("max_games", given["max_games"]) if "max_games" in given else None,
        "profile": read_profile(given.get("profile", box.profile)) if box.profile else None,
        "must_play": _flag("must_play", given),
        "after_attack": _choice("after_attack", given),
        "opening_reverse": _choice("opening_reverse", given),
        "opening_hit_fire": _choice("opening_hit_fire", given),
    }
    for key in _HOUSE_RULES:
        chosen[key] = _flag(key, given)
    if chosen["stacking"] and box.dispenser == "blaster":
        raise RulesError(
            gettext('"stacking" does not fit %(edition)s, which has a blaster.')
            % {"edition": box.name},
            "stacking",
        )
    if chosen["seven_zero"] and box.dispenser != "pile":
        raise RulesError(
            gettext(
                '"seven_zero" is for ordinary UNO, such as classic, and does not fit %(edition)s.'
            )
            % {"edition": box.name},
            "seven_zero",
        )
    return chosen


def _check_defaults(box: Edition) -> None:
    try:
        _checked(box, _given(box.defaults, _KEYS[1:]))
    except RulesError as error:
        raise refusal(f"rules.{error.key}", str(error)) from None


def _with_seven_zero(box: Edition) -> bytes:
    effects = [box.effects[card] for card in range(len(box.effects))]
    for symbol, effect in (("7", SWAP), ("0", ROTATE)):
        if symbol in box.kinds:
            for card in box.ids_of(names_with(symbol)):
                effects[card] = effect
    return bytes(effects)


def _given(options: object, keys: list[str]) -> dict[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise RulesError(
            gettext('The rules must be a table of options, such as {"edition": "attack"}.')
        )
    given: dict[str, Any] = {}
    for key, value in options.items():
        if key not in keys:
            raise RulesError(unknown("rule", key, keys), str(key))
        if value is not None:
            given[key] = value
    return given


def known_options(options: Mapping[str, object]) -> dict[str, object]:
    """Without the options that a later version added, for readers that must skip them."""
    return {key: value for key, value in options.items() if key in _KEYS}


def _choice(key: str, given: dict[str, object]) -> str:
    value = given.get(key, CHOICES[key][0])
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in CHOICES[key]:
        raise RulesError(unknown(key, value, CHOICES[key]), key)
    return word


def _count(key: str, value: object) -> int:
    number = 0
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        number = int(value)
    elif isinstance(value, int) and not isinstance(value, bool):
        number = value
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if not 1 <= number <= LARGEST:
        raise RulesError(
            gettext('"%(key)s" must be a whole number from 1 to %(most)s, not %(value)s.')
            % {"key": key, "most": numeral(LARGEST), "value": quoted(value)},
            key,
        )
    return number


def _flag(key: str, given: dict[str, object]) -> bool:
    value = given.get(key, _FLAGS[key])
    if isinstance(value, bool):
        return value
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in ("true", "false"):
        raise RulesError(unknown(key, value, ["true", "false"]), key)
    return word == "true"
