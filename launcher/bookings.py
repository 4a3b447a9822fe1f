"""Books a unit for a span of time, and reserves or blocks it ahead."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from launcher import registry
from launcher.choice import Offer, Span
from launcher.errors import LauncherError, Taken
from launcher.models import Booking, Reservation, Unit, Venue

# A booking that has run over is taken to be about to end, but never to have ended.
_OVERRUN_SECONDS = 120


@transaction.atomic
def book(*, unit: Unit, holder: str, place: str, seconds: float, override: bool = False) -> Booking:
    """Book a working unit from now. `override` passes over reservations and blocks."""
    registry.lock_venue(unit.venue_id)
    unit.refresh_from_db()
    now = timezone.now()
    end = now + timedelta(seconds=seconds)
    if faults := unit.condition(now).faults:
        raise Taken(f"Unit {unit.label} is {' and '.join(faults.values())}.")
    clash = unit.reservations.filter(start__lt=end, end__gt=now).exclude(holder=holder).first()
    if clash and not override:
        raise Taken(f"Unit {unit.label} is {_held(clash)}.")
    try:
        with transaction.atomic():
            return unit.bookings.create(
                holder=holder, place=place, started_at=now, expected_end=end
            )
    except IntegrityError:
        raise Taken(f"Unit {unit.label} is already in use.") from None


@transaction.atomic
def release(*, booking: Booking) -> None:
    """End a booking and start the unit's turnaround. Doing so twice changes nothing."""
    venue = registry.lock_venue(booking.unit.venue_id)
    now = timezone.now()
    if Booking.objects.filter(pk=booking.pk, ended_at=None).update(ended_at=now):
        Unit.objects.filter(pk=booking.unit_id).update(
            ready_at=now + timedelta(seconds=venue.turnaround_seconds)
        )


@transaction.atomic
def reserve(
    *, unit: Unit, start: datetime, end: datetime, holder: str = "", note: str = ""
) -> Reservation:
    """Keep a unit for a holder, or from everybody. A booking that is under way runs to its end."""
    if end <= max(start, timezone.now()):
        raise LauncherError("The end must be in the future, and after the start.")
    registry.lock_venue(unit.venue_id)
    if clash := unit.reservations.filter(start__lt=end, end__gt=start).first():
        raise Taken(f"Unit {unit.label} is already {_held(clash)} for part of that time.")
    return unit.reservations.create(holder=holder, note=note, start=start, end=end)


def offers(venue: Venue, now: datetime) -> list[Offer]:
    """The venue's working units, as `launcher.choice` wants them."""

    def from_now(moment: datetime) -> float:
        return (moment - now).total_seconds()

    spans = defaultdict(list)
    for held in Reservation.objects.filter(unit__venue=venue, end__gt=now):
        spans[held.unit_id].append(Span(from_now(held.start), from_now(held.end), held.holder))
    busy = {
        booking.unit_id: max(from_now(booking.expected_end), _OVERRUN_SECONDS)
        for booking in Booking.objects.filter(unit__venue=venue, ended_at=None)
    }
    return [
        Offer(
            unit=unit.pk,
            model=unit.model,
            place=unit.place,
            presses=unit.presses,
            battery=unit.battery,
            busy_for=busy.get(unit.pk),
            ready_in=max(from_now(unit.ready_at), 0) if unit.ready_at else 0,
            spans=tuple(spans[unit.pk]),
        )
        for unit in venue.units.all()
        if not unit.condition(now).faults
    ]


def _held(reservation: Reservation) -> str:
    kind = "reserved" if reservation.holder else "blocked"
    return f"{kind} ({reservation.note})" if reservation.note else kind
