"""Where each part of an observation stands, and which number each move has.

Seats are counted clockwise from the one that looks, so one policy can sit anywhere.

Observations are written into a `bytearray`, the only memory that compiled code writes directly and
that numpy can share. Each number is a cell of two bytes, the low one first.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from .cards import ATTACK, COLORS, DISCARD_COLOR, DRAW4, SWAP, UNSEEN, WILD
from .holding import NO_CARD
from .moves import OPEN, UNO, aiming, read_move, target_of, untargeted
from .rules import Rules
from .state import NONE, SLOTS, State

if TYPE_CHECKING:
    from mypy_extensions import i64

_MOST_PRESSES: Final = 32
_MOST_IN_CELL: Final = 65535


class Layout:
    """`actions[n]` is the move of action `n`, and `fields` has the slice of each part."""

    def __init__(self, rules: Rules, players: int, totals: bool) -> None:
        rules.check_players(players)
        self.rules = rules
        self.players: i64 = players
        self.has_totals = totals
        self.cards = list(rules.box.counts)
        self.actions = list(_every_move(rules, players))
        self.high: list[int] = []
        self.fields: dict[str, slice] = {}
        for name, limits in _limits(rules, players, totals).items():
            self.fields[name] = slice(len(self.high), len(self.high) + len(limits))
            self.high += limits
        self._moves: list[int] = [read_move(move, rules) for move in self.actions]
        self._numbers: dict[int, int] = {move: number for number, move in enumerate(self._moves)}
        self._numbers_of_cards = [self._numbers.get(card, NONE) for card in range(OPEN)]
        places = {name: place for place, name in enumerate(self.cards)}
        self._places = bytes([places.get(name, 0) for name in rules.box.names[:UNSEEN]])

    def __reduce__(self) -> tuple[Any, ...]:
        return (_load, (self.rules, self.players, self.has_totals))

    def number(self, move: i64, seat: i64) -> i64:
        """The action of a move that `seat` makes."""
        move &= UNO - 1  # The call and a blaster's slot are no part of an action.
        if move < OPEN and self._numbers_of_cards[move] != NONE:
            return self._numbers_of_cards[move]
        target = target_of(move)
        if target != NONE:
            move = untargeted(move) | aiming(self._ahead(target, seat))
        return self._numbers[move]

    def numbers(self, moves: list[int], seat: i64) -> list[int]:
        return [self.number(move, seat) for move in moves]

    def move(self, number: i64, seat: i64) -> i64:
        """The move of an action. It always calls UNO, which counts only where a call is due."""
        move: i64 = self._moves[number]
        ahead = target_of(move)
        if ahead != NONE:
            move = untargeted(move) | aiming((seat + ahead) % self.players)
        return move | UNO

    def observation(self, state: State, seat: i64, totals: list[int]) -> bytearray:
        cells = bytearray(2 * len(self.high))
        self.add_discards(state.discards, 0, cells, 0)
        self.write_all_but_discards(state, seat, totals, cells, 0)
        return cells

    def add_discards(self, discards: list[int], start: i64, cells: bytearray, at: i64) -> None:
        """Count the discards from `start` on. All seats see them alike, so a row can keep them."""
        at += len(self.cards)
        for index in range(start, len(discards)):
            place: i64 = self._places[discards[index]]
            cells[2 * (at + place)] += 1

    def clear_discards(self, cells: bytearray, at: i64) -> None:
        kinds: i64 = len(self.cards)
        for place in range(at + kinds, at + 2 * kinds):
            cells[2 * place] = 0

    def write_all_but_discards(
        self, state: State, seat: i64, totals: list[int], cells: bytearray, at: i64
    ) -> None:
        """Fill cells that hold 0. `at` goes through the fields in the order of `_limits`."""
        rules, places, players = self.rules, self._places, self.players
        kinds: i64 = len(self.cards)
        hand = state.hands[seat]
        card = hand.first(-1, 0)
        while card != NO_CARD:
            place: i64 = places[card]
            _put(cells, at + place, hand.copies(card))
            card = hand.first(-1, card + 1)
        _mark(cells, at + 2 * kinds, places[state.top])
        at += 3 * kinds
        _mark(cells, at, state.color)
        if state.direction == 1:
            _put(cells, at + 4, 1)
        at += 5
        for other in range(players):
            _put(cells, at + self._ahead(other, seat), state.hands[other].size)
        _put(cells, at + players, len(state.pile))
        at += players + 1
        if rules.has_blaster:
            for slot in state.slots:
                if slot != NONE:
                    _put(cells, at, 1)
                at += 1
        elif not rules.has_pile:
            _put(cells, at, min(state.presses, _MOST_PRESSES))
            at += 1
        if rules.has_replies:
            stack = state.stack
            if stack is not None:
                _put(cells, at, stack.hits)
                _put(cells, at + 1, stack.cards)
                _mark(cells, at + 2, self._ahead(stack.first, seat))
                _mark(cells, at + 2 + players, self._ahead(stack.last, seat))
                _mark(cells, at + 2 + 2 * players, stack.color)
            at += 6 + 2 * players
        if rules.has_pile:
            if state.drawn != NONE and seat == state.turn:
                _mark(cells, at, places[state.drawn])
            at += kinds
        if self.has_totals:
            for other in range(players):
                _put(cells, at + self._ahead(other, seat), min(totals[other], self.high[-1]))

    def _ahead(self, other: i64, seat: i64) -> i64:
        return other - seat if other >= seat else other - seat + self.players


def _load(rules: Rules, players: int, totals: bool) -> Layout:
    return Layout(rules, players, totals)


def _put(cells: bytearray, at: i64, value: i64) -> None:
    cells[2 * at] = value & 255
    if value > 255:
        cells[2 * at + 1] = value >> 8


def _mark(cells: bytearray, start: i64, which: i64) -> None:
    if which != NONE:
        cells[2 * (start + which)] = 1


def _limits(rules: Rules, players: int, totals: bool) -> dict[str, list[int]]:
    """The largest value of each place, field by field."""
    box = rules.box
    copies, size = list(box.counts.values()), len(box.cards)
    limits = {
        "hand": copies,
        "discards": copies,
        "top": [1] * len(copies),
        "color": [1] * len(COLORS),
        "clockwise": [1],
        "counts": [size] * players,
        "pile": [size],
    }
    if not rules.has_pile:
        limits |= {"slots": [1] * SLOTS} if rules.has_blaster else {"presses": [_MOST_PRESSES]}
    if rules.has_replies:
        limits |= {
            "owed": [4 * size],
            "stacked": [size],
            "stack_first": [1] * players,
            "stack_last": [1] * players,
            "stack_color": [1] * len(COLORS),
        }
    if rules.has_pile:
        limits["drawn"] = [1] * len(copies)
    if totals:
        limits["totals"] = [min(rules.target + box.points_of(box.cards), _MOST_IN_CELL)] * players
    return limits


def _every_move(rules: Rules, players: int) -> Iterator[dict[str, Any]]:
    box = rules.box
    aims: list[dict[str, Any]] = [{"target": ahead} for ahead in range(1, players)]
    names: list[dict[str, Any]] = [{"color": color} for color in COLORS]
    attacks = [name | aim for name in names for aim in aims]
    effects = {card: rules.effects[box.ids[card]] for card in box.counts}
    yield {"do": "hit"}
    for card, effect in effects.items():
        wild = box.ids[card] >= WILD
        ways: Sequence[Mapping[str, object]] = names if wild else [{}]
        if effect == SWAP:
            ways = [{}, *aims]  # A 7 that is the last card has no target.
        elif ATTACK <= effect < SWAP:
            ways = attacks if wild else aims
        elif effect == DISCARD_COLOR:
            ways = [{"top": top} for top in effects if top.startswith(card.partition("-")[0])]
        for way in ways:
            yield {"do": "play", "card": card, **way}
    for way in names + attacks if ATTACK in effects.values() else names:
        yield {"do": "open", **way}
    if rules.has_pile:
        yield {"do": "pass"}
    if any(rules.answered >> effect & 1 for effect in effects.values()) or rules.has_pile:
        yield {"do": "accept"}
    if DRAW4 in effects.values():
        yield {"do": "challenge"}
