"""All that `shark` knows when it decides: what the view of its seat holds, and nothing else."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from .cards import COLOR_IDS, UNSEEN, WILD
from .rules import rules_in
from .shark_box import MOST_PRIMED, ROLES
from .shark_stakes import Stakes, stakes_of
from .state import NONE, Stack, State

if TYPE_CHECKING:
    from mypy_extensions import i64

WILDS: Final = 4
"""The wilds, where they count as a fifth colour."""
LONG_AGO: Final = 9


class Sight:
    """`primed` is the presses since the last shot, or the blaster's full slots.

    Of a `stack` it reads only what is public.
    """

    def __init__(
        self,
        stakes: Stakes,
        seat: i64,
        hand: list[int],
        counts: list[int],
        discards: list[int],
        color: i64,
        direction: i64,
        primed: i64,
        stack: Stack | None,
        drew: bool,
    ) -> None:
        self.stakes = stakes
        self.box = box = stakes.box
        self.seat: i64 = seat
        self.hand = hand
        self.counts = counts
        self.discards = discards
        self.top: i64 = discards[-1]
        self.color: i64 = color
        self.direction: i64 = direction
        self.primed: i64 = min(primed, MOST_PRIMED)
        self.stack = stack
        self.drew = drew
        self.rivals: i64 = len(counts) - counts.count(0) - 1

        #: The copies of each card that may be in other hands.
        self.unseen = unseen = box.copies.copy()
        card: i64
        for cards in (hand, discards):
            for card in cards:
                # A real table can have cards of unknown face, or one named once too often.
                if unseen[card] > 0:
                    unseen[card] -= 1
        self._by_role = [0] * ROLES  # Each has a byte for each colour.
        self._by_color: i64 = 0
        self.hidden: i64 = 0
        self.hidden_points: i64 = 0
        points = box.rules.box.points
        card = 0
        while card < UNSEEN:
            copies: i64 = unseen[card]
            if copies:
                packed: i64 = copies << 8 * (card >> 4)
                self._by_role[box.roles[card]] += int(packed)
                self._by_color += packed
                self.hidden += copies
                self.hidden_points += copies * points[card]
            card += 1
        self.hidden = max(self.hidden, 1)

        #: For each colour: how many cards lie on its last discard.
        self.since = [LONG_AGO] * (WILDS + 1)
        back: i64 = min(len(discards), LONG_AGO)
        while back > 0:
            card = discards[-back]
            back -= 1
            self.since[card >> 4] = back

    def unseen_of(self, color: i64) -> i64:
        return self._by_color >> 8 * color & 255

    def unseen_in_role(self, role: i64, color: i64) -> i64:
        packed: i64 = self._by_role[role]
        return packed >> 8 * color & 255

    def unseen_of_kinds(self, kinds: i64, color: i64) -> i64:
        """`kinds` has a bit for each kind of coloured card."""
        total: i64 = 0
        card: i64 = 16 * color
        while kinds:
            if kinds & 1:
                total += self.unseen[card]
            kinds >>= 1
            card += 1
        return total

    def neighbor(self, seat: i64, step: i64) -> i64:
        players: i64 = len(self.counts)
        while True:
            seat = (seat + step + players) % players
            if self.counts[seat] > 0:
                return seat


def from_view(view: Mapping[str, Any]) -> Sight:
    rules, counts = rules_in(view), view["counts"]
    discards = rules.box.ids_of(view["discards"])
    stack, shown = None, view.get("stack")
    if shown is not None:
        effect, color = rules.effects[discards[-1]], COLOR_IDS[shown["color"]]
        stack = Stack(effect, view["owed"], shown["first"], shown["last"], shown["cards"], color)
    return Sight(
        stakes_of(rules, tuple(view["totals"]), playing(counts), view["seat"]),
        view["seat"],
        sorted(rules.box.ids_of(view["hand"])),
        counts,
        discards,
        NONE if view["color"] is None else COLOR_IDS[view["color"]],
        view["direction"],
        view["slots"].count(True) if rules.has_blaster else view.get("presses", 0),
        stack,
        view.get("drawn") is not None,
    )


def stakes_at(state: State, totals: list[int]) -> Stakes:
    """Those of the seat on turn."""
    return stakes_of(state.rules, tuple(totals), playing(state.counts()), state.turn)


def from_state(state: State, stakes: Stakes) -> Sight:
    """The same as from the view of the seat on turn, without building it."""
    primed: i64 = state.presses
    if state.rules.has_blaster:
        primed = len(state.slots) - state.slots.count(NONE)
    return Sight(
        stakes,
        state.turn,
        state.hands[state.turn].cards(),
        state.counts(),
        state.discards,
        state.color,
        state.direction,
        primed,
        state.stack,
        state.drawn != NONE,
    )


def playing(counts: list[int]) -> tuple[bool, ...]:
    """A seat with no cards has left the match, or sits out."""
    return tuple([count > 0 for count in counts])


def kind_bit(card: i64) -> i64:
    """A bit for the kind of a coloured card, and none for a wild."""
    one: i64 = 1
    return one << (card & 15) if card < WILD else 0
