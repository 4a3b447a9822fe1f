"""Whole games in one call, which the sandbox hands to the engine outside it."""

import operator
import random
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from engine.playouts import count_wins


def playouts(
    view: Mapping[str, Any],
    moves: Sequence[Mapping[str, Any]],
    games: int = 100,
    *,
    bot: str = "random",
    seed: int | None = None,
) -> list[int]:
    """How many of `games` your seat wins after each of the moves.

    Each game deals the hidden cards anew. Then `bot` plays every seat to the end: `random`,
    `offensive` or `defensive`. Without a `seed`, one is drawn from the module `random`.
    """
    seed = random.getrandbits(63) if seed is None else operator.index(seed) % 2**63
    return count_wins(view, list(moves), operator.index(games), seed, bot, sys.maxsize)[0]
