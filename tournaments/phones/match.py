"""A match on phones in memory: its engine, its seats and its clock."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

import engine
from engine.match import Owed
from launcher import rows
from tournaments.core.models import Tournament
from tournaments.errors import NotFound
from tournaments.feeds import store
from tournaments.matches.clock import Hold
from tournaments.matches.lookups import read_match, seats_of
from tournaments.matches.models import Match, Seat
from tournaments.phones.models import (
    HUMAN_PACE,
    Awaited,
    Casual,
    Chair,
    Driver,
    Json,
    SavedMatch,
    Wait,
)
from tournaments.venues import hosting


class PhoneMatch:
    def __init__(self, match: Match, seats: list[Seat] | None = None) -> None:
        self.match = match
        self.seats = seats or seats_of(match)
        if any(seat.version_id for seat in self.seats):
            self.seats = list(match.seats.select_related("version__bot").defer("version__source"))
        self.row = rows.get(SavedMatch, match.id) or SavedMatch(match=match)
        self.clock = match.clock
        self.chairs = [Chair(**kept) for kept in self.row.chairs] or [Chair() for _ in self.seats]
        self.wait = Wait(**self.row.wait) if self.row.wait else None
        # The events and bots' logs of the change that is under way.
        self.events: list[Json] = []
        self.logs: dict[int, str] = {}
        self._play = engine.Match.load(self.row.play) if self.row.play else None
        self.time_was_up = self._play is not None and self._play.scoreboard.stopped

    @classmethod
    def read(cls, match: Match) -> "PhoneMatch":
        """As it stands, with no lock: for looking only."""
        fresh = read_match(match.id)
        if fresh is None:
            raise NotFound(_("There is no such match."))
        return cls(fresh)

    @property
    def dealt(self) -> bool:
        return self._play is not None

    @property
    def play(self) -> engine.Match:
        assert self._play is not None
        return self._play

    def deal(self) -> None:
        """Deal the first game, unless that is done."""
        self._play = self._play or engine.Match(
            engine.Rules.from_dict(self.match.rules),
            [seat.name for seat in self.seats],
            self.match.secret,
            external_hits=hosting.has_real_hits(self.match),
            hold=True,
        )

    def apply(self, move: object) -> None:
        self.act(lambda play: play.apply(move))

    def act(self, step: Callable[[engine.Match], None]) -> None:
        """Take a step that may end the game.

        The engine cannot take back a call of time, so it is told only when the game ends. Until
        then an organizer can still add some.
        """
        play, left = self.play, self.clock.time_left
        if left is not None and left <= 0:
            trial = play.copy()
            step(trial)
            if trial.scoreboard.games > play.scoreboard.games:
                play.stop()
        step(play)

    def collect(self) -> list[Json]:
        """This change's events so far, with the engine's among them in their order."""
        if self._play:
            self.events += self._play.take_events()
        return self.events

    def emit(self, kind: str, /, **fields: object) -> None:
        """A clock that nothing has changed gives no kind, and then nothing is told."""
        if kind:
            self.collect().append({"type": kind, **fields})

    def history(self, seat: int, after: int, until: int | None = None) -> list[Json]:
        """The saved events after a `seq`, as a seat sees them."""
        events: list[Json] = []
        last = self.row.seq if until is None else until
        while after < last and (page := store.read(self.match.stream, after).events):
            events += [engine.visible(e, seat) for e in page if e["seq"] <= last]
            after = page[-1]["seq"]
        return events

    @property
    def over(self) -> bool:
        return self.match.state == Match.State.FINISHED or (self.dealt and self.play.over)

    @property
    def running(self) -> bool:
        return self.match.state == Match.State.RUNNING and not self.match.holds and not self.over

    @property
    def owed(self) -> Owed | None:
        return self.play.owed if self.dealt and not self.over else None

    def is_in(self, seat: int) -> bool:
        """The seat has not forfeited, and does not sit out under elimination."""
        return not (self.dealt and seat in self.play.scoreboard.absent)

    def may_pause(self, seat: int) -> bool:
        """A pause keeps nobody waiting: no round, and no other person."""
        casual = self.match.state == Match.State.RUNNING and not self.match.tournament_id
        return casual and not self.over and list(self.people()) == [seat]

    @property
    def unattended(self) -> bool:
        """It is paused for people who may never come back."""
        return Hold.EMPTY in self.match.holds or Hold.PLAYER in self.match.holds

    def driver(self, index: int) -> Driver:
        seat = self.seats[index]
        if seat.remote:
            return Driver.REMOTE
        return Driver.BOT if seat.bot or self.chairs[index].away else Driver.PERSON

    def people(self) -> Iterator[int]:
        """The seats of the people who are still in the match, here or away."""
        return (seat.index for seat in self.seats if not seat.bot and self.is_in(seat.index))

    def present(self) -> list[int]:
        return [seat for seat in self.people() if not self.chairs[seat].away]

    @property
    def has_people(self) -> bool:
        return next(self.people(), None) is not None

    def turn_of(self, seat: int) -> Wait | None:
        """The seat's open turn."""
        wait = self.wait
        mine = wait is not None and wait.kind == Awaited.TURN and wait.seat == seat
        return wait if mine and self.running else None

    @property
    def pace(self) -> float:
        """Seconds that a bot takes over a turn, so that people can follow it."""
        chosen = self.match.tournament.pace if self.match.tournament else 0
        # A pace that was set for spectators must not keep players waiting.
        return min(chosen or HUMAN_PACE, HUMAN_PACE) if self.has_people else chosen

    @property
    def move_seconds(self) -> int:
        rules = self.match.tournament or rows.get(Casual, self.match.id)
        assert rules is not None
        return rules.move_seconds

    @property
    def away_forfeits(self) -> bool:
        tournament = self.match.tournament
        return tournament is not None and tournament.away == Tournament.Away.FORFEIT
