"""What each player has earned in a stage."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments.formats.types import (
    CARDS,
    ELIMINATIONS,
    RANKING,
    SHARES,
    Points,
    SeatResult,
    StagePlan,
    StageState,
    TableResult,
)

# Half an opponent at any table of up to ten is a whole number of these, so ties are exact.
POINT = 5040


class Outing(NamedTuple):
    """One player's part in a table that has begun. The shares run from 0 to 1, and 1/2 is level."""

    round: int
    table: TableResult
    seat: int
    units: int
    score_share: float
    game_share: float


@dataclass(slots=True)
class Score:
    """Points are in units of 1/POINT. `byes` are by round, and `walkovers` by who left."""

    outings: list[Outing] = field(default_factory=list)
    finished: list[Outing] = field(default_factory=list)
    byes: dict[int, int] = field(default_factory=dict)
    walkovers: dict[int, int] = field(default_factory=dict)
    earned: int = 0
    adjustment: int = 0
    wins: int = 0
    draws: int = 0

    @property
    def points(self) -> float:
        unplayed = sum(self.byes.values()) + sum(self.walkovers.values())
        return (self.earned + unplayed + self.adjustment) / POINT


def table_units(table: TableResult, points: Points = SHARES) -> list[int]:
    """What each seat earns. Those who share a place split the points of the places they cover."""
    if points == CARDS:
        return [0 if seat.forfeited else POINT * seat.total for seat in table.seats]
    size = len(table.seats)
    if isinstance(points, str):
        by_place = [POINT * beaten // max(1, size - 1) for beaten in reversed(range(size))]
    else:
        by_place = [POINT * value for value in points]
    places = sorted(seat.place for seat in table.seats if not seat.forfeited)
    units = []
    for seat in table.seats:
        first, end = bisect_left(places, seat.place), bisect_right(places, seat.place)
        units.append(0 if seat.forfeited else sum(by_place[first:end]) // (end - first))
    return units


def scores(state: StageState, only: Set[int] | None = None) -> dict[int, Score]:
    """Everybody's, or `only` those of some players."""
    plan = state.plan
    result: defaultdict[int, Score] = defaultdict(Score)
    # A bye is only a wait in a bracket or a ranking, and in a full round-robin all get one.
    all_play_all = plan.format == "round-robin" and plan.rounds is None
    byes_count = plan.format not in (*ELIMINATIONS, RANKING) and not all_play_all
    for number, played in enumerate(state.rounds, 1):
        bye = _a_win(plan, played.tables) if played.byes and byes_count else 0
        for player in played.byes:
            result[player].byes[number] = bye
        for table in played.tables:
            if (table.finished or table.games) and (
                only is None or not only.isdisjoint(table.players)
            ):
                for match in table.matches if table.finished else (table,):
                    _add_table(result, number, match, plan.points)
    if all_play_all and plan.table == 2:
        _add_walkovers(result, state)
    for player in state.players if only is None else only:
        result[player].adjustment = round(state.adjustments.get(player, 0) * POINT)
    return dict(result) if only is None else {player: result[player] for player in only}


def _a_win(plan: StagePlan, tables: Sequence[TableResult]) -> int:
    """What a win without a match is worth. In card points, what the winners scored on average."""
    if plan.points != CARDS:
        return POINT * (1 if isinstance(plan.points, str) else plan.points[0])
    played = (table for table in tables if table.finished and table.games)
    totals = [seat.total for table in played for seat in table.seats if seat.place == 1]
    return POINT * round(sum(totals) / max(1, len(totals)))


def _add_table(
    result: defaultdict[int, Score], round: int, table: TableResult, points: Points
) -> None:
    staying = [seat for seat in table.seats if not seat.forfeited]
    others = len(staying) - 1
    total = sum(_card_points(seat, table) for seat in staying)
    games_won = sum(seat.games_won for seat in staying)
    firsts = sum(seat.place == 1 for seat in staying)
    earned = table_units(table, points) if table.finished else [0] * len(table.seats)
    for index, (seat, units) in enumerate(zip(table.seats, earned, strict=True)):
        share = game_share = 0.0
        if not seat.forfeited:
            share = _share(_card_points(seat, table), total, others)
            share = share if table.scoring == "winner" else 1 - share
            game_share = _share(seat.games_won, games_won, others)
        score, outing = result[seat.player], Outing(round, table, index, units, share, game_share)
        score.outings.append(outing)
        if table.finished:
            score.finished.append(outing)
            score.earned += units
            if seat.place == 1 and not seat.forfeited:
                score.wins += firsts == 1
                score.draws += firsts > 1


def _card_points(seat: SeatResult, table: TableResult) -> float:
    """Whoever was eliminated counts as having gone on at the same rate, or it would pay to be."""
    total = max(0, seat.total)
    return total * table.games / (table.games - seat.sat_out) if seat.sat_out else total


def _share(own: float, everybody: float, others: int) -> float:
    """A figure against the average opponent's."""
    return own / (own + (everybody - own) / others) if everybody and others else 0.5


def _add_walkovers(result: defaultdict[int, Score], state: StageState) -> None:
    """Whoever has not met a player who left wins that match, so the schedule favours nobody."""
    tables = [table for played in state.rounds for table in played.tables]
    met: defaultdict[int, set[int]] = defaultdict(set)
    for table in tables:
        for seat in table.seats:
            met[seat.player].update(other.player for other in table.seats)
    gone = (state.absent | state.disqualified).intersection(met)
    win = _a_win(state.plan, tables)
    for player in state.present:
        if player in met:
            result[player].walkovers = dict.fromkeys(sorted(gone - met[player]), win)
