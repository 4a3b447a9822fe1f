"""A round that is published but has not started: it can take a latecomer, or be taken back."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.audit.models import Removal
from tournaments.core.changes import announce
from tournaments.core.lookups import latest_round, lock_round
from tournaments.core.models import Entrant, Round, Tournament
from tournaments.errors import Conflict
from tournaments.formats import extend_draw
from tournaments.formats.types import ELIMINATIONS
from tournaments.language import retold
from tournaments.matches.models import Match
from tournaments.results.history import stage_states
from tournaments.rounds.course import advance, mend_draft, plays_on
from tournaments.rounds.draws import (
    NextRound,
    numbers_for,
    remove_tables,
    store_draft,
    store_tables,
    stored_draw,
)
from tournaments.venues import hosting


@transaction.atomic
def take_back(*, round: Round, by: User) -> None:
    """Make a published round a draft again. No-shows that were entered for it go too."""
    tournament, round = lock_round(round)
    if round.state == Round.State.DRAFT:
        return
    if round.state != Round.State.PUBLISHED:
        raise Conflict(
            _("%(round)s has started, so its draw stands.") % {"round": retold(round.title)}
        )
    (draw, numbers), stage = stored_draw(round), round.stage
    remove_tables(tournament, round.matches.all(), Removal.Reason.RESEATED)
    # A new id keeps a stale "Start the round" from publishing it again.
    round.delete()
    if not plays_on(tournament):
        store_draft(tournament, NextRound(stage, round.number, tuple(stage.players), draw), numbers)
        mend_draft(tournament)
    note(
        tournament,
        by,
        "take_back",
        gettext_noop("Took back the draw of %(round_words)s.") % {"round_words": round.title},
    )
    announce(tournament, {"type": "round_taken_back", "title": round.title})
    advance(tournament)


def seat_latecomers(tournament: Tournament) -> None:
    """Give the free seats of a locked tournament's published round to those whom it lacks."""
    round = latest_round(tournament)
    if round is None or round.state != Round.State.PUBLISHED:
        return
    (before, numbers), [state] = stored_draw(round), stage_states(tournament, [round.stage])
    # A forfeit belongs to its seat, so that table cannot be made again.
    closed = {numbers.index(match.table) for match in round.matches.exclude(result={})}
    draw = extend_draw(replace(state, rounds=state.rounds[:-1]), before, closed)
    tables = numbers_for(draw, before, numbers)
    new = [index for index, seated in enumerate(draw.tables) if seated not in before.tables]
    if not new:
        return
    changed = [tables[index] for index in new]
    remove_tables(tournament, round.matches.filter(table__in=changed), Removal.Reason.RESEATED)
    part = replace(
        draw,
        tables=tuple(draw.tables[index] for index in new),
        labels=tuple(draw.labels[index] for index in new),
    )
    store_tables(tournament, round, part, changed, fixed=False)
    round.matches.filter(state=Match.State.DRAFT).update(state=Match.State.WAITING)
    round.byes = list(draw.byes)
    round.save(update_fields=["byes"])
    hosting.round_published(tournament, list(round.matches.filter(table__in=changed)))
    announce(tournament, {"type": "entrants_changed"})


def unseated(tournament: Tournament, round: Round) -> list[Entrant]:
    """Those who came after a round was published, and found no free seat in it."""
    if round.stage.format in ELIMINATIONS:
        return []
    missing = set(round.stage.players) - stored_draw(round)[0].players
    return list(tournament.entrants.filter(number__in=missing, status=Entrant.Status.ACTIVE))
