"""Writes in a connected unit's log when it went offline, and when it came back."""

from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from launcher.models import LogEntry, Unit

# No venue's limit on silence is shorter.
_LEAST_SILENCE = timedelta(seconds=2)


def log_outages() -> None:
    """The sweeper calls this, so that a unit's heartbeat pays nothing for it."""
    now = timezone.now()
    quiet = Q(offline_since=None, last_seen__lt=now - _LEAST_SILENCE, retired=False)
    units = Unit.objects.filter(quiet | Q(last_seen__gt=F("offline_since")), connected=True)
    fields = ("id", "last_seen", "offline_since", "venue__silence_seconds")
    for unit_id, heard, since, silence in units.values_list(*fields):
        if since and heard:
            text = gettext_noop("Back online after %(minutes)s min.") % {
                "minutes": ceil((heard - since).total_seconds() / 60)
            }
        elif heard and (now - heard).total_seconds() > silence:
            text = gettext_noop("Went offline.")
        else:
            continue
        with transaction.atomic():
            unchanged = Unit.objects.filter(pk=unit_id, offline_since=since)
            if unchanged.update(offline_since=None if since else heard):
                LogEntry.objects.create(unit_id=unit_id, at=heard or now, text=text, own_words=True)
