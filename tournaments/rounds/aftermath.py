"""Brings a locked tournament in line with a result or a field that has changed."""

from tournaments.audit.models import Removal
from tournaments.core.changes import announce
from tournaments.core.lookups import latest_round, rounds_after
from tournaments.core.models import Round, Tournament
from tournaments.ledger.books import book
from tournaments.matches.models import Match
from tournaments.matches.start import start_matches
from tournaments.rounds.course import advance, discard_draft, finished_event, mend_draft, reopen
from tournaments.rounds.draws import next_round, remove_tables
from tournaments.venues import hosting


def settle(tournament: Tournament, *, new_draft: bool = False) -> None:
    """A finished tournament goes on if there is now more to play, or else names its winner anew."""
    if tournament.state == Tournament.State.FINISHED:
        last = latest_round(tournament)
        if last is None or next_round(tournament) is None:
            announce(tournament, finished_event(tournament))
            book(tournament)
            return
        reopen(tournament, last)
    (discard_draft if new_draft else mend_draft)(tournament)
    advance(tournament)


def play_on(tournament: Tournament, match: Match, round: Round) -> None:
    """A table that had finished is open again."""
    reopen(tournament, round)
    hosting.matches_reopened(tournament, [match])
    if match.state == Match.State.WAITING and round.started_at:
        start_matches(tournament, hosting.may_start(tournament, [match]))


def drop_rounds_after(tournament: Tournament, round: Round) -> None:
    dropped = rounds_after(round)
    remove_tables(tournament, Match.objects.filter(round__in=dropped), Removal.Reason.DROPPED)
    dropped.delete()
    discard_draft(tournament)
    announce(tournament, {"type": "rounds_dropped", "after": round.title})
