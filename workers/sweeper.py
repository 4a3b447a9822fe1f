"""Finds in the database what no task announces: times that have come, and lost or expired work."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import compress
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from launcher.models import Booking, Unit
from tournaments import jobs
from tournaments.botplay import leases, trials
from tournaments.bots.models import BotVersion
from tournaments.competitions import final
from tournaments.competitions.models import Competition
from tournaments.console import upkeep as venues
from tournaments.core.models import Round, Tournament
from tournaments.ladder.ratings import count_matches, take_in_tournament
from tournaments.ladder.schedule import arrange_matches
from tournaments.matches import downtime
from tournaments.matches.models import Match
from tournaments.outages import REDIS
from tournaments.outbox import deliveries, news
from tournaments.outbox.models import Delivery
from tournaments.privacy import leftovers
from tournaments.privacy.models import Leftover
from tournaments.venues.models import Table

logger = logging.getLogger(__name__)

_TICK = 0.1
_TICK_WHEN_IDLE = 0.5
_REST = 3
_ASK_AGAIN = 3
_IDS_PER_TASK = 25


def find_waiting_trials() -> None:
    if trials.waiting().exists():
        jobs.check_bots()


def find_deliveries() -> None:
    if (deliveries.due().exists() or news.unread().exists()) and not REDIS.lasts:
        jobs.deliver()


def find_closed_competitions() -> None:
    if final.due().exists():
        jobs.close_competitions()


def tend_ladder() -> bool:
    """Do a little of each of the ladder's chores, and say whether there was any to do."""
    return any([take_in_tournament(), count_matches(), arrange_matches()])


class Resting:
    """Runs a sweep at every call while it finds work, and only now and then once it finds none."""

    def __init__(self, sweep: Callable[[], bool]) -> None:
        self._sweep = sweep
        self._worked_at = self._ran_at = float("-inf")

    def __call__(self) -> None:
        now = time.monotonic()
        if now - self._worked_at < _REST or now - self._ran_at >= _REST:
            self._ran_at = now
            if self._sweep():
                self._worked_at = now


class Alarm:
    """Queues the matches whose time in `field` has come, and again if nothing happens."""

    def __init__(self, field: str, queue: Callable[[Sequence[str]], None]) -> None:
        self._field = field
        self._queue = queue
        self._asked: dict[tuple[str, datetime], float] = {}

    def __call__(self) -> None:
        if REDIS.lasts:
            return
        now = time.monotonic()
        due = Match.objects.filter(**{f"{self._field}__lte": timezone.now()})
        self._asked = {key: at for key, at in self._asked.items() if now - at < _ASK_AGAIN}
        new = [key for key in due.values_list("id", self._field) if key not in self._asked]
        self._asked.update(dict.fromkeys(new, now))
        for start in range(0, len(new), _IDS_PER_TASK):
            self._queue([match_id for match_id, _ in new[start : start + _IDS_PER_TASK]])


def find_waiting_matches() -> None:
    if leases.waiting().exists() and not jobs.queue_depth(jobs.MATCHES):
        jobs.play_matches()


def find_stalled_tournaments() -> None:
    """A worker may die between a round's last result and the next draw."""
    playing = Match.objects.filter(round=OuterRef("pk")).exclude(state=Match.State.FINISHED)
    stalled = Round.objects.filter(
        ~Exists(playing),
        state=Round.State.RUNNING,
        stage__tournament__state=Tournament.State.RUNNING,
    )
    for tournament_id in stalled.values_list("stage__tournament_id", flat=True):
        jobs.advance(tournament_id)


@dataclass
class Sweep:
    """It runs every so many seconds. With `needs`, it runs only while one of those has a row."""

    every: float
    run: Callable[[], None]
    needs: Sequence[QuerySet[Any]] = ()
    next_at: float = 0


def sweeps() -> list[Sweep]:
    """Any number of sweepers may run them."""
    return [
        Sweep(1, downtime.beat),
        Sweep(
            _TICK, Alarm("reveal_at", jobs.reveal), [Match.objects.filter(reveal_at__isnull=False)]
        ),
        Sweep(_TICK, Alarm("due_at", jobs.wake), [Match.objects.filter(due_at__isnull=False)]),
        Sweep(1, find_waiting_matches, [Match.objects.filter(free_at__isnull=False)]),
        Sweep(
            3, find_stalled_tournaments, [Tournament.objects.filter(state=Tournament.State.RUNNING)]
        ),
        Sweep(2, find_waiting_trials, [BotVersion.objects.filter(free_at__isnull=False)]),
        Sweep(1, find_deliveries, [Delivery.objects.filter(due_at__isnull=False), news.unread()]),
        Sweep(3600, deliveries.forget_old),
        Sweep(5, leftovers.clear, [Leftover.objects.all()]),
        Sweep(2, find_closed_competitions, [Competition.objects.filter(frozen_at=None)]),
        Sweep(0.5, Resting(tend_ladder)),
        Sweep(
            1,
            venues.sweep,
            [
                Table.objects.filter(closed=False),
                Booking.objects.filter(ended_at=None),
                Unit.objects.filter(connected=True),
            ],
        ),
    ]


class Lookout:
    """Finds the sweeps that have something to look at, with one statement that is built once.

    Building their own queries would be most of what an idle service does.
    """

    def __init__(self, sweeps: Sequence[Sweep]) -> None:
        self._sweeps = sweeps
        self._values: list[Any] = []
        tests = (" OR ".join(map(self._exists, one.needs)) or "TRUE" for one in sweeps)
        self._statement = f"SELECT {', '.join(tests)}"

    def _exists(self, rows: QuerySet[Any]) -> str:
        sql, values = rows.order_by().values("pk").query.sql_with_params()
        self._values += values
        return f"EXISTS({sql})"

    def __call__(self) -> list[Sweep]:
        with connection.cursor() as cursor:
            cursor.execute(self._statement, self._values)
            return list(compress(self._sweeps, cursor.fetchall()[0]))


def run(stop: threading.Event) -> None:
    lookout = Lookout(sweeps())
    while not stop.is_set():
        wanted: list[Sweep] = []
        with _tried():
            wanted = lookout()
        for sweep in wanted:
            if time.monotonic() >= sweep.next_at:
                # One that fails rests a second longer.
                sweep.next_at = time.monotonic() + sweep.every + 1
                with _tried():
                    sweep.run()
                    sweep.next_at -= 1
        stop.wait(_TICK if any(one.every == _TICK for one in wanted) else _TICK_WHEN_IDLE)
    connection.close()


@contextmanager
def _tried() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # After an outage everything is still there to be found.
        logger.warning("A sweep failed: %r", error)
        connection.close()
