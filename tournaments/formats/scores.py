"""What each player has earned in a stage, on scales that no table size or scoring changes."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from tournaments.formats.types import StageState, TableResult

# Half an opponent at any table of up to ten is a whole number of these, so ties are exact.
POINT = 5040


@dataclass(slots=True)
class Score:
    """`units` is in 1/POINT of a match point, and `earned` is the part of it won at tables."""

    units: int = 0
    earned: int = 0
    wins: int = 0
    finished: list[TableResult] = field(default_factory=list)
    begun: int = 0
    score_shares: float = 0
    game_shares: float = 0
    games: int = 0
    left: int = 0

    @property
    def points(self) -> float:
        return self.units / POINT


def table_units(table: TableResult) -> list[int]:
    """Per seat, the share of the opponents that it beat. A shared place is half a win."""
    places = sorted(seat.place for seat in table.seats if not seat.forfeited)
    size = len(table.seats)
    half = POINT // (2 * max(1, size - 1))
    return [
        0
        if seat.forfeited
        else half
        * (2 * size - 1 - bisect_left(places, seat.place) - bisect_right(places, seat.place))
        for seat in table.seats
    ]


def scores(state: StageState) -> dict[int, Score]:
    result: defaultdict[int, Score] = defaultdict(Score)
    # In a bracket a bye is a wait, and in a full round-robin everybody gets the same opponents.
    all_play_all = state.plan.format == "round-robin" and state.plan.rounds is None
    bye = POINT if state.plan.format in ("swiss", "round-robin") and not all_play_all else 0
    for played in state.rounds:
        for player in played.byes:
            result[player].units += bye
        for table in played.tables:
            if table.finished:
                _add_places(result, table)
            if table.finished or table.games:
                _add_totals(result, table)
    if all_play_all and state.plan.table == 2:
        _add_walkovers(result, state)
    for player in state.players:
        result[player].units += round(state.adjustments.get(player, 0) * POINT)
    return dict(result)


def _add_places(result: defaultdict[int, Score], table: TableResult) -> None:
    for seat, units in zip(table.seats, table_units(table), strict=True):
        score = result[seat.player]
        score.units += units
        score.earned += units
        score.wins += seat.place == 1 and not seat.forfeited
        score.finished.append(table)


def _add_totals(result: defaultdict[int, Score], table: TableResult) -> None:
    """Compare each seat with its average opponent: 1/2 is level, and a forfeit is 0."""
    staying = [seat for seat in table.seats if not seat.forfeited]
    others = len(staying) - 1
    total = sum(max(0, seat.total) for seat in staying)
    games_won = sum(seat.games_won for seat in staying)
    for seat in table.seats:
        score = result[seat.player]
        score.begun += 1
        if seat.forfeited:
            continue
        share = _share(max(0, seat.total), total, others)
        score.score_shares += 1 - share if table.scoring == "tally" else share
        score.game_shares += _share(seat.games_won, games_won, others)
        score.games += table.games
        score.left += seat.left


def _share(own: int, everybody: int, others: int) -> float:
    return own / (own + (everybody - own) / others) if everybody and others else 0.5


def _add_walkovers(result: defaultdict[int, Score], state: StageState) -> None:
    """Whoever has not met a player who left wins that match, so the schedule favours nobody."""
    met: defaultdict[int, set[int]] = defaultdict(set)
    for played in state.rounds:
        for table in played.tables:
            for seat in table.seats:
                met[seat.player].update(other.player for other in table.seats)
    gone = (state.absent | state.disqualified).intersection(met)
    for player in state.present:
        if player in met:
            result[player].units += POINT * len(gone - met[player])
