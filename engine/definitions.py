"""An edition of one's own, read from its definition: a built-in edition and what differs."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final

from .cards import COLORED_KINDS, COLORS, EFFECTS, HAND_SIZE, KINDS, WILD_KINDS, Kind, is_wild
from .edition import Edition
from .editions import ALIASES, BUILT_IN, edition_named
from .errors import RulesError
from .language import gettext, ngettext
from .spelling import quoted, unknown

MAX_CARDS: Final = 250
MAX_POINTS: Final = 500
MAX_TEXT: Final = 40
_MAX_ENTRIES: Final = 50
_NAME: Final = re.compile("[a-z0-9]+(-[a-z0-9]+)*")
# An effect may also go by the name of a card that has it.
_EFFECT_NAMES: Final = {name: name for name in EFFECTS} | {
    name: kind.effect
    for symbol, kind in KINDS.items()
    for name in (symbol, symbol.removeprefix("wild-"))
    if not symbol.isdecimal()
}


def read_edition(given: object) -> Edition:
    """A built-in edition by its name, or one's own by its definition."""
    if isinstance(given, Edition):
        return given
    if isinstance(given, Mapping):
        return _built(json.dumps(_tidied(given)))
    return edition_named(given)


def refusal(key: str, cause: str, advice: str = "") -> RulesError:
    """`advice` is for somebody who writes a file, and is no part of the error's `cause`."""
    message = gettext('The edition\'s "%(key)s": %(cause)s') % {"key": key, "cause": cause}
    return RulesError(f"{message} {advice}".rstrip(), f"edition.{key}", cause)


def _tidied(given: Mapping[Any, Any]) -> dict[str, Any]:
    """The definition as records carry it, with each value checked by itself."""
    top = _table(given, "", ["name", "title", "base", "cards", "rules"])
    if "base" not in top:
        raise refusal(
            "base",
            gettext("Name the edition to start from: %(editions)s.")
            % {"editions": ", ".join(BUILT_IN)},
        )
    try:
        base = edition_named(top["base"])
    except RulesError as error:
        raise refusal("base", str(error)) from None
    name = _name(top.get("name", f"own-{base.name}"), "name")
    if name in BUILT_IN or name in ALIASES:
        raise refusal(
            "name",
            gettext("%(name)s is a built-in edition, so choose another name.") % {"name": name},
        )
    tidy: dict[str, Any] = {"name": name, "base": base.name}
    if "title" in top:
        tidy["title"] = _text(top["title"], "title")
    tidy["cards"] = {}
    for word, changes in _table(top.get("cards", {}), "cards").items():
        symbol = _name(word, "cards").removeprefix("color-")
        if symbol in tidy["cards"]:
            raise refusal(f"cards.{symbol}", gettext("This card is listed twice."))
        tidy["cards"][symbol] = _changes(symbol, changes, base)
    if rules := _table(top.get("rules", {}), "rules"):
        tidy["rules"] = {key: _option(value, f"rules.{key}") for key, value in rules.items()}
    return tidy


def _changes(symbol: str, given: object, base: Edition) -> dict[str, Any]:
    key = f"cards.{symbol}"
    if symbol.partition("-")[0] in COLORS:
        raise refusal(
            key, gettext('Leave the colour out: "skip" stands for the skips of all four.')
        )
    changes = _table(given, key, ["copies", "points", "title", "effect"])
    if symbol not in KINDS and "effect" not in changes:
        advice = gettext('A new card needs an "effect", which may be "none".')
        raise refusal(key, f"{unknown('card', symbol, KINDS)} {advice}")
    if symbol not in base.kinds and "copies" not in changes:
        raise refusal(
            f"{key}.copies",
            gettext("%(edition)s has no such card, so say how many to add.")
            % {"edition": base.name},
        )
    if "copies" in changes:
        changes["copies"] = _whole(changes["copies"], f"{key}.copies", MAX_CARDS)
        if changes["copies"] % len(COLORS) and not is_wild(symbol):
            raise refusal(
                f"{key}.copies",
                ngettext(
                    "%(count)s card does not split evenly over the four colours.",
                    "%(count)s cards do not split evenly over the four colours.",
                    changes["copies"],
                )
                % {"count": changes["copies"]},
                gettext('If this is a wild, start its name with "wild-".'),
            )
    if "points" in changes:
        changes["points"] = _whole(changes["points"], f"{key}.points", MAX_POINTS)
    if "title" in changes:
        changes["title"] = _text(changes["title"], f"{key}.title")
    if "effect" in changes:
        changes["effect"] = _effect(changes["effect"], symbol, f"{key}.effect")
    return dict(sorted(changes.items()))


def _effect(given: object, symbol: str, key: str) -> str:
    effect = _EFFECT_NAMES.get(_word(given))
    if effect is None:
        raise refusal(key, unknown("effect", given, EFFECTS))
    if symbol.isdecimal() and effect != "none":
        raise refusal(key, gettext("A number has no effect. Add a card with a name instead."))
    if is_wild(symbol) and effect.startswith("discard"):
        raise refusal(
            key,
            gettext("%(effect)s sheds the card's own colour, and a wild has none.")
            % {"effect": effect},
        )
    if effect == "draw4" and not is_wild(symbol):
        raise refusal(
            key, gettext('Only a wild can be challenged: use "hit4" for a coloured card.')
        )
    return effect


