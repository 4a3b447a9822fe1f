"""Books a unit for a span of time, and reserves or blocks it ahead."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from launcher import bench, registry, words
from launcher.eligibility import Need, Offer, Span, holds_against
from launcher.errors import LauncherError, Taken
from launcher.models import BenchTest, Booking, Reservation, Unit, Venue

# A booking that has run over is taken to be about to end, but never to have ended.
_OVERRUN_SECONDS = 120


@transaction.atomic
def book(*, unit: Unit, need: Need, place: str, override: bool = False) -> Booking:
    """Book a unit from now. `override` waives the holds that stand against the need now."""
    venue = registry.lock_venue(unit.venue_id)
    unit.refresh_from_db()
    now = timezone.now()
    waived = _admit(unit, need, offers(venue, now, only=unit)[unit.pk], override)
    bench.give_way(holds=waived)
    try:
        with transaction.atomic():
            return unit.bookings.create(
                holder=need.holder,
                place=place,
                spot=need.spot,
                waived=waived,
                started_at=now,
                expected_end=now + timedelta(seconds=need.seconds),
            )
    except IntegrityError:
        raise Taken(_("Unit %(unit)s is already in use.") % {"unit": unit.label}) from None


def waive(*, booking: Booking, need: Need) -> bool:
    """Let a booking run into the holds against it, and say whether there were any."""
    unit = booking.unit
    offer = offers(registry.lock_venue(unit.venue_id), timezone.now(), only=unit)[unit.pk]
    if against := [span.id for span in holds_against(need, offer)]:
        booking.waived += against
        booking.save(update_fields=["waived"])
    return bool(against)


@transaction.atomic
def release(*, booking: Booking, used: bool = True) -> None:
    """End a booking. A unit that was used then turns around. Doing so twice changes nothing."""
    venue = registry.lock_venue(booking.unit.venue_id)
    now = timezone.now()
    if Booking.objects.filter(pk=booking.pk, ended_at=None).update(ended_at=now) and used:
        Unit.objects.filter(pk=booking.unit_id).update(
            ready_at=now + timedelta(seconds=venue.turnaround_seconds)
        )


@transaction.atomic
def reserve(
    *, unit: Unit, start: datetime, end: datetime, holder: str = "", note: str = "", by: str = ""
) -> Reservation:
    """Keep a unit for a holder, or from everybody. Only a bench test's block may overlap it."""
    now = timezone.now()
    if end <= max(start, now):
        raise LauncherError(_("The end must be in the future, and after the start."))
    registry.lock_venue(unit.venue_id)
    benches = BenchTest.objects.filter(unit=unit, block__isnull=False).values("block")
    others = unit.reservations.filter(start__lt=end, end__gt=max(start, now))
    if clash := others.exclude(id__in=benches).first():
        text = (
            _("Unit %(unit)s is already reserved%(note)s for part of that time.")
            if clash.holder
            else _("Unit %(unit)s is already blocked%(note)s for part of that time.")
        )
        raise Taken(text % {"unit": unit.label, "note": _aside(clash)})
    return unit.reservations.create(holder=holder, note=note, start=start, end=end, by=by)


def lift(*, hold: Reservation) -> None:
    """End a hold now. The part of it that has passed stays on record."""
    bench.give_way(holds=[hold.pk])
    now, row = timezone.now(), Reservation.objects.filter(pk=hold.pk)
    row.filter(start__gte=now).delete()
    row.filter(end__gt=now).update(end=now)


def offers(venue: Venue, now: datetime, *, only: Unit | None = None) -> dict[int, Offer]:
    """The venue's units that are not retired, or one unit, by id and as the rule wants them."""

    def from_now(moment: datetime) -> float:
        return (moment - now).total_seconds()

    whose = {"unit": only} if only else {"unit__venue": venue}
    spans = defaultdict(list)
    for held in Reservation.objects.filter(end__gt=now, **whose):
        span = Span(from_now(held.start), from_now(held.end), held.holder, held.pk)
        spans[held.unit_id].append(span)
    busy = {
        booking.unit_id: max(from_now(booking.expected_end), _OVERRUN_SECONDS)
        for booking in Booking.objects.filter(ended_at=None, **whose)
    }
    return {
        unit.pk: Offer(
            unit=unit.pk,
            model=unit.model,
            spot=unit.spot,
            presses=unit.presses,
            battery=unit.battery,
            busy_for=busy.get(unit.pk),
            ready_in=max(from_now(unit.ready_at), 0) if unit.ready_at else 0,
            spans=tuple(spans[unit.pk]),
            connected=unit.connected,
            faults=unit.condition(now).faults,
        )
        for unit in ([only] if only else venue.units.filter(retired=False))
    }


def _admit(unit: Unit, need: Need, offer: Offer, override: bool) -> list[int]:
    """The holds to waive. It says why if the need may not have the unit."""
    if offer.model not in need.models:
        raise LauncherError(
            _("Unit %(unit)s does not suit this table's edition.") % {"unit": unit.label}
        )
    if offer.faults:
        raise Taken(" ".join(words.fault(unit, kind) for kind in offer.faults))
    against = [span.id for span in holds_against(need, offer)]
    if against and not override:
        hold = unit.reservations.get(pk=against[0])
        # Translators: note is empty, or a space and the reason in brackets.
        text = (
            _("Unit %(unit)s is reserved%(note)s.")
            if hold.holder
            else _("Unit %(unit)s is blocked%(note)s.")
        )
        raise Taken(text % {"unit": unit.label, "note": _aside(hold)})
    return against


def _aside(hold: Reservation) -> str:
    return f" ({words.reason(hold.note)})" if hold.note else ""
