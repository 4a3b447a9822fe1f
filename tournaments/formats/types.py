"""What the draws and the standings read and give. A player is an entrant's number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from engine.language import gettext, gettext_noop

RANKING = "ranking"
_NAMES = {
    "swiss": gettext_noop("Swiss"),
    "knockout": gettext_noop("Knockout"),
    "double-elimination": gettext_noop("Double elimination"),
    "round-robin": gettext_noop("Round-robin"),
    # Translators: the format in which bots play until their order is clear.
    RANKING: gettext_noop("Ranking"),
}
FORMATS = tuple(_NAMES)
ELIMINATIONS = ("knockout", "double-elimination")
MAX_PLAYERS = 10_000

# How a table's result becomes match points: one of these names, or the points of each place.
SHARES, CARDS = "shares", "cards"
Points = str | tuple[int, ...]


def format_name(format: str) -> str:
    return gettext(_NAMES.get(format, format))


def round_title(number: int) -> str:
    """Titles are stored, so they are English. Pages show them through `retold`."""
    return gettext_noop("Round %(number)s") % {"number": number}


class PlanError(ValueError):
    """A stage that cannot be played. `stage` counts from 0, and `key` is the setting at fault."""

    def __init__(self, stage: int, key: str, reason: str) -> None:
        super().__init__(reason)
        self.stage = stage
        self.key = key


@dataclass(frozen=True)
class StagePlan:
    """A stage as the organizer describes it. None means the format's own default."""

    format: str
    table: int
    rounds: int | None = None
    advance: int | None = None
    cut: int | None = None
    tiebreaks: tuple[str, ...] = ()
    points: Points = SHARES
    matches: int | None = None


@dataclass(frozen=True)
class SeatResult:
    player: int
    place: int
    total: int = 0
    games_won: int = 0
    left: int = 0
    forfeited: bool = False
    # The games that went on without them, after they were eliminated.
    sat_out: int = 0


@dataclass(frozen=True)
class TableResult:
    """A table's seats in clockwise order. Until it is finished, places are provisional.

    In a ranking stage `deals` holds the copies of each deal, and the rest is their sum.
    """

    seats: tuple[SeatResult, ...]
    games: int = 0
    scoring: str = "winner"
    finished: bool = True
    deals: tuple[tuple["TableResult", ...], ...] = ()

    @cached_property
    def players(self) -> frozenset[int]:
        return frozenset(seat.player for seat in self.seats)

    @property
    def matches(self) -> list["TableResult"]:
        """The results that count one by one."""
        return [copy for deal in self.deals for copy in deal] or [self]

    @cached_property
    def shares(self) -> list[list[float]]:
        """For each deal, the share of the others that each seat beat. A tie counts as half."""
        shares = []
        for deal in self.deals or ((self,),):
            halves = {seat.player: -len(deal) for seat in self.seats}
            for copy in deal:
                for one, other in product(copy.seats, repeat=2):
                    halves[one.player] += (one.place < other.place) + (one.place <= other.place)
            most = 2 * len(deal) * (len(self.seats) - 1)
            shares.append([count / most for count in halves.values()])
        return shares

    @property
    def deserted(self) -> bool:
        """Every seat forfeited, so the table has no winner."""
        return all(seat.forfeited for seat in self.seats)


@dataclass(frozen=True)
class RoundResult:
    tables: tuple[TableResult, ...]
    byes: tuple[int, ...] = ()

    @property
    def players(self) -> set[int]:
        """Everybody who was drawn, to a table or to a bye."""
        return {seat.player for table in self.tables for seat in table.seats}.union(self.byes)


@dataclass(frozen=True)
class StageState:
    """A stage so far.

    `players` holds everybody who entered it, best seed first. Those in `absent` are not drawn now,
    and those in `disqualified`, who are absent too, rank last. `adjustments` are match points that
    the organizer gave or took. Those in `apart` share a table only to save a rematch. `seeds` are
    the ones that the organizer gave: the order of the others in a first stage is by lot.
    """

    plan: StagePlan
    players: tuple[int, ...]
    rounds: tuple[RoundResult, ...] = ()
    absent: frozenset[int] = frozenset()
    disqualified: frozenset[int] = frozenset()
    clubs: Mapping[int, str] = field(default_factory=dict)
    adjustments: Mapping[int, float] = field(default_factory=dict)
    apart: frozenset[int] = frozenset()
    seeds: Mapping[int, int] = field(default_factory=dict)

    @property
    def present(self) -> list[int]:
        """Those who can be drawn now, best seed first."""
        away = self.absent | self.disqualified
        return [player for player in self.players if player not in away]


@dataclass(frozen=True)
class Draw:
    """A round's tables, each in seat order. `labels` name their part of a bracket, or are "".

    A table that plays duplicate deals plays this many `deals`.
    """

    title: str
    tables: tuple[tuple[int, ...], ...]
    labels: tuple[str, ...]
    byes: tuple[int, ...] = ()
    deals: int = 1

    @property
    def players(self) -> set[int]:
        return set(self.byes).union(*self.tables)


@dataclass(frozen=True)
class Estimate:
    """A rating with its 95% interval, and the places left open at 95% for all players together."""

    rating: float
    low: float
    high: float
    best_place: int
    worst_place: int


@dataclass(frozen=True)
class Standing:
    """A row of the standings.

    `stage` is the one that the figures are from, counted from 0, and `metrics` holds its tiebreaks
    in order. A first place that was shared is one of the `draws`, not of the `wins`. `adjustment`
    is the part of `points` that the organizer gave or took. `reason` says why this row is above the
    next, and `by_lot` that nothing but the lot decides that. In a bracket, `reached` is the last
    round that the player was drawn in. Only a ranking stage gives an `estimate`.
    """

    place: int
    player: int
    stage: int
    points: float
    played: int
    wins: int
    draws: int
    adjustment: float
    metrics: Mapping[str, float]
    reason: str
    by_lot: bool
    reached: int | None
    out: bool
    estimate: Estimate | None = None