def _table(given: object, key: str, accepted: list[str] | None = None) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        if accepted:
            keys = ", ".join(accepted)
            raise refusal(
                key,
                gettext("This must be a table, with any of %(keys)s, not %(given)s.")
                % {"keys": keys, "given": quoted(given)},
            )
        raise refusal(
            key, gettext("This must be a table, not %(given)s.") % {"given": quoted(given)}
        )
    if len(given) > _MAX_ENTRIES:
        raise refusal(
            key or "keys", gettext("A table may have %(most)s entries.") % {"most": _MAX_ENTRIES}
        )
    for inner in given:
        shown = ".".join(filter(None, [key, quoted(inner).strip('"')]))
        if accepted is not None and inner not in accepted:
            raise refusal(shown, unknown("key", inner, accepted))
        _text(inner, shown)
    return {inner: value for inner, value in given.items() if value is not None}


def _word(given: object) -> str:
    short = isinstance(given, str) and len(given) <= MAX_TEXT
    return re.sub(r"[\s_]+", "-", str(given).strip().lower()) if short else ""


def _name(given: object, key: str) -> str:
    if not _NAME.fullmatch(_word(given)):
        raise refusal(
            key,
            gettext(
                "%(given)s is no name: use up to %(most)s letters from a to z, digits and "
                'hyphens. A "title" may have any characters.'
            )
            % {"given": quoted(given), "most": MAX_TEXT},
        )
    return _word(given)


def _text(given: object, key: str) -> str:
    if isinstance(given, str) and len(given) <= MAX_TEXT:
        text = " ".join(given.split())
        if text and text.replace("\u200d", "").isprintable():  # It joins the parts of an emoji.
            return text
    raise refusal(
        key,
        gettext("This must be text of 1 to %(most)s characters, not %(given)s.")
        % {"most": MAX_TEXT, "given": quoted(given)},
    )


def _whole(given: object, key: str, most: int) -> int:
    number = given
    if (isinstance(given, str) and _word(given).isdecimal()) or (
        isinstance(given, float) and given.is_integer()
    ):
        number = int(given)
    if isinstance(number, bool) or not isinstance(number, int) or not 0 <= number <= most:
        raise refusal(
            key,
            gettext("This must be a whole number from 0 to %(most)s, not %(given)s.")
            % {"most": most, "given": quoted(given)},
        )
    return number


def _option(given: object, key: str) -> object:
    """`Rules` knows which options there are, and checks them."""
    if isinstance(given, bool):
        return given
    return _text(given, key) if isinstance(given, str) else _whole(given, key, 1_000_000)


@lru_cache(maxsize=64)
def _built(tidy: str) -> Edition:
    """Kept, because a bot meets the same definition in every view."""
    definition = json.loads(tidy)
    base = BUILT_IN[definition["base"]]
    kinds = _kinds(base, definition["cards"])

    def seating(players: int) -> Edition:
        return Edition(
            definition["name"],
            title=definition.get("title", definition["name"]),
            kinds=kinds,
            caveat=base.english_caveat,
            dispenser=base.dispenser,
            profile=base.profile,
            max_players=players,
            defaults=base.defaults | definition.get("rules", {}),
            mega=base.mega,
            base=base.name,
            definition=definition,
        )

    box = seating(base.max_players)
    # However the hands fall, a card that may be turned up has to be left.
    openers = sum([card not in box.put_back for card in box.cards])
    if openers <= 2 * HAND_SIZE:
        raise refusal(
            "cards",
            gettext(
                "There are too few cards. Two hands and a first card take %(needed)s that may"
                " be turned up, and this deck has %(found)s."
            )
            % {"needed": 2 * HAND_SIZE + 1, "found": openers},
        )
    if len({box.numbers[card] for card in box.cards}) < 2:
        raise refusal(
            "cards", gettext("The draw for the first dealer needs two different numbers.")
        )
    players = (openers - 1) // HAND_SIZE
    return box if players >= box.max_players else seating(players)


def _kinds(base: Edition, cards: dict[str, Any]) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    # Sorted, because the order of a JSON object's keys does not survive every database.
    for symbol in [*KINDS, *sorted(cards.keys() - KINDS.keys())]:
        new = Kind(symbol.replace("-", " ").title(), "none", 50 if is_wild(symbol) else 20)
        kind = base.kinds.get(symbol, KINDS.get(symbol, new))._replace(**cards.get(symbol, {}))
        if kind.copies:
            kinds[symbol] = kind
    _check_titles(kinds, cards)
    wilds = sum(map(is_wild, kinds))
    for count, most, too_many in (
        (
            sum([kind.copies for kind in kinds.values()]),
            MAX_CARDS,
            gettext("A deck may have %(most)s cards, and this one has %(found)s."),
        ),
        (
            wilds,
            WILD_KINDS,
            gettext("A deck may have %(most)s kinds of wild, and this one has %(found)s."),
        ),
        (
            len(kinds) - wilds,
            COLORED_KINDS,
            gettext("A deck may have %(most)s kinds of coloured card, and this one has %(found)s."),
        ),
    ):
        if count > most:
            raise refusal("cards", too_many % {"most": most, "found": count})
    return kinds


def _check_titles(kinds: dict[str, Kind], changed: dict[str, Any]) -> None:
    """A scorekeeper types a title, and would get the points of the wrong card."""
    named: dict[tuple[bool, str], str] = {}
    for symbol in sorted(kinds, key=lambda symbol: "title" in changed.get(symbol, {})):
        title = kinds[symbol].title
        first = named.setdefault((is_wild(symbol), title.casefold()), symbol)
        if first != symbol:
            raise refusal(
                f"cards.{symbol}.title",
                gettext("Another card is called %(title)s.") % {"title": quoted(title)},
            )
