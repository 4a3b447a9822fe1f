"""Gives a venue's units to its tables, and starts the tables that have one.

Locks are taken in the order tournament, match, venue, unit. So booking, which needs the venue's
lock, and starting, which needs a tournament's, are separate steps. Either is safe at any time.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from engine import Rules
from launcher import bookings, choice, registry
from launcher.eligibility import Need, Offer, may_have
from launcher.errors import Taken
from launcher.models import Booking, Reservation, Unit, Venue
from launcher.state import models_for
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Round, Tournament
from tournaments.matches.models import Match
from tournaments.matches.start import start_matches
from tournaments.venues import lengths
from tournaments.venues.models import Hosting, Table

# The booking of a table that has not started is moved on once it lags by this.
_LAG = timedelta(minutes=1)


def enlist(hosting: Hosting, matches: Sequence[Match]) -> bool:
    """Queue those of these tables that need a unit, and say whether there are any."""
    attended = (
        Match.objects.filter(id__in=[match.id for match in matches if match.sort.attended])
        .select_related("round__stage", "hall_table")
        .prefetch_related("seats")
        .order_by("table", "copy")
    )
    found = [
        match
        for match in attended
        if models_for(match.rules["edition"])
        and match.sort.needs_unit(match, real_hits=hosting.real_hits)
    ]
    new = [match for match in found if not hasattr(match, "hall_table")]
    paces = {
        sort: lengths.pace_at(hosting.venue, real_cards=sort.real_cards)
        for sort in {match.sort for match in new}
    }
    now = timezone.now()
    Table.objects.bulk_create(
        Table(
            match=match,
            venue=hosting.venue,
            queued_at=now,
            seconds=lengths.expected_seconds(
                Rules.from_dict(match.rules),
                len(match.seats.all()),
                paces[match.sort],
                match.round.stage.minutes if match.round else None,
            ),
        )
        for match in new
    )
    return bool(found)


def need_of(table: Table) -> Need:
    match = table.match
    played = match.clock.played if match.started_at else 0
    return Need(
        key=table.pk,
        models=models_for(match.rules["edition"]),
        spot=f"{match.tournament_id}/{match.table}",
        seconds=max(table.seconds - played, table.seconds / 5),
        holder=str(match.tournament_id),
        counted=table.digital,
        waived=table.booking.waived if table.booking else (),
    )


def queue_of(tables: Sequence[Table], now: datetime) -> list[Table]:
    """The tables that want a unit: first those in mid-match, then those whose round has started.

    One whose unit has failed in mid-match holds a place, so that no other takes its replacement.
    """
    return sorted(
        (table for table in tables if table.queued or table.faults(now)),
        key=lambda table: (table.match.state != Match.State.RUNNING, not round_is_on(table)),
    )


def round_is_on(table: Table) -> bool:
    return table.match.round is None or table.match.round.state != Round.State.PUBLISHED


def waits(
    venue: Venue, tables: Sequence[Table], offers: Sequence[Offer], now: datetime
) -> dict[int, float | None]:
    """The seconds that each queued table can expect to wait, by its id."""
    return choice.estimate(
        [need_of(table) for table in queue_of(tables, now)],
        offers,
        spares=venue.spares,
        turnaround=venue.turnaround_seconds,
    )


def lapsed_holds(now: datetime) -> QuerySet[Reservation]:
    """Reservations for a tournament that is over, deleted or at no venue."""
    live = Hosting.objects.exclude(tournament__state=Tournament.State.FINISHED)
    ahead = Reservation.objects.filter(end__gt=now).exclude(holder="")
    return ahead.exclude(holder__in=live.values("tournament"))


def loans(
    tables: Sequence[Table], offers: Mapping[int, Offer], now: datetime
) -> list[tuple[Table, Table]]:
    """Pairs of a table that waits to play, and one whose unit waits for its round to start."""
    lenders = {t.booking.unit_id: t for t in reversed(tables) if t.booking and not round_is_on(t)}
    pairs = []
    for table in queue_of(tables, now) if lenders else ():
        if table.queued and round_is_on(table):
            need = need_of(table)
            if unit := next((u for u in lenders if u in offers and may_have(need, offers[u])), 0):
                pairs.append((table, lenders.pop(unit)))
    return pairs


@transaction.atomic
def allocate(venue_id: int) -> None:
    """Take units from tables that have ended or may not start on them, and serve the queue."""
    venue = registry.lock_venue(venue_id)
    for hold in lapsed_holds(timezone.now()).filter(unit__venue=venue).select_related("unit"):
        bookings.lift(hold=hold)
        registry.log(
            unit=hold.unit, text=gettext_noop("Its reservation ended with the tournament.")
        )
    tables = []
    for table in Table.objects.open().filter(venue=venue):
        if table.match.state in (Match.State.WAITING, Match.State.RUNNING):
            tables.append(table)
        else:
            take_back(table)
            Table.objects.filter(pk=table.pk).update(closed=True)
    for orphan in Booking.objects.filter(unit__venue=venue, ended_at=None, table=None):
        bookings.release(booking=orphan)
    _review([table for table in tables if table.match.state == Match.State.WAITING], venue)
    # A unit that was left for a later table, which then chose another, goes in the next pass.
    while _serve(tables, venue):
        pass


def _review(waiting: Sequence[Table], venue: Venue) -> None:
    """Ask the rule again for tables that have not started. Nobody has to swap their units."""
    booked = [(table, table.booking) for table in waiting if table.booking]
    now = timezone.now()
    offers = bookings.offers(venue, now) if booked else {}
    for table, booking in booked:
        offer, end = offers.get(booking.unit_id), now + timedelta(seconds=table.seconds)
        if offer and table.mode == Table.Mode.HAND:
            offer = replace(offer, faults=())
        if not offer or not may_have(need_of(table), offer):
            take_back(table)
        elif end - booking.expected_end > _LAG:
            Booking.objects.filter(pk=booking.pk).update(expected_end=end)


def _serve(tables: Sequence[Table], venue: Venue) -> bool:
    """Book units for the queue, and say whether any table got one."""
    now = timezone.now()
    queue = {table.pk: table for table in queue_of(tables, now)}
    if not queue:
        return False
    needs, offers = [need_of(table) for table in queue.values()], bookings.offers(venue, now)
    served = False
    for key, unit in choice.assign(needs, list(offers.values()), spares=venue.spares).items():
        # A swap is for staff to make. A unit is `Taken` if it reported trouble a moment ago, and
        # then the next sweep finds the table another.
        if queue[key].queued:
            with suppress(Taken):
                give(queue[key], venue.units.get(pk=unit))
                served = True
    return served


def give(table: Table, unit: Unit, *, override: bool = False) -> None:
    """Book a unit for a table that has none. The caller holds the venue's lock."""
    need = need_of(table)
    table.booking = bookings.book(unit=unit, need=need, place=table.place, override=override)
    Table.objects.filter(pk=table.pk).update(booking=table.booking)


