"""Which moves the seat on turn may make.

Plays come in the hand's order, and a card's ways by colour, then by target or top card.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .cards import (
    ATTACK,
    COLORS,
    DISCARD_ALL,
    DISCARD_COLOR,
    DRAW4,
    SWAP,
    TRADE,
    WILD,
)
from .errors import IllegalMove
from .holding import NO_CARD, Hand, count_bits, of_color
from .language import gettext
from .moves import (
    ACCEPT,
    CHALLENGE,
    HIT,
    OPEN,
    PASS,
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
from .titles import color_name, mention

if TYPE_CHECKING:
    from mypy_extensions import i64


def legal_moves(state: State) -> list[int]:
    moves: list[int] = []
    if state.decider() == NONE:
        return moves
    if state.color == NONE:
        return [nth_play(state, index) for index in range(count_plays(state))]
    if state.is_asked():
        return _replies(state)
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


def _replies(state: State) -> list[int]:
    """The moves of a seat that has just drawn a card, or that owes an answer."""
    moves: list[int] = []
    hand = state.hands[state.turn]
    card = hand.first(-1, 0)
    while card != NO_CARD:
        if state.fits(card) and state.drawn in (NONE, card):
            for index in range(_ways(state, hand, card)):
                moves.append(_way(state, hand, card, index))
        card = hand.first(-1, card + 1)
    if may_challenge(state):
        moves.append(CHALLENGE)
    moves.append(PASS if state.stack is None else ACCEPT)
    return moves


def may_challenge(state: State) -> bool:
    stack = state.stack
    return stack is not None and stack.effect == DRAW4 and state.rules.bluffing


def count_plays(state: State) -> i64:
    """How many of the legal moves are not the hit, without listing them. Not for a reply."""
    hand = state.hands[state.turn]
    if state.color == NONE:
        return 4 * (state.still_in - 1) if state.effect(state.top) == ATTACK else 4
    fitting = state.fitting()
    intricate = fitting & state.rules.intricate
    total = count_bits(hand.once & (fitting ^ intricate))
    card = hand.first(intricate, 0)
    while card != NO_CARD:
        total += _ways_by_effect(state, hand, card)
        card = hand.first(intricate, card + 1)
    return total


def nth_play(state: State, index: i64) -> i64:
    """`legal_moves(state)[index]`, without listing them. Not for a reply."""
    if state.color == NONE:
        return OPEN | _wild_choices(state, state.effect(state.top) == ATTACK, index)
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
    if card < WILD and not state.rules.intricate >> card & 1:
        return 1
    return _ways_by_effect(state, hand, card)


def _ways_by_effect(state: State, hand: Hand, card: i64) -> i64:
    ways: i64 = 1 if card < WILD else 4
    effect = state.effect(card)
    if effect < DISCARD_COLOR:
        return ways
    if effect == DISCARD_COLOR:
        return count_bits(hand.once & of_color(card >> 4))
    if effect == DRAW4 and not state.rules.bluffing and _is_bluff(state, hand):
        return 0
    if effect == TRADE and hand.size == 1:
        return 0
    return ways * (state.still_in - 1) if aims(hand, effect) else ways


def _way(state: State, hand: Hand, card: i64, index: i64) -> i64:
    effect = state.effect(card)
    move = card
    if card >= WILD:
        move |= _wild_choices(state, aims(hand, effect), index)
    elif effect == DISCARD_COLOR:
        move |= topping(_nth_top(hand, card, index))
    elif effect >= ATTACK and aims(hand, effect):
        move |= aiming(_opponent(state, index))
    return move | UNO if obliges_call(hand, card, effect) else move


def _wild_choices(state: State, aimed: bool, index: i64) -> i64:
    if not aimed:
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


def _is_bluff(state: State, hand: Hand) -> bool:
    return hand.once & of_color(state.color) != 0


def aims(hand: Hand, effect: i64) -> bool:
    """Whether a card of the hand takes a target. A 7 that is the last card swaps nothing."""
    return ATTACK <= effect <= TRADE or (effect == SWAP and hand.size > 1)


def sheds_color(effect: i64) -> bool:
    return DISCARD_ALL <= effect <= DISCARD_COLOR


def obliges_call(hand: Hand, card: i64, effect: i64) -> bool:
    """Whether playing the card leaves exactly one, other than by moving hands."""
    if not sheds_color(effect):
        return hand.size == 2 and effect < TRADE
    return hand.size - hand.count(of_color(card >> 4)) == 1


def check_move(state: State, move: i64) -> None:
    """Raise `IllegalMove`, with the reason, unless the seat on turn may make this move."""
    if state.over:
        raise IllegalMove(gettext("The game is over."))
    if len(state.owed) > 0:
        raise IllegalMove(gettext("A hit has to be made before the next move."))
    card = card_of(move)
    if state.color == NONE:
        if card != OPEN:
            raise IllegalMove(
                gettext("Name a colour first: %(card)s was turned up.")
                % {"card": mention(state.name(state.top), state.rules.box)}
            )
        _check_choices(state, state.top, state.effect(state.top) == ATTACK, move)
    elif card < PASS:
        _check_play(state, card, move)
    elif card == HIT:
        _check_hit(state, chosen_slot(move))
    elif card == OPEN:
        raise IllegalMove(gettext("No turned-up wild is waiting for a colour."))
    elif card == PASS and state.drawn == NONE:
        raise IllegalMove(
            gettext("Only a player who has just drawn a card from the pile may pass.")
        )
    elif card == ACCEPT and state.stack is None:
        raise IllegalMove(gettext("There are no hits to accept."))
    elif card == CHALLENGE and not may_challenge(state):
        raise IllegalMove(
            gettext("Only a Wild Draw 4 can be challenged, where bluffs are allowed.")
        )


def _check_hit(state: State, slot: i64) -> None:
    if state.stack is not None:
        raise IllegalMove(gettext("Hits are owed: answer them, or accept them."))
    if state.drawn != NONE:
        raise IllegalMove(
            gettext("A turn has only one draw: play the card that was drawn, or pass.")
        )
    if state.rules.must_play and count_plays(state) > 0:
        raise IllegalMove(
            gettext("A card in the hand fits, so it must be played instead of a hit.")
        )
    if slot != NONE and not state.rules.has_blaster:
        raise IllegalMove(f"A {state.rules.dispenser} has no slots.")
    if slot != NONE and state.slots[slot] != NONE:
        raise IllegalMove(
            gettext("Slot %(slot)s already holds a card: pick an empty one.") % {"slot": slot}
        )


def _check_play(state: State, card: i64, move: i64) -> None:
    hand = state.hands[state.turn]
    if not hand.copies(card):
        raise IllegalMove(
            gettext("There is no %(card)s in the hand.")
            % {"card": mention(state.name(card), state.rules.box)}
        )
    if state.drawn != NONE and state.drawn != card:
        raise IllegalMove(gettext("After a draw, only the card that was drawn may be played."))
    if not state.fits(card):
        name = mention(state.name(card), state.rules.box)
        under = mention(state.name(state.top), state.rules.box)
        if state.stack is not None:
            raise IllegalMove(
                gettext("%(card)s does not answer %(under)s, whose hits are owed.")
                % {"card": name, "under": under}
            )
        raise IllegalMove(
            gettext("%(card)s does not fit on %(under)s: the colour is %(color)s.")
            % {"card": name, "under": under, "color": color_name(COLORS[state.color])}
        )
    effect = state.effect(card)
    if effect < DISCARD_COLOR and card < WILD:
        return
    if effect == TRADE and hand.size == 1:
        raise IllegalMove(gettext("A trade cannot be played as the last card."))
    if effect == DRAW4 and not state.rules.bluffing and _is_bluff(state, hand):
        raise IllegalMove(
            gettext(
                "%(card)s would be a bluff, which these rules forbid: the hand holds "
                "the current colour, %(color)s."
            )
            % {
                "card": mention(state.name(card), state.rules.box),
                "color": color_name(COLORS[state.color]),
            }
        )
    top = top_of(move)
    if effect == DISCARD_COLOR and (top >> 4 != card >> 4 or not hand.copies(top)):
        raise IllegalMove(
            gettext("%(card)s is not among the cards that are shed.")
            % {"card": mention(state.name(top), state.rules.box)}
        )
    _check_choices(state, card, aims(hand, effect), move)


def _check_choices(state: State, card: i64, aimed: bool, move: i64) -> None:
    if card >= WILD and color_of(move) == NONE:
        raise IllegalMove(f'{state.name(card)} needs a "color": {", ".join(COLORS)}.')
    target = target_of(move)
    if aimed and (target == state.turn or not state.is_in(target)):
        raise IllegalMove(f'{state.name(card)} needs a "target": another seat that is still in.')
