"""The three house bots. They are yardsticks, so their choices must not change."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from . import legality
from .cards import (
    DRAW1,
    HIT2,
    REVERSE,
    SKIP,
    TRADE,
    WILD,
    WILD_ALL_HIT,
    WILD_ATTACK,
    WILD_BLAST,
    WILD_HIT_FIRE,
    ids_of,
    kind_of,
)
from .chance import scramble
from .moves import HIT, OPEN, card_of, color_of, read_move, target_of
from .state import NONE, State

if TYPE_CHECKING:
    from mypy_extensions import i64

RANDOM: Final = 0
OFFENSIVE: Final = 1
DEFENSIVE: Final = 2
STYLES: Final = {"random": RANDOM, "offensive": OFFENSIVE, "defensive": DEFENSIVE}


def choose(state: State, style: i64, seed: i64) -> i64:
    """The move of a house bot for the seat on turn, as an integer."""
    if style == RANDOM:
        plays = legality.count_plays(state)
        return legality.nth_play(state, _pick(seed, plays)) if plays else HIT
    moves = legality.legal_moves(state)
    if len(moves) == 1:
        return moves[0]
    return moves[_best(style, moves, state.hands[state.turn].cards(), state.counts(), state.turn)]


def random(view: Mapping[str, Any], legal: Sequence[Any], seed: int = 0) -> Any:
    plays = len(legal) - (legal[-1]["do"] == "hit")
    return legal[_pick(seed & 0xFFFFFFFF, plays)]


def offensive(view: Mapping[str, Any], legal: Sequence[Any], seed: int = 0) -> Any:
    return _from_view(OFFENSIVE, view, legal)


def defensive(view: Mapping[str, Any], legal: Sequence[Any], seed: int = 0) -> Any:
    return _from_view(DEFENSIVE, view, legal)


def _pick(seed: i64, choices: i64) -> i64:
    return scramble(seed) * choices >> 32


def _from_view(style: i64, view: Mapping[str, Any], legal: Sequence[Any]) -> Any:
    moves: list[int] = [read_move(move) for move in legal]
    return legal[_best(style, moves, ids_of(view["hand"]), view["counts"], view["seat"])]


def _best(style: i64, moves: list[int], hand: list[int], counts: list[int], seat: i64) -> i64:
    """The index of the best move: by its card's rank, its colour, its target, then list order."""
    lengths: i64 = 0  # A byte for each colour, and a fifth for the wilds.
    held: i64
    for held in hand:
        lengths += 1 << 8 * (held >> 4)
    best: i64 = 0
    best_worth: i64 = -1
    for index in range(len(moves)):
        move: i64 = moves[index]
        card, target = card_of(move), target_of(move)
        if card == HIT:
            break
        length = _length(lengths, color_of(move) if card >= WILD else card >> 4)
        rank: i64
        if card == OPEN:
            rank = 0
        elif kind_of(card) == TRADE:
            rank = 9 if counts[target] < len(hand) - 1 else 0
        elif style == OFFENSIVE:
            colored: i64 = len(hand)
            rank = _offensive_rank(card, colored - _length(lengths, 4) - length)
        else:
            rank = _defensive_rank(card, length == _longest(lengths))
        worth = rank << 24 | length << 16
        if target != NONE:
            cards: i64 = counts[target]
            players: i64 = len(counts)
            worth |= 255 - cards << 8 | players - (target - seat + players) % players
        if worth > best_worth:
            best, best_worth = index, worth
    return best


def _length(lengths: i64, color: i64) -> i64:
    return lengths >> 8 * color & 255


def _longest(lengths: i64) -> i64:
    return max(
        max(_length(lengths, 0), _length(lengths, 1)), max(_length(lengths, 2), _length(lengths, 3))
    )


def _offensive_rank(card: i64, other_colors: i64) -> i64:
    if legality.sheds_color(card):
        return 5 if other_colors <= 1 else 2
    if card >= WILD:
        return 1
    return 4 if kind_of(card) >= SKIP else 3


def _defensive_rank(card: i64, longest: bool) -> i64:
    kind = kind_of(card)
    if kind in (WILD_HIT_FIRE, WILD_BLAST):
        return 8
    if kind in (WILD_ATTACK, WILD_ALL_HIT):
        return 7
    if kind in (HIT2, DRAW1):
        return 6
    if kind == SKIP:
        return 5
    if kind == REVERSE:
        return 4
    if kind == WILD:
        return 1
    return 3 if longest and legality.sheds_color(card) else 2
