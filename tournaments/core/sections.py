"""Reads typed values out of parsed TOML or JSON, and names the key when one is wrong."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from engine.language import numeral
from engine.spelling import unknown
from tournaments.errors import Refused
from tournaments.names import tidy, tidy_lines


class Section:
    """One table of keys, at a path such as `stages[2]`. Lists count from 1."""

    def __init__(self, data: Any, keys: Collection[str], path: str = "") -> None:
        self.path = path
        if not isinstance(data, Mapping):
            raise self.error(
                "", _("This must be a table with the keys %(keys)s.") % {"keys": ", ".join(keys)}
            )
        self.data = data
        for key in data:
            if key not in keys:
                message = unknown("key", key, keys)
                raise Refused(f"{path}: {message}" if path else message, key=self._path(key[:80]))

    def error(self, key: str, message: str) -> Refused:
        path = self._path(key)
        return Refused(f"{path}: {message}" if path else message, key=path)

    def has(self, key: str) -> bool:
        return self.data.get(key) is not None

    def text(self, key: str, *, longest: int, required: bool = False, lines: bool = False) -> str:
        value = self.data.get(key) if self.has(key) else ""
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.error(key, _("This must be text, in quotes."))
        clean = tidy_lines if lines else tidy
        if len(str(value)) > 4 * longest or len(text := clean(str(value))) > longest:
            raise self.error(
                key, _("This can have at most %(longest)s characters.") % {"longest": longest}
            )
        if required and not text:
            raise self.error(key, _("This is required."))
        return text

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        if not self.has(key):
            if default is None:
                raise self.error(
                    key,
                    _("This is required. Accepted: %(choices)s.") % {"choices": ", ".join(choices)},
                )
            return default
        value = self.text(key, longest=80).lower().replace("_", "-").replace(" ", "-")
        if value not in choices:
            raise self.error(key, unknown(key, self.data[key], choices))
        return value

    def number(self, key: str, low: float, high: float, *, whole: bool = False) -> float | None:
        if not self.has(key):
            return None
        value = self.data[key]
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = float("nan")
        if isinstance(value, bool) or not low <= number <= high or (whole and number % 1):
            if whole:
                raise self.error(
                    key,
                    _("This must be a whole number from %(low)s to %(high)s.")
                    % {"low": numeral(low), "high": numeral(high)},
                )
            raise self.error(
                key,
                _("This must be a number from %(low)s to %(high)s.")
                % {"low": numeral(low), "high": numeral(high)},
            )
        return number

    def whole(self, key: str, low: int, high: int) -> int | None:
        number = self.number(key, low, high, whole=True)
        return None if number is None else int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        if not self.has(key):
            return default
        word = str(self.data[key]).lower()
        if word not in ("true", "false"):
            raise self.error(key, _("This must be true or false."))
        return word == "true"

    def moment(self, key: str) -> datetime | None:
        if not self.has(key):
            return None
        try:
            moment = datetime.fromisoformat(str(self.data[key]))
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None:
            example = "2027-03-14T22:00+01:00"
            raise self.error(
                key,
                _("This must be a date and a time with its zone, as in %(example)s.")
                % {"example": example},
            )
        if not 2000 <= moment.year < 2200:
            raise self.error(
                key, _("The year %(year)s is too far from today.") % {"year": moment.year}
            )
        return moment

    def items(self, key: str, *, most: int) -> list[Any]:
        value = self.data.get(key) if self.has(key) else []
        if not isinstance(value, list):
            raise self.error(key, _("This must be a list."))
        if len(value) > most:
            raise self.error(
                key,
                _("There are %(number)s, but the limit is %(most)s.")
                % {"number": numeral(len(value)), "most": numeral(most)},
            )
        return value

    def sections(self, key: str, keys: Collection[str], *, most: int) -> list["Section"]:
        return [
            Section(item, keys, f"{self._path(key)}[{number}]")
            for number, item in enumerate(self.items(key, most=most), 1)
        ]

    def _path(self, key: str) -> str:
        return ".".join(part for part in (self.path, key) if part)
