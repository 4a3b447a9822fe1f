"""A table's call for help, which the venue's staff see on their console."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from launcher.models import Unit
from tournaments.errors import Conflict
from tournaments.matches.models import Match
from tournaments.venues.models import Call, Hosting, Table


def can_call(match: Match) -> bool:
    """Whether anybody would hear: the match is still to be played, and at a venue."""
    playing = match.state in (Match.State.WAITING, Match.State.RUNNING)
    return playing and Hosting.objects.filter(tournament=match.tournament_id).exists()


def is_calling(match: Match) -> bool:
    return Call.objects.filter(match=match).exists()


def call_for_help(*, match: Match) -> None:
    """Calling again changes nothing until staff have answered."""
    if not can_call(match):
        raise Conflict(_("This table has no venue staff to call now. Ask the organizer."))
    Call.objects.get_or_create(match=match, defaults={"at": timezone.now()})


def call_from(*, unit: Unit) -> None:
    """Call for the table that has this unit."""
    table = Table.objects.open().filter(booking__unit=unit).first()
    if table is None:
        raise Conflict(
            _("Unit %(unit)s is not booked for a table now. Ask the organizer.")
            % {"unit": unit.label}
        )
    call_for_help(match=table.match)


def answer(*, venue_id: int, match_id: str) -> None:
    if match_id.isalnum():
        calls_at(venue_id).filter(match=match_id).delete()


def calls_at(venue_id: int) -> QuerySet[Call]:
    """The longest wait first. A call outlasts its match, as it may be about the result."""
    calls = Call.objects.filter(match__tournament__hosting__venue=venue_id)
    return calls.select_related("match__tournament").order_by("at")
