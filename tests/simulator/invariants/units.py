"""No table plays on a unit that it may not have, or waits while one that it may have idles."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from launcher.models import Booking, Reservation, Unit, Venue
from tests.simulator.evening import named
from tests.simulator.parts import invariant, require
from tournaments.phones.match import PhoneMatch
from tournaments.venues.models import Table


class Units:
    def __init__(self):
        # By match and unit, the holds that there were when staff put the two together.
        self.waived = defaultdict(set)
        # At the last check: the bookings, the holds, and the matches that had started.
        self.booked, self.holds, self.started = set(), set(), set()
        # When the sweeper last looked, and another tournament for which units are reserved.
        self.swept = self.neighbour = None

    def waive(self, match_id, unit_id):
        self.waived[match_id, unit_id] |= set(Reservation.objects.values_list("id", flat=True))


def _tables(evening):
    """Each open table that wants a unit: its match, its row, its booking and its unit."""
    tables = {table.match_id: table for table in evening.rows(Table).values()}
    for match in evening.tables("waiting", "running"):
        if (table := tables.get(match.id)) and table.mode != Table.Mode.WITHOUT:
            booking = evening.rows(Booking).get(table.booking_id)
            yield match, table, booking, booking and evening.rows(Unit)[booking.unit_id]


def _against(evening, unit, start, seconds):
    return {
        hold.pk
        for hold in evening.rows(Reservation).values()
        if hold.unit_id == unit.pk and hold.holder != evening.id
        if hold.start < start + timedelta(seconds=seconds) and start < hold.end
    }


def _waits_for_its_result(match):
    """After the last card on phones, a match counts as running until a worker has saved it."""
    return not match.sort.real_cards and PhoneMatch(match).over


@invariant
def tables_have_units_that_they_may(evening, dice):
    if not evening.units:
        return
    book, used = evening.book(Units), []
    for match, table, booking, unit in _tables(evening):
        troubled = unit and (unit.problem or unit.staff_problem or unit.flag)
        works = unit and (table.mode == Table.Mode.HAND or not troubled)
        if match.state == "running" and not works:
            require(match.id in book.started, f"{named(match)} started with no unit that works.")
            stopped = match.holds or _waits_for_its_result(match)
            require(stopped, f"{named(match)} plays on with no unit that works.")
        if not unit:
            continue
        require(unit not in used, f"{named(match)} has the unit of another table.")
        used.append(unit)
        binding = book.holds - book.waived[match.id, unit.pk]
        if booking.pk not in book.booked:
            against = _against(evening, unit, booking.started_at, 1)
            require(not against & binding, f"{named(match)} got a unit that is held.")
        if match.started_at and match.id not in book.started:
            against = _against(evening, unit, match.started_at, table.seconds)
            require(not against & binding, f"{named(match)} started on a unit that is held.")
    book.booked, book.holds = set(evening.rows(Booking)), set(evening.rows(Reservation))
    book.started |= {match.id for match in evening.matches if match.started_at}


@invariant
def no_unit_idles_unremarked_while_a_table_waits(evening, dice):
    now, tables = timezone.now(), list(_tables(evening)) if evening.units else []
    queued = [(match, table) for match, table, booking, _ in tables if not booking]
    free = set(evening.rows(Unit).values()) - {unit for *_, unit in tables} if queued else ()
    # What only the passing of time has changed is for the sweeper to notice.
    if not free or evening.book(Units).swept != now:
        return
    ready = [unit for unit in free if unit.condition(now).state == "ready"]
    stopped = sum(bool(unit and unit.condition(now).faults) for *_, unit in tables)
    for match, table in queued:
        idle = [unit for unit in ready if not _against(evening, unit, now, table.seconds)]
        kept = evening.rows(Venue)[evening.venue].spares + stopped
        require(len(idle) <= kept, f"{named(match)} waits while {len(idle)} units idle.")
    console = evening.get(f"venues/{evening.venue}/console/")
    told = console["alerts"] + console["todo"] + console["hints"]
    require(
        any(item["kind"] not in ("deliver", "count", "organizer") for item in told),
        f"A table waits while a unit is free, and the console says only {told}.",
    )
