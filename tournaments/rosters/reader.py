"""From a file or pasted text to players."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tournaments.rosters import headless
from tournaments.rosters.cells import quoted, read_club, read_email, read_name, read_seed
from tournaments.rosters.columns import HEADER_WITHIN, Header, find_header
from tournaments.rosters.encoding import decode
from tournaments.rosters.text import text_rows
from tournaments.rosters.types import (
    MAX_BYTES,
    MAX_PLAYERS,
    Roster,
    RosterError,
    RosterPlayer,
    Row,
)
from tournaments.rosters.workbook import sheets

_MAX_WARNINGS = 50
_TOO_MANY = f"a roster holds up to {MAX_PLAYERS:,} players, and this one has more."
_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|count)\b[\d\s.,:]*(players)?", re.I)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = (".doc", ".docx", ".htm", ".html", ".json", ".numbers", ".ods", ".pdf", ".rtf")


def read_roster(data: bytes | str, filename: str = "") -> Roster:
    """Read a roster, or raise RosterError. The content decides between text and xlsx."""
    if len(data) > MAX_BYTES:
        raise RosterError("A roster can be up to 5 MB, and this one is larger.")
    if filename.lower().endswith(_OTHER_FILES):
        kind = filename.rpartition(".")[2].lower()
        raise RosterError(f"A .{kind} file cannot be read as a roster. Save it as xlsx or CSV.")
    warnings: list[str] = []
    rows = list(islice(_rows(data, warnings), MAX_PLAYERS + HEADER_WITHIN + 1))
    if len(rows) > MAX_PLAYERS + HEADER_WITHIN:
        raise RosterError(_TOO_MANY, rows[-1][0])
    if header := find_header(rows):
        rows, columns = list(_below(header, rows, warnings)), header.columns
    else:
        rows, columns = rows and headless.as_table(rows, warnings), headless.COLUMNS
    if len(rows) > 1 and _is_a_total(rows[-1][1]):
        warnings.append(f"Row {rows.pop()[0]}: this looks like a total, and was left out.")
    problems: list[RosterError] = []
    players = _distinct(_players(rows, columns, problems), warnings, problems)
    if problems:
        raise RosterError.of_all(problems)
    if not players:
        raise RosterError("The roster has no players. Put one name on each row.")
    if len(players) > MAX_PLAYERS:
        raise RosterError(_TOO_MANY, players[MAX_PLAYERS].row)
    if (more := len(warnings) - _MAX_WARNINGS) > 0:
        warnings[_MAX_WARNINGS:] = [f"There are {more:,} more warnings."]
    return Roster(players, warnings)


def _rows(data: bytes | str, warnings: list[str]) -> Iterable[Row]:
    if isinstance(data, str):
        return text_rows(data)
    if data.startswith(_OLD_OFFICE):
        raise RosterError(
            "This is an old Excel file, or one with a password. Save it as plain xlsx or CSV."
        )
    if not data.startswith(b"PK\x03\x04"):
        return text_rows(decode(data, warnings))
    found = list(sheets(data))
    if not found:
        return []
    name, rows = max(found, key=lambda sheet: len(h.columns) if (h := find_header(sheet[1])) else 0)
    if len(found) > 1:
        warnings.append(f"Of {len(found)} sheets, only {quoted(name)} was read.")
    return rows


def _below(header: Header, rows: list[Row], warnings: list[str]) -> Iterator[Row]:
    if not header.has_names:
        raise RosterError('no column holds the names. Give one the heading "name".', header.row)
    used = header.columns.values()
    if unused := [cell for index, cell in enumerate(header.cells) if cell and index not in used]:
        warnings.append(f"Columns that are not used: {', '.join(map(quoted, unused[:20]))}.")
    for number, cells in rows:
        if number < header.row:
            title = quoted(next(filter(None, cells)))
            warnings.append(f"Row {number}: {title} is above the header, and was left out.")
        elif cells == header.cells:
            continue
        elif any(cells[len(header.cells) :]):
            raise RosterError(
                "there are more cells than headings. If a name holds the separator, "
                "put it in quotation marks.",
                number,
            )
        elif any(cells[index] for index in used if index < len(cells)):
            yield number, cells
        else:
            warnings.append(f"Row {number}: there is no player here, so it was left out.")


def _is_a_total(cells: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(" ".join(filter(None, cells))))


def _players(
    rows: Iterable[Row], columns: Mapping[str, int], problems: list[RosterError]
) -> Iterator[RosterPlayer]:
    for row in rows:
        try:
            yield _player(row, columns)
        except RosterError as problem:
            problems.append(problem)


def _player(row: Row, columns: Mapping[str, int]) -> RosterPlayer:
    number, cells = row
    text = dict.fromkeys(("name", "first", "last", "email", "club", "seed"), "")
    text.update({field: cells[index] for field, index in columns.items() if index < len(cells)})
    if not (name := _full_name(text["name"], text["first"], text["last"])):
        raise RosterError("the name is missing. Add it, or remove the row.", number)
    return RosterPlayer(
        name=read_name(name, "name", number),
        email=read_email(text["email"], number),
        club=read_club(text["club"], number),
        seed=read_seed(text["seed"], number),
        row=number,
    )


def _full_name(name: str, first: str, last: str) -> str:
    """Beside a column for one half of a name, "name" may mean the other half or the whole."""
    if name and all(f" {half} " in f" {name.replace(',', '')} " for half in (first, last) if half):
        return name
    return f"{first or name} {last or name}" if name else f"{first} {last}".strip()


def _distinct(
    players: Iterable[RosterPlayer], warnings: list[str], problems: list[RosterError]
) -> list[RosterPlayer]:
    kept: list[RosterPlayer] = []
    names: dict[str, dict[str | None, RosterPlayer]] = {}
    first_rows: dict[tuple[str, object], int] = {}
    for player in players:
        row, name = player.row, quoted(player.name)
        if namesakes := names.setdefault(player.name.casefold(), {}):
            twin = namesakes.get(player.email) or next(iter(namesakes.values()))
            if not player.email or not twin.email:
                message = f"{name} is also on row {twin.row}. Add an email to tell them apart."
                problems.append(RosterError(message, row))
                continue
            same = twin.email == player.email
            outcome = "the same email, and was left out" if same else "another email. Both are kept"
            warnings.append(f"Row {row}: {name} is also on row {twin.row} with {outcome}.")
            if same:
                continue
        namesakes[player.email] = player
        for field, value in (("email", player.email), ("seed", player.seed)):
            if value and (other := first_rows.setdefault((field, value), row)) != row:
                warnings.append(f"Row {row}: {name} has the same {field} as row {other}.")
        kept.append(player)
    return kept
