"""How a change to a tournament begins and ends: it takes the lock, and it tells the feed."""

from tournaments.errors import NotFound
from tournaments.events.models import Tournament
from tournaments.feeds import store


def lock_tournament(tournament_id: str) -> Tournament:
    """Lock a tournament until the transaction ends, and read it afresh. Lock matches after it."""
    # Without no_key, writing a row that only refers to the tournament would wait for this lock.
    locked = Tournament.objects.select_for_update(no_key=True).filter(id=tournament_id).first()
    if locked is None:
        raise NotFound("There is no such tournament.")
    return locked


def announce(tournament: Tournament, *events: store.Event) -> None:
    """Add public events to a locked tournament's feed. This also retires its cached standings."""
    tournament.seq = store.append(tournament.stream, events, after=tournament.seq)
    tournament.save(update_fields=["seq"])
