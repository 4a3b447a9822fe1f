"""Standings and results as CSV and xlsx. A name is never taken for a formula."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Sequence

import xlsxwriter

from tournaments.core.models import Tournament
from tournaments.language import in_english
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match, Seat
from tournaments.results.standings import Row, current_standings, stage_standings

Rows = list[list[str | float | None]]
_WIDEST = 100
_LAST_COLUMNS = ("Draws", "Penalty or bonus", "Why above the next row")


def standings(tournament: Tournament) -> Rows:
    with in_english():
        return _table(current_standings(tournament))


def stages(tournament: Tournament) -> Rows:
    """Each stage's own table, one below the other."""
    numbers = tournament.stages.values_list("number", flat=True)
    with in_english():
        return _table([row for number in numbers for row in stage_standings(tournament, number)])


def _table(ranked: Sequence[Row]) -> Rows:
    tiebreaks = list(dict.fromkeys(name for row in ranked for name in row.tiebreaks))
    heading = ["Place", "Name", "Club", "Bot", "Status", "Stage", "Matches", "Wins", "Points"]
    rated = list(dict.fromkeys(name for row in ranked for name in row.rated))
    rows: Rows = [[*heading, *(f"Tiebreak: {name}" for name in tiebreaks), *_LAST_COLUMNS]]
    rows[0] += [name.replace("_", " ").capitalize() for name in rated]
    for row in ranked:
        figures = [row.points, *map(row.tiebreaks.get, tiebreaks)]
        rows.append(
            [
                *(row.place, row.name, row.club, row.bot, row.status),
                *(row.stage, row.played, row.wins),
                *(None if figure is None else round(figure, 4) for figure in figures),
                *(row.draws, row.adjustment, row.reason),
                *map(row.rated.get, rated),
            ]
        )
    return rows


def results(tournament: Tournament) -> Rows:
    """A row for each seat of each published table."""
    rows: Rows = [
        ["Stage", "Round", "Table", "Seat", "Name", "Place", "Total", "Games won", "Note"]
    ]
    # Plain values: a model for each of 70,000 seats would take seconds.
    names = defaultdict(list)
    seats = Seat.objects.filter(match__tournament=tournament).order_by("index")
    for match_id, name in seats.values_list("match_id", "name"):
        names[match_id].append(name)
    matches = public_matches(tournament).prefetch_related(None)
    columns = ("id", "state", "result", "round__stage__number", "round__number", "table")
    for match_id, state, result, *where in matches.values_list(*columns):
        places = result.get("places") if state == Match.State.FINISHED else None
        for seat, name in enumerate(names[match_id]):
            total, won = (result["totals"][seat], result["games_won"][seat]) if result else (0, 0)
            out = seat in result.get("forfeited", ())
            note = "forfeited" if out else "" if places else "not finished"
            if after := "out_after" in result and result["out_after"][seat]:
                note = f"out after game {after}"
            rows.append(
                [*where, seat + 1, name, places[seat] if places else None, total, won, note]
            )
    return rows


def as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    # Excel takes a file for UTF-8 only by its byte-order mark.
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str | float | None) -> str | float | None:
    """Where the list separator is a semicolon, a spreadsheet starts a cell after each one too."""
    if not isinstance(cell, str):
        return cell
    parts = cell.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(tuple("=+-@")) else p for p in parts)


def as_xlsx(rows: Rows) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        bold = book.add_format({"bold": True})
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, cell, None if number else bold)
                elif cell is not None:
                    sheet.write_number(number, column, cell)
        sheet.freeze_panes(1, 0)
        # The library's own fit measures each letter of each cell, which takes longer than all else.
        for column, cells in enumerate(zip(*rows, strict=False)):
            longest = max(len(str(cell)) for cell in set(cells) if cell is not None)
            sheet.set_column(column, column, min(1.1 * longest + 2, _WIDEST))
    return file.getvalue()


SHEETS: dict[str, Callable[[Tournament], Rows]] = {
    "standings": standings,
    "stages": stages,
    "results": results,
}
KINDS: dict[str, tuple[Callable[[Rows], bytes], str]] = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
