"""One game, for callers that need no scores: examples, searching bots, training."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import dealing, legality, snapshots, turns, views
from .cards import COLOR_IDS, UNSEEN
from .dispensers import draw_live_slot
from .holding import Hand, face_down
from .moves import read_move, write_moves
from .rules import Rules, rules_in
from .state import NONE, Stack, State


class Game:
    """Hits are simulated, and nobody catches a lapse. `Match` has the rest."""

    def __init__(self, state: State, totals: list[int]) -> None:
        self.state = state
        self._totals = totals

    @staticmethod
    def deal(rules: Rules, players: int, seed: str | int) -> Game:
        """The same deal as the first game of a match with this seed."""
        rules.check_players(players)
        state = State(rules, players, str(seed), 1)
        dealing.deal(state)
        return Game(state, [0] * players)

    @staticmethod
    def sample(view: Mapping[str, Any], seed: str | int) -> Game:
        """A game that agrees with the view of a seat on turn, its hidden cards dealt at random."""
        return Game(sample_state(view, str(seed)), list(view["totals"]))

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def seat(self) -> int | None:
        """Who moves next."""
        return None if self.state.over else int(self.state.turn)

    @property
    def winner(self) -> int | None:
        return int(self.state.winner) if self.state.over else None

    @property
    def left(self) -> list[int]:
        """The points in each hand."""
        return self.state.left()

    def view(self, seat: int | None) -> dict[str, Any]:
        return views.view(self.state, seat, self._totals)

    def legal_moves(self) -> list[dict[str, Any]]:
        return write_moves(legality.legal_moves(self.state), self.state.rules)

    def apply(self, move: object) -> None:
        code = read_move(move, self.state.rules)
        legality.check_move(self.state, code)
        turns.make_move(self.state, code)

    def copy(self) -> Game:
        return Game(snapshots.copy_state(self.state), self._totals)

    def save(self) -> dict[str, Any]:
        return {"game": snapshots.save_state(self.state), "totals": self._totals.copy()}

    @staticmethod
    def load(saved: Mapping[str, Any]) -> Game:
        return Game(snapshots.load_state(saved["game"]), list(saved["totals"]))

    def __reduce__(self) -> tuple[Any, ...]:
        return (_load, (self.save(),))


def _load(saved: Mapping[str, Any]) -> Game:
    return Game.load(saved)


def seen_state(view: Mapping[str, Any], seed: str) -> State:
    """The game as far as a seat's view shows it. All other cards are unseen."""
    counts: list[int] = list(view["counts"])
    seat: int = view["seat"]
    state = State(rules_in(view), len(counts), seed, 1)
    box = state.rules.box
    for other, count in enumerate(counts):
        if count == 0:
            state.leave(other)
        state.hands[other] = Hand(box.ids_of(view["hand"])) if other == seat else face_down(count)
    state.discards = box.ids_of(view["discards"])
    state.pile = [UNSEEN] * view.get("pile", 0)
    if state.rules.has_blaster:
        state.slots = [UNSEEN if full else NONE for full in view["slots"]]
    elif not state.rules.has_pile:
        state.presses = view["presses"]
    state.top = state.discards[-1]
    state.color = NONE if view["color"] is None else COLOR_IDS[view["color"]]
    state.direction = view["direction"]
    state.turn = seat if view.get("turn") is None else view["turn"]
    state.lapsed = NONE if view.get("lapsed") is None else view["lapsed"]
    if view.get("drawn") is not None:
        state.drawn = box.ids_of([view["drawn"]])[0]
    stack = view.get("stack")
    if stack is not None:
        effect, color = state.effect(state.top), COLOR_IDS[stack["color"]]
        state.stack = Stack(
            effect, view["owed"], stack["first"], stack["last"], stack["cards"], color
        )
    return state


def sample_state(view: Mapping[str, Any], seed: str) -> State:
    state = seen_state(view, seed)
    seat: int = view["seat"]
    hidden = state.rules.box.cards.copy()
    for card in state.hands[seat].cards() + state.discards:
        if card in hidden:  # A real table's corrections can leave a card named once too often.
            hidden.remove(card)
    state.deck_chance.shuffle(hidden)
    for other, count in enumerate(state.counts()):
        if other != seat:
            state.hands[other] = Hand([hidden.pop() for _ in range(count)])
    if state.rules.has_blaster:
        state.slots = [NONE if card == NONE else hidden.pop() for card in state.slots]
        draw_live_slot(state)
    state.pile = hidden
    state.dealer = state.neighbor(state.turn, -1)
    if state.stack is not None:
        # Whether its last card was a bluff follows from the hand that was dealt to its player.
        state.stack.witness(state.hands[state.stack.last].cards())
    return state
