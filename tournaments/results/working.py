"""How one entrant's place comes about, with names: for their page and for the API."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.errors import NotFound
from tournaments.formats.tiebreaks import TIEBREAKS
from tournaments.matches.models import Match
from tournaments.results.past import PRESENT, Past
from tournaments.results.standings import Ranked, Row, ranked
from tournaments.standings.working import Line, Measure, working

# After a first round hundreds can be level, so only the nearest are listed.
RIVALS_EACH_SIDE = 8


@dataclass(frozen=True)
class Seated:
    entrant: int
    name: str
    place: int | None
    total: int
    games_won: int
    left: int
    forfeited: bool


@dataclass(frozen=True)
class Played:
    """A round of one entrant. `outcome` is as in `Line`, and `seats` are in finishing order."""

    round: int
    title: str
    outcome: str
    points: float
    match: str | None = None
    table: int | None = None
    place: int | None = None
    seats: Sequence[Seated] = ()

    @property
    def has_equal_totals(self) -> bool:
        totals = [seat.total for seat in self.seats if seat.place and not seat.forfeited]
        return len(set(totals)) < len(totals)


@dataclass(frozen=True)
class Figure:
    """Another entrant, and what they count for."""

    entrant: int
    name: str
    value: float


@dataclass(frozen=True)
class Term:
    round: int
    title: str
    value: float
    weight: int
    parts: list[Figure]


@dataclass(frozen=True)
class Tiebreak:
    """`value` is the sum of the terms' values, divided by `divisor` unless that is None."""

    name: str
    title: str
    description: str
    value: float
    sum: float
    divisor: int | None
    terms: list[Term]


@dataclass(frozen=True)
class StageWorking:
    """`row` is from the stage's own table, of `size` rows.

    `ahead` rows are above it before any tiebreak, and `level` are level with it, itself included.
    `rivals` are the nearest of those.
    """

    stage: Stage
    row: Row
    above: Row | None
    below: Row | None
    size: int
    rounds: list[Played]
    walkovers: list[Figure]
    adjustments: list[dict[str, float | None]]
    ahead: int
    level: int
    rivals: list[Row]
    tiebreaks: list[Tiebreak]


@dataclass(frozen=True)
class Working:
    """`further` counts those above the overall `row` who reached a later stage."""

    row: Row
    size: int
    further: int
    stages: list[StageWorking]


def working_of(tournament: Tournament, number: int, past: Past = PRESENT) -> Working:
    field = ranked(tournament, past)
    overall = field.standings.overall
    if number not in field.standings.places:
        raise NotFound(_("This entrant is not in the standings."))
    own = overall[field.standings.places[number] - 1]
    rounds = past.rounds(tournament)
    return Working(
        row=field.row(own),
        size=len(overall),
        further=sum(row.stage > own.stage for row in overall[: own.place]),
        stages=[
            _of_stage(field, index, number, {r.number: r for r in rounds if r.stage_id == stage.id})
            for index, stage in enumerate(field.stages)
            if number in stage.players
        ],
    )


def _of_stage(field: Ranked, index: int, number: int, rounds: Mapping[int, Round]) -> StageWorking:
    stage, found = field.stages[index], working(field.standings, index, number)
    theirs = Match.objects.filter(round__stage=stage, copy=0, seats__entrant=field.entrants[number])
    tables = {n: (id, table) for n, id, table in theirs.values_list("round__number", "id", "table")}
    at = found.rivals.index(found.row)
    nearest = found.rivals[max(0, at - RIVALS_EACH_SIDE) : at + RIVALS_EACH_SIDE + 1]
    return StageWorking(
        stage=stage,
        row=field.row(found.row),
        above=field.row(found.above) if found.above else None,
        below=field.row(found.below) if found.below else None,
        size=len(stage.players),
        rounds=[_played(line, rounds, tables, number, field.entrants) for line in found.lines],
        walkovers=[Figure(n, field.entrants[n].name, p) for n, p in found.walkovers.items()],
        adjustments=stage.adjustments.get(str(number), []),
        ahead=found.ahead,
        level=len(found.rivals),
        rivals=list(map(field.row, nearest)),
        tiebreaks=[_tiebreak(measure, rounds, field.entrants) for measure in found.tiebreaks],
    )


def _played(
    line: Line,
    rounds: Mapping[int, Round],
    tables: Mapping[int, tuple[str, int]],
    number: int,
    entrants: Mapping[int, Entrant],
) -> Played:
    facts = (line.round, rounds[line.round].title, line.outcome, round(line.points, 4))
    if line.table is None:
        return Played(*facts)
    seats = [
        Seated(
            entrant=seat.player,
            name=entrants[seat.player].name,
            place=seat.place if line.table.finished else None,
            total=seat.total,
            games_won=seat.games_won,
            left=seat.left,
            forfeited=seat.forfeited,
        )
        for seat in sorted(line.table.seats, key=lambda seat: seat.place)
    ]
    place = next(seat.place for seat in seats if seat.entrant == number)
    return Played(*facts, *tables[line.round], place, seats)


def _tiebreak(
    measure: Measure, rounds: Mapping[int, Round], entrants: Mapping[int, Entrant]
) -> Tiebreak:
    kind = TIEBREAKS[measure.name]
    return Tiebreak(
        name=measure.name,
        title=kind.label,
        description=kind.description,
        value=measure.value,
        sum=sum(term.value for term in measure.terms),
        divisor=sum(term.weight for term in measure.terms) if kind.combine == "average" else None,
        terms=[
            Term(
                term.round,
                rounds[term.round].title,
                term.value,
                term.weight,
                [Figure(other, entrants[other].name, value) for other, value in term.parts],
            )
            for term in measure.terms
        ],
    )
