"""Splits text into rows and cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from engine.language import gettext
from tournaments.rosters.cells import Kind, cleaned, kind
from tournaments.rosters.header import HEADER_WITHIN, find_header
from tournaments.rosters.types import MAX_COLUMNS, SEPARATORS, RosterError, Row

_SAMPLE = 64_000
_END = "\0"
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?$', re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"(?:[|+:= \t-]{3,}|```\w*)\n")
_ALIGNMENT = re.compile(r" {2,}")
_LINE_ENDS = "\r\x0b\x0c\x85\u2028\u2029"


def text_rows(text: str, chosen: str | None = None) -> tuple[str, Iterator[Row]]:
    """The separator that makes most sense of a text, and its rows, not yet cleaned."""
    text = re.sub("\r\r+", "\r", text).replace("\r\n", "\n")
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    text = text.replace("\0", "").rstrip("\x1a").lstrip("\ufeff")
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    name = chosen or _separator(text[:_SAMPLE])
    if name == "spaces":
        return "tab", _rows(_ALIGNMENT.sub("\t", text), "\t")
    return name, _rows(text, SEPARATORS[name])


def _separator(text: str) -> str:
    samples = {
        name: _sample(text, separator)
        for name, separator in SEPARATORS.items()
        if separator in text or name == "tab"
    }
    if "  " in text:
        samples["spaces"] = _sample(_ALIGNMENT.sub("\t", text), "\t")
    headers = {name: found for name, rows in samples.items() if (found := find_header(rows))}
    if tables := [name for name, header in headers.items() if not header.is_single]:
        return max(tables, key=lambda name: headers[name].strength)
    for name, rows in samples.items():
        if name != "spaces" and _is_a_table(text, name, rows, titled="tab" in headers):
            return name
    return "tab"


def _is_a_table(text: str, separator: str, rows: list[Row], *, titled: bool) -> bool:
    split = [cells for _, cells in rows if any(cells[1:])]
    if not split or (titled and 2 * len(split) < len(rows)):
        return False
    if separator != "comma":
        return True
    # A comma and a space are as likely part of a name: "Park, Sam" or "Luis O'Neil, Jr."
    rest = [cell for cells in split for cell in cells[1:] if cell]
    if any(kind(cell) != Kind.TEXT for cell in rest):
        return True
    with_handles = all(cell.islower() for cell in rest) and not text.islower()
    is_wide = 2 * sum(len(cells) > 2 for cells in split) > len(rows)
    is_repeated = len(set(rest)) <= len(split) / 2 and 2 * len(split) > len(rows)
    return not titled and (
        len(rows) == 1 or ", " not in text or with_handles or is_wide or is_repeated
    )


def _sample(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in islice(_rows(text, separator), HEADER_WITHIN):
            rows.append(row)
    except RosterError:
        # With the right separator, the same fault is met again and reported.
        return cleaned(rows)
    return cleaned(rows)


def _rows(text: str, separator: str) -> Iterator[Row]:
    typed = io.StringIO(text.rstrip("\n") + "\n")
    lines = chain(("\n" if _RULE.match(line) else line for line in typed), [_END])
    number = 0
    unclosed = gettext('a quotation mark (") opens here and is not closed. Close or remove it.')
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if not any(map(str.strip, cells)) or cells == [_END]:
                continue
            if cells[-1].endswith(_END):
                raise RosterError(unclosed, number)
            if any(cells[MAX_COLUMNS:]):
                raise RosterError(
                    gettext("there are more than %(most)s columns.") % {"most": MAX_COLUMNS}, number
                )
            del cells[MAX_COLUMNS:]
            yield number, cells
    except csv.Error:
        raise RosterError(
            gettext(
                'a cell is far too long, or a quotation mark (") opens here and is not closed. '
                "Close or remove it."
            ),
            number + 1,
        ) from None
