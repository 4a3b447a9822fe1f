"""What a tournament has yet to play, as a rehearsal wants it."""

from dataclasses import dataclass
from functools import cache

from django.utils import timezone

from engine import Rules
from tournaments.console.rehearsal import Course, Heat, Underway
from tournaments.core.models import Round, Stage, Tournament
from tournaments.core.spec import check_stages
from tournaments.formats import expected_tables
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort
from tournaments.rounds.time_limits import expected_field, stage_fields
from tournaments.venues import lengths
from tournaments.venues.models import Hosting, Table


@dataclass(frozen=True)
class Part:
    """A stage that is not over. `rounds` have yet to start, and `tables` is the most in one."""

    stage: Stage
    players: int
    rounds: int
    tables: int


class Remainder:
    """`players` and `turn`, in seconds, stand in for the real field and pace."""

    def __init__(
        self, tournament: Tournament, players: int | None = None, turn: float | None = None
    ) -> None:
        self.tournament, self.now, self.turn = tournament, timezone.now(), turn
        self.hosting = Hosting.objects.select_related("venue").filter(tournament=tournament).first()
        self.rules = Rules.from_dict(tournament.rules)
        self.pace, self.spread = cache(self._pace), cache(self._spread)
        planned = tournament.starts_at if tournament.state == Tournament.State.OPEN else None
        self.starts = max(self.now, planned or self.now)
        if tournament.state == Tournament.State.OPEN:
            plans = [stage.plan for stage in tournament.stages.all()]
            check_stages(plans, players or expected_field(tournament), self.rules)
        self.parts: list[Part] = []
        rounds = self._rounds(players)
        deadline = (tournament.ends_at - self.now).total_seconds() if tournament.ends_at else None
        begins = (self.starts - self.now).total_seconds()
        self.course = Course(tournament.id, begins, deadline, *self._running(), rounds)

    def _pace(self, real_cards: bool) -> lengths.Pace:
        if self.turn:
            return lengths.Pace(self.turn)
        place = self.hosting.venue if self.hosting else self.tournament
        return lengths.pace_at(place, real_cards=real_cards)

    def _spread(self, seats: int, real_cards: bool) -> list[lengths.Length]:
        return lengths.spread(self.rules, seats, self.pace(real_cards))

    def _rounds(self, players: int | None) -> list[Heat]:
        heats = []
        for stage, field, begun, planned in stage_fields(self.tournament, players):
            ahead = expected_tables(stage.plan, field)[begun:] if planned > begun else []
            units = bool(self.hosting and (stage.real_cards or self.hosting.real_hits))
            units = units and not self.rules.has_pile
            for sizes in ahead:
                tables = [self.spread(size, stage.real_cards) for size in sizes]
                heats.append(Heat(tables, _limit(stage), units))
            if ahead:
                self.parts.append(Part(stage, field, len(ahead), max(map(len, ahead))))
        return heats

    def _running(self) -> tuple[list[Underway], list[Heat]]:
        open_tables = Table.objects.filter(match__tournament=self.tournament, closed=False)
        units = dict(
            open_tables.exclude(mode=Table.Mode.WITHOUT).values_list("match", "booking__unit")
        )
        matches = self.tournament.matches.filter(
            of_sort(attended=True), state__in=(Match.State.WAITING, Match.State.RUNNING)
        ).exclude(round__state=Round.State.PUBLISHED)
        underway, queued = [], []
        light = matches.select_related("round__stage").defer("checkpoint", "script")
        for match in light.prefetch_related("seats").order_by("table"):
            spread = self.spread(len(match.seats.all()), match.sort.real_cards)
            if match.started_at:
                played, limit = match.clock.played, match.time_limit
                underway.append(Underway(spread, played, limit, units.get(match.id)))
            elif match.round:
                queued.append(Heat([spread], _limit(match.round.stage), match.id in units))
        return underway, queued


def _limit(stage: Stage) -> float | None:
    return stage.minutes and stage.minutes * 60
