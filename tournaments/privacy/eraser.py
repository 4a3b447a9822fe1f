"""Takes one person's names out of text and JSON, and leaves everybody else's whole."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

# Only values under these keys are people's words. A player may be called "red" or "play".
_WORDS = {"name", "names", "winner", "text"}
# A shorter name with no capital is more likely a word, as will and mark are.
_ANY_CASE_FROM = 5
# From here on, scripts put no spaces between words.
_UNSPACED = "\u2e80"


class Eraser:
    def __init__(self, placeholders: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        """A name that is also `spared` belongs to somebody else, and stays."""
        others = {name.casefold(): name for name in spared}
        own = {n: p for n, p in placeholders.items() if n and n.casefold() not in others}
        self.names = {name.casefold() for name in own}
        # "Al Green" is tried before "Al", and put back as it was.
        longer = {name for key, name in others.items() if any(n in key for n in self.names)}
        order = sorted({*own, *longer}, key=len, reverse=True)
        self._placeholders = [own.get(name) for name in order]
        self._pattern = re.compile("|".join(f"({_whole(name)})" for name in order) or "(?!)")

    def text(self, text: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            return self._placeholders[(found.lastindex or 0) - 1] or found[0]

        return self._pattern.sub(replacement, text)

    def json(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self.json(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self.json(item, key) for item in value]
        return self.text(value) if isinstance(value, str) and key in _WORDS else value


def _whole(name: str) -> str:
    def is_letter(char: str) -> bool:
        return char.isalnum() and char < _UNSPACED

    before = r"(?<!\w)(?<!\w[-.])" if is_letter(name[0]) else ""
    after = r"(?!\w|[-@]\w)" if is_letter(name[-1]) else ""
    if len(name) < _ANY_CASE_FROM and name != name.lower():
        before += f"(?!{re.escape(name.lower())})"
    return f"{before}(?i:{re.escape(name)}){after}"
