"""Making a followed game agree with the real table again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from . import fields, turns
from .cards import COLOR_IDS, COLORS, UNSEEN, WILD
from .decks import check_cards
from .errors import IllegalMove, MalformedMove
from .holding import Hand, face_down
from .language import gettext
from .spelling import unknown
from .state import NONE, State
from .titles import mention

_FIELDS: Final = ["top", "color", "seat", "direction", "counts", "hand"]


def correct(state: State, known: int | None, entry: Mapping[str, Any]) -> None:
    """Set what the entry gives, with no card taking effect. `known` is the seat we can see."""
    given = {field: entry[field] for field in _FIELDS if entry.get(field) is not None}
    if not given:
        raise MalformedMove(f"A correction sets at least one of: {', '.join(_FIELDS)}.")
    if "hand" in given:
        if known is None or not state.is_in(known):
            raise IllegalMove(gettext("No bot holds cards at this table."))
        hand = fields.cards(given["hand"], "hand", state.rules.box)
        check_cards(given["hand"], state.rules.box)
        state.hands[known] = Hand(hand)
    if "counts" in given:
        _set_counts(state, known, given)
    _set_top(state, given)
    _make_room(state, [] if known is None else state.hands[known].cards())
    if "direction" in given:
        if fields.number(given, "direction") not in (1, -1):
            raise MalformedMove('"direction" must be 1 (clockwise) or -1.')
        state.direction = given["direction"]
    if "seat" in given:
        turns.check_seat(state, fields.number(given, "seat"))
        state.turn = given["seat"]
        state.hits += 1
        turns.drop_debts(state)
    _reconsider_end(state)
    state.emit(
        {
            "type": "correction",
            "game": state.number,
            "top": state.name(state.top),
            "color": None if state.color == NONE else COLORS[state.color],
            "seat": state.turn,
            "direction": state.direction,
            "counts": state.counts(),
            "hands": state.named_hands(),
        }
    )


def _set_counts(state: State, known: int | None, given: dict[str, Any]) -> None:
    most = len(state.rules.box.cards)
    for seat, count in enumerate(fields.per_seat(given, "counts", state.players)):
        if not fields.is_number(count) or not 0 <= count < most:
            raise MalformedMove(f'"counts" must be whole numbers from 0 to {most - 1}.')
        if count and not state.is_in(seat):
            raise IllegalMove(
                gettext("Seat %(seat)s has forfeited or sits out, so it holds no cards.")
                % {"seat": seat}
            )
        if seat != known:
            state.hands[seat] = face_down(count)
        elif "hand" not in given and count != state.hands[seat].size:
            raise IllegalMove(gettext("To change how many cards the bot holds, enter its hand."))


def _set_top(state: State, given: dict[str, Any]) -> None:
    if "top" in given:
        top = fields.card(given["top"], "top", state.rules.box)
        if top >= WILD and top != int(state.top) and "color" not in given:
            raise IllegalMove(
                gettext("Say which colour was named for %(card)s.")
                % {"card": mention(state.name(top), state.rules.box)}
            )
        # The old top card counts as unseen again, because it may never have been played.
        state.top = state.discards[-1] = top
        if state.stack is not None and state.effect(top) != state.stack.effect:
            state.stack = None
    if state.top < WILD:
        state.color = state.top >> 4
    elif "color" in given:
        if given["color"] not in COLORS:
            raise MalformedMove(unknown("color", given["color"], COLORS))
        state.color = COLOR_IDS[given["color"]]


def _make_room(state: State, hand: list[int]) -> None:
    """Forget discards that the corrected cards contradict, and count the pile again."""
    box = state.rules.box
    check_cards(box.names_of([*hand, state.top]), box)
    for card in [*hand, state.top]:
        while hand.count(card) + state.discards.count(card) > box.counts[state.name(card)]:
            state.discards.remove(card)
    held = sum(state.counts()) + sum([card != NONE for card in state.slots])
    room = len(box.cards) - held
    if room < 1:
        raise IllegalMove(
            gettext("That is more cards than the deck's %(most)s.") % {"most": len(box.cards)}
        )
    state.discards = state.discards[-room:]
    state.pile = [UNSEEN] * (room - len(state.discards))


def _reconsider_end(state: State) -> None:
    out = [seat for seat, hand in enumerate(state.hands) if state.is_in(seat) and not hand.size]
    if len(out) > 1:
        raise IllegalMove(gettext("Only one player can be out of cards."))
    state.winner = out[0] if out else NONE
    state.over = bool(out) and not state.owed
    state.blocked = False
    if out:
        state.drawn, state.stack = NONE, None
    if state.over or (state.lapsed != NONE and state.hands[state.lapsed].size != 1):
        state.lapsed = NONE
