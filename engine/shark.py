"""The house bot to beat. It makes the move whose position a small network rates best.

The network knows the turns of the first three editions. Elsewhere `shark` plays as `offensive`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from . import bots, legality, shark_weights
from .editions import EDITIONS
from .moves import HIT, read_move
from .rules import rules_in
from .shark_features import FEATURES, describe
from .shark_sight import Sight, from_state, from_view
from .state import State

if TYPE_CHECKING:
    from mypy_extensions import i64

UNITS: Final = 24
ZERO: Final = 896
"""A weight is stored with this added, so that none is negative."""
SURE: Final = 1 << 40


class Network:
    """One hidden layer, in whole numbers so that every machine makes the same move.

    Each level of each feature has a row: its weights for all units, 16 bits each in one integer.
    Adding two rows then adds all their weights at once.
    """

    def __init__(self, rows: list[int], outputs: list[int]) -> None:
        self._outputs = outputs
        self._rows: list[list[int]] = []
        for major, minor in FEATURES.values():
            self._rows.append(rows[: major * minor])
            rows = rows[major * minor :]

    def rate(self, levels: list[int]) -> i64:
        if len(levels) == 0:
            return SURE
        total = 0
        for feature in range(len(levels)):
            total += self._rows[feature][levels[feature]]
        sums = total.to_bytes(2 * UNITS, "big")
        zero: i64 = ZERO * len(levels)
        rating: i64 = 0
        at: i64 = 0
        output: i64
        for output in self._outputs:
            high: i64 = sums[at]
            low: i64 = sums[at + 1]
            if (high << 8 | low) > zero:
                rating += output * ((high << 8 | low) - zero)
            at += 2
        return rating

    def best(self, sight: Sight, moves: list[int]) -> i64:
        """The index of the best move, the first of equals."""
        best: i64 = 0
        best_rating: i64 = -SURE
        for index in range(len(moves)):
            rating = self.rate(describe(sight, moves[index]))
            if rating > best_rating:
                best, best_rating = index, rating
        return best


_TUNED: Final = Network([int(row, 16) for row in shark_weights.ROWS.split()], shark_weights.OUTPUTS)


def shark(view: Mapping[str, Any], legal: Sequence[Any], seed: int = 0) -> Any:
    rules = rules_in(view)
    if rules.edition not in EDITIONS or view.get("owed"):
        return bots.offensive(view, legal, seed)
    moves = considered([read_move(move, rules) for move in legal], "slots" in view)
    return legal[0] if len(moves) == 1 else legal[_TUNED.best(from_view(view), moves)]


def move_values(view: Mapping[str, Any], legal: Sequence[Any]) -> list[float]:
    """The estimated chance to win after each legal move. The first of the best is `shark`'s.

    The estimate is rough: it rests on the counts, less what the network holds against a move.
    """
    rules, chosen = rules_in(view), list(legal).index(shark(view, legal))
    counts: list[int] = view["counts"]
    best = 1 / (counts[view["seat"]] + 3) / sum([1 / (count + 3) for count in counts if count])
    gaps = [1.0] * len(legal)
    if rules.edition in EDITIONS and not view.get("owed"):
        sight = from_view(view)
        ratings = [int(_TUNED.rate(describe(sight, read_move(move, rules)))) for move in legal]
        gaps = [min(20, max(0.01, (ratings[chosen] - rating) / 65536)) for rating in ratings]
    gaps[chosen] = 0.0
    return [best * (1 - gap / 50) for gap in gaps]


def choose(state: State) -> i64:
    """The move that `shark` makes from the view of the seat on turn, as an integer."""
    if state.rules.edition not in EDITIONS or state.is_asked():
        return bots.choose(state, bots.OFFENSIVE, 0)
    moves = considered(legality.legal_moves(state), state.rules.has_blaster)
    return moves[0] if len(moves) == 1 else moves[_TUNED.best(from_state(state), moves)]


def considered(moves: list[int], blaster: bool) -> list[int]:
    """It never presses a launcher by choice, even where it may: hoarding makes games endless."""
    return moves[:-1] if not blaster and len(moves) > 1 and moves[-1] == HIT else moves
