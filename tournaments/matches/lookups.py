"""Reads, locks and deletes matches, in a fixed number of queries."""

from collections import Counter
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from launcher import rows
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Round, Tournament
from tournaments.errors import NotFound
from tournaments.feeds.models import Chunk
from tournaments.feeds.store import Event
from tournaments.matches.models import Match, Seat

_MOST_CLOCKS = 100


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


def public_matches(tournament: Tournament) -> QuerySet[Match]:
    return (
        tournament.matches.exclude(state=Match.State.DRAFT)
        .select_related("round__stage")
        .prefetch_related("seats")
        .defer("checkpoint", "script")
        .order_by("round__stage__number", "round__number", "table", "copy")
    )


def lock_match(match: Match) -> Match:
    """Lock a match alone, as a move does, and read it afresh."""
    locked = read_match(match.id, lock=True)
    if locked is None:
        raise NotFound(_("There is no such match."))
    return locked


def lock_for_result(match: Match) -> tuple[Tournament | None, Match]:
    """Lock a match's tournament and then the match: the one order that cannot deadlock."""
    tournament = lock_tournament(match.tournament_id) if match.tournament_id else None
    locked = lock_match(match)
    locked.tournament = tournament
    return tournament, locked


def delete_matches(matches: QuerySet[Match]) -> None:
    """With their feeds. They belong to no tournament."""
    streams = [Match(id=match_id).stream for match_id in matches.values_list("id", flat=True)]
    for start in range(0, len(streams), 500):
        Chunk.objects.filter(stream__in=streams[start : start + 500]).delete()
    matches.delete()


def pacemaker(round: Round) -> Match | None:
    """The match whose clock is the round's: the one that most of its running tables agree with.

    Among equals, a running clock goes first, and then the one that was changed least.
    """
    timed = round.matches.filter(time_limit__isnull=False).defer("checkpoint", "script")
    tables = list(timed.filter(state=Match.State.RUNNING).order_by("table")[:_MOST_CLOCKS])
    shown = {match: (bool(match.holds), (match.clock.time_left or 0) // 1) for match in tables}
    agreeing = Counter(shown.values())
    planned = (round.stage.minutes or 0) * 60

    def oddness(match: Match) -> tuple[int, bool, float]:
        return -agreeing[shown[match]], bool(match.holds), abs((match.time_limit or 0) - planned)

    return min(tables, key=oddness, default=None) or timed.order_by("table").first()


def round_ends_at(round: Round) -> datetime | None:
    match = pacemaker(round)
    return match.ends_at if match else None


def clock_event(round: Round) -> Event:
    ends_at = round_ends_at(round)
    return {"type": "clock", "ends_at": ends_at and ends_at.isoformat()}
