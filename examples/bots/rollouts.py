"""A bot that looks ahead: it guesses the hidden cards, plays each move out, and counts its wins.

hitfire arena examples/bots/rollouts.py random --games 100

The game is noisy, and ten guesses say little: raise GUESSES until SECONDS is the limit.
"""

import random
import time

from hitfire.sdk import HOUSE_BOTS, Game

GUESSES = 10
SECONDS = 0.3


def choose(view: dict, legal: list[dict]) -> dict:
    if len(legal) == 1:
        return legal[0]
    deadline = time.monotonic() + SECONDS
    wins = [0] * len(legal)
    for _ in range(GUESSES):
        # Every move meets the same guess, so that luck cancels out between them.
        guess = Game.sample(view, random.getrandbits(64))
        winners = [play_out(guess.copy(), move, deadline) for move in legal]
        if None in winners:
            break
        wins = [won + (winner == view["seat"]) for won, winner in zip(wins, winners, strict=True)]
    best = [move for move, won in zip(legal, wins, strict=True) if won == max(wins)]
    return HOUSE_BOTS["offensive"](view, best, 0)


def play_out(game: Game, move: dict, deadline: float) -> int | None:
    """Who wins after the move, or None if time runs out first."""
    game.apply(move)
    while not game.over and time.monotonic() < deadline:
        game.apply(HOUSE_BOTS["offensive"](game.view(game.seat), game.legal_moves(), 0))
    return game.winner
