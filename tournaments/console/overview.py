"""What staff see of a venue. None of it enters a public stream."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from launcher import words
from launcher.models import Venue
from tournaments.console import hits, trouble
from tournaments.console.items import Item, Names
from tournaments.console.obstacles import Obstacles
from tournaments.console.tables import best_spares
from tournaments.console.tiles import TableRow, UnitRow, table_rows, unit_rows
from tournaments.venues import calls
from tournaments.venues.hosting import tournaments_at
from tournaments.venues.models import Table


@dataclass(frozen=True)
class Overview:
    """`hints` are waits that are meant, but that somebody could end."""

    tables: list[TableRow]
    units: list[UnitRow]
    alerts: list[Item]
    todo: list[Item]
    hints: list[Item]

    @property
    def all_is_well(self) -> bool:
        return not (self.alerts or self.todo or self.hints)

    @property
    def queued(self) -> int:
        return sum(row.status == "queued" for row in self.tables)


def overview(venue: Venue) -> Overview:
    now, queue = timezone.now(), list(Table.objects.open().filter(venue=venue))
    tables = table_rows(sorted(queue, key=lambda t: (t.match.tournament_id, t.match.table)))
    units = unit_rows(venue, queue, now)
    names = Names(several=tournaments_at(venue).count() > 1)
    spares = best_spares([row.table for row in tables if row.status == "stopped"])
    obstacles = Obstacles(venue, queue, spares, names, now)
    alerts = [
        *(
            Item(
                "help",
                _("%(table)s calls for help.") % {"table": names.title(call.match)},
                call.match,
            )
            for call in calls.calls_at(venue.pk)
        ),
        *trouble.at_tables(tables, spares, names, now),
        *obstacles.alerts(),
        *trouble.with_units(venue, units),
    ]
    return Overview(tables, units, alerts, list(_todo(tables, units, names)), obstacles.hints())


def _todo(tables: list[TableRow], units: list[UnitRow], names: Names) -> Iterator[Item]:
    for row in tables:
        table, match, unit = row.table, row.table.match, row.table.unit
        name = names.name(match)
        if unit and table.awaits_unit and row.status != "stopped":
            text = _("Take unit %(unit)s to %(table)s.") % {"unit": unit.label, "table": name}
            yield Item("deliver", text, match, unit)
        if row.status == "playing" and hits.needs_count(table):
            text = _("Count the cards of each hit at %(table)s.") % {"table": name}
            yield Item("count", text, match, unit)
    for entry in units:
        unit = entry.unit
        if entry.condition.state == "turnaround":
            text = _("Empty and check unit %(unit)s.") % {"unit": unit.label}
            yield Item("turnaround", text, unit=unit)
        elif unit.flag and not unit.retired:
            text = _("Look at unit %(unit)s: %(reason)s.") % {
                "unit": unit.label,
                "reason": words.reason(unit.flag),
            }
            yield Item("repair", text, unit=unit)
