"""Reads one cell, and tells what kind of thing it holds."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

from engine.language import gettext as _
from tournaments.names import tidy, visible
from tournaments.rosters.types import Row

MAX_NAME = 80
_MAX_EMAIL = 254
_MAX_SEED = 1_000_000
# No cell that is used is this long, and the start of any other shows what it is.
_MAX_CELL = 400

_COLOURS = re.compile("\x1b\\[[0-9;]*m")
_NOTHING = {
    *("", "-", "--", "---", "–", "—", "?", "/", "n/a", "#n/a", "na", "none", "null", "unseeded"),
    *("anonymous", "anonym", "anonyme", "anónimo", "info requested", "nan", "tbd", "no email"),
    "unknown",
    *("kein", "keine", "keiner", "k.a.", "k. a.", "aucun", "aucune", "néant", "ninguno", "ninguna"),
}
_YES = {"yes", "y", "true", "x", "ja", "j", "wahr", "oui", "vrai", "si", "sí", "verdadero", "✓"}
_NO = {"no", "n", "false", "nein", "falsch", "non", "faux", "falso"}
# It takes nothing that Django refuses, or such an entrant could be neither edited nor imported.
_ATOM, _LETTER = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+", "a-z\xa1-\uffff"
_EMAIL = re.compile(
    rf"{_ATOM}(\.{_ATOM})*@((?!-)[{_LETTER}0-9-]{{1,63}}(?<!-)\.)+"
    rf"([{_LETTER}]{{2,63}}|xn--[a-z0-9]{{1,59}})"
)
_ADDRESS = re.compile(r"[^\s@]@[^\s@.]+\.\w")
_SEED = re.compile(r"[#+']? ?(\d{1,7})(?:[.,]0{0,2}|[.,]0{4,}|st|nd|rd|th)?", re.IGNORECASE)
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}(?![-/.]?\d)|\d\d?:\d\d|"
    r"(\w{3,9},? )?(\d\d?\.? \w{3,9}\.?|\w{3,9}\.? \d\d?\w{0,2}),? (19|20)\d\d\b"
)
_AMOUNT = re.compile(r"[\W\d]*\d[\W\d]*(EUR|USD|GBP|CHF|st|nd|rd|th)?")
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")


class CellError(ValueError):
    """A cell that does not hold what its column should."""


class Kind(Enum):
    EMPTY = auto()
    EMAIL = auto()
    DATE = auto()
    NUMBER = auto()
    ANSWER = auto()
    LINK = auto()
    TEXT = auto()


def clean(cell: str) -> str:
    if "\x1b" in cell:
        cell = _COLOURS.sub("", cell)
    return visible(cell.strip()[:_MAX_CELL])


def cleaned(rows: Iterable[Row]) -> list[Row]:
    """The rows that show anything."""
    found = ((number, [cell and clean(cell) for cell in cells]) for number, cells in rows)
    return [(number, cells) for number, cells in found if any(cells)]


def folded(text: str) -> str:
    """Lower case and without accents, to be compared with known words."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text[: 2 * MAX_NAME].replace("’", "'")).casefold()
    return "".join(char for char in letters if not unicodedata.combining(char))


def is_nothing(text: str) -> bool:
    return text.casefold() in _NOTHING


def answer(text: str) -> bool | None:
    word = text.casefold()
    return True if word in _YES else False if word in _NO else None


@lru_cache(maxsize=2000)
def kind(text: str) -> Kind:
    if is_nothing(text):
        return Kind.EMPTY
    if "@" in text and _ADDRESS.search(text):
        return Kind.EMAIL
    if _DATE.match(text):
        return Kind.DATE
    if len(text) < 40 and _AMOUNT.fullmatch(text):
        return Kind.NUMBER
    if answer(text) is not None:
        return Kind.ANSWER
    return Kind.LINK if text.startswith(("http://", "https://", "www.")) else Kind.TEXT


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def shown(cells: list[str]) -> str:
    """A row, as a warning names it."""
    return quoted(", ".join(filter(None, cells)))


def read_name(text: str, *, of_a_club: bool = False) -> str:
    if len(name := tidy(text)) > MAX_NAME:
        if of_a_club:
            raise CellError(
                _("the club %(text)s is too long: the limit is %(most)s characters.")
                % {"text": quoted(text), "most": MAX_NAME}
            )
        raise CellError(
            _("the name %(text)s is too long: the limit is %(most)s characters.")
            % {"text": quoted(text), "most": MAX_NAME}
        )
    return _FORMULA_GUARD.sub("", name)


def read_email(text: str) -> str:
    email = text.lower().rstrip(".,;").rpartition("<")[2].removesuffix(">").removeprefix("mailto:")
    email = _FORMULA_GUARD.sub("", tidy(email.replace("’", "'")))
    if text.count("@") > 1:
        raise CellError(_("%(text)s is more than one email address.") % {"text": quoted(text)})
    if len(email) > _MAX_EMAIL or not _EMAIL.fullmatch(email):
        raise CellError(_("%(text)s is not an email address.") % {"text": quoted(text)})
    return email


def whole_number(text: str) -> int | None:
    found = _SEED.fullmatch(text)
    return int(found[1]) if found else None


def read_seed(text: str) -> int | None:
    if (seed := whole_number(text)) is None or seed > _MAX_SEED:
        raise CellError(
            _(
                "the seed %(text)s is not a whole number from 1 to %(most)s, written without "
                "separators."
            )
            % {"text": quoted(text), "most": _MAX_SEED}
        )
    return seed or None
