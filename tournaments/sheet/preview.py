"""Says what a change to a result does, by comparing a tournament before and after it."""

from dataclasses import dataclass, field, replace

from django.utils.text import capfirst
from django.utils.translation import gettext_noop

from tournaments.core.lookups import latest_round, rounds_after
from tournaments.core.models import Round, Tournament
from tournaments.formats import qualifiers
from tournaments.formats.bracket import Bracket
from tournaments.formats.types import ELIMINATIONS
from tournaments.language import retold
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match
from tournaments.results.history import stage_states
from tournaments.results.standings import Row, work_out_standings

_ON = gettext_noop("%(name)s would have gone on.")
_OUT = gettext_noop("%(name)s would have been out.")
_DOWN = gettext_noop("%(name)s would have dropped to the losers' bracket.")
_UNDER_WAY = gettext_noop("%(round_words)s, table %(table)s (under way): %(scores)s")
_OVER = gettext_noop("%(round_words)s, table %(table)s (finished): %(scores)s")


@dataclass(frozen=True)
class Shift:
    """Somebody's place and score before and after: a total at the table, or match points."""

    name: str
    old_place: int | None
    place: int | None
    old_score: float
    score: float


@dataclass
class Preview:
    """`later` names the published rounds that follow, and `played` their matches that have begun.

    `confirm` stands for these consequences. It is needed once a later round is published.
    """

    change: str
    table: list[Shift]
    reopens: bool
    effects: list[str] = field(default_factory=list)
    standings: list[Shift] = field(default_factory=list)
    advancing: list[str] = field(default_factory=list)
    later: list[str] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    confirm: str = ""

    def for_reader(self) -> "Preview":
        """It is worded in English first, as the log and `confirm` take their words from it."""
        return replace(
            self,
            change=str(capfirst(retold(self.change))),
            effects=list(map(retold, self.effects)),
            advancing=list(map(retold, self.advancing)),
            later=list(map(retold, self.later)),
            played=list(map(retold, self.played)),
        )


@dataclass(frozen=True)
class Picture:
    """A tournament at one moment. `fates` says, by entrant, what one round decided."""

    rows: list[Row]
    fates: dict[int, str]
    finished: bool
    has_draft: bool

    @classmethod
    def of(cls, tournament: Tournament, round: Round) -> "Picture":
        last = latest_round(tournament)
        return cls(
            rows=work_out_standings(tournament),
            fates=_fates(tournament, round),
            finished=tournament.state == Tournament.State.FINISHED,
            has_draft=last is not None and last.state == Round.State.DRAFT,
        )


def _fates(tournament: Tournament, round: Round) -> dict[int, str]:
    stage = tournament.stages.get(id=round.stage_id)
    [state] = stage_states(tournament, [stage])
    if stage.format in ELIMINATIONS:
        bracket = Bracket(replace(state, rounds=state.rounds[: round.number]))
        fates = {0: _OUT, 1: _DOWN, bracket.lives: _ON}
        return {player: fates[max(run.lives, 0)] for player, run in bracket.runs.items()}
    going_on = set(qualifiers(state))
    return {player: _ON if player in going_on else _OUT for player in state.players}


def is_decided(round: Round) -> bool:
    """Whether it is known by now whom a round sends on: at once in a bracket, else at the cut."""
    stage = round.stage
    following = Round.objects.filter(
        stage__tournament=stage.tournament_id, stage__number__gt=stage.number
    )
    return stage.format in ELIMINATIONS or following.exists()


def shifts(before: Picture, after: Picture) -> list[Shift]:
    old = {row.entrant: row for row in before.rows}
    return [
        Shift(row.name, was.place, row.place, was.points, row.points)
        for row in after.rows
        if (was := old.get(row.entrant)) and (was.place, was.points) != (row.place, row.points)
    ]


def advancing(before: Picture, after: Picture) -> list[str]:
    return [
        fate % {"name": row.name}
        for row in after.rows
        if (fate := after.fates.get(row.entrant)) and fate != before.fates.get(row.entrant)
    ]


def ending(before: Picture, after: Picture) -> list[str]:
    if before.finished and not after.finished:
        return [gettext_noop("The tournament is no longer over.")]
    if after.finished and not after.rows[0].leads:
        return [gettext_noop("The tournament ends without a winner.")]
    if after.finished and not before.finished:
        return [
            gettext_noop("The tournament ends, and %(name)s wins it.")
            % {"name": after.rows[0].name}
        ]
    if after.finished and before.rows[0].entrant != after.rows[0].entrant:
        return [
            gettext_noop("%(name)s wins the tournament, in place of %(other)s.")
            % {"name": after.rows[0].name, "other": before.rows[0].name}
        ]
    return []


def begun_after(tournament: Tournament, round: Round) -> list[str]:
    """The matches of later rounds that are under way or over, with their scores."""
    later = public_matches(tournament).filter(round__in=rounds_after(round))
    return [
        (_OVER if match.state == Match.State.FINISHED else _UNDER_WAY)
        % {
            "round_words": match.round.title if match.round else "",
            "table": match.table,
            "scores": ", ".join(f"{line['name']} {line['total']}" for line in match.lines),
        }
        for match in later.exclude(state=Match.State.WAITING)
    ]
