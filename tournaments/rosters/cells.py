"""Reads one cell."""

import re
import unicodedata

from tournaments.rosters.types import RosterError

MAX_NAME = 80
_MAX_EMAIL = 254
_MAX_SEED = 1_000_000

# Joiners stay, because some scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_COLOURS = re.compile("\x1b\\[[0-9;]*m")
_SURROGATES = re.compile("[\ud800-\udfff]")
_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "unseeded"}
# It takes nothing that Django refuses, or such an entrant could be neither edited nor imported.
_ATOM, _LETTER = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+", "a-z\xa1-\uffff"
_EMAIL = re.compile(
    rf"{_ATOM}(\.{_ATOM})*@((?!-)[{_LETTER}0-9-]{{1,63}}(?<!-)\.)+"
    rf"([{_LETTER}]{{2,63}}|xn--[a-z0-9]{{1,59}})"
)
_SEED = re.compile(r"[#+']? ?(\d{1,7})(?:[.,]0{0,2}|[.,]0{4,}|st|nd|rd|th)?", re.IGNORECASE)
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")


def clean(cell: str) -> str:
    text = _INVISIBLE.sub("", " ".join(_COLOURS.sub("", cell).split()))
    return " ".join(unicodedata.normalize("NFC", _SURROGATES.sub("\ufffd", text)).split())


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def read_name(text: str, what: str, row: int) -> str:
    if len(text) > MAX_NAME:
        message = f"the {what} {quoted(text)} is too long. Keep it to {MAX_NAME} characters."
        raise RosterError(message, row)
    return _FORMULA_GUARD.sub("", text)


def read_club(text: str, row: int) -> str | None:
    return None if text.casefold() in _NOTHING else read_name(text, "club", row)


def read_email(text: str, row: int) -> str | None:
    if text.casefold() in _NOTHING:
        return None
    email = text.lower().rpartition("<")[2].removesuffix(">").removeprefix("mailto:")
    email = _FORMULA_GUARD.sub("", email.replace("’", "'"))
    if len(email) > _MAX_EMAIL or text.count("@") > 1 or not _EMAIL.fullmatch(email):
        message = f"{quoted(text)} is not an email address. Correct it, or leave the cell empty."
        raise RosterError(message, row)
    return email


def is_seed(text: str) -> bool:
    return bool(_SEED.fullmatch(text))


def read_seed(text: str, row: int) -> int | None:
    if text.casefold() in _NOTHING:
        return None
    if (found := _SEED.fullmatch(text)) and int(found[1]) <= _MAX_SEED:
        return int(found[1]) or None
    raise RosterError(
        f"the seed {quoted(text)} is not a whole number from 1 to {_MAX_SEED}, written without "
        "separators. Correct it, or leave the cell empty.",
        row,
    )
