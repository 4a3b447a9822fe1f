"""Changes the time limit of a table, or calls time on a round."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tournaments.audit.log import note
from tournaments.errors import Conflict, Refused
from tournaments.events.changes import announce, lock_tournament
from tournaments.events.clock import MOST_MINUTES
from tournaments.events.models import Round, Tournament
from tournaments.events.rounds import latest_round
from tournaments.halls import seam
from tournaments.live import officials
from tournaments.matches.models import Match
from tournaments.matches.results import lock_for_result
from tournaments.matches.runners import WITH_PEOPLE
from tournaments.scoring.changes import end_on_totals
from tournaments.scoring.games import save_and_advance
from tournaments.scoring.sheet import Sheet
from tournaments.scoring.words import Actor, note_table


@transaction.atomic
def extend_table(*, match: Match, minutes: int, by: Actor) -> None:
    """A clock that has run out starts again from now."""
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refused(f"Add 1 to {MOST_MINUTES} minutes at a time.", key="minutes")
    tournament, match = _lock_running(match)
    if match.runner == Match.Runner.LIVE:
        officials.add_time(match=match, seconds=minutes * 60)
    elif match.ends_at is None:
        if not seam.time_added([match], timedelta(minutes=minutes)):
            raise Conflict("This table has no clock running.")
    elif match.games.filter(after_time=True).exists():
        raise Conflict("Time is up, and this table plays on only until one player leads.")
    else:
        match.ends_at = max(match.ends_at, timezone.now()) + timedelta(minutes=minutes)
        match.save(update_fields=["ends_at"])
    _announce(tournament, match)
    note_table(match, by, "clock", f"has {minutes} more minutes.")


@transaction.atomic
def call_time(*, match: Match, by: Actor) -> None:
    """The game that is being played is the table's last."""
    tournament, match = _lock_running(match)
    if _stop_clock(match):
        _announce(tournament, match)
        note_table(match, by, "clock", "time is called, so the running game is the last.")


@transaction.atomic
def call_time_on_round(*, tournament: Tournament, by: Actor) -> None:
    """The game that each running table is playing is its last."""
    tournament = lock_tournament(tournament.id)
    round = latest_round(tournament)
    if round is None or round.state != Round.State.RUNNING:
        raise Conflict("No round is under way.")
    running = round.matches.filter(state=Match.State.RUNNING, runner__in=WITH_PEOPLE)
    for match in running.order_by("id").select_for_update(no_key=True):
        _stop_clock(match)
    round.ends_at = min(round.ends_at or timezone.now(), timezone.now())
    round.save(update_fields=["ends_at"])
    announce(tournament, {"type": "clock", "ends_at": round.ends_at.isoformat()})
    note(tournament, by, "clock", f"Called time on {round.title}.")


@transaction.atomic
def close_table(*, match: Match, by: Actor) -> None:
    """End a match with real cards on its totals so far, with no further game."""
    tournament, match = _lock_running(match)
    sheet = Sheet(match)
    end_on_totals(sheet)
    note_table(match, by, "clock", f"ends on its totals after game {len(sheet.games)}.")
    save_and_advance(tournament, sheet)


def _stop_clock(match: Match) -> bool:
    """Say whether there was time left to take."""
    if match.ends_at and match.ends_at <= timezone.now():
        return False
    if match.runner == Match.Runner.LIVE:
        try:
            officials.set_time_left(match=match, seconds=0)
        except Conflict:
            return False
    else:
        match.ends_at = timezone.now()
        match.save(update_fields=["ends_at"])
    return True


def _lock_running(match: Match) -> tuple[Tournament | None, Match]:
    tournament, match = lock_for_result(match)
    if match.runner not in WITH_PEOPLE:
        raise Conflict("A match among bots has no clock: its result must not depend on load.")
    if match.state != Match.State.RUNNING:
        raise Conflict("This table is not playing now.")
    return tournament, match


def _announce(tournament: Tournament | None, match: Match) -> None:
    if tournament:
        announce(tournament, {"type": "table_changed", "match": match.id})
