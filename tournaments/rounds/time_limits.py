"""Fits the rounds' time limits to the time at which a tournament has to end."""

from datetime import datetime

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.errors import Refused
from tournaments.formats import planned_rounds
from tournaments.matches.lookups import round_ends_at

# An assumption: five minutes to finish the game that runs at the limit, and five to change tables.
BETWEEN_ROUNDS = 10
SHORTEST, LONGEST = 10, 24 * 60
_USUAL_FIELD = 16


def stage_lengths(tournament: Tournament) -> list[tuple[Stage, int, int]]:
    """Each stage, with how many rounds it has begun and how many it is expected to have."""
    return [(stage, begun, planned) for stage, _, begun, planned in stage_fields(tournament)]


def stage_fields(
    tournament: Tournament, players: int | None = None
) -> list[tuple[Stage, int, int, int]]:
    """As `stage_lengths`, with each stage's number of players after the stage."""
    begun = Q(rounds__state__in=(Round.State.RUNNING, Round.State.FINISHED))
    stages = list(tournament.stages.annotate(begun=Count("rounds", begun)).order_by("number"))
    current = max((stage.number for stage in stages if stage.begun), default=1)
    field = players or expected_field(tournament)
    found: list[tuple[Stage, int, int, int]] = []
    for stage in stages:
        field = len(stage.players) or field
        planned = 0 if stage.number < current else planned_rounds(stage.plan, field)
        found.append((stage, field, stage.begun, max(stage.begun, planned)))
        field = min(field, stage.cut or field)
    return found


def expected_field(tournament: Tournament) -> int:
    field = tournament.entrants.filter(status=Entrant.Status.ACTIVE).count()
    if tournament.state == Tournament.State.OPEN and field < 2:
        return tournament.cap or _USUAL_FIELD
    return field


def fitted_minutes(minutes_left: int, rounds: int) -> int:
    return min(max(minutes_left // rounds - BETWEEN_ROUNDS, SHORTEST), LONGEST)


def fit_limits(tournament: Tournament) -> None:
    """Share the time that is left among the rounds that have not begun, so delays are made up."""
    # An end that has passed, as in an imported tournament, says nothing about the time left.
    if tournament.automatic or not tournament.ends_at or tournament.ends_at < timezone.now():
        return
    lengths = stage_lengths(tournament)
    if rounds := sum(planned - begun for _, begun, planned in lengths):
        minutes = fitted_minutes(_minutes_until(tournament, tournament.ends_at), rounds)
        ahead = [stage.id for stage, begun, planned in lengths if planned > begun]
        Stage.objects.filter(id__in=ahead).update(minutes=minutes)


def drop_fitted_limits(tournament: Tournament) -> None:
    """With its end time gone, the rounds to come keep no limit that was fitted to it."""
    if not tournament.automatic:
        ahead = [stage.id for stage, begun, planned in stage_lengths(tournament) if planned > begun]
        Stage.objects.filter(id__in=ahead).update(minutes=None)


def check_times(tournament: Tournament) -> None:
    if tournament.ends_at is None:
        return
    rounds = sum(planned - begun for _, begun, planned in stage_lengths(tournament))
    left, needed = _minutes_until(tournament, tournament.ends_at), SHORTEST + BETWEEN_ROUNDS
    if left < 0:
        raise _bad_end(gettext("The end must be after the start, and in the future."))
    if left < rounds * needed:
        raise _bad_end(
            ngettext(
                "That leaves %(left)s min for %(count)s round, which needs at least "
                "%(needed)s. End later.",
                "That leaves %(left)s min for %(count)s rounds, which need at least "
                "%(needed)s. End later, or play fewer rounds.",
                rounds,
            )
            % {"left": left, "count": rounds, "needed": rounds * needed}
        )


def _bad_end(message: str) -> Refused:
    key = "ends_at"
    return Refused(f"{key}: {message}", key=key)


def _minutes_until(tournament: Tournament, end: datetime) -> int:
    start = timezone.now()
    if tournament.state == Tournament.State.OPEN and tournament.starts_at:
        start = max(start, tournament.starts_at)
    elif running := Round.objects.filter(
        stage__tournament=tournament, state=Round.State.RUNNING
    ).first():
        start = max(start, round_ends_at(running) or start)
    return round((end - start).total_seconds() / 60)
