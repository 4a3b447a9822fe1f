"""What each card does when it is played or turned up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .cards import (
    DRAW1,
    HIT2,
    REVERSE,
    SKIP,
    TRADE,
    WILD,
    WILD_ALL_HIT,
    WILD_ATTACK,
    WILD_BLAST,
    WILD_HIT_FIRE,
    kind_of,
)
from .dispensers import FOR_CARD, UNTIL_CARDS, owe
from .state import NONE, State

if TYPE_CHECKING:
    from mypy_extensions import i64


def played(state: State, card: i64, target: i64) -> None:
    """Carry out the card that the seat on turn has just put down, and pass the turn."""
    seat = state.turn
    kind = kind_of(card)
    if kind == REVERSE:
        state.direction = -state.direction
    following = state.after(seat)
    state.turn = following
    if kind < SKIP:
        return
    if kind == SKIP or (kind == REVERSE and state.still_in == 2):
        _lose_turn(state, 0)
    elif kind == HIT2:
        _lose_turn(state, 2)
    elif kind == DRAW1:
        _lose_turn(state, 1)
    elif kind in (WILD_HIT_FIRE, WILD_BLAST):
        _lose_turn_under_fire(state)
    elif kind == WILD_ALL_HIT:
        _hit_in_order(state, following, state.still_in - 1)
    elif kind == WILD_ATTACK:
        _hit(state, target, 2)
        if state.rules.after_attack == "target":
            state.turn = state.after(target)


def swap_if_trade(state: State, card: i64, target: i64) -> bool:
    if kind_of(card) != TRADE:
        return False
    hands = state.hands
    hands[state.turn], hands[target] = hands[target], hands[state.turn]
    return True


def turned_up(state: State) -> None:
    """Start play on the opening card. A wild waits for `opened`."""
    kind = kind_of(state.top)
    state.turn = state.after(state.dealer)
    state.color = state.top >> 4 if kind < WILD else NONE
    if kind == SKIP:
        _lose_turn(state, 0)
    elif kind == HIT2:
        _lose_turn(state, 2)
    elif kind == REVERSE:
        state.direction = -1
        dealer_starts = state.still_in == 2 or state.rules.opening_reverse == "dealer"
        state.turn = state.dealer if dealer_starts else state.after(state.dealer)


def opened(state: State, target: i64) -> None:
    """Carry out a turned-up wild, once First has named its colour."""
    if state.top == WILD_ALL_HIT:
        _hit_in_order(state, state.turn, state.still_in)
    elif state.top == WILD_ATTACK:
        _hit(state, target, 2)
    elif state.top == WILD_HIT_FIRE:
        if state.rules.opening_hit_fire == "second":
            state.turn = state.after(state.turn)
        _lose_turn_under_fire(state)


def _hit(state: State, seat: i64, times: i64) -> None:
    for _ in range(times):
        owe(state, seat | FOR_CARD)


def _hit_in_order(state: State, seat: i64, seats: i64) -> None:
    for _ in range(seats):
        _hit(state, seat, 1)
        seat = state.after(seat)


def _lose_turn(state: State, hits: i64) -> None:
    _hit(state, state.turn, hits)
    state.turn = state.after(state.turn)


def _lose_turn_under_fire(state: State) -> None:
    owe(state, state.turn | FOR_CARD | UNTIL_CARDS)
    state.turn = state.after(state.turn)
