"""The course of a game: moves, calls, catches, forfeits and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from . import answers, dispensers, effects
from .cards import ATTACK, TRADE, WILD
from .errors import IllegalMove
from .holding import Hand, of_color
from .language import gettext
from .legality import aims, obliges_call, sheds_color
from .moves import (
    ACCEPT,
    HIT,
    OPEN,
    PASS,
    UNO,
    card_of,
    chosen_slot,
    color_of,
    naming,
    target_of,
    top_of,
    untargeted,
    write_choices,
)
from .profiles import MAX_SHOT
from .scoreboard import Scoreboard
from .state import NONE, State

if TYPE_CHECKING:
    from mypy_extensions import i64

TURN_LIMIT: Final = 2000


def make_move(state: State, move: i64) -> None:
    """Make a move that is known to be legal."""
    state.decisions += 1
    card = card_of(move)
    if card == OPEN:
        _open(state, move)
        return
    if state.drawn == NONE:
        state.turns += 1
    else:
        state.drawn = NONE  # The draw has counted for this turn.
    state.lapsed = NONE
    if card < PASS:
        _play(state, card, move)
    elif card == HIT:
        dispensers.owe(state, state.turn | dispensers.FOR_TURN | chosen_slot(move) + 1 << 7)
        if not state.rules.has_pile:  # There the draw decides whether the turn is over.
            state.turn = state.after(state.turn)
    elif card == PASS:
        state.emit({"type": "pass", "seat": state.turn})
        state.turn = state.after(state.turn)
    elif card == ACCEPT:
        answers.accept(state)
    else:
        answers.challenge(state)
    _end_if_done(state)


def _open(state: State, move: i64) -> None:
    state.color = color_of(move)
    if state.events is not None:
        event: dict[str, Any] = {"type": "open", "seat": state.turn}
        aimed = state.effect(state.top) == ATTACK
        write_choices(move if aimed else naming(state.color), state.rules.box, event)
        state.emit(event)
    effects.opened(state, target_of(move))


def _play(state: State, card: i64, move: i64) -> None:
    seat, color, effect = state.turn, state.color, state.effect(card)
    hand = state.hands[seat]
    if not obliges_call(hand, card, effect):
        move &= ~UNO
    elif not move & UNO:
        state.lapsed = seat
    if effect > TRADE and not aims(hand, effect):
        move = untargeted(move)
    hand.remove(card)
    state.top = card
    state.color = color_of(move) if card >= WILD else card >> 4
    shed: list[int] | None = None
    if sheds_color(effect):
        shed = _shed(state, card, top_of(move))
    else:
        state.discards.append(card)
    if hand.size == 0:
        state.winner = seat
    elif effect >= TRADE:
        effects.move_hands(state, effect, target_of(move))
    if state.events is not None:
        box = state.rules.box
        event: dict[str, Any] = {"type": "play", "seat": seat, "card": box.names[card]}
        write_choices(move, box, event)
        if shed is not None:
            event["with"] = box.names_of(shed)
        if effect >= TRADE and hand.size > 0:
            event["hands"] = state.named_hands()
        state.emit(event)
    effects.played(state, effect, target_of(move), color)


def _shed(state: State, card: i64, top: i64) -> list[int]:
    shed = state.hands[state.turn].remove_all(of_color(card >> 4))
    under = len(state.discards)
    for held in shed:
        state.discards.append(held)
    state.discards.append(card)
    if top not in (NONE, card):
        state.discards.append(state.discards.pop(under + shed.index(top)))
        state.top = top
    return shed


def resolve_hit(
    state: State, count: int | None, source: str | None = None, faces: list[int] | None = None
) -> None:
    """Make the owed hit with a count from outside, or with the simulated dispenser for `None`.

    A pile gives one card, whatever the count.
    """
    if len(state.owed) == 0:
        raise IllegalMove(gettext("No hit is owed."))
    if count is None or state.rules.has_pile:
        dispensers.resolve(state, dispensers.SIMULATED, None, faces)
    elif 0 <= count <= MAX_SHOT:
        dispensers.resolve(state, count, source, faces)
    else:
        raise IllegalMove(
            gettext("A hit gives 0 to %(most)s cards, not %(given)s.")
            % {"most": MAX_SHOT, "given": count}
        )
    _end_if_done(state)


def call_uno(state: State, seat: int) -> None:
    if state.lapsed == NONE or int(state.lapsed) != seat:
        raise IllegalMove(gettext("There is no missed UNO call to make up for."))
    state.lapsed = NONE
    state.emit({"type": "uno", "seat": seat})


def catch(state: State, seat: int, target: int) -> None:
    if state.lapsed == NONE or int(state.lapsed) != target:
        raise IllegalMove(gettext("That player has no missed UNO call to be caught for."))
    check_seat(state, seat)
    if seat == target:
        raise IllegalMove(gettext("Players cannot catch themselves: call UNO instead."))
    if len(state.owed) > 0:
        raise IllegalMove(gettext("The hits that the card forces come before a catch."))
    state.lapsed = NONE
    state.emit({"type": "catch", "seat": seat, "target": target})
    dispensers.owe(state, target | dispensers.FOR_UNO)
    dispensers.owe(state, target | dispensers.FOR_UNO)


def check_seat(state: State, seat: int) -> None:
    if not 0 <= seat < int(state.players):
        raise IllegalMove(gettext("There is no seat %(seat)s at this table.") % {"seat": seat})
    if not state.is_in(seat):
        raise IllegalMove(gettext("Seat %(seat)s has forfeited or sits out.") % {"seat": seat})


def forfeit(state: State, seat: i64) -> None:
    state.leave(seat)
    state.emit({"type": "forfeit", "seat": seat})
    if state.over:
        return
    state.pile = state.hands[seat].cards() + state.pile
    state.hands[seat] = Hand()
    if len(state.owed) > 0 and dispensers.seat_of(state.owed[0]) == seat:
        state.hits += 1
        if dispensers.why_of(state.owed[0]) == "turn":
            state.turns -= 1  # No event shows that this turn began, so a replay cannot count it.
    state.owed = [hit for hit in state.owed if dispensers.seat_of(hit) != seat]
    if state.lapsed == seat:
        state.lapsed = NONE
    if state.winner == seat:
        state.winner = NONE
    if state.turn == seat and state.stack is not None:
        answers.close(state)
    elif state.turn == seat:
        state.drawn = NONE
        state.turn = state.after(seat)
    if state.still_in == 1:
        drop_debts(state)
        state.lapsed = NONE
        state.winner = state.turn
        state.over = True
    else:
        _end_if_done(state)


def drop_debts(state: State) -> None:
    """Nobody owes a hit or a reply any more."""
    state.owed = []
    state.drawn = NONE
    state.stack = None


def _end_if_done(state: State) -> None:
    if state.winner == NONE and state.turns < TURN_LIMIT:
        return
    if len(state.owed) > 0 or state.drawn != NONE:
        return
    state.stack = None  # An answer would be one turn too many.
    state.over = True
    state.lapsed = NONE
    if state.winner == NONE:
        state.blocked = True
        state.winner = lowest_hand(state, state.left())


def lowest_hand(state: State, left: list[int]) -> i64:
    """Who wins a blocked game: the fewest points, and of those the nearest clockwise from First."""
    best = seat = state.neighbor(state.dealer, 1)
    for _ in range(state.still_in - 1):
        seat = state.neighbor(seat, 1)
        if left[seat] < left[best]:
            best = seat
    return best


def end_event(state: State, points: list[int], board: Scoreboard) -> dict[str, Any]:
    event: dict[str, Any] = {
        "type": "game_end",
        "winner": state.winner,
        "hands": state.named_hands(),
        "points": points.copy(),
        "totals": board.totals.copy(),
    }
    if state.blocked:
        event["blocked"] = True
    if state.rules.scoring == "elimination":
        event["out"] = board.just_out.copy()
    return event
