"""The start of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import effects
from .cards import HAND_SIZE, UNSEEN
from .dispensers import draw_live_slot
from .errors import IllegalMove
from .language import gettext
from .state import NONE, State
from .titles import mention

if TYPE_CHECKING:
    from mypy_extensions import i64


def deal(state: State) -> None:
    """Deal from the state's own chance, drawing for the dealer if there is none yet."""
    box = state.rules.box
    pile = box.cards.copy()
    if state.dealer == NONE:
        state.dealer = _draw_for_dealer(state, pile)
    state.deck_chance.shuffle(pile)
    for seat in range(state.players):
        if state.is_in(seat):
            hand = state.hands[seat]
            for _ in range(HAND_SIZE):
                hand.add(pile.pop())
    top = pile.pop()
    while top in box.put_back:
        pile.insert(state.deck_chance.below(len(pile)), top)
        top = pile.pop()
    state.pile = pile
    _begin(state, top)


def lay_out(state: State, hands: list[list[int]], top: int) -> None:
    """Start from cards that somebody else dealt. The pile is unseen."""
    if top in state.rules.box.put_back:
        raise IllegalMove(
            gettext("%(card)s cannot open a game: put it back and turn up another card.")
            % {"card": mention(state.name(top), state.rules.box)}
        )
    state.set_hands(hands)
    state.pile = [UNSEEN] * (len(state.rules.box.cards) - sum(len(hand) for hand in hands) - 1)
    _begin(state, top)


def _begin(state: State, top: int) -> None:
    state.top = top
    state.discards = [top]
    if state.rules.has_blaster:
        draw_live_slot(state)
    if state.events is not None:
        state.emit(
            {
                "type": "deal",
                "game": state.number,
                "dealer": state.dealer,
                "hands": state.named_hands(),
                "top": state.name(top),
            }
        )
    effects.turned_up(state)


def _draw_for_dealer(state: State, deck: list[int]) -> i64:
    drawing: list[int] = [seat for seat in range(state.players) if state.is_in(seat)]
    while len(drawing) > 1:
        taken: list[int] = []
        highest: list[int] = []
        best: i64 = 0
        for seat in drawing:
            place: int = state.deck_chance.below(len(deck))
            while place in taken:
                place = state.deck_chance.below(len(deck))
            taken.append(place)
            value: i64 = state.rules.box.numbers[deck[place]]
            if value > best:
                best, highest = value, []
            if value == best:
                highest.append(seat)
        drawing = highest
    return drawing[0]
