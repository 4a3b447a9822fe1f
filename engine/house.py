"""The house bots by name, and the quick way to let them play a match."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final

from . import bots as yardsticks
from . import chance, shark, turns
from .match import Match
from .spelling import unknown

if TYPE_CHECKING:
    from mypy_extensions import i64

HOUSE_BOTS: Final[dict[str, Callable[[Any, Any, int], Any]]] = {
    "random": yardsticks.random,
    "offensive": yardsticks.offensive,
    "defensive": yardsticks.defensive,
    "shark": shark.shark,
}
_SHARK: Final = -1


def check_house_bot(name: str) -> None:
    if name not in HOUSE_BOTS:
        raise ValueError(unknown("house bot", name, HOUSE_BOTS))


def styles_of(names: list[str]) -> list[int]:
    for name in names:
        check_house_bot(name)
    return [yardsticks.STYLES.get(name, _SHARK) for name in names]


def house_move(match: Match, style: i64) -> i64:
    """The move of one of `styles_of` for the seat on turn."""
    state = match.state
    if style == _SHARK:
        return shark.choose(state, match.scoreboard.totals)
    seed = chance.bot_seed(match.bot_keys(), state.turn, state.number, state.decisions)
    return yardsticks.choose(state, style, seed)


def play_house(match: Match, bots: Sequence[str], *, games: int | None = None) -> list[int]:
    """Play until the match is over, `games` more games have ended or a real hit is owed.

    Returns the winner of each game that ended. The events are those of stepping with
    `HOUSE_BOTS` and `match.bot_seed`.
    """
    names = list(bots)
    if len(names) != len(match.names):
        raise ValueError(f"The match has {len(match.names)} seats, not {len(names)}.")
    styles = styles_of(names)
    winners: list[int] = []
    while not match.over and (games is None or len(winners) < games):
        if match.between_games:
            match.next_game()
        state = match.state
        while not state.over:
            if len(state.owed) > 0:
                return winners
            turns.make_move(state, house_move(match, styles[state.turn]))
            match.score_if_over()
        winners.append(state.winner)
    return winners
