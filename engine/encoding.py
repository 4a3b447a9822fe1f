"""Views as numbers and moves as actions, with no numpy, so that a trained policy can be a bot."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .game import seen_state
from .layout import Layout
from .moves import read_move
from .rules import Rules, rules_in

Json = Mapping[str, Any]


class Encoding:
    """`actions[n]` is the move of action `n`, and `fields` says where each part of an observation
    is. With `totals`, an observation ends with the match's score."""

    def __init__(self, rules: Rules, players: int, totals: bool = False) -> None:
        self._layout = layout = Layout(rules, players, totals)
        self.cards, self.actions, self.fields = layout.cards, layout.actions, layout.fields
        self.high: Any = layout.high
        self._table = _table(rules, players)

    def observation(self, view: Json) -> Any:
        self._check(view)
        cells = self._layout.observation(seen_state(view, ""), view["seat"], list(view["totals"]))
        return list(struct.unpack(f"<{len(self.high)}H", cells))

    def action(self, view: Json, move: Json) -> int:
        """The number of an entry of `legal`."""
        return self._actions(view, [move])[0]

    def mask(self, view: Json, legal: Sequence[Json]) -> Any:
        mask = [0] * len(self.actions)
        for action in self._actions(view, legal):
            mask[action] = 1
        return mask

    def move(self, view: Json, legal: Sequence[Json], action: int) -> Json:
        """The entry of `legal` that an action stands for."""
        allowed = self._actions(view, legal)
        if action not in allowed:
            raise ValueError(not_legal(action, allowed))
        return legal[allowed.index(action)]

    def _actions(self, view: Json, moves: Sequence[Json]) -> list[int]:
        self._check(view)
        layout = self._layout
        return layout.numbers([read_move(dict(move), layout.rules) for move in moves], view["seat"])

    def _check(self, view: Json) -> None:
        ours, theirs = self._table, _table(rules_in(view), len(view["counts"]))
        if ours != theirs:
            raise ValueError(
                f"This encoding is for {ours[0]} players of {ours[1]}, but the table "
                f"has {theirs[0]} of {theirs[1]}. Make an Encoding for each kind of table."
            )


def not_legal(action: object, allowed: Iterable[int]) -> str:
    listed = ", ".join(str(number) for number in allowed)
    return f"Action {action} is not legal now: the action mask allows {listed}."


def _table(rules: Rules, players: int) -> tuple[int, str, object]:
    """All that an encoding depends on."""
    added = " with stacking" * rules.stacking + " with seven_zero" * rules.seven_zero
    return players, rules.edition + added, rules.box.definition
