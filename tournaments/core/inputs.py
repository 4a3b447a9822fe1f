"""The kinds of value that an organizer gives. `spec.py` declares each input as one of these.

A new kind is a subclass with `read`. Forms give it a text box, and the API takes any JSON for it.
"""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.functional import Promise
from django.utils.translation import gettext

from tournaments.core.sections import Section
from tournaments.formats.types import CARDS, SHARES

Words = str | Promise


@dataclass(frozen=True)
class Input:
    label: Words
    help: Words = ""
    _: KW_ONLY
    required: bool = False
    # It may be left empty, and null clears it.
    blank: bool = False
    # Without one, an input that is left out has its model field's default.
    default: Any = None
    # The name of that field, where it is not the key.
    column: str = ""
    # Its heading on the settings page.
    group: Words = ""

    def read(self, section: Section, key: str) -> Any:
        """The value to store, or a refusal that names the key."""
        raise NotImplementedError

    def shown(self, stored: Any) -> Any:
        """What a form shows for a stored value."""
        return stored


Inputs = Mapping[str, Input]


@dataclass(frozen=True, kw_only=True)
class Text(Input):
    longest: int

    def read(self, section: Section, key: str) -> str:
        return section.text(key, longest=self.longest, required=not self.blank)


class Prose(Text):
    """Text that keeps its lines."""

    def read(self, section: Section, key: str) -> str:
        return section.text(key, longest=self.longest, required=not self.blank, lines=True)


@dataclass(frozen=True, kw_only=True)
class Email(Text):
    longest: int = 254

    def read(self, section: Section, key: str) -> str:
        try:
            if email := super().read(section, key).lower():
                validate_email(email)
        except ValidationError as error:
            raise section.error(
                key, gettext('"%(email)s" is not an email address.') % {"email": email}
            ) from error
        return email


@dataclass(frozen=True, kw_only=True)
class Number(Input):
    low: int
    high: int

    def read(self, section: Section, key: str) -> float | None:
        return section.number(key, self.low, self.high)


class Whole(Number):
    def read(self, section: Section, key: str) -> int | None:
        return section.whole(key, self.low, self.high)


class Flag(Input):
    def read(self, section: Section, key: str) -> bool:
        return section.flag(key)

    def shown(self, stored: Any) -> bool:
        return bool(stored)


class Moment(Input):
    def read(self, section: Section, key: str) -> Any:
        return section.moment(key)


@dataclass(frozen=True, kw_only=True)
class Choice(Input):
    # Each with its label.
    choices: Mapping[str, Words]

    def read(self, section: Section, key: str) -> Any:
        return section.choice(key, self.choices, "" if self.blank else None)


class Ranking(Choice):
    """Some of the choices, in order. Whoever uses them checks the names."""

    def read(self, section: Section, key: str) -> list[str]:
        names = section.items(key, most=len(self.choices))
        return [str(name).strip().lower()[:80] for name in names]


class Points(Input):
    """Points by place, as a list or as people write them ("5-3-2-1"), or the name of a scheme."""

    def read(self, section: Section, key: str) -> str | list[int]:
        given = section.data.get(key)
        if isinstance(given, list):
            given = section.items(key, most=10)
            if all(type(value) is int for value in given):
                return given
        elif type(given) is int:
            return [given]
        elif (text := section.text(key, longest=80).lower() or SHARES) in (SHARES, CARDS):
            return text
        elif re.fullmatch(r"[0-9]+([-–—,;/ ]+[0-9]+){0,9}", text := text.strip("[]() ")):
            return [int(value) for value in re.findall("[0-9]+", text)]
        raise section.error(
            key,
            gettext('Give whole points by place, such as 5-3-2-1, or "%(shares)s" or "%(cards)s".')
            % {"shares": SHARES, "cards": CARDS},
        )

    def shown(self, stored: Any) -> Any:
        return "-".join(map(str, stored)) if isinstance(stored, list) else stored


def read_inputs(section: Section, inputs: Inputs, *, partial: bool = False) -> dict[str, Any]:
    """The values by their columns. A `partial` section changes only what it names."""
    values = {}
    for key, input in inputs.items():
        cleared = input.blank and key in section.data
        if section.has(key) or cleared or (input.required and not partial):
            values[input.column or key] = input.read(section, key)
        elif input.default is not None and not partial:
            values[input.column or key] = input.default
    return values


def stored(row: object, inputs: Inputs) -> dict[str, Any]:
    """What a row holds, by the keys of a file."""
    return {key: getattr(row, input.column or key) for key, input in inputs.items()}
