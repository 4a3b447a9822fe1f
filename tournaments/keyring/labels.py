"""A venue's keys: its units' QR labels, and the tokens of their devices."""

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from launcher import enrolment, registry
from launcher.models import Enrolment, Unit, Venue
from tournaments.accounts.models import User
from tournaments.errors import NotFound
from tournaments.keyring import reprints
from tournaments.keyring.models import Kind
from tournaments.keys import new_key, same_key
from tournaments.venues import pool


def label_key(unit: Unit) -> str:
    """The secret in a unit's QR label. It lets whoever sits by the unit call staff."""
    first = salted_hmac("hitfire.unit-label", str(unit.pk), algorithm="sha256").hexdigest()[:12]
    return unit.label_key or first


def unit_for_label(unit_id: int, key: str) -> Unit:
    unit = Unit.objects.select_related("venue").filter(id=unit_id).first()
    if unit and same_key(key, label_key(unit)):
        return unit
    raise NotFound(_("This label opens nothing, and may have been replaced. Wave to the staff."))


@transaction.atomic
def replace_labels(*, venue: Venue, by: User, unit: Unit | None = None) -> None:
    """Those of all units, or of one."""
    registry.lock_venue(venue.pk)
    units = [unit] if unit else list(venue.units.all())
    for one in units:
        one.label_key = new_key()
        one.save(update_fields=["label_key"])
        registry.log(unit=one, text=gettext_noop("Its QR label was replaced."), by=by.username)
    if any(not one.retired for one in units):
        reprints.ask(venue, Kind.LABELS, f"/venues/{venue.pk}/labels/", unit.label if unit else "")


def shut_out(*, venue: Venue, user: User, by: User) -> None:
    """End what somebody who worked at a venue could have kept."""
    replace_labels(venue=venue, by=by)
    theirs = Enrolment.objects.filter(unit__venue=venue, by=user.username, revoked=False)
    for used in theirs.exclude(token_digest="").select_related("unit"):
        enrolment.revoke(unit=used.unit, by=by.username)
        reprints.ask(venue, Kind.DEVICES, f"/units/{used.unit_id}/", used.unit.label)
        pool.schedule_soon(venue.pk)
    theirs.update(revoked=True)
