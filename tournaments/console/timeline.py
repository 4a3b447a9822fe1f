"""A venue's bookings and holds, laid out along the tournaments that it has now."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils.translation import pgettext

from launcher import words
from launcher.models import Booking, Reservation, Unit, Venue
from tournaments.console.forecast import expected_end
from tournaments.core.models import Tournament

_BEFORE, _AFTER = timedelta(hours=1), timedelta(hours=2)
_FURTHEST = timedelta(hours=16)


@dataclass(frozen=True)
class Bar:
    """`kind` is "past", "active", "reserved" or "blocked". An active one's end is a forecast."""

    kind: str
    label: str
    start: datetime
    end: datetime
    # For a narrow screen: of a booking, its table's number alone.
    brief: str


def window(venue: Venue, now: datetime) -> tuple[datetime, datetime]:
    """The hours that hold the day's tournaments and holds from their starts to their ends."""
    first, last = now - _FURTHEST, now + _FURTHEST
    moments: list[datetime | None] = [now - _BEFORE, now + _AFTER]
    today = Q(finished_at__gt=now - _AFTER) | Q(state=Tournament.State.RUNNING)
    today |= Q(state=Tournament.State.OPEN, starts_at__range=(now, last))
    for tournament in Tournament.objects.filter(today, hosting__venue=venue):
        moments += [tournament.started_at, tournament.finished_at or tournament.ends_at]
        moments.append(expected_end(tournament))
    holds = Reservation.objects.filter(unit__venue=venue, end__range=(now, last))
    booked = Booking.objects.filter(unit__venue=venue, ended_at=None)
    moments += [
        *holds.values_list("end", flat=True),
        *booked.values_list("expected_end", flat=True),
    ]
    known = [moment for moment in moments if moment]
    return max(min(known), first), min(max(known), last)


def bars(venue: Venue, now: datetime, start: datetime, end: datetime) -> dict[Unit, list[Bar]]:
    found = defaultdict(list)
    shown = Q(ended_at=None) | Q(ended_at__gt=start)
    for booking in Booking.objects.filter(shown, unit__venue=venue).order_by("started_at"):
        until = booking.ended_at or max(booking.expected_end, now)
        kind = "past" if booking.ended_at else "active"
        label, number = words.place(booking.place), booking.place.split()[1]
        found[booking.unit_id].append(Bar(kind, label, booking.started_at, until, number))
    holds = Reservation.objects.filter(unit__venue=venue, end__gt=start, start__lt=end)
    names = dict(Tournament.objects.filter(id__in=holds.values("holder")).values_list("id", "name"))
    kinds = {"reserved": pgettext("unit", "Reserved"), "blocked": pgettext("unit", "Blocked")}
    for held in holds:
        label = names.get(held.holder) or words.reason(held.note) or kinds[held.kind]
        found[held.unit_id].append(Bar(held.kind, label, held.start, held.end, label))
    return {unit: found[unit.pk] for unit in venue.units.filter(retired=False)}
