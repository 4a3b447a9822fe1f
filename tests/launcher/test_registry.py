from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from launcher import bookings, enrolment, registry
from launcher.eligibility import Need
from launcher.errors import LauncherError, Taken
from launcher.models import Enrolment

HOUR = timedelta(hours=1)


def book(unit, holder="cup", **options):
    need = Need(1, (unit.model,), "1", 1800, holder)
    return bookings.book(unit=unit, need=need, place="table 1", **options)


def test_new_units_take_the_lowest_free_numbers(venue):
    registry.add_units(venue=venue, model="modern", label=" 2 ")
    added = registry.add_units(venue=venue, model="blaster", count=3)
    assert [unit.label for unit in added] == ["1", "3", "4"]
    with pytest.raises(Taken, match='already has a unit "3"'):
        registry.add_units(venue=venue, model="modern", label="3")


def test_a_code_works_once_however_it_is_typed_and_no_secret_is_stored(unit):
    code = enrolment.issue_code(unit=unit)
    _, token = enrolment.enrol(code=f" {code.lower().replace('-', ' ').replace('0', 'o')}\n")
    assert enrolment.unit_for_token(token) == unit
    stored = str(list(Enrolment.objects.values()))
    assert token not in stored
    assert code not in stored
    with pytest.raises(LauncherError, match="has been used"):
        enrolment.enrol(code=code)
    assert enrolment.unit_for_token(token) == unit


def test_a_newer_code_ends_the_older_code_and_then_the_older_token(unit):
    _, token = enrolment.enrol(code=enrolment.issue_code(unit=unit))
    older, newer = enrolment.issue_code(unit=unit), enrolment.issue_code(unit=unit)
    with pytest.raises(LauncherError, match="expired"):
        enrolment.enrol(code=older)
    assert enrolment.unit_for_token(token) == unit
    enrolment.enrol(code=newer)
    with pytest.raises(LauncherError, match="revoked"):
        enrolment.unit_for_token(token)


def test_a_silent_unit_needs_attention_until_it_is_made_manual(unit):
    later = timezone.now() + HOUR
    assert unit.condition(later).faults == ("silent",)
    enrolment.revoke(unit=unit, by="sam")
    assert unit.condition(later).state == "ready"


def test_the_database_forbids_two_active_bookings(unit):
    first = book(unit)
    with pytest.raises(Taken, match="already in use"):
        book(unit, override=True)
    first.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        first.save()


def test_a_released_unit_turns_around_and_can_be_booked_again(unit):
    bookings.release(booking=book(unit))
    unit.refresh_from_db()
    assert unit.condition(unit.ready_at - timedelta(seconds=59)).state == "turnaround"
    assert book(unit).ended_at is None


def test_a_reservation_holds_against_others_unless_staff_override_it(unit):
    now = timezone.now()
    bookings.reserve(unit=unit, start=now + HOUR / 4, end=now + HOUR, holder="open", note="final")
    with pytest.raises(Taken, match=r"reserved \(final\)"):
        book(unit)
    with pytest.raises(Taken, match="already reserved"):
        bookings.reserve(unit=unit, start=now, end=now + HOUR / 2)
    bookings.release(booking=book(unit, holder="open"))
    assert book(unit, override=True).holder == "cup"


def test_a_unit_in_use_cannot_retire_and_a_retired_one_cannot_be_booked(unit):
    booking = book(unit)
    with pytest.raises(Taken, match="Swap it out first"):
        registry.retire(unit=unit, by="sam")
    bookings.release(booking=booking)
    registry.retire(unit=unit, by="sam")
    with pytest.raises(Taken, match="retired"):
        book(unit)
