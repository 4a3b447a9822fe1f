"""Stores what a worker has played, if it still holds the lease."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils import timezone

from tournaments.botplay import leases
from tournaments.bots.history import add_to_logs
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Round, Tournament
from tournaments.errors import NotFound
from tournaments.feeds import store
from tournaments.feeds.models import Chunk
from tournaments.formats.types import RANKING
from tournaments.matches.models import Match
from tournaments.results.script import add_to_script, reveal, schedule, spread


@dataclass(frozen=True)
class Progress:
    """One or more whole games. `resume` is what the worker needs to go on, None at the end."""

    events: Sequence[store.Event]
    resume: dict[str, Any] | None = None
    logs: Mapping[int, str] = field(default_factory=dict)


@transaction.atomic
def save_progress(claimed: Sequence[Match], progress: Mapping[str, Progress]) -> int:
    """Save the matches of one claim, and say how many of them were still held."""
    tournament_id = claimed[0].tournament_id
    try:
        tournament = lock_tournament(tournament_id) if tournament_id else None
    except NotFound:
        return 0
    matches = list(leases.held(claimed).order_by("id").select_for_update(no_key=True))
    if not matches:
        return 0
    duplicate = _is_duplicate(tournament, matches[0])
    store.write([_add(tournament, match, progress[match.id], duplicate) for match in matches])
    for match in matches:
        add_to_logs(match, progress[match.id].logs, progress[match.id].events)
    played = [match for match in matches if match.free_at is None]
    if duplicate and played:
        matches += _open_deals(matches, played)
    reveal(tournament, matches, also=["checkpoint", "free_at", "lease", "attempts"])
    return len(matches)


def _is_duplicate(tournament: Tournament | None, match: Match) -> bool:
    """Whether other copies of a match's deal are played."""
    rated = Round.objects.filter(id=match.round_id or 0, stage__format=RANKING)
    return tournament is not None and (tournament.duplicate or rated.exists())


def _add(tournament: Tournament | None, match: Match, progress: Progress, duplicate: bool) -> Chunk:
    now = timezone.now()
    if match.shown_from is None and not duplicate:
        match.shown_from = now
    seq, clock = (
        (match.checkpoint["seq"], match.checkpoint["clock"]) if match.checkpoint else (0, 0)
    )
    offsets = None
    if tournament and tournament.pace:
        # Bots that are slower than the pace are still shown card by card, not a game in a burst.
        elapsed = (now - match.shown_from).total_seconds() if match.shown_from else 0
        offsets, clock = spread(progress.events, tournament.pace, max(clock, elapsed))
    add_to_script(match, progress.events, offsets)
    if progress.resume is None:
        match.checkpoint, match.free_at, match.lease = None, None, ""
    else:
        # Only claims that got nowhere make a failure's pause longer.
        match.attempts = 1
        seq_now = seq + len(progress.events)
        match.checkpoint = {"seq": seq_now, "clock": clock, "resume": progress.resume}
    opens_at = match.shown_from if offsets or match.shown_from is None else now
    return store.pack(match.stream, progress.events, after=seq, opens_at=opens_at, offsets=offsets)


def _open_deals(saving: Sequence[Match], played: Sequence[Match]) -> list[Match]:
    """Start showing each deal whose last copy is now played. Gives the copies saved earlier."""
    now = timezone.now()
    deals = {match.secret for match in played}
    others = list(
        Match.objects.filter(round__in={match.round_id for match in played}, secret__in=deals)
        .exclude(id__in=[match.id for match in saving])
        .order_by("id")
        .select_for_update(no_key=True)
    )
    copies = [*saving, *others]
    deals -= {match.secret for match in copies if match.free_at}
    opened = [match for match in copies if match.secret in deals]
    for match in opened:
        match.shown_from = now
        schedule(match)
    store.open_streams((match.stream for match in opened), now)
    return [match for match in others if match in opened]
