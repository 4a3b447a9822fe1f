"""A tournament's course: it starts, and each round is drafted, published, started and finished."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import Rules
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.lookups import latest_round, lock_round
from tournaments.core.membership import enrol
from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.core.spec import check_people, check_stages
from tournaments.errors import Conflict
from tournaments.feeds.store import Event
from tournaments.language import retold
from tournaments.ledger.books import book
from tournaments.matches.models import Match
from tournaments.matches.start import start_matches
from tournaments.results.script import reveal
from tournaments.results.standings import work_out_standings
from tournaments.rounds.draws import next_round, numbers_for, store_draft, stored_draw
from tournaments.rounds.time_limits import fit_limits
from tournaments.venues import hosting


@transaction.atomic
def start_tournament(*, tournament: Tournament, by: User | None = None) -> Tournament:
    """Draft the first round among those who checked in. Starting again changes nothing."""
    tournament = lock_tournament(tournament.id)
    if tournament.state != Tournament.State.OPEN:
        return tournament
    active = tournament.entrants.filter(status=Entrant.Status.ACTIVE)
    missing = active.filter(checked_in=False).update(status=Entrant.Status.ABSENT)
    plans = [stage.plan for stage in tournament.stages.all()]
    check_stages(plans, active.count(), Rules.from_dict(tournament.rules))
    check_people(plans, active.filter(bot="").values_list("name", flat=True))
    enrol(tournament)
    tournament.state = Tournament.State.RUNNING
    tournament.automatic = not active.filter(bot="").exists()
    tournament.started_at = timezone.now()
    tournament.save(update_fields=["state", "automatic", "started_at"])
    announce(tournament, {"type": "started", "entrants": active.count()})
    if by:
        number = active.count()
        if missing:
            what = gettext_noop(
                "Started with %(number)s entrants, without %(missing)s who did not check in."
            ) % {"number": number, "missing": missing}
        else:
            what = gettext_noop("Started with %(number)s entrants.") % {"number": number}
        note(tournament, by, "start", what)
    advance(tournament)
    return tournament


@transaction.atomic
def draft_round(*, tournament: Tournament, variant: str = "") -> Round:
    """Draw the next round, in place of any draft. Only organizers see it."""
    tournament = lock_tournament(tournament.id)
    _require_running(tournament)
    discard_draft(tournament)
    latest = latest_round(tournament)
    if latest and latest.state != Round.State.FINISHED:
        raise Conflict(
            _("%(round)s is not over. Finish its tables first.") % {"round": retold(latest.title)}
        )
    if plays_on(tournament):
        raise Conflict(_("A table of an earlier round was reopened. Finish it first."))
    upcoming = next_round(tournament, variant=variant)
    if upcoming is None:
        raise Conflict(_("There is no round left to draw."))
    return store_draft(tournament, upcoming)


def discard_draft(tournament: Tournament) -> None:
    """Drop a locked tournament's draft, if it has one."""
    Round.objects.filter(stage__tournament=tournament, state=Round.State.DRAFT).delete()
    tournament.stages.filter(rounds=None).update(players=[])


def mend_draft(tournament: Tournament) -> None:
    """Fit a locked tournament's draft to its field. If a seat changes, the draft gets a new id."""
    draft = latest_round(tournament)
    if draft is None or draft.state != Round.State.DRAFT:
        return
    (before, numbers), upcoming = stored_draw(draft), next_round(tournament, keeping=draft)
    same_round = upcoming is not None and upcoming.stage == draft.stage
    if upcoming and same_round and upcoming.draw == before:
        Stage.objects.filter(id=draft.stage_id).update(players=list(upcoming.players))
        return
    discard_draft(tournament)
    if upcoming and same_round:
        mended = store_draft(tournament, upcoming, numbers_for(upcoming.draw, before, numbers))
        # It is still the draw in which the organizer's swaps were made.
        Round.objects.filter(id=mended.id).update(drawn_at=draft.drawn_at)


@transaction.atomic
def publish_round(*, round: Round, by: User | None = None) -> Round:
    """Show a draft to everybody. Publishing again changes nothing."""
    tournament, round = lock_round(round)
    if round.state == Round.State.DRAFT:
        _publish(tournament, round)
        if by:
            note(
                tournament,
                by,
                "publish",
                gettext_noop("Published the draw of %(round_words)s.")
                % {"round_words": round.title},
            )
    return round


