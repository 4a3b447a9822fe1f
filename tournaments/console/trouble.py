"""Alerts of what has gone wrong at a table or with a unit."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from launcher import reports, words
from launcher.models import Unit, Venue
from tournaments.console import fleet, hits
from tournaments.console.items import Item, Names
from tournaments.console.tiles import TableRow, UnitRow
from tournaments.matches.models import Match
from tournaments.venues import readiness

_SLOW_HIT = timedelta(seconds=30)


def at_tables(
    rows: list[TableRow], spares: Mapping[str, Unit], names: Names, now: datetime
) -> Iterator[Item]:
    stranded = []
    for row in rows:
        match = row.table.match
        if row.status == "stopped":
            why = " ".join(readiness.trouble(row.table, now))
            text = _("%(table)s has stopped. %(why)s") % {"table": names.title(match), "why": why}
            yield Item("stopped", text, match, row.table.unit, spares.get(match.id))
        elif row.wait and row.wait.seconds is None:
            stranded.append(match)
        elif row.table.unit and (alert := _owed_hit(row, row.table.unit, now)):
            kind, text = alert
            text %= {"table": names.title(match), "unit": row.table.unit.label}
            yield Item(kind, text, match, row.table.unit)
    if stranded:
        text = ngettext(
            "%(tables)s cannot start: there is no working unit.",
            "%(tables)s cannot start: there is no working unit.",
            len(stranded),
        ) % {"tables": names.titles(stranded)}
        yield Item("no-unit", text, stranded[0])


def _owed_hit(row: TableRow, unit: Unit, now: datetime) -> tuple[str, str] | None:
    """The kind and the unfilled text of the alert for a hit whose count does not come by itself."""
    table, owed = row.table, row.owed
    miscount = (
        "miscount",
        _("%(table)s needs a count: unit %(unit)s saw more cards than it can shoot."),
    )
    if hits.operator_must_count(table):
        return miscount
    if not owed or owed.paused or hits.needs_count(table):
        return None
    if owed.by_bot and table.awaits_unit:
        return "on-its-way", _(
            "%(table)s waits for unit %(unit)s, which fires for a bot once it is there."
        )
    if reports.is_miscounted(unit, owed.id):
        return miscount
    if table.hit == owed.id and table.hit_since and now - table.hit_since > _SLOW_HIT:
        return "slow-hit", _("%(table)s has waited a long time for a press.")
    return None


def with_units(venue: Venue, rows: list[UnitRow]) -> Iterator[Item]:
    odd = fleet.warnings(venue)
    for row in rows:
        unit, faults = row.unit, row.condition.faults
        if unit.retired:
            continue
        # The alert of a stopped table names its unit's faults already.
        playing = row.table is not None and row.table.match.state == Match.State.RUNNING
        for kind in faults:
            if kind != "flag" and not playing:
                yield Item(kind, words.fault(unit, kind), unit=unit)
        if row.condition.low_battery and "flat" not in faults:
            text = _("Unit %(unit)s is low on battery (%(percent)s%%).") % {
                "unit": unit.label,
                "percent": unit.battery,
            }
            yield Item("battery", text, row.table.match if row.table else None, unit)
        if unit.pk in odd:
            text = _("Unit %(unit)s shoots oddly: %(how)s.") % {
                "unit": unit.label,
                "how": odd[unit.pk],
            }
            yield Item("fairness", text, unit=unit)
