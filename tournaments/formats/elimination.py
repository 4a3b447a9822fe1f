"""Knockout and double elimination."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from engine.language import gettext_noop
from tournaments.formats.bracket import Bracket, advancing
from tournaments.formats.seating.groups import regroup
from tournaments.formats.seating.history import History
from tournaments.formats.seating.tables import Tables, Wishes, snake
from tournaments.formats.trees import losers_pairs, winners_pairs
from tournaments.formats.types import (
    Draw,
    RoundResult,
    SeatResult,
    StagePlan,
    StageState,
    TableResult,
    round_title,
)

WINNERS, LOSERS = gettext_noop("Winners' bracket"), gettext_noop("Losers' bracket")
_GRAND_FINAL = gettext_noop("Grand final")


@dataclass(frozen=True)
class _Part:
    """The tables of one bracket in a round. Those of a `fixed` tree are not rearranged."""

    label: str
    tables: Tables
    fixed: bool = False


def draw(state: StageState, history: History, rng: Random) -> Draw | None:
    bracket = Bracket(state)
    alive = [player for player in state.present if bracket.is_in(player)]
    wishes = Wishes.of(state)
    parts = _parts(bracket, alive, history, wishes)
    if not parts:
        return None
    tables, labels = [], []
    for part in parts:
        mixed = part.tables
        if not part.fixed:
            mixed = regroup(mixed, history, rng, wishes, same_row=True, effort=0.1)
        tables += [tuple(table) for table in mixed]
        labels += [part.label] * len(mixed)
    seated = {player for table in tables for player in table}
    byes = tuple(player for player in alive if player not in seated)
    return Draw(_title(bracket, alive, parts), tuple(tables), tuple(labels), byes)


def expected(plan: StagePlan, players: int) -> list[list[int]]:
    """The table sizes of each round if nobody leaves, without a deciding final."""
    alive = list(range(players))
    bracket = Bracket(StageState(plan, tuple(alive)))
    rounds = []
    while parts := _parts(bracket, alive, History(), Wishes()):
        rounds.append([len(table) for part in parts for table in part.tables])
        alive = _play_foregone(bracket, alive, parts)
    return rounds


def forecast(state: StageState) -> Iterator[tuple[Draw | None, set[int]]]:
    """The rounds to come if the favourites win from now on, each with those who lose in it.

    First come, with no draw, the losers of the latest round. Only the shape and the tree are
    certain: a real draw also looks at who has met.
    """
    bracket = Bracket(state, rounds=max(0, len(state.rounds) - 1))

    def losers() -> set[int]:
        return {p for p, run in bracket.runs.items() if run.dropped == bracket.rounds}

    for latest in state.rounds[-1:]:
        results = (t if t.finished else _foregone(bracket, t.seats) for t in latest.tables)
        bracket.play(RoundResult(tuple(results), latest.byes))
        yield None, losers()
    alive = [player for player in state.present if bracket.is_in(player)]
    while parts := _parts(bracket, alive, History(), Wishes()):
        tables = tuple(tuple(table) for part in parts for table in part.tables)
        labels = tuple(part.label for part in parts for _ in part.tables)
        byes = tuple(set(alive).difference(*tables))
        coming = Draw(_title(bracket, alive, parts), tables, labels, byes)
        alive = _play_foregone(bracket, alive, parts)
        yield coming, losers()


def _play_foregone(bracket: Bracket, alive: list[int], parts: list[_Part]) -> list[int]:
    """Play a round, and give those who are still in."""
    tables = [table for part in parts for table in part.tables]
    results = (_foregone(bracket, [SeatResult(p, 1) for p in table]) for table in tables)
    bracket.play(RoundResult(tuple(results), tuple(set(alive).difference(*tables))))
    return [player for player in alive if bracket.is_in(player)]


def _foregone(bracket: Bracket, seats: Sequence[SeatResult]) -> TableResult:
    runs = bracket.runs
    order = sorted(seats, key=lambda s: (s.forfeited, -runs[s.player].lives, runs[s.player].seed))
    return TableResult(tuple(replace(seat, place=place) for place, seat in enumerate(order, 1)))


def _parts(bracket: Bracket, alive: list[int], history: History, wishes: Wishes) -> list[_Part]:
    plan, runs = bracket.plan, bracket.runs
    if len(alive) <= (plan.cut or 1):
        return []
    alive = sorted(alive, key=lambda player: (-runs[player].finish, runs[player].line))
    if bracket.lives == 1:
        return [_main_bracket(bracket, alive, "")]
    winners = [player for player in alive if runs[player].lives == 2]
    losers = [player for player in alive if runs[player].lives == 1]
    if len(winners) <= 1 and len(alive) <= plan.table:
        return [_Part(_GRAND_FINAL, [winners + losers], fixed=True)]
    parts = []
    if len(winners) > 1:
        parts.append(_main_bracket(bracket, winners, WINNERS))
    if plan.table == 2:
        if pairs := losers_pairs(bracket, winners, losers, history, wishes.clubs):
            parts.append(_Part(LOSERS, pairs, fixed=True))
    elif len(losers) > advancing(plan):
        parts.append(_Part(LOSERS, snake(losers, plan.table)))
    return parts


def _main_bracket(bracket: Bracket, players: list[int], label: str) -> _Part:
    if bracket.plan.table == 2:
        return _Part(label, winners_pairs(bracket, players), fixed=True)
    return _Part(label, snake(players, bracket.plan.table))


def _title(bracket: Bracket, alive: list[int], parts: list[_Part]) -> str:
    plan = bracket.plan
    numbered = round_title(bracket.rounds + 1)
    if plan.cut:
        return numbered
    if bracket.lives == 2:
        if parts[0].label != _GRAND_FINAL:
            return numbered
        unbeaten = any(bracket.runs[player].lives == 2 for player in alive)
        return _GRAND_FINAL if unbeaten else gettext_noop("Deciding final")
    if len(alive) <= plan.table:
        return gettext_noop("Final")
    tables = parts[0].tables
    going_on = len(alive) - sum(max(1, len(table) - advancing(plan)) for table in tables)
    if going_on <= plan.table:
        return gettext_noop("Semi-finals")
    return gettext_noop("Quarter-finals") if len(expected(plan, going_on)) == 2 else numbered
