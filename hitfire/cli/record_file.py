"""Reads match records from a file: one, a list of them, or one a line."""

import codecs
import io
import itertools
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import orjson

from hitfire.terminal import counted
from tournaments.review import check_record

MAX_CHARACTERS = 256 * 2**20
"""For one record. A file with one a line may be of any size."""

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BLANK = " \t\n\ufeff\x1a"


record_option = click.option(
    "--record", "number", type=click.IntRange(1), help="Which of a file's records, from 1."
)


def read_playable(file: BinaryIO, number: int | None) -> dict[str, Any]:
    """One record whose every hand is known. A file of several needs its `number`."""
    found: Any = None
    for count, record in enumerate(read_records(file), 1):
        if count > 1 and number is None:
            raise click.UsageError("The file has several records: choose one with --record N.")
        found = record
        if count == number:
            break
    if number and count < number:
        raise click.UsageError(f"The file has {counted(count, 'record')}, and no record {number}.")
    check_record(found)
    return dict(found)


def read_records(file: BinaryIO) -> Iterator[Any]:
    """Each JSON value that stands for a record. A file that is not JSON is a `UsageError`."""
    lines = _lines(file)
    start, first = next(((n, line) for n, line in lines if line.strip(_BLANK)), (0, ""))
    if not first:
        raise click.UsageError("The file is empty: give a record, such as `play --json` prints.")
    try:
        value = orjson.loads(first.strip(_BLANK))
    except orjson.JSONDecodeError:
        value = _parse(_join(first, lines), start)
    rest = (_parse(line, number) for number, line in lines if line.strip(_BLANK))
    for found in itertools.chain([value], rest):
        yield from found if isinstance(found, list) and found else [found]


def _lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    head = buffered.peek(4)
    # Windows PowerShell saves a command's output as UTF-16.
    encoding = next((name for mark, name in _MARKS.items() if head.startswith(mark)), "utf-8")
    # Only names can hold other bytes than ASCII, unless the seed does, which then fails to match.
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    for number in itertools.count(1):
        line = text.readline(MAX_CHARACTERS + 1)
        if not line:
            return
        _check_size(len(line))
        yield number, line


def _join(first: str, lines: Iterator[tuple[int, str]]) -> str:
    whole = io.StringIO()
    whole.write(first)
    for _, line in lines:
        whole.write(line)
        _check_size(whole.tell())
    return whole.getvalue()


def _check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise click.UsageError(
            f"A record may have {MAX_CHARACTERS >> 20} MB: put several in a file one a line."
        )


def _parse(text: str, start: int) -> Any:
    try:
        return orjson.loads(text.strip(_BLANK))
    except orjson.JSONDecodeError as error:
        raise click.UsageError(
            f"Line {start + error.lineno - 1} is not JSON ({error.msg}): "
            "give one record, or one a line."
        ) from error
