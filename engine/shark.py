"""The house bot to beat. It makes the move after which a network rates its match best."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from . import legality
from .moves import read_move
from .shark_choices import considered
from .shark_features import describe_decision, describe_moves
from .shark_network import UNIT
from .shark_sight import Sight, from_state, from_view, playing, stakes_at
from .shark_stakes import game_stakes
from .shark_weights import NETWORKS
from .state import State

if TYPE_CHECKING:
    from mypy_extensions import i64

_LEAST: Final = 0.001


def shark(view: Mapping[str, Any], legal: Sequence[Any], seed: int = 0) -> Any:
    if len(legal) == 1:
        return legal[0]
    sight = from_view(view)
    moves: list[int] = [read_move(move, sight.box.rules) for move in legal]
    return legal[moves.index(_best(sight, moves))]


def choose(state: State, totals: list[int]) -> i64:
    """The move that `shark` makes from the view of the seat on turn, as an integer."""
    moves = legality.legal_moves(state)
    if len(moves) == 1:
        return moves[0]
    return _best(from_state(state, stakes_at(state, totals)), moves)


def move_values(view: Mapping[str, Any], legal: Sequence[Any]) -> list[float]:
    """The chance to win the match after each legal move, among equals. The best is `shark`'s."""
    sight = from_view(view)
    moves: list[int] = [read_move(move, sight.box.rules) for move in legal]
    chances = [_chance(sight, rating) for rating in _ratings(sight, moves)]
    chosen = moves.index(_best(sight, moves))
    # A move that it does not consider has had no training, and so cannot be trusted to be better.
    most = chances[chosen] * 0.999999
    return [chance if at == chosen else min(chance, most) for at, chance in enumerate(chances)]


def play_for_game(state: State) -> tuple[int, float]:
    """The best move if only this game counts, and the chance that the seat on turn then wins it."""
    sight = from_state(state, game_stakes(state.rules, playing(state.counts()), state.turn))
    moves = considered(sight, legality.legal_moves(state))
    ratings = _ratings(sight, moves)
    return moves[ratings.index(max(ratings))], _chance(sight, max(ratings))


def _chance(sight: Sight, rating: int) -> float:
    chance = sight.stakes.chance + sight.stakes.swing * (rating / UNIT)
    return max(_LEAST, min(1 - _LEAST, chance))


def _best(sight: Sight, moves: list[int]) -> int:
    moves = considered(sight, moves)
    if len(moves) == 1:
        return moves[0]
    ratings = _ratings(sight, moves)
    return moves[ratings.index(max(ratings))]


def _ratings(sight: Sight, moves: list[int]) -> list[int]:
    network = NETWORKS["duel" if sight.rivals == 1 else "group"]
    return network.rate(describe_decision(sight), describe_moves(sight, moves))
