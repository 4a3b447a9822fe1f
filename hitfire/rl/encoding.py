"""Views as arrays and moves as numbers. It needs only a view, so a trained policy can be a bot."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine import Rules, deck
from engine.cards import COLORS

Json = Mapping[str, Any]
_MOST_PRESSES = 32


class Encoding:
    """Seats are counted clockwise from the one that looks, so one policy can sit anywhere.

    `actions[n]` is the move of action `n`, and `fields` says where each part of an observation is.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        rules.check_players(players)
        copies = deck(rules.edition)
        self.cards = list(copies)
        self.actions = list(_every_move(self.cards, players))
        self._edition, self._players = rules.edition, players
        self._places = {card: place for place, card in enumerate(self.cards)}
        self._numbers = {_key(move, move.get("target")): n for n, move in enumerate(self.actions)}
        size = sum(copies.values())
        limits = {
            "hand": list(copies.values()),
            "discards": list(copies.values()),
            "top": [1] * len(copies),
            "color": [1] * len(COLORS),
            "clockwise": [1],
            "counts": [size] * players,
            "pile": [size],
            **({"slots": [1] * 4} if rules.has_blaster else {"presses": [_MOST_PRESSES]}),
        }
        self.high = np.concatenate(list(limits.values())).astype(np.float32)
        self.fields: dict[str, slice] = {}
        start = 0
        for name, part in limits.items():
            self.fields[name] = slice(start, start + len(part))
            start += len(part)

    def observation(self, view: Json) -> NDArray[np.float32]:
        self._check(view)
        seat, counts = view["seat"], view["counts"]
        parts = [
            self._counted(view["hand"]),
            self._counted(view["discards"]),
            self._counted([view["top"]]),
            [color == view["color"] for color in COLORS],
            [view["direction"] == 1],
            counts[seat:] + counts[:seat],
            [view["pile"]],
            view["slots"] if "slots" in view else [min(view["presses"], _MOST_PRESSES)],
        ]
        return np.array([value for part in parts for value in part], np.float32)

    def action(self, view: Json, move: Json) -> int:
        """The number of an entry of `legal`."""
        self._check(view)
        target = (move["target"] - view["seat"]) % self._players if "target" in move else None
        return self._numbers[_key(move, target)]

    def mask(self, view: Json, legal: Sequence[Json]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self.action(view, move) for move in legal]] = 1
        return mask

    def move(self, view: Json, legal: Sequence[Json], action: int) -> Json:
        """The entry of `legal` that an action stands for."""
        for move in legal:
            if self.action(view, move) == action:
                return move
        allowed = ", ".join(str(self.action(view, move)) for move in legal)
        raise ValueError(f"Action {action} is not legal now: the action mask allows {allowed}.")

    def _check(self, view: Json) -> None:
        edition, players = view["rules"]["edition"], len(view["counts"])
        if (edition, players) != (self._edition, self._players):
            raise ValueError(
                f"This encoding is for {self._players} players of {self._edition}, but the table "
                f"has {players} of {edition}. Make an Encoding for each kind of table."
            )

    def _counted(self, cards: Sequence[str]) -> list[int]:
        counts = [0] * len(self.cards)
        for card in cards:
            counts[self._places[card]] += 1
        return counts


def _key(move: Json, target: int | None) -> tuple[object, ...]:
    return move["do"], move.get("card"), move.get("color"), move.get("top"), target


def _every_move(cards: list[str], players: int) -> Iterator[dict[str, Any]]:
    aims = [{"target": ahead} for ahead in range(1, players)]
    names = [{"color": color} for color in COLORS]
    attacks = [name | aim for name in names for aim in aims]
    yield {"do": "hit"}
    for card in cards:
        family, _, symbol = card.partition("-")
        ways: Sequence[Mapping[str, object]] = [{}]
        if family == "wild":
            ways = attacks if symbol == "attack" else names
        elif symbol == "trade":
            ways = aims
        elif symbol == "discard-color":
            ways = [{"top": top} for top in cards if top.startswith(family)]
        yield from ({"do": "play", "card": card, **way} for way in ways)
    yield from ({"do": "open", **way} for way in names + attacks * ("wild-attack" in cards))