@transaction.atomic
def start_round(*, round: Round, by: User | None = None) -> Round:
    """Start a round's tables, publishing it first if need be. Starting again changes nothing."""
    tournament, round = lock_round(round)
    if round.state == Round.State.DRAFT:
        _publish(tournament, round)
    if round.state == Round.State.PUBLISHED:
        _start(tournament, round)
        if by:
            note(
                tournament,
                by,
                "start_round",
                gettext_noop("Started %(round_words)s.") % {"round_words": round.title},
            )
        advance(tournament)
    return round


@transaction.atomic
def advance_tournament(*, tournament_id: str) -> None:
    advance(lock_tournament(tournament_id))


def advance(tournament: Tournament | None) -> None:
    """Do whatever follows by itself in a locked tournament. It is safe to call at any time.

    Finished tables give up their units. A round whose tables have all finished ends, and the next
    is drafted. Among bots that one is published and started too. With none left, it is over.
    """
    if tournament is None or tournament.state != Tournament.State.RUNNING:
        return
    if not tournament.automatic:
        hosting.free_units(tournament.matches.filter(state=Match.State.FINISHED))
    round = latest_round(tournament)
    if round and round.state == Round.State.RUNNING:
        if round.matches.exclude(state=Match.State.FINISHED).exists():
            return
        _move(tournament, round, Round.State.FINISHED, "round_finished")
    if round is None or round.state == Round.State.FINISHED:
        if plays_on(tournament):
            return
        upcoming = next_round(tournament)
        if upcoming is None:
            _finish(tournament)
            return
        round = store_draft(tournament, upcoming)
    if tournament.automatic and round.state == Round.State.DRAFT:
        _publish(tournament, round)
    if tournament.automatic and round.state == Round.State.PUBLISHED:
        _start(tournament, round)


def reopen(tournament: Tournament, round: Round) -> None:
    """Take a locked tournament back to a round in which a table plays on."""
    discard_draft(tournament)
    if tournament.state == Tournament.State.FINISHED:
        tournament.state, tournament.finished_at = Tournament.State.RUNNING, None
        tournament.save(update_fields=["state", "finished_at"])
        announce(tournament, {"type": "reopened"})
        book(tournament)
    if round.state == Round.State.FINISHED and round == latest_round(tournament):
        _move(tournament, round, Round.State.RUNNING, "round_started")


def plays_on(tournament: Tournament) -> bool:
    """An undo can reopen a table of any round."""
    return tournament.matches.filter(state__in=(Match.State.WAITING, Match.State.RUNNING)).exists()


def _require_running(tournament: Tournament) -> None:
    if tournament.state == Tournament.State.OPEN:
        raise Conflict(_("The tournament has not started. Start it first."))
    if tournament.state == Tournament.State.FINISHED:
        raise Conflict(_("The tournament is over."))


def _publish(tournament: Tournament, round: Round) -> None:
    fit_limits(tournament)
    round.stage.refresh_from_db(fields=["minutes"])
    round.matches.update(state=Match.State.WAITING)
    _move(tournament, round, Round.State.PUBLISHED, "round_published")
    hosting.round_published(tournament, list(round.matches.order_by("table", "copy")))


def _start(tournament: Tournament, round: Round) -> None:
    fit_limits(tournament)
    round.stage.refresh_from_db(fields=["minutes"])
    round.started_at = timezone.now()
    _move(tournament, round, Round.State.RUNNING, "round_started")
    waiting = round.matches.filter(state=Match.State.WAITING).order_by("table", "copy")
    start_matches(tournament, hosting.may_start(tournament, list(waiting)))


def _move(tournament: Tournament, round: Round, state: str, event: str) -> None:
    round.state = state
    round.save(update_fields=["state", "started_at"])
    where = {"stage": round.stage.number, "round": round.number, "title": round.title}
    announce(tournament, {"type": event, **where})


def _finish(tournament: Tournament) -> None:
    tournament.state, tournament.finished_at = Tournament.State.FINISHED, timezone.now()
    tournament.save(update_fields=["state", "finished_at"])
    announce(tournament, finished_event(tournament))
    book(tournament)


def finished_event(tournament: Tournament) -> Event:
    rows = work_out_standings(tournament)
    return {"type": "finished", "winner": next((row.name for row in rows if row.leads), None)}


def reveal_due(match_ids: Iterable[str]) -> None:
    """Show the scores whose time has come. Doing so twice changes nothing."""
    due = Match.objects.filter(id__in=list(match_ids), reveal_at__lte=timezone.now())
    for tournament_id in set(due.values_list("tournament_id", flat=True)):
        with transaction.atomic():
            tournament = lock_tournament(tournament_id) if tournament_id else None
            mine = due.filter(tournament_id=tournament_id).order_by("id")
            reveal(tournament, list(mine.select_for_update(no_key=True)))
            advance(tournament)
