"""Reads the parts of an exported tournament, which anybody may have edited."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext as _

from tournaments.core.sections import Section


class Part(Section):
    """It skips keys that it does not know, as a later version may add some."""

    def __init__(self, data: Any, path: str = "") -> None:
        super().__init__(data, list(data) if isinstance(data, Mapping) else ["…"], path)

    def text(self, key: str, *, longest: int, required: bool = False, lines: bool = False) -> str:
        text = super().text(key, longest=longest, required=required and not self.data.get(key))
        # Release 0.1.0 stored names that show nothing, and its exports hold them.
        return text or "?" * required

    def part(self, key: str) -> "Part":
        return Part(self.data.get(key), self._path(key))

    def parts(self, key: str, *, most: int) -> list["Part"]:
        items = enumerate(self.items(key, most=most), 1)
        return [Part(item, f"{self._path(key)}[{number}]") for number, item in items]

    def count(self, key: str, low: int, high: int) -> int:
        if (number := self.whole(key, low, high)) is None:
            raise self.error(key, _("This is required."))
        return number

    def among(self, key: str, known: Collection[int]) -> list[int]:
        """A list of entrants' numbers."""
        numbers = self.items(key, most=len(known))
        if any(type(n) is not int or n not in known for n in numbers):
            raise self.error(key, _("This names an entrant who cannot be here."))
        if len(set(numbers)) < len(numbers):
            raise self.error(key, _("This names an entrant twice."))
        return numbers
