"""Round-robin: rounds go on until everybody has shared a table with everybody else."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations
from random import Random

from tournaments.formats.seating.designs import catalogued, constructed
from tournaments.formats.seating.groups import regroup
from tournaments.formats.seating.history import History
from tournaments.formats.seating.matching import match
from tournaments.formats.seating.tables import Tables, in_order, table_sizes
from tournaments.formats.swiss import freshest_tables
from tournaments.formats.types import StagePlan, StageState


def most_players(table: int) -> int:
    return 256 if table == 2 else 100


def rounds(plan: StagePlan, players: int) -> int:
    if plan.rounds:
        return plan.rounds
    if plan.table == 2:
        return players - 1 + players % 2
    if players > most_players(plan.table):
        return -(-(players - 1) // (plan.table - 1))
    return len(next(_schedules(plan, players)))


def tables(state: StageState, history: History, rng: Random) -> Tables:
    plan, present = state.plan, state.present
    if plan.rounds is None:
        if not (unmet := _unmet(present, history)):
            return []
    elif len(state.rounds) >= plan.rounds:
        return []

    first = state.rounds[0].players if state.rounds else set(present)
    starters = [player for player in state.players if player in first]
    if plan.rounds is None and plan.table == 2:
        circle = next(_schedules(plan, len(starters)))
        orders = (starters, _as_first_seated(circle, state, starters))
        order = min(orders, key=lambda order: _strays(circle, state, order))
        scheduled = _round_of(circle, order, len(state.rounds)) if first >= set(present) else []
        return _unmet_pairs(present, unmet, scheduled)
    for reseated in (False, True) if starters == present else ():
        for schedule in _schedules(plan, len(starters)):
            order = _as_first_seated(schedule, state, starters) if reseated else starters
            if not _strays(schedule, state, order):
                return _round_of(schedule, order, len(state.rounds))
    if plan.rounds is None:
        return _covering_round(present, plan.table, history, rng)
    return freshest_tables(state, history, {}, rng, plan.rounds - len(state.rounds))


def _unmet(players: list[int], history: History) -> list[tuple[int, int]]:
    return [(a, b) for a, b in combinations(players, 2) if b not in history.met[a]]


def _round_of(schedule: list[Tables], players: list[int], index: int) -> Tables:
    return [[players[p] for p in seated] for seated in schedule[index % len(schedule)]]


def _strays(schedule: list[Tables], state: StageState, players: list[int]) -> int:
    """How many of the tables so far the schedule does not have in their round."""
    return sum(
        len(
            {frozenset(seat.player for seat in table.seats) for table in played.tables}
            - set(map(frozenset, _round_of(schedule, players, index)))
        )
        for index, played in enumerate(state.rounds)
    )


def _as_first_seated(schedule: list[Tables], state: StageState, players: list[int]) -> list[int]:
    """The order in which the schedule starts with the real first round.

    So a swap or a latecomer in that round costs no further rounds.
    """
    if not state.rounds:
        return players
    real = sorted(([s.player for s in table.seats] for table in state.rounds[0].tables), key=len)
    planned = sorted(schedule[0], key=len)
    if list(map(len, real)) != list(map(len, planned)):
        return players
    seated = dict(zip(chain(*planned), chain(*real), strict=True))
    resting = iter(state.rounds[0].byes)
    return [seated[index] if index in seated else next(resting) for index in range(len(players))]


def _schedules(plan: StagePlan, players: int) -> Iterator[list[Tables]]:
    """The best first. A stage that began on another one, as those of 0.1.0 did, keeps to it."""
    fresh = catalogued(players, plan.table, repeats=False)
    if plan.rounds and plan.rounds <= len(fresh):
        yield fresh
    if fresh or catalogued(players, plan.table, repeats=True):
        yield min((_schedule(players, plan.table, start) for start in ("fresh", "all")), key=len)
    yield _schedule(players, plan.table, "constructed")


@lru_cache(maxsize=32)
def _schedule(players: int, table: int, start: str) -> list[Tables]:
    """Rounds in which all pairs meet: a known plan as far as it goes, then round by round."""
    if start == "constructed":
        schedule = constructed(players, table, players)
    else:
        schedule = catalogued(players, table, repeats=start == "all")
    history = History(seated for tables in schedule for seated in tables)
    rng = Random(0)
    field = list(range(players))
    while _unmet(field, history):
        schedule.append(_covering_round(field, table, history, rng))
        for seated in schedule[-1]:
            history.add(seated)
    return schedule


def _covering_round(players: list[int], table: int, history: History, rng: Random) -> Tables:
    """Seat everybody so that many pairs meet for the first time, and always at least one."""
    sizes = table_sizes(len(players), table)
    strangers = rng.choice(_unmet(players, history))
    others = [player for player in players if player not in strangers]
    rng.shuffle(others)
    start = in_order([*strangers, *others], sizes)
    improved = regroup(start, history, rng, effort=0.25)
    return improved if any(_unmet(seated, history) for seated in improved) else start


def _unmet_pairs(players: list[int], unmet: list[tuple[int, int]], scheduled: Tables) -> Tables:
    """The scheduled pairs that are still due, and among the rest those with most left to play."""
    due = set(map(frozenset, unmet))
    pairs = [pair for pair in scheduled if frozenset(pair) in due]
    busy = {player for pair in pairs for player in pair}
    index = {player: p for p, player in enumerate(players)}
    done = dict.fromkeys(players, len(players))
    for pair in unmet:
        for player in pair:
            done[player] -= 1
    edges = [(index[a], index[b], done[a] + done[b]) for a, b in unmet if busy.isdisjoint((a, b))]
    return pairs + [[players[a], players[b]] for a, b in match(len(players), edges)]
