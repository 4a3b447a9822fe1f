"""A match's own clock: the one place where a pause and a time limit are stored.

It stands still during a pause. On phones it also leaves out the time that the service was down.
"""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tournaments.matches.models import Match

CLOCK_FIELDS = ["time_limit", "holds", "stopped_at", "paused_seconds"]


class Hold(StrEnum):
    """A reason for a pause. Each is lifted by whoever gave it."""

    ORGANIZER = "organizer"
    UNIT = "unit"
    # Everybody has left a table that no tournament waits for.
    EMPTY = "empty"
    # The only person at such a table has asked for it.
    PLAYER = "player"


class Clock:
    """One reading, which holds for the whole of a change. Its moments are seconds.

    A method that changes the match gives the event that says so, or "" if nothing changed.
    """

    def __init__(self, match: "Match", wall: datetime) -> None:
        self._match = match
        self._wall = wall.timestamp()

    @property
    def now(self) -> float:
        stopped_at = self._match.stopped_at
        return self._wall - self._behind if stopped_at is None else stopped_at

    @property
    def _behind(self) -> float:
        return self._match.downtime + self._match.paused_seconds

    def date(self, moment: float) -> datetime:
        """When the running clock will show `moment`."""
        return datetime.fromtimestamp(moment + self._behind, UTC)

    def ms_until(self, moment: float) -> int:
        return max(0, round((moment - self.now) * 1000))

    def has_passed(self, moment: float | None) -> bool:
        # A date is kept to the microsecond, so it may come a little before its moment.
        return moment is not None and moment <= self.now + 1e-3

    @property
    def stopped_for(self) -> float:
        return self._wall - self._behind - self.now

    @property
    def played(self) -> float:
        started_at = self._match.started_at
        return round(self.now - started_at.timestamp(), 6) if started_at else 0

    @property
    def time_left(self) -> float | None:
        """Of the time limit, if there is one. It goes below zero."""
        limit = self._match.time_limit
        return None if limit is None else limit - self.played

    @property
    def runs_out_at(self) -> datetime | None:
        """When the time limit would run out if the clock ran from now on."""
        limit, started_at = self._match.time_limit, self._match.started_at
        if limit is None or started_at is None:
            return None
        return started_at + timedelta(seconds=limit + self._behind + self.stopped_for)

    def add_time(self, seconds: float) -> str:
        """A clock that has run out starts again from now."""
        if self._match.time_limit is None:
            return ""
        self._match.time_limit = max(self._match.time_limit, self.played) + seconds
        return "notice"

    def call_time(self) -> str:
        if self.time_left is not None and self.time_left <= 0:
            return ""
        self._match.time_limit = self.played
        return "notice"

    def hold(self, reason: str) -> str:
        holds = self._match.holds
        if reason in holds:
            return ""
        self._match.stopped_at, self._match.holds = self.now, sorted([*holds, reason])
        return "notice" if holds else "pause"

    def release(self, reason: str) -> str:
        if reason not in self._match.holds:
            return ""
        self._match.holds.remove(reason)
        if self._match.holds:
            return "notice"
        self._match.paused_seconds = round(self._match.paused_seconds + self.stopped_for, 6)
        self._match.stopped_at = None
        return "resume"
