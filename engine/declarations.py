"""What a bot says that it plays: editions, the rules that add moves, and editions of one's own."""

import re
from collections.abc import Collection, Iterable
from typing import Final

from .editions import ALIASES, BUILT_IN, EDITIONS
from .errors import RulesError
from .language import gettext, numeral
from .rules import Rules
from .spelling import unknown

EXTRAS: Final = ["stacking", "seven_zero", "custom"]
UNDECLARED: Final = tuple(EDITIONS)
"""What a bot plays that says nothing."""
_MAX_TEXT: Final = 1000


def read_declaration(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """The words of a list such as "classic, mega-hit, stacking", in a fixed order."""
    text = given if isinstance(given, str) else ",".join(given or [])
    if len(text) > _MAX_TEXT:
        raise RulesError(
            gettext("A list of editions may have %(most)s characters.")
            % {"most": numeral(_MAX_TEXT)},
            "editions",
        )
    accepted = [*BUILT_IN, *EXTRAS]
    meanings = {word.replace("_", "-"): word for word in accepted} | ALIASES
    said: set[str] = set()
    for word in re.findall(r"[^\s,;]+", text):
        meant = meanings.get(word.lower().replace("_", "-"))
        if meant is None:
            raise RulesError(unknown("edition or rule", word, accepted), "editions")
        said.add(meant)
    if said.isdisjoint(BUILT_IN):
        said.update(UNDECLARED)
    return tuple(word for word in accepted if word in said)


def undeclared(rules: Rules, declared: Collection[str]) -> list[str]:
    """What a bot would still have to declare to play by these rules."""
    base = BUILT_IN[rules.box.base]
    needed = {
        base.name: True,
        "stacking": rules.stacking and not base.defaults.get("stacking"),
        "seven_zero": rules.seven_zero,
        "custom": rules.box is not base,
    }
    return [word for word, applies in needed.items() if applies and word not in declared]
