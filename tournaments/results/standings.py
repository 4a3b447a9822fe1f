"""A tournament's standings, with names."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass
from threading import Lock

from tournaments.core.models import Entrant, Tournament
from tournaments.feeds import store
from tournaments.formats.types import Estimate, Standing
from tournaments.results.history import stage_states, tables_of
from tournaments.results.past import PRESENT, Past
from tournaments.standings import Standings
from tournaments.standings.listing import Listing

# These change no standings, except through the result of the match that they name.
_AT_TABLES = {
    *("match_started", "match_scored", "match_finished", "match_paused", "match_resumed"),
    *("table_changed", "clock", "round_started", "round_finished", "keys_changed"),
    "announcement",
}
_KEPT_VERSIONS = 3
# A process keeps two of the largest tournaments, or a hundred small ones.
_KEPT_ENTRANTS, _SMALL = 25_000, 250


@dataclass(frozen=True)
class Row:
    """`entrant` is the entrant's number, and `stage` the one that the figures are from.

    In a bracket, `reached` is the title of their last round, and `points` decide nothing. `leads`
    marks who wins the tournament if it ends now. The rest is as in `Standing`.
    """

    place: int
    entrant: int
    name: str
    bot: str | None
    club: str
    player: str | None
    status: str
    stage: int
    points: float
    adjustment: float
    played: int
    wins: int
    draws: int
    tiebreaks: Mapping[str, float]
    reason: str
    by_lot: bool
    reached: str
    leads: bool
    out: bool
    estimate: Estimate | None

    @property
    def rated(self) -> dict[str, float]:
        """The fields that a ranking stage adds."""
        return asdict(self.estimate) if self.estimate else {}


class Ranked:
    """The stages that have begun, ranked, and what it takes to name their rows."""

    def __init__(self, tournament: Tournament, past: Past = PRESENT) -> None:
        rounds = past.rounds(tournament)
        self.stages = list(tournament.stages.filter(id__in={round.stage_id for round in rounds}))
        self.standings = Standings(stage_states(tournament, self.stages, past) if rounds else [])
        self.entrants: dict[int, Entrant] = {e.number: e for e in tournament.entrants.all()}
        self._titles = {(round.stage_id, round.number): round.title for round in rounds}
        self._numbers = {entrant.id: entrant.number for entrant in self.entrants.values()}
        self._places = {
            round.id: (at, index)
            for at, stage in enumerate(self.stages)
            for index, round in enumerate(each for each in rounds if each.stage_id == stage.id)
        }

    def after(self, events: Sequence[store.Event]) -> "Ranked | None":
        """With the tables that these events name read again, or None if they change more."""
        if any(event["type"] not in _AT_TABLES for event in events):
            return None
        later, matches = copy(self), {event["match"] for event in events if "match" in event}
        for round_id, tables in tables_of(matches, self._numbers).items():
            if round_id not in self._places:
                return None
            later.standings = later.standings.with_results(*self._places[round_id], tables)
        return later

    def rows(self, standings: Sequence[Standing]) -> Sequence[Row]:
        return Listing(len(standings), lambda at: self.row(standings[at]))

    def row_of(self, number: int) -> Row | None:
        """An entrant's row of the overall standings."""
        place = self.standings.places.get(number)
        return self.row(self.standings.overall[place - 1]) if place else None

    def row(self, row: Standing) -> Row:
        entrant, stage = self.entrants[row.player], self.stages[row.stage]
        return Row(
            place=row.place,
            entrant=row.player,
            name=entrant.name,
            bot=entrant.bot or None,
            club=entrant.club,
            player=entrant.player_id,
            status=entrant.status,
            stage=stage.number,
            points=row.points,
            adjustment=row.adjustment,
            played=row.played,
            wins=row.wins,
            draws=row.draws,
            tiebreaks=dict(row.metrics),
            reason=row.reason,
            by_lot=row.by_lot,
            reached="" if row.reached is None else self._titles.get((stage.id, row.reached), "–"),
            leads=row.player == self.standings.winner,
            out=row.out,
            estimate=row.estimate,
        )


class _Shelf:
    """A tournament's latest standings, each with the feed's last event that it counts.

    Readers whose snapshots differ by a result or two each find their own.
    """

    def __init__(self) -> None:
        self.size = 0
        self._kept: dict[int, tuple[list[store.Event], Ranked]] = {}
        self._lock = Lock()

    def get(self, tournament: Tournament, past: Past) -> Ranked:
        with self._lock:
            seq = max((seq for seq in self._kept if seq <= tournament.seq), default=0)
            mark, field = self._kept.get(seq, (None, None))
            events = _events(tournament, seq) if field else []
            # Another event in its place means that a write was rolled back after it had read this.
            if events[:1] != mark or len(events) <= tournament.seq - seq:
                field = None
            elif field and events[1:]:
                field = None if past.hidden else field.after(events[1:])
            if field is None:
                field, events = Ranked(tournament, past), _events(tournament, tournament.seq)
            self._kept[tournament.seq] = (events[-1:], field)
            if len(self._kept) > _KEPT_VERSIONS:
                del self._kept[min(self._kept)]
            self.size = len(field.entrants)
            return field


def _events(tournament: Tournament, first: int) -> list[store.Event]:
    """From the `seq` `first` to the tournament's own, or as many as one read gives."""
    events = store.read(tournament.stream, max(0, first - 1)).events
    return [event for event in events if event["seq"] <= tournament.seq]


_shelves: OrderedDict[tuple[str, int], _Shelf] = OrderedDict()
_shelving = Lock()


def ranked(tournament: Tournament, past: Past = PRESENT) -> Ranked:
    """For readers. A process keeps the standings, and brings them up to date from the feed."""
    key = (tournament.id, past.hidden)
    with _shelving:
        shelf = _shelves.setdefault(key, _Shelf())
        _shelves.move_to_end(key)
        while sum(max(each.size, _SMALL) for each in _shelves.values()) > _KEPT_ENTRANTS:
            _shelves.popitem(last=False)
    return shelf.get(tournament, past)


def stage_standings(tournament: Tournament, number: int, past: Past = PRESENT) -> Sequence[Row]:
    """One stage's own table, for readers. Empty until that stage has a published round."""
    field = ranked(tournament, past)
    numbers = [stage.number for stage in field.stages]
    if number not in numbers:
        return []
    return field.rows(field.standings.of_stage(numbers.index(number)))


def current_standings(tournament: Tournament, past: Past = PRESENT) -> Sequence[Row]:
    """The standings for readers, as of the tournament's `seq`."""
    field = ranked(tournament, past)
    return field.rows(field.standings.overall)


def work_out_standings(tournament: Tournament, past: Past = PRESENT) -> list[Row]:
    """From the database alone. Empty until the first round is published."""
    field = Ranked(tournament, past)
    return list(map(field.row, field.standings.overall))
