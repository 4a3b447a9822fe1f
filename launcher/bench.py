"""A bench test: staff fire a unit with no table, once or until it is calibrated.

A shot is ordered once and never again. The next of a run is ordered only in answer to the report of
the last, so whatever goes wrong ends the run, and no unit starts again with a hand in its slot.
"""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from launcher import calibration, commands, registry, rows, words
from launcher.errors import LauncherError, Taken
from launcher.models import BenchTest, Reservation, Unit
from launcher.protocol import Sync
from launcher.state import Condition

MINUTES = 20
# The life of the command, and then time for the cards to come and be reported.
_SHOT = timedelta(seconds=commands.FIRE_SECONDS + 10)


def latest(unit: Unit) -> BenchTest | None:
    return BenchTest.objects.filter(unit=unit).first()


@transaction.atomic
def start(*, unit: Unit, by: str = "") -> BenchTest:
    """Begin a test, and keep tables from taking the unit. One that is open goes on."""
    registry.lock_venue(unit.venue_id)
    _require_free(registry.lock_unit(unit.pk))
    now = timezone.now()
    if (test := latest(unit)) and test.is_open(now):
        return test
    end = now + timedelta(minutes=MINUTES)
    # It lies over any other hold, so that not even a reservation's own tables get the unit.
    block = unit.reservations.create(start=now, end=end, note=words.BENCH_TEST, by=by)
    BenchTest.objects.filter(unit=unit).delete()
    return BenchTest.objects.create(
        unit=unit,
        key=secrets.token_hex(6),
        started_at=now,
        ends_at=end,
        after_report=unit.reports.aggregate(last=Max("id"))["last"] or 0,
        block=block,
    )


@transaction.atomic
def fire(*, unit: Unit, shot: str, to_the_end: bool = False) -> None:
    """Order `shot`, the test's `next_shot` as staff saw it, so that a second tap is void."""
    locked, now = registry.lock_unit(unit.pk), timezone.now()
    test = _open_test(unit, now)
    _require_free(locked)
    if not locked.connected:
        raise LauncherError(_("A manual unit cannot be fired from here. Press it by hand."))
    if faults := hindrances(locked.condition(now)):
        why = (words.fault(locked, kind, named=False) for kind in faults)
        raise Taken(" ".join([_("The unit cannot fire."), *why]))
    if shot != test.next_shot or test.owed(now):
        raise Taken(_("The unit has fired since this page was shown. Look at that shot first."))
    if to_the_end and locked.model == "blaster":
        raise LauncherError(_("A blaster is loaded between presses, so fire it one at a time."))
    test.running = to_the_end
    _order(test, now)


@transaction.atomic
def stop(*, unit: Unit) -> None:
    """Order no further shot. One that the unit has been told of may still come."""
    registry.lock_unit(unit.pk)
    BenchTest.objects.filter(unit=unit).update(running=False)


@transaction.atomic
def finish(*, unit: Unit, key: str, by: str, real_cards: int | None = None) -> None:
    """End the test `key`, free the unit and log the result. `real_cards` is staff's own count."""
    registry.lock_venue(unit.venue_id)
    registry.lock_unit(unit.pk)
    test = latest(unit)
    if not test or test.key != key:
        raise Taken(_("That bench test is over, and another has begun."))
    if not test.logged:
        test.real_cards, test.logged = real_cards, True
        test.save()
        _end(test, timezone.now())
        with translation.override("en"):
            registry.log(unit=unit, text=calibration.of(test).summary, by=by)


def give_way(*, holds: Collection[int]) -> None:
    """End the test whose block is among these holds, as tables may now have its unit."""
    for test in BenchTest.objects.filter(block__in=holds):
        with transaction.atomic():
            registry.lock_unit(test.unit_id)
            _end(test, timezone.now())


def hindrances(condition: Condition) -> list[str]:
    """The faults that stop a shot. A unit that is set aside can fire: the bench is for that."""
    return [kind for kind in condition.faults if kind != "flag"]


def is_on(unit: Unit, now: datetime) -> bool:
    return any(test.is_open(now) for test in rows.select(BenchTest, "WHERE unit_id = %s", unit.pk))


@transaction.atomic
def step(*, unit: Unit, message: Sync, booked: bool) -> str | None:
    """Follow a heartbeat whose reports are stored, and give the hit that the test waits for."""
    unit, now = registry.lock_unit(unit.pk), timezone.now()
    test = latest(unit)
    if test and booked:
        _end(test, now)
    if not test or not (hit := test.owed(now)):
        return None
    press = unit.reports.filter(hit=hit).first()
    refused = unit.commands.filter(hit=hit, outcome__in=["failed", "expired"]).exists()
    sound = not hindrances(unit.condition(now))
    if sound and not press and not refused:
        return hit
    as_ordered = press and press.kind == "press" and press.boot == message.boot and not refused
    if test.running and sound and as_ordered and calibration.of(test).to_go:
        _order(test, now)
    else:
        test.running, test.owed_until = False, None
        test.save()
    return test.owed(now)


def _order(test: BenchTest, now: datetime) -> None:
    commands.fire(unit=test.unit, hit=test.next_shot)
    test.shots += 1
    test.owed_until = now + _SHOT
    test.save()


def _end(test: BenchTest, now: datetime) -> None:
    test.ends_at = min(test.ends_at, now)
    test.save(update_fields=["ends_at"])
    Reservation.objects.filter(pk=test.block_id or 0).delete()


def _open_test(unit: Unit, now: datetime) -> BenchTest:
    test = latest(unit)
    if not test or not test.is_open(now):
        raise Taken(_("The bench test is over. Start another."))
    return test


def _require_free(unit: Unit) -> None:
    if unit.retired:
        raise Taken(_("This unit is retired. Bring it back into use first."))
    if booking := unit.bookings.filter(ended_at=None).first():
        text = _("This unit is in use at %(place)s. Swap it out first.")
        raise Taken(text % {"place": words.place(booking.place)})
