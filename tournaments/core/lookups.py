"""Finds a tournament's rounds, stages and entrants."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.changes import lock_tournament
from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.errors import Conflict, NotFound


def latest_round(tournament: Tournament, *, drafts: bool = True) -> Round | None:
    rounds = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    return (rounds if drafts else rounds.exclude(state=Round.State.DRAFT)).last()


def find_round(tournament: Tournament, round_id: int) -> Round:
    """The round that an organizer was looking at. A draft's id is gone once it is drawn again."""
    rounds = Round.objects.select_related("stage").filter(stage__tournament=tournament)
    if found := rounds.filter(id=round_id).first():
        return found
    raise Conflict(_("This round was drawn again in the meantime. Look at the new draw first."))


def lock_round(round: Round) -> tuple[Tournament, Round]:
    tournament = lock_tournament(round.stage.tournament_id)
    return tournament, find_round(tournament, round.id)


def published_rounds(tournament_id: str) -> QuerySet[Round]:
    return Round.objects.filter(stage__tournament=tournament_id).exclude(state=Round.State.DRAFT)


def published_stages(tournament: Tournament) -> list[Stage]:
    """Those with a published round. A stage that had nothing to play is not among them."""
    return list(tournament.stages.filter(id__in=published_rounds(tournament.id).values("stage_id")))


def rounds_after(round: Round) -> QuerySet[Round]:
    """Those that are published."""
    stage = round.stage
    later = Q(stage__number__gt=stage.number) | Q(stage=stage, number__gt=round.number)
    return published_rounds(stage.tournament_id).filter(later)


def find_entrant(tournament: Tournament, number: int) -> Entrant:
    listed = tournament.entrants.select_related("player")
    if 0 < number < 2**31 and (found := listed.filter(number=number).first()):
        return found
    raise NotFound(_("There is no such entrant."))
