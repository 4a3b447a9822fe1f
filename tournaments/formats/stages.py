"""What the service asks about a stage, whatever its format."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from tournaments.formats import elimination, rated, round_robin, swiss
from tournaments.formats.ranking import rank
from tournaments.formats.seating.history import History
from tournaments.formats.seating.order import seat_order
from tournaments.formats.seating.tables import table_sizes
from tournaments.formats.types import (
    ELIMINATIONS,
    RANKING,
    Draw,
    StagePlan,
    StageState,
    round_title,
)

_BY_POINTS = {"swiss": swiss, "round-robin": round_robin}


def draw_round(state: StageState, seed: str) -> Draw | None:
    """The next round, or None when the stage is over."""
    present = state.present
    if len(present) < 2:
        return None
    number = len(state.rounds) + 1
    rng = Random(f"{seed}/{number}")
    if state.plan.format == RANKING:
        return rated.draw(state, rng)
    history = History.of(state)
    if state.plan.format in ELIMINATIONS:
        draw = elimination.draw(state, history, rng)
    else:
        tables = tuple(map(tuple, _BY_POINTS[state.plan.format].tables(state, history, rng)))
        seated = {player for table in tables for player in table}
        byes = tuple(player for player in present if player not in seated)
        draw = Draw(round_title(number), tables, ("",) * len(tables), byes)
    if draw is None or not draw.tables:
        return None
    return replace(draw, tables=tuple(seat_order(table, history, rng) for table in draw.tables))


def qualifiers(state: StageState) -> tuple[int, ...]:
    """Who goes on to the next stage, best first. The next in line replaces one who is absent."""
    ranking = rank(state)
    eligible = set(state.present) - ranking.deserters
    return tuple(player for player in ranking.order if player in eligible)[: state.plan.cut]


def expected_tables(plan: StagePlan, players: int) -> list[list[int]]:
    """The table sizes of each round if nobody leaves. A deciding final is not counted."""
    return [list(sizes) for sizes in _expected(replace(plan, tiebreaks=()), players)]


def planned_rounds(plan: StagePlan, players: int) -> int:
    return len(_expected(replace(plan, tiebreaks=()), players))


@lru_cache(maxsize=128)
def _expected(plan: StagePlan, players: int) -> list[list[int]]:
    if players < 2:
        return []
    if plan.format in ELIMINATIONS:
        return elimination.expected(plan, players)
    if plan.format == RANKING:
        return rated.expected(plan, players)
    return [table_sizes(players, plan.table)] * _BY_POINTS[plan.format].rounds(plan, players)
