"""The ways into a tournament, before its start or late."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.language import numeral
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.bots.lookups import BotEntry, find_bot
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.lookups import latest_round
from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.core.players import link_players
from tournaments.core.spec import MAX_ENTRANTS, EntrantSpec, check_people
from tournaments.errors import Conflict, Refused
from tournaments.formats import planned_rounds, rated
from tournaments.formats.round_robin import most_players
from tournaments.formats.types import ELIMINATIONS, RANKING
from tournaments.language import retold
from tournaments.matches.models import Seat
from tournaments.rounds.course import advance, mend_draft
from tournaments.rounds.creation import new_entrant
from tournaments.rounds.time_limits import fit_limits
from tournaments.rounds.unstarted import seat_latecomers

REMOVAL = "remove_entrant"
_STARTED = (Round.State.RUNNING, Round.State.FINISHED)


@transaction.atomic
def add_entrant(
    *, tournament: Tournament, entry: EntrantSpec, by: User, checked_in: bool = True
) -> Entrant:
    """An organizer adds a person or a bot, whatever the cap. A late one gets the next seat."""
    tournament = lock_tournament(tournament.id)
    bot = _find(entry.bot, by) if entry.bot else None
    _offer_to_bring_back(tournament, entry.name)
    check_name(tournament, entry.name)
    entrant = new_entrant(tournament, next_number(tournament), entry, bot)
    entrant.checked_in = checked_in or bool(bot) or tournament.state != Tournament.State.OPEN
    link_players(tournament, [entrant])
    entrant.save()
    take_in(tournament, [entrant])
    if tournament.state == Tournament.State.OPEN:
        note(tournament, by, "enter", gettext_noop("Added %(name)s.") % {"name": entrant.name})
    else:
        note(
            tournament,
            by,
            "late_entry",
            gettext_noop("Added %(name)s, as a late entry.") % {"name": entrant.name},
        )
    return entrant


def take_in(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """Make saved, active entrants part of a locked tournament's field."""
    if reason := why_closed(tournament):
        raise Conflict(reason)
    plans = (stage.plan for stage in tournament.stages.all())
    check_people(plans, (entrant.name for entrant in entrants if not entrant.bot))
    if tournament.state == Tournament.State.RUNNING:
        stage = _current_stage(tournament)
        stage.players += [entrant.number for entrant in entrants]
        limits = {"round-robin": most_players(stage.table), RANKING: rated.MOST_PLAYERS}
        if len(stage.players) > (most := limits.get(stage.format, MAX_ENTRANTS)):
            raise Conflict(_("This stage takes up to %(most)s players.") % {"most": most})
        stage.save(update_fields=["players"])
        if tournament.automatic and any(not entrant.bot for entrant in entrants):
            tournament.automatic = False
            tournament.save(update_fields=["automatic"])
    announce(tournament, {"type": "entrants_changed"})
    latest = latest_round(tournament)
    if latest and latest.state == Round.State.PUBLISHED:
        _join_published(tournament, latest, entrants)
    mend_draft(tournament)
    advance(tournament)
    fit_limits(tournament)


def _join_published(tournament: Tournament, round: Round, entrants: Sequence[Entrant]) -> None:
    seat_latecomers(tournament)
    seats = Seat.objects.filter(match__round=round, entrant__in=entrants)
    if seats.values("entrant").distinct().count() < len(entrants) and why_closed(
        tournament, settled=(*_STARTED, Round.State.PUBLISHED)
    ):
        raise Conflict(
            _("%(round)s has no free seat. Take its draw back, and then add them.")
            % {"round": retold(round.title)}
        )


def why_closed(tournament: Tournament, settled: Sequence[str] = _STARTED) -> str:
    """Why nobody can enter any more, or "" while somebody can. `settled` rounds take nobody."""
    if tournament.state == Tournament.State.FINISHED:
        return _("The tournament is over.")
    stage = _current_stage(tournament, settled)
    rounds = list(stage.rounds.all())
    if not any(round.state in settled for round in rounds):
        return ""
    if stage.format in ELIMINATIONS:
        return _("The bracket has begun, so it is too late to enter.")
    if tournament.stages.filter(number__lt=stage.number, cut__isnull=False).exists():
        return _("The cut has been made, so it is too late to enter.")
    if rounds[-1].state not in settled:
        return ""
    if stage.format == RANKING:
        left = rated.budget(stage.plan, len(stage.players))
        is_over = left - tournament.matches.filter(round__stage=stage).count() < stage.table
    elif stage.format == "round-robin" and stage.round_count is None:
        is_over = latest_round(tournament) != rounds[-1]
    else:
        first = rounds[0].matches.filter(copy=0).values("seats").count() + len(rounds[0].byes)
        is_over = len(rounds) >= planned_rounds(stage.plan, first)
    return _("This stage has no round left to draw, so it is too late to enter.") if is_over else ""


def check_name(tournament: Tournament, name: str, *, own: int | None = None) -> None:
    others = tournament.entrants.exclude(number=own or 0).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, others):
        raise Refused(
            _(
                '"%(name)s" has already entered. If this is somebody else, add an initial or a '
                "surname."
            )
            % {"name": name},
            key="name",
        )


def next_number(tournament: Tournament, *, adding: int = 1) -> int:
    """No number is given twice, so that a stale request cannot reach whoever entered next."""
    field = tournament.entrants.aggregate(size=Count("id"), last=Max("number", default=0))
    if field["size"] + adding > MAX_ENTRANTS:
        raise Conflict(
            _("A tournament holds up to %(most)s entrants.") % {"most": numeral(MAX_ENTRANTS)}
        )
    # Each number so far is an entrant's, or went with a removal that the log holds.
    given: int = field["size"] + tournament.audit.filter(action=REMOVAL).count()
    return max(given, int(field["last"])) + 1


def _offer_to_bring_back(tournament: Tournament, name: str) -> None:
    for gone in tournament.entrants.filter(status=Entrant.Status.WITHDRAWN):
        if gone.name.casefold() == name.casefold():
            raise Refused(
                _(
                    '"%(name)s" has withdrawn. Bring them back, or add an initial or a surname '
                    "if this is somebody else."
                )
                % {"name": gone.name},
                key="name",
                withdrawn=gone.number,
            )


def _current_stage(tournament: Tournament, settled: Sequence[str] = _STARTED) -> Stage:
    stages = tournament.stages.all()
    return stages.filter(rounds__state__in=settled).last() or stages.get(number=1)


def _find(name: str, user: User) -> BotEntry:
    try:
        return find_bot(name, user=user)
    except Refused as error:
        raise Refused(str(error), key="bot") from error
