"""Games or matches without end at many tables, in memory that `hitfire.rl` shares."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any, Final

from . import legality, turns
from .house import house_move, styles_of
from .layout import Layout
from .match import Match
from .state import State

if TYPE_CHECKING:
    from mypy_extensions import i64

_NO_TOTALS: Final[list[int]] = []
_FETCHED: Final = 16


def payoffs(winner: int, losses: list[float]) -> list[float]:
    """The winner gets what the others lose."""
    paid = [0.0 if seat == winner else -loss for seat, loss in enumerate(losses)]
    paid[winner] = -sum(paid)
    return paid


def game_payoffs(state: State, points: bool) -> list[float]:
    if points:
        return payoffs(state.winner, [float(left) for left in state.left()])
    return _shared_loss(state.winner, state.players)


def _shared_loss(winner: int, players: int) -> list[float]:
    return payoffs(winner, [1 / (players - 1)] * players)


class _Table:
    def __init__(self, seeds: Random, match: Match) -> None:
        self.seeds = seeds
        self.match = match
        self.state = match.state
        self.discards: list[int] = []  # The list whose first `counted` cards its row holds.
        self.counted: i64 = 0


def _fetch(tables: list[_Table]) -> i64:
    """Read a little of each table, so that the processor loads several into its cache at once.

    A thousand games do not fit there, and waiting for each in turn costs more than playing it.
    """
    read: i64 = 0
    for table in tables:
        read += table.state.turn + table.state.hits + table.state.direction
    for table in tables:
        state = table.state
        read += len(state.hands) + len(state.pile) + len(state.discards) + len(state.owed)
    for table in tables:
        state = table.state
        read += state.discards[-1] + (state.pile[-1] if state.pile else 0)
        for hand in state.hands:
            read += hand.size
    return read


class Episodes:
    """Tables that always stand at an agent's turn. The house bots take the last seats.

    Each buffer has a row for each table. Before a step, the caller sets them to 0, all but the
    observations' discards.
    """

    def __init__(self, layout: Layout, size: int, opponents: list[str], points: bool) -> None:
        self._layout = layout
        self._points = points
        self._styles = styles_of(opponents)
        self._agents: i64 = layout.players - len(opponents)
        self._tables: list[_Table] = []
        self.observations = bytearray(2 * size * len(layout.high))
        self.masks = bytearray(size * len(layout.actions))
        self.seats = bytearray(size)
        self.done = bytearray(size)

    def reset(self, seeds: list[Random]) -> None:
        self._tables = [_Table(one, self._deal(one)) for one in seeds]
        for row, table in enumerate(self._tables):
            self._show(table, row)

    def step(self, actions: list[int], rewards: Any) -> None:
        """Make a legal action at each table, and add what it pays to that row of `rewards`."""
        for row, table in enumerate(self._tables):
            if row % _FETCHED == 0:
                _fetch(self._tables[row : row + _FETCHED])
            state = table.state
            turns.make_move(state, self._layout.move(actions[row], state.turn))
            if state.over or state.turn >= self._agents:
                paid: list[list[float]] = []
                if not self._play_on(table.match, paid):
                    self.done[row] = 1
                    table.match = self._deal(table.seeds)
                table.state = table.match.state
                for amounts in paid:
                    rewards[row] += amounts
            self._show(table, row)

    def _deal(self, seeds: Random) -> Match:
        """An episode that house bots finish before any agent's first turn is passed over."""
        rules, names = self._layout.rules, [""] * self._layout.players
        while True:
            match = Match(rules, names, str(seeds.getrandbits(128)), events=False)
            if self._play_on(match, []):
                return match

    def _play_on(self, match: Match, paid: list[list[float]]) -> bool:
        """Go on to an agent's turn. False if the episode ends first."""
        while True:
            state = match.state
            while not state.over:
                if state.turn < self._agents:
                    return True
                turns.make_move(state, house_move(match, self._styles[state.turn - self._agents]))
            if not self._layout.has_totals:
                paid.append(game_payoffs(state, self._points))
                return False
            if self._points:
                paid.append(game_payoffs(state, True))
            match.score_if_over()
            if match.over:
                if not self._points:
                    paid.append(_shared_loss(match.scoreboard.places().index(1), state.players))
                return False

    def _show(self, table: _Table, row: i64) -> None:
        layout, state, cells = self._layout, table.state, self.observations
        at = row * len(layout.high)
        # Play only adds to the list of discards, or replaces it.
        if state.discards is not table.discards:
            layout.clear_discards(cells, at)
            table.discards, table.counted = state.discards, 0
        layout.add_discards(state.discards, table.counted, cells, at)
        table.counted = len(state.discards)
        totals = table.match.scoreboard.totals if layout.has_totals else _NO_TOTALS
        layout.write_all_but_discards(state, state.turn, totals, cells, at)
        at = row * len(layout.actions)
        for move in legality.legal_moves(state):
            self.masks[at + layout.number(move, state.turn)] = 1
        self.seats[row] = state.turn
