"""Adds units to a venue and keeps their maintenance log."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.spelling import unknown
from launcher import rows, words
from launcher.errors import LauncherError, Taken
from launcher.models import Booking, LogEntry, Unit, Venue
from launcher.state import MODELS

MAX_UNITS = 1000
# What staff may clear: its field, the value that clears it, and the line for the log.
REASONS: dict[str, tuple[str, object, str]] = {
    "problem": ("staff_problem", "", gettext_noop("It works again.")),
    "set-aside": ("flag", "", gettext_noop("No longer set aside.")),
    "turnaround": ("ready_at", None, gettext_noop("Emptied and checked.")),
    "retired": ("retired", False, gettext_noop("Back in use.")),
}


def lock_venue(venue_id: int) -> Venue:
    """Bookings and reservations change under this lock. It comes before any unit's."""
    return Venue.objects.select_for_update(no_key=True).get(pk=venue_id)


def lock_unit(unit_id: int) -> Unit:
    if (unit := rows.get(Unit, unit_id, lock=True)) is None:
        raise Unit.DoesNotExist
    return unit


@transaction.atomic
def add_units(*, venue: Venue, model: str, count: int = 1, label: str = "") -> list[Unit]:
    """Add units under the lowest free numbers, or one unit under a label of its own."""
    if model not in MODELS:
        raise LauncherError(unknown("model", model, MODELS))
    lock_venue(venue.pk)
    taken = {text.casefold() for text in venue.units.values_list("label", flat=True)}
    if not 1 <= count <= MAX_UNITS - len(taken):
        raise LauncherError(
            _("Add at least one unit. A venue holds at most %(most)s.") % {"most": MAX_UNITS}
        )
    if label.strip():
        if count > 1:
            raise LauncherError(_("A label names one unit. To add several, leave the label empty."))
        labels = [_free_label(label, taken)]
    else:
        numbers = map(str, range(1, len(taken) + count + 1))
        labels = [number for number in numbers if number not in taken][:count]
    return Unit.objects.bulk_create(Unit(venue=venue, label=text, model=model) for text in labels)


@transaction.atomic
def relabel(*, unit: Unit, label: str, by: str) -> None:
    others = lock_venue(unit.venue_id).units.exclude(pk=unit.pk).values_list("label", flat=True)
    label = _free_label(label, {text.casefold() for text in others})
    _change(
        unit,
        gettext_noop("Relabelled from %(old)s to %(new)s.") % {"old": unit.label, "new": label},
        by,
        label=label,
    )


def note(*, unit: Unit, text: str, by: str = "") -> LogEntry:
    """Add what staff typed to the log."""
    if not text.strip():
        raise LauncherError(_("The note is empty: write what was done or seen."))
    return LogEntry.objects.create(unit=unit, text=text.strip()[:500], by=by)


def log(*, unit: Unit, text: str, by: str = "") -> None:
    """Add a sentence of our own to the log. It is in English, and in the catalogs."""
    LogEntry.objects.create(unit=unit, text=text[:500], by=by, own_words=True)


def set_aside(*, unit: Unit, reason: str, by: str) -> None:
    """Keep a unit from play until staff mark it ready. The unit itself cannot lift this."""
    reason = reason.strip()[:200] or words.NEEDS_A_LOOK
    _change(unit, gettext_noop("Set aside: %(reason)s") % {"reason": reason}, by, flag=reason)


@transaction.atomic
def mark_ready(*, unit: Unit, by: str, only: str = "") -> None:
    """Clear one of staff's `REASONS`, or all of them. What the unit says of itself stands."""
    lock_unit(unit.pk)
    unit.refresh_from_db()
    if not only:
        cleared = {field: value for field, value, _text in REASONS.values()}
        _change(unit, gettext_noop("Marked ready."), by, **cleared)
        return
    field, value, text = REASONS[only]
    if getattr(unit, field):
        _change(unit, text, by, **{field: value})


@transaction.atomic
def retire(*, unit: Unit, by: str) -> None:
    lock_venue(unit.venue_id)
    if booking := unit.bookings.filter(ended_at=None).first():
        raise Taken(
            _("Unit %(unit)s is in use at %(place)s. Swap it out first.")
            % {"unit": unit.label, "place": words.place(booking.place)}
        )
    unit.reservations.all().delete()
    _change(unit, gettext_noop("Retired."), by, retired=True)


def move(*, unit: Unit, to: Booking | None) -> None:
    """Note that a unit has reached a booking's place, or has been carried off."""
    unit.place, unit.spot = (to.place, to.spot) if to else ("", "")
    unit.save(update_fields=["place", "spot"])


def _free_label(label: str, taken: set[str]) -> str:
    label = " ".join(label.split())
    if not 1 <= len(label) <= 20:
        raise LauncherError(_("A label has 1 to 20 characters."))
    if label.casefold() in taken:
        raise Taken(
            _('This venue already has a unit "%(label)s". Choose another label.') % {"label": label}
        )
    return label


@transaction.atomic
def _change(unit: Unit, text: str, by: str, **fields: object) -> None:
    for name, value in fields.items():
        setattr(unit, name, value)
    unit.save(update_fields=list(fields))
    log(unit=unit, text=text, by=by)
