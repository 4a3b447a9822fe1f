"""Each of a venue's tables and units as staff see it, with every reason that holds it up."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import pgettext

from launcher import words
from launcher.models import Unit, Venue
from launcher.state import Condition
from tournaments.console import hits, holds
from tournaments.status import State, Wait, statuses
from tournaments.venues.models import Table

# The API has these words for a table's states. One that is over still has its unit for a moment.
_WORDS = {State.WAITING: "ready", State.JAMMED: "stopped", State.OVER: "playing"}


@dataclass(frozen=True)
class TableRow:
    """`status` is "queued", "ready", "playing", "paused" or "stopped"."""

    table: Table
    status: str
    reasons: list[str]
    wait: Wait | None
    owed: hits.Owed | None


@dataclass(frozen=True)
class UnitRow:
    """`held` is "blocked" or "reserved" while a hold is in force."""

    unit: Unit
    condition: Condition
    reasons: list[str]
    table: Table | None
    held: str


def table_rows(tables: list[Table]) -> list[TableRow]:
    found = statuses(table.match for table in tables)
    return [
        TableRow(table, _WORDS.get(now.state, now.state), now.reasons, now.wait, hits.owed(table))
        for table, now in ((table, found[table.match_id]) for table in tables)
    ]


def table_row(table: Table) -> TableRow:
    return table_rows([table])[0]


def unit_row(unit: Unit) -> UnitRow:
    tables = list(Table.objects.open().filter(booking__unit=unit))
    return unit_rows(unit.venue, tables, timezone.now(), only=unit.pk)[0]


def unit_rows(
    venue: Venue, tables: list[Table], now: datetime, *, only: int | None = None
) -> list[UnitRow]:
    at = {table.booking.unit_id: table for table in tables if table.booking}
    terms: dict[int, list[str]] = defaultdict(list)
    kinds: dict[int, set[str]] = defaultdict(set)
    for group in holds.grouped(venue, holds.ahead(venue)):
        for hold in group.holds:
            # Of those to come, only a unit's next is shown.
            if hold.start <= now or not terms[hold.unit_id]:
                terms[hold.unit_id].append(group.words)
            if hold.start <= now:
                kinds[hold.unit_id].add(hold.kind)
    rows = []
    for unit in venue.units.filter(pk=only) if only else venue.units.all():
        condition = unit.condition(now, booked=unit.pk in at)
        faults = [kind for kind in condition.faults if kind != "retired"]
        reasons = [words.fault(unit, kind, named=False) for kind in faults]
        # Translators: "It" is a unit. hold is such as "blocked by Ada until 18:00".
        reasons += [pgettext("hold", "It is %(hold)s.") % {"hold": hold} for hold in terms[unit.pk]]
        held = min(kinds[unit.pk], default="")
        rows.append(UnitRow(unit, condition, reasons, at.get(unit.pk), held))
    return rows
