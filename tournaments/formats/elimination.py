"""Knockout and double elimination."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from random import Random

from tournaments.formats.bracket import Bracket, advancing
from tournaments.formats.seating.groups import regroup
from tournaments.formats.seating.history import History
from tournaments.formats.seating.tables import Tables, in_order, snake
from tournaments.formats.types import (
    Draw,
    RoundResult,
    SeatResult,
    StagePlan,
    StageState,
    TableResult,
)


@dataclass(frozen=True)
class _Part:
    """The tables of one bracket in a round. Those of a `fixed` tree are not rearranged."""

    label: str
    tables: Tables
    fixed: bool = False


def draw(state: StageState, history: History, rng: Random) -> Draw | None:
    bracket = Bracket(state)
    alive = [player for player in state.present if bracket.is_in(player)]
    parts = _parts(bracket, alive)
    if not parts:
        return None
    tables, labels = [], []
    for part in parts:
        mixed = part.tables
        if not part.fixed:
            mixed = regroup(mixed, history, rng, clubs=state.clubs, same_row=True, effort=0.1)
        tables += [tuple(table) for table in mixed]
        labels += [part.label] * len(mixed)
    seated = {player for table in tables for player in table}
    byes = tuple(player for player in alive if player not in seated)
    return Draw(_title(bracket, alive, parts), tuple(tables), tuple(labels), byes)


def expected(plan: StagePlan, players: int) -> list[list[int]]:
    """Play the stage through with the favourites winning, so without a second grand final."""
    alive = list(range(players))
    bracket = Bracket(StageState(plan, tuple(alive)))
    rounds = []
    while parts := _parts(bracket, alive):
        tables = [table for part in parts for table in part.tables]
        rounds.append([len(table) for table in tables])
        results = tuple(
            TableResult(tuple(SeatResult(p, place) for place, p in enumerate(sorted(table), 1)))
            for table in tables
        )
        bracket.play(RoundResult(results, tuple(set(alive).difference(*tables))))
        alive = [player for player in alive if bracket.is_in(player)]
    return rounds


def _parts(bracket: Bracket, alive: list[int]) -> list[_Part]:
    plan, runs = bracket.plan, bracket.runs
    if len(alive) <= (plan.cut or 1):
        return []
    alive = sorted(alive, key=lambda player: (-runs[player].finish, runs[player].line))
    if bracket.lives == 1:
        return [_main_bracket(bracket, alive, "")]
    winners = [player for player in alive if runs[player].lives == 2]
    losers = [player for player in alive if runs[player].lives == 1]
    if len(winners) <= 1 and len(alive) <= plan.table:
        return [_Part("Grand final", [winners + losers], fixed=True)]
    parts = []
    if len(winners) > 1:
        parts.append(_main_bracket(bracket, winners, "Winners' bracket"))
    if len(losers) > advancing(plan):
        pool = _next_losers(bracket, losers) if plan.table == 2 else losers
        parts.append(_Part("Losers' bracket", snake(pool, plan.table)))
    return parts


def _main_bracket(bracket: Bracket, players: list[int], label: str) -> _Part:
    if bracket.plan.table == 2:
        return _Part(label, _tree_pairs(bracket, players), fixed=True)
    return _Part(label, snake(players, bracket.plan.table))


def _tree_pairs(bracket: Bracket, players: list[int]) -> Tables:
    """The next pairs of the usual tree (1-8, 4-5, 2-7, 3-6), from top to bottom."""
    leaves = [0]
    while len(leaves) < bracket.starters:
        leaves = [line for top in leaves for line in (top, 2 * len(leaves) - 1 - top)]
    leaf = defaultdict(int, {line: index for index, line in enumerate(leaves)})
    position = {player: leaf[bracket.runs[player].line] for player in players}
    players = sorted(players, key=position.__getitem__)
    height = bracket.rounds
    branches: Tables = []
    while all(len(branch) < 2 for branch in branches):
        height += 1
        fork = {player: position[player] >> height for player in players}
        branches = [list(group) for _, group in groupby(players, fork.__getitem__)]
    if all(len(branch) <= 2 for branch in branches):
        return [branch for branch in branches if len(branch) == 2]
    # Swaps have bent the tree: pair neighbours, with byes for the best as in a first round.
    byes = (1 << (len(players) - 1).bit_length()) - len(players)
    resting = set(sorted(players, key=lambda player: bracket.runs[player].line)[:byes])
    playing = [player for player in players if player not in resting]
    return in_order(playing, [2] * (len(playing) // 2))


def _next_losers(bracket: Bracket, losers: list[int]) -> list[int]:
    """Those who drop from a round wait until the losers before them are no more than they."""
    runs = bracket.runs
    pool: list[int] = []
    joins = {player: max(runs[player].dropped, bracket.admitted) for player in losers}
    queue = sorted(losers, key=lambda player: (joins[player], runs[player].line))
    for _, group in groupby(queue, joins.__getitem__):
        wave = list(group)
        if len(pool) > len(wave):
            break
        pool = wave + pool
    return pool[len(pool) % 2 :]


def _title(bracket: Bracket, alive: list[int], parts: list[_Part]) -> str:
    plan = bracket.plan
    numbered = f"Round {bracket.rounds + 1}"
    if plan.cut:
        return numbered
    if bracket.lives == 2:
        if parts[0].label != "Grand final":
            return numbered
        unbeaten = any(bracket.runs[player].lives == 2 for player in alive)
        return "Grand final" if unbeaten else "Deciding final"
    if len(alive) <= plan.table:
        return "Final"
    tables = parts[0].tables
    going_on = len(alive) - sum(max(1, len(table) - advancing(plan)) for table in tables)
    if going_on <= plan.table:
        return "Semi-finals"
    return "Quarter-finals" if len(expected(plan, going_on)) == 2 else numbered
