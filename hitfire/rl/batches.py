"""Many games a step, in numpy arrays that the engine writes into."""

import secrets
from collections.abc import Sequence
from random import Random
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.encoding import not_legal
from engine.episodes import Episodes

from .encoding import CELL, Encoding
from .options import ONE_GAME, pays_points, read_rules, whole

MOST_GAMES = 100_000
Array = NDArray[Any]


class batch:
    """`size` tables, each of which is dealt anew as soon as its episode ends.

    The house bots of `opponents` take the last seats, and move by themselves. With `matches` an
    episode is a whole match. Further keywords are rule options, such as `edition="blast"`.
    """

    def __init__(
        self,
        size: int,
        players: int = 2,
        *,
        seed: int | None = None,
        reward: str = "win",
        opponents: str | Sequence[str] | None = None,
        matches: bool = False,
        **rules: Any,
    ) -> None:
        self.size, self.players = whole("size", size), whole("players", players)
        if not 1 <= self.size <= MOST_GAMES:
            raise ValueError(f"A batch has 1 to {MOST_GAMES:,} games, not {size}.")
        points = pays_points(reward)
        self.rules = read_rules(rules if matches or points else rules | ONE_GAME)
        self.encoding = Encoding(self.rules, self.players, totals=matches)
        if isinstance(opponents, str):
            opponents = [opponents] * (self.players - 1)
        bots = [] if opponents is None else list(opponents)
        if len(bots) >= self.players:
            raise ValueError(f"{len(bots)} opponents leave no seat at a table of {players}.")
        episodes = Episodes(self.encoding._layout, self.size, bots, points)
        self._episodes = episodes
        self._observations = np.frombuffer(episodes.observations, CELL).reshape(self.size, -1)
        self._masks = np.frombuffer(episodes.masks, np.int8).reshape(self.size, -1)
        self._seats = np.frombuffer(episodes.seats, np.int8)
        self._done = np.frombuffer(episodes.done, np.bool_)
        self._rows = np.arange(self.size)
        self._dealt = False
        self._seed(secrets.randbits(64) if seed is None else seed)

    def reset(self, seed: int | None = None) -> tuple[Array, Array, Array]:
        """Deal every table anew, and give the observations, the masks and the seats on turn."""
        if seed is not None:
            self._seed(seed)
        self._clear()
        self._episodes.reset(self._seeds)
        self._dealt = True
        return self._shown()

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Array]:
        """Make one action at each table. Adds the rewards, and which episodes are done."""
        chosen = self._checked(actions)
        self._clear()
        rewards = np.zeros((self.size, self.players), np.float32)
        self._episodes.step(chosen.tolist(), rewards)
        return *self._shown(), rewards, self._done.copy()

    def __reduce__(self) -> NoReturn:
        # The arrays of a copy would no longer be the memory that its tables write into.
        raise TypeError("A batch cannot be copied or pickled. Make another, with its own seed.")

    def _clear(self) -> None:
        discards = self.encoding.fields["discards"]
        self._observations[:, : discards.start] = 0
        self._observations[:, discards.stop :] = 0
        self._masks.fill(0)
        self._done.fill(0)

    def _seed(self, seed: int) -> None:
        first = whole("seed", seed) * self.size
        if first < 0:  # Random takes no notice of a sign, so it would deal as another seed does.
            raise ValueError(f"seed must be 0 or more, not {seed}.")
        self._seeds = [Random(first + row) for row in range(self.size)]

    def _shown(self) -> tuple[Array, Array, Array]:
        """Copies, so that a learner can keep each step's arrays."""
        observations = self._observations.astype(np.float32)
        return observations, self._masks.copy(), self._seats.astype(np.int64)

    def _checked(self, actions: ArrayLike) -> Array:
        """All are checked first, so that a refusal leaves every table as it was."""
        if not self._dealt:
            raise ValueError("Call reset() before the first step().")
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise ValueError(
                f"A step takes {self.size} whole numbers, one for each game, "
                f"not an array of {chosen.dtype} with the shape {chosen.shape}."
            )
        known = (chosen >= 0) & (chosen < self._masks.shape[1])
        legal = known & (self._masks[self._rows, np.where(known, chosen, 0)] == 1)
        if not legal.all():
            row = int(legal.argmin())
            raise ValueError(f"Row {row}: {not_legal(chosen[row], self._masks[row].nonzero()[0])}")
        return chosen
