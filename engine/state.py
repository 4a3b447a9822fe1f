"""All that is true of one game. The modules beside this one hold the rules that change it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from .cards import UNSEEN, WILD
from .chance import Stream
from .holding import Hand, of_color, of_kind
from .rules import Rules

if TYPE_CHECKING:
    from mypy_extensions import i64

NONE: Final = -1
"""No seat, no colour, no card or no slot."""
SLOTS: Final = 4


class State:
    def __init__(self, rules: Rules, players: i64, seed: str, number: int) -> None:
        self.rules = rules
        self.players: i64 = players
        self.number = number
        self.deck_chance = Stream(seed, "deck", number)
        self.dispenser_chance = Stream(seed, "dispenser", number)

        self.hands: list[Hand] = [Hand() for _ in range(players)]
        self.pile: list[int] = []  # The top card is the last, here and in the discards.
        self.discards: list[int] = []
        self.top: i64 = NONE
        self.color: i64 = NONE  # Stays NONE until a turned-up wild is answered.

        self.dealer: i64 = NONE
        self.turn: i64 = NONE  # Who moves once no hit is owed.
        self.direction: i64 = 1
        self.gone: i64 = 0  # A bit for each seat that forfeited.
        self.still_in: i64 = players
        self.lapsed: i64 = NONE
        self.winner: i64 = NONE  # Set by the last card, before its hits are made.
        self.over = False
        self.blocked = False

        self.presses: i64 = 0
        self.slots: list[int] = [NONE] * SLOTS
        self.live: i64 = NONE
        self.owed: list[int] = []
        self.external_hits = False

        self.turns: i64 = 0
        self.decisions: i64 = 0
        self.hits: i64 = 0  # Made or lapsed, so that each owed hit has a number of its own.
        self.events: list[dict[str, Any]] | None = None

        # Kept by `views.view` from one view to the next.
        self.blank_view: dict[str, Any] | None = None
        self.named_from = self.discards
        self.named_discards: list[str] = []

    def is_in(self, seat: i64) -> bool:
        return 0 <= seat < self.players and not self.gone >> seat & 1

    def neighbor(self, seat: i64, step: i64) -> i64:
        """The nearest seat that is still in, clockwise for a step of 1."""
        while True:
            seat += step
            if seat == self.players:
                seat = 0
            elif seat < 0:
                seat = self.players - 1
            if not self.gone >> seat & 1:
                return seat

    def after(self, seat: i64) -> i64:
        return self.neighbor(seat, self.direction)

    def decider(self) -> i64:
        return NONE if self.over or len(self.owed) > 0 else self.turn

    def fitting(self) -> i64:
        """The set of coloured cards that fit, once a colour is named."""
        cards = of_color(self.color)
        if self.top < WILD:
            cards |= of_kind(self.top & 15)
        return cards

    def fits(self, card: i64) -> bool:
        return card != UNSEEN if card >= WILD else self.fitting() >> card & 1 == 1

    def counts(self) -> list[int]:
        return [hand.size for hand in self.hands]

    def left(self) -> list[int]:
        """The points in each hand."""
        return [hand.points() for hand in self.hands]

    def set_hands(self, hands: list[list[int]]) -> None:
        self.hands = [Hand(cards) for cards in hands]

    def named_hands(self) -> list[list[str]]:
        return [hand.names() for hand in self.hands]

    def emit(self, event: dict[str, Any]) -> None:
        if self.events is not None:
            self.events.append(event)
