"""All that goes into one player's row of a stage's table."""

from collections import Counter
from dataclasses import dataclass

from tournaments.formats.scores import POINT
from tournaments.formats.tiebreaks import TIEBREAKS, Field, Term
from tournaments.formats.types import SeatResult, StageState, Standing, TableResult
from tournaments.standings.overall import Standings

# A player "drew" if they shared first place, and a table is "deserted" if nobody came.
OUTCOMES = ("won", "drew", "placed", "forfeit", "deserted", "playing", "bye", "missed")


@dataclass(frozen=True)
class Line:
    """A round of one player, with one of the `OUTCOMES`."""

    round: int
    outcome: str
    points: float
    table: TableResult | None = None


@dataclass(frozen=True)
class Measure:
    """A tiebreak's figure, and the terms that it is the sum or the average of."""

    name: str
    value: float
    terms: list[Term]


@dataclass(frozen=True)
class Working:
    """The row's points are those of `lines` and `walkovers`, plus its adjustment.

    `walkovers` are by the player who left. `rivals` are the rows that only tiebreaks part from this
    one, which is among them, and `ahead` counts the rows above all of those.
    """

    row: Standing
    above: Standing | None
    below: Standing | None
    lines: list[Line]
    walkovers: dict[int, float]
    tiebreaks: list[Measure]
    rivals: list[Standing]
    ahead: int


def working(standings: Standings, stage: int, player: int) -> Working:
    """For a player of that stage, which counts from 0."""
    ranking, rows = standings.rankings[stage], standings.of_stage(stage)
    score, at = ranking.scores[player], ranking.order.index(player)
    field = Field(ranking.scores, explain=True)
    groups = [next(group for group in level if player in group) for level in ranking.levels]
    tiebreaks = [
        Measure(name, ranking.criteria[name][player], TIEBREAKS[name].terms(field, score, {*group}))
        for name, group in zip(ranking.tiebreaks, groups, strict=True)
    ]
    level = set(groups[0]) if groups else {player}
    rivals = [rows[place] for place, other in enumerate(ranking.order) if other in level]
    earned = Counter(score.byes)
    for outing in score.finished:
        earned[outing.round] += outing.units
    lines = _lines(standings.states[stage], player, earned)
    return Working(
        row=rows[at],
        above=rows[at - 1] if at else None,
        below=rows[at + 1] if at + 1 < len(rows) else None,
        # Nobody misses the rounds after they are knocked out.
        lines=lines[: rows[at].reached],
        walkovers={gone: units / POINT for gone, units in score.walkovers.items()},
        tiebreaks=tiebreaks,
        rivals=rivals,
        ahead=rivals[0].place - 1,
    )


def _lines(state: StageState, player: int, earned: dict[int, int]) -> list[Line]:
    lines = []
    for number, played in enumerate(state.rounds, 1):
        points = earned.get(number, 0) / POINT
        line = Line(number, "bye" if player in played.byes else "missed", points)
        for table in played.tables:
            for seat in table.seats:
                if seat.player == player:
                    line = Line(number, _outcome(table, seat), points, table)
        lines.append(line)
    return lines


def _outcome(table: TableResult, seat: SeatResult) -> str:
    if seat.forfeited:
        return "deserted" if table.deserted else "forfeit"
    if not table.finished:
        return "playing"
    if seat.place > 1:
        return "placed"
    return "won" if sum(other.place == 1 for other in table.seats) == 1 else "drew"
