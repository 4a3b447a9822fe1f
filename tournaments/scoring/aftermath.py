"""Brings a locked tournament in line with a result or a field that has changed."""

from django.db.models import Q, QuerySet

from tournaments.events.changes import announce
from tournaments.events.drawing import next_round
from tournaments.events.history import published_rounds
from tournaments.events.models import Round, Tournament
from tournaments.events.rounds import (
    advance,
    discard_draft,
    finished_event,
    latest_round,
    reopen,
)
from tournaments.feeds.models import Chunk
from tournaments.halls import seam
from tournaments.matches.models import Match
from tournaments.matches.starting import start_matches


def rounds_after(round: Round) -> QuerySet[Round]:
    """Those that are published."""
    stage = round.stage
    later = Q(stage__number__gt=stage.number) | Q(stage=stage, number__gt=round.number)
    return published_rounds(stage.tournament_id).filter(later)


def settle(tournament: Tournament, *, new_draft: bool = True) -> None:
    """A finished tournament goes on if there is now more to play, or else names its winner anew."""
    if tournament.state == Tournament.State.FINISHED:
        last = latest_round(tournament)
        if last is None or next_round(tournament) is None:
            announce(tournament, finished_event(tournament))
            return
        reopen(tournament, last)
    if new_draft:
        discard_draft(tournament)
    advance(tournament)


def play_on(tournament: Tournament, match: Match, round: Round) -> None:
    """A table that had finished is open again."""
    reopen(tournament, round)
    seam.matches_reopened(tournament, [match])
    if match.state == Match.State.WAITING and round.started_at:
        start_matches(tournament, seam.may_start(tournament, [match]))


def drop_rounds_after(tournament: Tournament, round: Round) -> None:
    dropped = rounds_after(round)
    matches = Match.objects.filter(round__in=dropped).order_by("id")
    locked = list(matches.select_for_update(no_key=True))
    seam.matches_ended(tournament, locked)
    Chunk.objects.filter(stream__in=[match.stream for match in locked]).delete()
    dropped.delete()
    discard_draft(tournament)
    announce(tournament, {"type": "rounds_dropped", "after": round.title})
