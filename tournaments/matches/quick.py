"""The reads of a match that every move makes."""

from tournaments import rows
from tournaments.events.models import Tournament
from tournaments.matches.models import Match, Seat


def read_match(match_id: str, *, lock: bool = False) -> Match | None:
    """With its tournament, which is never locked."""
    match = rows.get(Match, match_id, lock=lock)
    if match and match.tournament_id:
        match.tournament = rows.get(Tournament, match.tournament_id)
    return match


def seats_of(match: Match) -> list[Seat]:
    seats = rows.select(Seat, 'WHERE match_id = %s ORDER BY "index"', match.id)
    for seat in seats:
        seat.match = match
    return seats
