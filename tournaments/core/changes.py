"""How a change to a tournament begins and ends: it takes the lock, and it tells the feed."""

from django.utils.translation import gettext as _

from launcher import rows
from tournaments.core.models import Tournament
from tournaments.errors import NotFound
from tournaments.feeds import store
from tournaments.members.lookups import lock_club
from tournaments.members.models import Club


def lock_tournament(tournament_id: str) -> Tournament:
    """Lock a tournament until the transaction ends, and read it afresh. Lock matches after it."""
    locked = rows.get(Tournament, tournament_id, lock=True)
    if locked is None:
        raise NotFound(_("There is no such tournament."))
    return locked


def lock_with_tournaments(club: Club) -> tuple[Club, list[Tournament]]:
    """Tournaments come first, as a result locks its tournament and then the club."""
    tournaments = club.tournaments.select_for_update(no_key=True).order_by("id")
    list(tournaments.values_list("id"))
    return lock_club(club.id), list(tournaments)


def announce(tournament: Tournament, *events: store.Event) -> None:
    """Add public events to a locked tournament's feed. Kept standings and pages follow it."""
    tournament.seq = store.append(tournament.stream, events, after=tournament.seq)
    rows.update([tournament], ["seq"])
