"""The staff's console, a table's page, and their buttons."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from hitfire.web.guard import member
from hitfire.web.venues.staff import live_page, posted, staff_action, staff_page
from launcher import reports
from launcher.models import Venue
from launcher.protocol import MAX_CARDS
from tournaments.console import hits, overview, tables, tiles
from tournaments.venues import access, calls, hosting
from tournaments.venues.models import Table

COUNTS = range(MAX_CARDS + 1)


@staff_page
def page(request: HttpRequest, venue: Venue) -> HttpResponse:
    seen = overview.overview(venue)
    context = {
        "venue": venue,
        "overview": seen,
        "units": [row for row in seen.units if not row.unit.retired],
        "tournaments": list(hosting.tournaments_at(venue)),
    }
    return live_page(request, "console", context)


@staff_page
def one_table(request: HttpRequest, venue: Venue, table: Table) -> HttpResponse:
    row, seats = tiles.table_row(table), list(table.match.seats.all())
    unit = row.table.unit
    context = {
        "venue": venue,
        "table": row.table,
        "row": row,
        "seats": seats,
        "hitter": seats[row.owed.seat] if row.owed else None,
        "needs_count": hits.needs_count(row.table),
        "miscounted": unit and row.owed and reports.is_miscounted(unit, row.owed.id),
        "asks_operator": hits.operator_must_count(row.table),
        "counts": COUNTS,
        "candidates": tables.candidates(row.table)[:8],
        "calling": calls.is_calling(table.match),
    }
    return live_page(request, "table", context)


@staff_action
def swap(request: HttpRequest, venue: Venue, table: Table) -> str:
    unit = access.find_unit(member(request), posted(request, "unit", forms.IntegerField()))
    # Only a button that named what stands in the way goes past it.
    tables.assign(table=table, unit=unit, by=member(request), override="override" in request.GET)
    return _("Table %(table)s has unit %(unit)s now.") % {
        "table": table.match.table,
        "unit": unit.label,
    }


@staff_action
def lend(request: HttpRequest, venue: Venue) -> str:
    lent = tables.lend(venue=venue, by=member(request))
    return ngettext("Lent %(count)s unit.", "Lent %(count)s units.", lent) % {"count": lent}


@staff_action
def mode(request: HttpRequest, venue: Venue, table: Table) -> None:
    wanted = posted(request, "mode", forms.ChoiceField(choices=Table.Mode))
    tables.set_mode(table=table, mode=wanted, by=member(request))


@staff_action
def first(request: HttpRequest, venue: Venue, table: Table) -> str:
    tables.put_first(table=table, by=member(request))
    return _("Table %(table)s is next.") % {"table": table.match.table}


@staff_action
def delivered(request: HttpRequest, venue: Venue, table: Table) -> None:
    tables.delivered(table=table)


@staff_action
def count(request: HttpRequest, venue: Venue, table: Table, hit: str) -> None:
    cards = posted(request, "cards", forms.IntegerField(min_value=0, max_value=MAX_CARDS))
    hits.count(table=table, hit=hit, cards=cards, by=member(request))


@staff_action
def answer(request: HttpRequest, venue: Venue, call_id: str) -> None:
    calls.answer(venue_id=venue.pk, match_id=call_id)
