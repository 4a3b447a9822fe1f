"""The named tiebreaks. Each gives its terms, so that a player can check the figure."""

from collections.abc import Callable, Collection, Mapping, Set
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from engine.language import gettext, gettext_noop
from tournaments.formats.scores import POINT, Outing, Score
from tournaments.formats.types import ELIMINATIONS, RANKING, TableResult


class Term(NamedTuple):
    """What one round adds. `parts` are the other players behind it, each with their figure."""

    round: int
    value: float
    weight: int = 1
    parts: tuple[tuple[int, float], ...] = ()


class Field:
    """A stage's scores, and what the tiebreaks of all its players need from them.

    Only to `explain` one player's figure is it worth naming every opponent behind it.
    """

    def __init__(self, scores: Mapping[int, Score], *, explain: bool = False) -> None:
        self.scores, self.explain = scores, explain
        self._at_table: dict[int, float] = {}
        # The match points that a player earned at tables, per match.
        self.per_match = cache(lambda p: scores[p].earned / POINT / len(scores[p].finished))

    def strength(self, table: TableResult) -> float:
        """The sum of `per_match` over a finished table."""
        if id(table) not in self._at_table:
            self._at_table[id(table)] = sum([self.per_match(seat.player) for seat in table.seats])
        return self._at_table[id(table)]


@dataclass(frozen=True)
class Tiebreak:
    """`terms` takes the field, a player's score, and those who are level with them so far.

    The figure is the terms' sum, or their average by weight. After a result it is measured again
    only for that table and its players' opponents, unless it depends on who is `among_level`.
    """

    # In English. `label` and `description` are in the reader's language.
    title: str
    rule: str
    terms: Callable[[Field, Score, Collection[int]], list[Term]]
    combine: Literal["sum", "average"] = "average"
    lower_wins: bool = False
    among_level: bool = False

    @property
    def label(self) -> str:
        return gettext(self.title)

    @property
    def description(self) -> str:
        return gettext(self.rule)

    def measure(
        self, field: Field, level: list[list[int]], only: Set[int] | None = None
    ) -> dict[int, float]:
        """Everybody's figure, or `only` some. Somebody with no term to average has none."""
        known: dict[int, float] = {}
        for group in level:
            if only is not None and only.isdisjoint(group):
                continue
            rivals = set(group)
            for player in group if only is None else only & rivals:
                terms = self.terms(field, field.scores[player], rivals)
                weight = sum([t.weight for t in terms]) if self.combine == "average" else 1
                if weight:
                    known[player] = sum([term.value for term in terms]) / weight
        return known


def _opponents(field: Field, score: Score, _: object) -> list[Term]:
    rate, terms = field.per_match, []
    for outing in score.finished:
        seats = outing.table.seats
        own = seats[outing.seat]
        average = (field.strength(outing.table) - rate(own.player)) / max(1, len(seats) - 1)
        others = [seat for seat in seats if seat is not own] if field.explain else []
        parts = tuple([(seat.player, rate(seat.player)) for seat in others])
        terms.append(Term(outing.round, average, 1, parts))
    return terms


def _first_places(_: Field, score: Score, __: object) -> list[Term]:
    seats = ((outing.round, outing.table.seats[outing.seat]) for outing in score.finished)
    return [Term(round, 1) for round, seat in seats if seat.place == 1 and not seat.forfeited]


def _head_to_head(_: Field, score: Score, rivals: Collection[int]) -> list[Term]:
    terms = []
    for outing in score.finished if len(rivals) > 1 else ():
        own = outing.table.seats[outing.seat]
        parts = tuple(
            (seat.player, (own.place < seat.place) - (own.place > seat.place))
            for seat in outing.table.seats
            if seat is not own and seat.player in rivals
        )
        if parts:
            terms.append(Term(outing.round, sum(figure for _, figure in parts), 1, parts))
    return terms


def _each(value: Callable[[Outing], float]) -> Callable[[Field, Score, object], list[Term]]:
    return lambda _, score, __: [Term(outing.round, value(outing)) for outing in score.outings]


def _cards_left(_: Field, score: Score, __: object) -> list[Term]:
    seats = ((outing, outing.table.seats[outing.seat]) for outing in score.outings)
    return [
        Term(o.round, seat.left, o.table.games - seat.sat_out)
        for o, seat in seats
        if not seat.forfeited
    ]


TIEBREAKS: dict[str, Tiebreak] = {
    "opponents": Tiebreak(
        gettext_noop("Opponents' strength"),
        gettext_noop(
            "How well the player's opponents did. Take each opponent's match points per match. "
            "Average them for each of the player's tables, and then average the tables."
        ),
        _opponents,
    ),
    "wins": Tiebreak(
        gettext_noop("First places"),
        gettext_noop("The number of first places, alone or shared."),
        _first_places,
        "sum",
    ),
    "head-to-head": Tiebreak(
        gettext_noop("Head to head"),
        gettext_noop(
            "How often the player finished ahead of those who are level with them, minus how "
            "often behind. Only tables that they shared count."
        ),
        _head_to_head,
        "sum",
        among_level=True,
    ),
    "score": Tiebreak(
        gettext_noop("Score share"),
        gettext_noop(
            "For each match, divide the player's card points by the sum of those and the average "
            "opponent's. Then average the matches. 0.5 is level, and a forfeit is 0. Where the "
            "lowest total wins, the share is 1 minus that. Where the last one in wins, it "
            "compares the points per game played."
        ),
        _each(lambda outing: outing.score_share),
    ),
    "games": Tiebreak(
        gettext_noop("Game share"),
        gettext_noop(
            "For each match, divide the games that the player won by the sum of those and the "
            "average opponent's. Then average the matches. 0.5 is level, and a forfeit is 0."
        ),
        _each(lambda outing: outing.game_share),
    ),
    "cards-left": Tiebreak(
        gettext_noop("Points left in hand"),
        gettext_noop(
            "The value of a player's hand at the end of a game, on average. Lower is better."
        ),
        _cards_left,
        lower_wins=True,
    ),
}


def default_tiebreaks(format: str) -> tuple[str, ...]:
    if format == RANKING:
        return ()
    if format in ELIMINATIONS:
        return ("score",)
    return ("opponents" if format == "swiss" else "head-to-head", "wins", "score")
