"""Hands a connected unit's presses to whoever follows a table of real cards.

Nobody there names a hit before it is made, so the presses wait until each is taken, once.
"""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from launcher.models import Report
from launcher.protocol import MISCOUNT
from tournaments.errors import Conflict
from tournaments.matches.models import Match
from tournaments.venues.models import Table


def are_reported(match: Match) -> bool:
    """Whether the table relies on a connected unit that works."""
    table = Table.objects.open().filter(match=match, mode=Table.Mode.UNIT).first()
    return bool(table and table.unit and table.unit.connected and not table.faults(timezone.now()))


def untaken(match: Match) -> QuerySet[Report]:
    """What the table's unit has shot since the table had it and was playing, oldest first.

    A press whose `cards` is None was miscounted, and somebody has to count it by hand.
    """
    table = Table.objects.open().filter(match=match, mode=Table.Mode.UNIT).first()
    if not (table and table.booking and table.match.started_at) or table.digital:
        return Report.objects.none()
    since = max(table.booking.started_at, table.match.started_at)
    presses = table.booking.unit.reports.filter(kind__in=["press", MISCOUNT])
    return presses.filter(counted=False, at__gte=since).order_by("id")


def take(*, match: Match, press_id: int) -> int:
    """Use up one of `untaken`, and give the number of cards that it shot."""
    press = untaken(match).filter(pk=press_id, kind="press").first()
    if not press or not Report.objects.filter(pk=press.pk, counted=False).update(counted=True):
        raise Conflict(_("This press was taken already, or was not made at this table."))
    return press.cards or 0
