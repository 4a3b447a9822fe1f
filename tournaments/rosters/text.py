"""Splits text into rows and cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from tournaments.rosters.cells import clean
from tournaments.rosters.columns import HEADER_WITHIN, find_header
from tournaments.rosters.types import RosterError, Row

# The tab comes first: it splits nothing in a list of names, some of which have commas.
_SEPARATORS = ("\t", ";", ",", "|")
_MAX_COLUMNS = 1000
_END = "\0"
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?$', re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"^(?:[|+:= \t-]{3,}|```\w*)$", re.MULTILINE)
_ALIGNMENT = re.compile(r" {2,}")


def text_rows(text: str) -> Iterator[Row]:
    """The rows that hold anything, split at whichever separator makes most sense of them."""
    text = re.sub("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", re.sub("\r+", "\r", text))
    text = text.replace("\0", "").rstrip("\x1a").lstrip("\ufeff")
    text = _RULE.sub("", _EXCEL_HINT.sub("", text))
    ways = [
        (text, separator) for separator in _SEPARATORS if separator in text or separator == "\t"
    ]
    if "  " in text:
        ways.append((_ALIGNMENT.sub("\t", text), "\t"))
    samples = [_sample(*way) for way in ways]
    known = [len(header.columns) if (header := find_header(rows)) else 0 for rows in samples]
    if max(known):
        return _rows(*ways[known.index(max(known))])
    for (source, separator), rows in zip(ways, samples, strict=True):
        if source is text and _is_a_table(text, separator, rows):
            return _rows(text, separator)
    return _rows(text, "\t")


def _is_a_table(text: str, separator: str, rows: list[Row]) -> bool:
    split = [cells for _, cells in rows if len(cells) > 1]
    if separator != ",":
        return bool(split)
    # A comma and a space are as likely part of a name: "Park, Sam" or "Luis O'Neil, Jr."
    return bool(split) and (
        len(rows) == 1
        or ", " not in text
        or any("@" in cell or cell.isdigit() for cells in split for cell in cells[1:])
    )


def _sample(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in islice(_rows(text, separator), HEADER_WITHIN):
            rows.append(row)
    except RosterError:
        # With the right separator, the same fault is met again and reported.
        return rows
    return rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = chain(io.StringIO(text.rstrip("\n") + "\n"), [_END])
    number = 0
    unclosed = 'a quotation mark (") opens here and is not closed. Close or remove it.'
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if not any(cells) or cells == [_END]:
                continue
            if cells[-1].endswith(_END):
                raise RosterError(unclosed, number)
            if any(cells[_MAX_COLUMNS:]):
                raise RosterError(f"there are more than {_MAX_COLUMNS} columns.", number)
            if any(cleaned := [clean(cell) for cell in cells[:_MAX_COLUMNS]]):
                yield number, cleaned
    except csv.Error:
        raise RosterError(f"a cell is far too long, or {unclosed}", number + 1) from None
