"""The named tiebreaks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tournaments.formats.scores import POINT, Score
from tournaments.formats.types import ELIMINATIONS

Scores = Mapping[int, Score]


@dataclass(frozen=True)
class Tiebreak:
    """`measure` takes the stage's scores and the groups of players who are level so far."""

    label: str
    description: str
    measure: Callable[[Scores, Sequence[Sequence[int]]], Mapping[int, float]]
    lower_wins: bool = False


def _each(value: Callable[[Score], float]) -> Callable[[Scores, object], dict[int, float]]:
    return lambda scores, _: {player: value(score) for player, score in scores.items()}


def _opponents(scores: Scores, _: object) -> dict[int, float]:
    rate = {p: s.earned / POINT / len(s.finished) for p, s in scores.items() if s.finished}
    at_table: dict[int, float] = {}
    result = dict.fromkeys(scores, 0.0)
    for player, own in rate.items():
        tables = scores[player].finished
        for table in tables:
            if id(table) not in at_table:
                at_table[id(table)] = sum(rate[seat.player] for seat in table.seats)
            result[player] += (at_table[id(table)] - own) / max(1, len(table.seats) - 1)
        result[player] /= len(tables)
    return result


def _head_to_head(scores: Scores, level: Sequence[Sequence[int]]) -> dict[int, float]:
    result = dict.fromkeys(scores, 0.0)
    for group in level:
        rivals = set(group)
        for player in group if len(group) > 1 else ():
            for table in scores[player].finished:
                places = {s.player: s.place for s in table.seats if s.player in rivals}
                own = places[player]
                result[player] += sum((own < place) - (own > place) for place in places.values())
    return result


def _cards_left(scores: Scores, _: object) -> dict[int, float]:
    """Somebody with no game counts as the worst, not as having had empty hands."""
    known = {player: score.left / score.games for player, score in scores.items() if score.games}
    return dict.fromkeys(scores, max(known.values(), default=0.0)) | known


TIEBREAKS: dict[str, Tiebreak] = {
    "opponents": Tiebreak(
        "Opponents' strength",
        "The match points that a player's opponents earned per match, on average.",
        _opponents,
    ),
    "wins": Tiebreak("Tables won", "The number of first places.", _each(lambda s: s.wins)),
    "head-to-head": Tiebreak(
        "Head to head",
        "Times ahead of the other tied players at a shared table, less times behind them.",
        _head_to_head,
    ),
    "score": Tiebreak(
        "Score share",
        "A player's total against that of their average opponent, from 0 to 1; 0.5 is level.",
        _each(lambda s: s.score_shares / max(1, s.begun)),
    ),
    "games": Tiebreak(
        "Game share",
        "A player's games won against those of their average opponent, from 0 to 1.",
        _each(lambda s: s.game_shares / max(1, s.begun)),
    ),
    "cards-left": Tiebreak(
        "Points left in hand",
        "The value of a player's hand at the end of a game, on average. Lower is better.",
        _cards_left,
        lower_wins=True,
    ),
}


def default_tiebreaks(format: str) -> tuple[str, ...]:
    if format in ELIMINATIONS:
        return ("score",)
    return ("opponents" if format == "swiss" else "head-to-head", "wins", "score")