def take_back(table: Table) -> None:
    """End a table's booking, if it has one. The caller holds the venue's lock."""
    if table.booking is None:
        return
    played = table.match.started_at is not None
    bookings.release(booking=table.booking, used=played)
    # Staff do not always tick off a delivery, but a table that has played has had its unit.
    if played:
        registry.move(unit=table.booking.unit, to=table.booking)
    table.booking = None
    # Going on by hand was a way to keep that unit, and says nothing of the next.
    if table.mode == Table.Mode.HAND:
        table.mode = Table.Mode.UNIT
    Table.objects.filter(pk=table.pk).update(booking=None, mode=table.mode)


def cleared(venue_id: int, matches: Sequence[Match]) -> list[Match]:
    """Those of these matches that may start now. The venue stays locked, so no hold comes first."""
    allocate(venue_id)
    queued = set()
    for table in Table.objects.open().filter(match__in=matches):
        if table.queued:
            queued.add(table.match_id)
        elif table.booking_id:
            end = timezone.now() + timedelta(seconds=table.seconds)
            Booking.objects.filter(pk=table.booking_id).update(expected_end=end)
    return [match for match in matches if match.id not in queued]


def schedule(venue_id: int) -> None:
    """Book what can be booked and start what can start. Call it with no lock held."""
    allocate(venue_id)
    ready = Table.objects.filter(
        Q(booking__isnull=False) | Q(mode=Table.Mode.WITHOUT),
        venue=venue_id,
        closed=False,
        match__state=Match.State.WAITING,
        match__round__state=Round.State.RUNNING,
    )
    for hosted in Tournament.objects.filter(id__in=ready.values("match__tournament")):
        with transaction.atomic():
            tournament = lock_tournament(hosted.id)
            matches = tournament.matches.filter(id__in=ready.values("match")).order_by("table")
            locked = list(matches.select_for_update(no_key=True))
            start_matches(tournament, cleared(venue_id, locked))


def schedule_soon(venue_id: int) -> None:
    """Schedule once the caller's locks are gone. The sweeper makes up for a failure."""
    transaction.on_commit(lambda: schedule(venue_id), robust=True)
