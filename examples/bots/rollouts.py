"""A bot that looks ahead: it guesses the hidden cards, plays each move out, and counts its wins.

hitfire arena examples/bots/rollouts.py random --games 100

The game is noisy, and a hundred guesses say little: raise GUESSES until SECONDS is the limit.
"""

import time

from hitfire.sdk import playouts

GUESSES = 100
SECONDS = 0.3
# The clock is read after each batch, which must be short even when there are many moves.
BATCH = 100


def choose(view: dict, legal: list[dict]) -> dict:
    if len(legal) == 1:
        return legal[0]
    deadline = time.monotonic() + SECONDS
    wins, guesses = [0] * len(legal), max(1, BATCH // len(legal))
    for _ in range(0, GUESSES, guesses):
        more = playouts(view, legal, guesses, bot="offensive")
        wins = [won + added for won, added in zip(wins, more, strict=True)]
        if time.monotonic() > deadline:
            break
    return legal[wins.index(max(wins))]
