"""The hands that people show at the end of a followed game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import fields
from .cards import UNSEEN
from .decks import check_cards
from .errors import IllegalMove
from .language import gettext
from .state import State


class Leftovers:
    def __init__(self) -> None:
        self._shown: dict[int, list[int] | int] = {}  # By seat, as cards or as points.

    def missing(self, state: State) -> list[int]:
        hands = enumerate(state.hands)
        return [seat for seat, hand in hands if hand.unseen and seat not in self._shown]

    def enter(self, state: State, entry: Mapping[str, Any]) -> None:
        seat, box = fields.number(entry, "seat"), state.rules.box
        if seat not in self.missing(state):
            raise IllegalMove(gettext("Seat %(seat)s has no hand left to enter.") % {"seat": seat})
        if entry.get("cards") is None:
            least = min(box.points[card] for card in box.cards)
            if not least <= fields.number(entry, "points") <= box.points_of(box.cards):
                raise IllegalMove(
                    gettext("No hand is worth %(points)s points.") % {"points": entry["points"]}
                )
            self._shown[seat] = entry["points"]
            return
        hand = sorted(fields.cards(entry["cards"], "cards", box))
        if not hand:
            raise IllegalMove(gettext("Only the winner has no cards left."))
        # Discards and counts are left out: a slip in following the play must not stop the scoring.
        others = [c for held in self._hands(state) if isinstance(held, list) for c in held]
        check_cards(box.names_of(hand + [c for c in others if c != UNSEEN]), box)
        self._shown[seat] = hand

    def points(self, state: State) -> list[int]:
        worth = state.rules.box.points_of
        return [hand if isinstance(hand, int) else worth(hand) for hand in self._hands(state)]

    def named(self, state: State) -> list[list[str] | int]:
        """Each hand's cards, or their count where only the points were entered."""
        return [
            state.hands[seat].size if isinstance(hand, int) else state.rules.box.names_of(hand)
            for seat, hand in enumerate(self._hands(state))
        ]

    def _hands(self, state: State) -> list[list[int] | int]:
        return [self._shown.get(seat, hand.cards()) for seat, hand in enumerate(state.hands)]
