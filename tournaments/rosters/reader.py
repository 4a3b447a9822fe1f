"""From a file or pasted text to players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from engine.language import gettext as _
from engine.language import gettext_noop, numeral
from tournaments.rosters import lists, repeats
from tournaments.rosters.cells import cleaned, quoted, shown
from tournaments.rosters.columns import Source, sources
from tournaments.rosters.encoding import decode
from tournaments.rosters.header import (
    HEADER_WITHIN,
    Header,
    find_header,
    header_at,
    may_be_a_player,
)
from tournaments.rosters.meanings import assign
from tournaments.rosters.players import RowReader
from tournaments.rosters.text import text_rows
from tournaments.rosters.types import (
    MAX_BYTES,
    MAX_PLAYERS,
    NAMING,
    Action,
    Choices,
    Column,
    Doubt,
    Layout,
    Meaning,
    Roster,
    RosterError,
    RosterPlayer,
    Row,
)
from tournaments.rosters.workbook import sheets

_LISTED_PROBLEMS = 10
_MOST_PROBLEMS = 200
_FOOTERS = 3
_NO_PLAYERS = gettext_noop("The roster has no players. Put one name on each row.")
_READ_AS = {
    # Translators: these follow "the roster was read with".
    Meaning.NAME: gettext_noop("%(column)s as name"),
    Meaning.FIRST: gettext_noop("%(column)s as first"),
    Meaning.LAST: gettext_noop("%(column)s as last"),
    Meaning.NICKNAME: gettext_noop("%(column)s as nickname"),
    Meaning.EMAIL: gettext_noop("%(column)s as email"),
    Meaning.CLUB: gettext_noop("%(column)s as club"),
    Meaning.SEED: gettext_noop("%(column)s as seed"),
    Meaning.STATUS: gettext_noop("%(column)s as status"),
    Meaning.IGNORE: gettext_noop("%(column)s as ignore"),
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = (".doc", ".docx", ".htm", ".html", ".json", ".numbers", ".ods", ".pdf", ".rtf")


@dataclass(frozen=True)
class _Grid:
    rows: list[Row]
    sheet: str | None = None
    sheets: Sequence[str] = ()
    separator: str | None = None


def read_roster(data: bytes | str, filename: str = "", choices: Choices | None = None) -> Roster:
    """Read a roster, or raise RosterError. The content decides between text and xlsx."""
    if len(data) > MAX_BYTES:
        raise RosterError(_("A roster can be up to 5 MB, and this one is larger."))
    if filename.lower().endswith(_OTHER_FILES):
        kind = filename.rpartition(".")[2].lower()
        raise RosterError(
            _("A .%(kind)s file cannot be read as a roster. Save it as xlsx or CSV.")
            % {"kind": kind}
        )
    choices = choices or Choices()
    notes: list[str] = []
    doubts: list[Doubt] = []
    grid = _grid(data, choices, notes)
    if not grid.rows:
        raise RosterError(_(_NO_PLAYERS))
    header = _header(grid.rows, choices.header)
    rows = _body(grid.rows, header, choices, doubts)
    columns = sources(header.cells if header else (), rows)
    try:
        guessed = assign(columns, choices.columns, len(rows))
        players = _players(rows, header, columns, choices, doubts)
    except RosterError as error:
        error.layout, error.doubts = _layout(grid, header, columns), _by_row(doubts)
        raise
    notes += [*_about_columns(columns, guessed, header), *repeats.shared(players)]
    return Roster(players, notes, _by_row(doubts), _layout(grid, header, columns))


def _grid(data: bytes | str, choices: Choices, notes: list[str]) -> _Grid:
    if isinstance(data, bytes) and data.startswith(_OLD_OFFICE):
        raise RosterError(
            _("This is an old Excel file, or one with a password. Save it as plain xlsx or CSV.")
        )
    if isinstance(data, str) or not data.startswith(b"PK\x03\x04"):
        text = data if isinstance(data, str) else decode(data, notes)
        separator, rows = text_rows(text, choices.separator)
        return _Grid(cleaned(_limited(rows)), separator=separator)
    if not (found := dict(sheets(data))):
        return _Grid([])
    name = choices.sheet or max(found, key=lambda name: _promise(found[name]))
    if name not in found:
        known = ", ".join(map(quoted, found))
        raise RosterError(
            _("There is no sheet %(name)s. The sheets are %(known)s.")
            % {"name": quoted(name), "known": known}
        )
    if others := ", ".join(quoted(other) for other in found if other != name):
        notes.append(
            _("Only the sheet %(name)s was read, and not %(others)s.")
            % {"name": quoted(name), "others": others}
        )
    return _Grid(_limited(found[name]), name, list(found))


def _promise(rows: list[Row]) -> tuple[bool, int, int]:
    """How much a sheet looks like the roster."""
    header = find_header(rows)
    columns = sources(header.cells if header else (), ())
    meanings = {column.heading.meaning for column in columns} - {None}
    return bool(meanings & NAMING), len(meanings), 0 if meanings else len(rows)


def _limited(rows: Iterable[Row]) -> list[Row]:
    found = list(islice(rows, MAX_PLAYERS + HEADER_WITHIN + 1))
    if len(found) > MAX_PLAYERS + HEADER_WITHIN:
        raise _too_many(found[-1][0])
    return found


def _too_many(row: int) -> RosterError:
    return RosterError(
        _("a roster holds up to %(most)s players, and this one has more.")
        % {"most": numeral(MAX_PLAYERS)},
        row,
    )


def _header(rows: list[Row], chosen: int | None) -> Header | None:
    if not chosen:
        return find_header(rows) if chosen is None else None
    for index, (number, _cells) in enumerate(rows):
        if number == chosen:
            return header_at(rows, index)
    raise RosterError(_("Row %(row)s is empty, so it cannot be the header.") % {"row": chosen})


def _body(
    rows: list[Row], header: Header | None, choices: Choices, doubts: list[Doubt]
) -> list[Row]:
    """The rows that are neither headings, nor a title above them, nor a total below."""
    rows = rows if header else lists.one_a_row(rows)
    titles = 0 if header else lists.count_titles(rows)
    end = len(rows)
    while end > max(1, len(rows) - _FOOTERS) and lists.is_a_footer(rows[end - 1][1]):
        end -= 1
    headings = [_plain(cells) for number, cells in rows if header and number in header.rows]
    body = []
    for index, (number, cells) in enumerate(rows):
        if header and number < header.rows[0]:
            what = _("%(cells)s is above the header.")
        elif header and _plain(cells) == headings[0]:
            if choices.header or not may_be_a_player(cells):
                continue
            what = _("%(cells)s looks like a heading.")
        elif header and number in header.rows:
            what = _("%(cells)s looks like more headings.")
        elif index < titles or lists.is_a_caption(cells):
            what = _("%(cells)s looks like a title.")
        elif index >= end:
            what = _("%(cells)s looks like a total or a footer.")
        else:
            body.append((number, cells))
            continue
        what %= {"cells": shown(cells)}
        if choices.rows.get(number) == Action.KEEP:
            body.append((number, cells))
            doubts.append(Doubt(number, f"{what} " + _("The row is kept."), Action.KEEP))
        else:
            doubts.append(Doubt(number, f"{what} " + _("The row was left out."), Action.SKIP))
    return body


def _plain(cells: list[str]) -> str:
    return "\t".join(cells).casefold().rstrip()


def _players(
    rows: list[Row],
    header: Header | None,
    columns: list[Source],
    choices: Choices,
    doubts: list[Doubt],
) -> list[RosterPlayer]:
    if not rows:
        raise RosterError(_(_NO_PLAYERS))
    if not any(column.meaning in NAMING for column in columns):
        raise RosterError(_("No column was found that holds the names. Say which one does."))
    overflowing = {n for n, cells in rows if header and any(cells[len(header.cells) :])}
    if header and (header.is_single or choices.columns) and 2 * len(overflowing) > len(rows):
        # These are columns that only lack a heading.
        overflowing = set()
    reader = RowReader(columns, choices.rows, doubts)
    overflow = _(
        "there are more cells than headings. If a name holds the separator, put it in "
        "quotation marks."
    )
    listed, problems = [], []
    for number, cells in rows:
        before = len(doubts)
        if player := reader.read(number, cells, overflow * (number in overflowing)):
            listed.append(player)
        problems += [doubt for doubt in doubts[before:] if not doubt.action][:1]
        if len(problems) > _MOST_PROBLEMS:
            break
    players = repeats.distinct(listed, columns, choices.rows, doubts)
    if problems:
        raise _error_of(problems)
    _check_choices(choices, rows, doubts)
    if not players:
        raise RosterError(_("Every row of the roster was left out, so it has no players."))
    if len(players) > MAX_PLAYERS:
        raise _too_many(players[MAX_PLAYERS].row)
    return players


def _check_choices(choices: Choices, rows: list[Row], doubts: list[Doubt]) -> None:
    known = {number for number, _cells in rows} | {doubt.row for doubt in doubts}
    merged = {doubt.row for doubt in doubts if doubt.action == Action.MERGE}
    for row, action in choices.rows.items():
        if row not in known:
            raise RosterError(_("there is no player on this row."), row)
        if action == Action.MERGE and row not in merged:
            raise RosterError(_("no earlier row has this name, so there is nothing to merge."), row)


def _error_of(problems: list[Doubt]) -> RosterError:
    """A line for each, so that one pass over the file mends them all."""
    lines = [str(problem) for problem in problems[:_LISTED_PROBLEMS]]
    if len(problems) > _MOST_PROBLEMS:
        lines.append(_("More than %(most)s rows have a problem.") % {"most": _MOST_PROBLEMS})
    elif len(problems) > len(lines):
        lines.append(_("In all, %(number)s rows have a problem.") % {"number": len(problems)})
    error = RosterError("\n".join(lines))
    error.row = problems[0].row
    return error


def _about_columns(
    columns: list[Source], guessed: list[Source], header: Header | None
) -> list[str]:
    notes = []
    if guessed and len(columns) > 1:
        reading = ", ".join(_(_READ_AS[c.meaning]) % {"column": c.label} for c in guessed)
        if header:
            notes.append(
                _(
                    "Not every heading is known, so the cells decided: the roster was read with "
                    "%(reading)s."
                )
                % {"reading": reading}
            )
        else:
            notes.append(
                _("There is no header, so the cells decided: the roster was read with %(reading)s.")
                % {"reading": reading}
            )
    if unused := [column.label for column in columns if column.meaning == Meaning.IGNORE]:
        notes.append(_("Columns that are not used: %(columns)s.") % {"columns": ", ".join(unused)})
    return notes


def _by_row(doubts: list[Doubt]) -> list[Doubt]:
    return sorted(doubts, key=lambda doubt: doubt.row)


def _layout(grid: _Grid, header: Header | None, columns: list[Source]) -> Layout:
    return Layout(
        columns=[
            Column(c.index + 1, c.title, c.meaning, list(islice(c.cells.values(), 3)))
            for c in columns
        ],
        header=header.rows[0] if header else 0,
        top=grid.rows[:HEADER_WITHIN],
        sheet=grid.sheet,
        sheets=grid.sheets,
        separator=grid.separator,
    )
