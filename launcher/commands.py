"""Commands to a unit. Each expires, and the unit acknowledges it."""

from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from launcher import registry, rows
from launcher.errors import LauncherError
from launcher.models import Command, Unit

FIRE_SECONDS = 5
IDENTIFY_SECONDS = 30
# A board has room for a small answer only. The rest follow once these are acknowledged.
_MOST_PENDING = 4


def identify(*, unit: Unit) -> Command:
    """Make the unit blink, so that staff can find it."""
    if not unit.connected:
        raise LauncherError(
            _("Unit %(unit)s is manual, so it has no light to blink.") % {"unit": unit.label}
        )
    expires_at = timezone.now() + timedelta(seconds=IDENTIFY_SECONDS)
    return unit.commands.create(do="identify", expires_at=expires_at)


@transaction.atomic
def fire(*, unit: Unit, hit: str) -> None:
    """Have the unit press for a hit, unless it may have done so or may still do so.

    Call this once the unit's whole backlog is in. A unit queues its acknowledgement before it
    fires, so a command that has expired without one was never carried out.
    """
    registry.lock_unit(unit.pk)
    now = timezone.now()
    earlier = unit.commands.filter(do="fire", hit=hit)
    if any(one.outcome == "done" or one.expires_at > now for one in earlier):
        return
    if not unit.reports.filter(hit=hit).exists():
        unit.commands.create(do="fire", hit=hit, expires_at=now + timedelta(seconds=FIRE_SECONDS))


def pending(*, unit: Unit, hit: str | None, now: datetime) -> list[dict[str, Any]]:
    """The commands to send. One to fire is sent only while its hit is still the one owed."""
    waiting = "WHERE unit_id = %s AND expires_at > %s AND outcome = '' ORDER BY id"
    moment = connection.ops.adapt_datetimefield_value(now)
    return [
        {
            "id": command.pk,
            "do": command.do,
            "hit": command.hit or None,
            "ttl_ms": int((command.expires_at - now).total_seconds() * 1000),
        }
        for command in rows.select(Command, waiting, unit.pk, moment)
        if command.do != "fire" or command.hit == hit
    ][:_MOST_PENDING]
