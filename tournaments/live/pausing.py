"""An organizer's pause, of one table or of all that are playing."""

from django.db import transaction
from django.db.models import QuerySet

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.errors import Conflict
from tournaments.events.changes import announce, lock_tournament
from tournaments.events.models import Tournament
from tournaments.live import officials
from tournaments.live.types import Hold
from tournaments.matches.models import Match


def playing_tables(tournament: Tournament) -> QuerySet[Match]:
    live = tournament.matches.filter(runner=Match.Runner.LIVE, state=Match.State.RUNNING)
    return live.order_by("table", "id")


@transaction.atomic
def set_paused(
    *, tournament: Tournament, match: Match | None = None, paused: bool, by: User
) -> list[Match]:
    """Pause or resume one table, or else all, and give those that this changed."""
    tournament = lock_tournament(tournament.id)
    tables = playing_tables(tournament).order_by("id")
    if match and not (tables := tables.filter(id=match.id)):
        raise Conflict(f"Table {match.table} is not a digital table that is under way.")
    change, word = (officials.pause, "paused") if paused else (officials.resume, "resumed")
    changed = [table for table in tables if change(match=table, reason=Hold.ORGANIZER)]
    if changed:
        announce(tournament, *({"type": f"match_{word}", "match": table.id} for table in changed))
        which = f"table {changed[0].table}" if len(changed) == 1 else f"{len(changed)} tables"
        note(tournament, by, "pause", f"{word.capitalize()} {which}.")
    return changed
