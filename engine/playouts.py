"""Plays games out from a seat's view, for bots that look ahead."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from . import bots, legality, snapshots, turns
from .game import sample_state
from .moves import read_move
from .rules import rules_in
from .spelling import unknown

if TYPE_CHECKING:
    from mypy_extensions import i64

# Work is counted in moves. Guessing the hidden cards, and copying a guess, take as long as these.
_GUESS: Final = 60
_COPY: Final = 10
# No view has a larger number of cards or hits.
_MOST: Final = 1000


def count_wins(
    view: Mapping[str, Any], moves: Sequence[Any], games: int, seed: int, bot: str, most: int
) -> tuple[list[int], int]:
    """The seat's wins after each move, and the work done. It stops once that passes `most`."""
    if bot not in bots.STYLES:
        raise ValueError(unknown("bot for playouts", bot, bots.STYLES))
    _check(view)
    rules = rules_in(view)
    codes: list[int] = [read_move(move, rules) for move in moves]
    wins = [0] * len(codes)
    style: i64 = bots.STYLES[bot]
    seat: i64 = view["seat"]
    work: i64 = 0
    for game in range(games):
        # Every move meets the same guess and the same chance, so luck cancels out between them.
        guess = sample_state(view, f"{seed} {game}")
        chance: i64 = guess.deck_chance.word() << 16
        work += _GUESS
        for index in range(len(codes)):
            if game == 0:
                legality.check_move(guess, codes[index])
            state = snapshots.copy_state(guess)
            turns.make_move(state, codes[index])
            while not state.over:
                turns.make_move(state, bots.choose(state, style, chance + state.decisions))
            work += _COPY + state.decisions
            if int(state.winner) == seat:
                wins[index] += 1
            if int(work) > most:
                break
        if int(work) > most:
            break
    return wins, int(work)


def _check(view: Mapping[str, Any]) -> None:
    """A view may come from a sandboxed bot, and no made-up one may lead to an endless game."""
    counts: list[int] = list(view["counts"])
    rules_in(view).check_players(len(counts))
    seats = [seat for seat in range(len(counts)) if counts[seat] > 0]
    stack = view.get("stack") or {}
    named = [view["seat"], stack.get("first", view["seat"]), stack.get("last", view["seat"])]
    amounts = counts + [view.get(field) or 0 for field in ("owed", "presses", "pile")]
    if (
        len(seats) < 2
        or view["seat"] not in seats
        or view.get("turn") not in (None, view["seat"])
        or any(seat not in range(len(counts)) for seat in named)
        or view["direction"] not in (1, -1)
        or len(view["hand"]) != counts[view["seat"]]
        or not all(0 <= amount <= _MOST for amount in amounts)
    ):
        raise ValueError("This is not the view of a seat on turn.")
