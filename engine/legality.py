"""Which moves the seat on turn may make.

Plays come in the hand's order, and a card's ways by colour, then by target or top card.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .cards import (
    COLORS,
    DISCARD_ALL,
    DISCARD_COLOR,
    NAMES,
    TRADE,
    WILD,
    WILD_ATTACK,
    kind_of,
)
from .errors import IllegalMove
from .holding import NO_CARD, Hand, count_bits, of_color
from .moves import (
    HIT,
    OPEN,
    UNO,
    aiming,
    card_of,
    chosen_slot,
    color_of,
    naming,
    target_of,
    top_of,
    topping,
)
from .state import NONE, State

if TYPE_CHECKING:
    from mypy_extensions import i64


def legal_moves(state: State) -> list[int]:
    moves: list[int] = []
    if state.decider() == NONE:
        return moves
    if state.color == NONE:
        return [nth_play(state, index) for index in range(count_plays(state))]
    hand = state.hands[state.turn]
    fitting = state.fitting()
    card = hand.first(fitting, 0)
    while card != NO_CARD:
        for index in range(_ways(state, hand, card)):
            moves.append(_way(state, hand, card, index))
        card = hand.first(fitting, card + 1)
    if len(moves) == 0 or not state.rules.must_play:
        moves.append(HIT)
    return moves


def count_plays(state: State) -> i64:
    """How many of the legal moves are not the hit, without listing them."""
    hand = state.hands[state.turn]
    if state.color == NONE:
        return _ways(state, hand, state.top)
    total: i64 = 0
    fitting = state.fitting()
    card = hand.first(fitting, 0)
    while card != NO_CARD:
        total += _ways(state, hand, card)
        card = hand.first(fitting, card + 1)
    return total


def nth_play(state: State, index: i64) -> i64:
    """`legal_moves(state)[index]`, without listing them."""
    if state.color == NONE:
        return OPEN | _wild_choices(state, state.top, index)
    hand = state.hands[state.turn]
    fitting = state.fitting()
    card = hand.first(fitting, 0)
    while card != NO_CARD:
        ways = _ways(state, hand, card)
        if index < ways:
            return _way(state, hand, card, index)
        index -= ways
        card = hand.first(fitting, card + 1)
    return HIT


def _ways(state: State, hand: Hand, card: i64) -> i64:
    kind = kind_of(card)
    if kind < DISCARD_COLOR:
        return 1
    if kind >= WILD:
        return 4 * (state.still_in - 1) if kind == WILD_ATTACK else 4
    if kind == TRADE:
        return state.still_in - 1 if hand.size > 1 else 0
    return count_bits(hand.once & of_color(card >> 4))


def _way(state: State, hand: Hand, card: i64, index: i64) -> i64:
    kind = kind_of(card)
    move = card
    if kind >= WILD:
        move |= _wild_choices(state, card, index)
    elif kind == TRADE:
        move |= aiming(_opponent(state, index))
    elif kind == DISCARD_COLOR:
        move |= topping(_nth_top(hand, card, index))
    return move | UNO if obliges_call(hand, card) else move


def _wild_choices(state: State, card: i64, index: i64) -> i64:
    if card != WILD_ATTACK:
        return naming(index)
    others = state.still_in - 1
    return naming(index // others) | aiming(_opponent(state, index % others))


def _opponent(state: State, index: i64) -> i64:
    seat: i64 = 0
    while True:
        if seat != state.turn and state.is_in(seat):
            if index == 0:
                return seat
            index -= 1
        seat += 1


def _nth_top(hand: Hand, card: i64, index: i64) -> i64:
    shed = of_color(card >> 4)
    top = hand.first(shed, 0)
    for _ in range(index):
        top = hand.first(shed, top + 1)
    return top


def sheds_color(card: i64) -> bool:
    return kind_of(card) == DISCARD_ALL or kind_of(card) == DISCARD_COLOR


def obliges_call(hand: Hand, card: i64) -> bool:
    """Whether playing the card leaves exactly one, other than by a trade."""
    if not sheds_color(card):
        return hand.size == 2 and kind_of(card) != TRADE
    return hand.size - hand.count(of_color(card >> 4)) == 1


def check_move(state: State, move: i64) -> None:
    """Raise `IllegalMove`, with the reason, unless the seat on turn may make this move."""
    if state.over:
        raise IllegalMove("The game is over.")
    if len(state.owed) > 0:
        raise IllegalMove("A hit has to be made before the next move.")
    card = card_of(move)
    if state.color == NONE:
        if card != OPEN:
            raise IllegalMove(f"Name a colour first: {NAMES[state.top]} was turned up.")
        _check_choices(state, state.top, move)
    elif card == OPEN:
        raise IllegalMove("No turned-up wild is waiting for a colour.")
    elif card == HIT:
        _check_hit(state, chosen_slot(move))
    else:
        _check_play(state, card, move)


def _check_hit(state: State, slot: i64) -> None:
    if state.rules.must_play and count_plays(state) > 0:
        raise IllegalMove("A card in the hand fits, so it must be played instead of a hit.")
    if slot != NONE and not state.rules.has_blaster:
        raise IllegalMove("A launcher has no slots.")
    if slot != NONE and state.slots[slot] != NONE:
        raise IllegalMove(f"Slot {slot} already holds a card: pick an empty one.")


def _check_play(state: State, card: i64, move: i64) -> None:
    hand = state.hands[state.turn]
    if not hand.copies(card):
        raise IllegalMove(f"There is no {NAMES[card]} in the hand.")
    if not state.fits(card):
        raise IllegalMove(
            f"{NAMES[card]} does not fit on {NAMES[state.top]}: "
            f"the colour is {COLORS[state.color]}."
        )
    if kind_of(card) == TRADE and hand.size == 1:
        raise IllegalMove("A trade cannot be played as the last card.")
    top = top_of(move)
    if kind_of(card) == DISCARD_COLOR and (top >> 4 != card >> 4 or not hand.copies(top)):
        raise IllegalMove(f"{NAMES[top]} is not among the cards that are shed.")
    _check_choices(state, card, move)


def _check_choices(state: State, card: i64, move: i64) -> None:
    if card >= WILD and color_of(move) == NONE:
        raise IllegalMove(f'{NAMES[card]} needs a "color": {", ".join(COLORS)}.')
    if card == WILD_ATTACK or kind_of(card) == TRADE:
        target = target_of(move)
        if target == state.turn or not state.is_in(target):
            raise IllegalMove(f'{NAMES[card]} needs a "target": another seat that is still in.')
