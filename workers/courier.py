"""Sends email and webhooks on threads of their own, beside a worker's other work."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

from django.db import connection

from tournaments.outbox import deliveries, news

logger = logging.getLogger(__name__)

# Each holds a connection to the database.
_MOST_LANES = 24
_busy: set[str] = set()
_NEWS = "news"


def start_deliveries() -> None:
    """Give each lane that has something due a thread, and return at once."""
    _start(_NEWS, collect_news)
    for lane in deliveries.due_lanes():
        if len(_busy - {_NEWS}) < _MOST_LANES:
            _start(lane, partial(_work_through, lane))


def collect_news() -> None:
    for tournament_id in list(news.unread().values_list("id", flat=True)):
        try:
            news.collect(tournament_id)
        except Exception:
            logger.exception("The news of tournament %s will be read again.", tournament_id)


def _work_through(lane: str) -> None:
    # With every thread taken, a lane makes way after each delivery.
    while deliveries.deliver_next(lane) and len(_busy) < _MOST_LANES:
        pass


def _start(name: str, work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            with closing(connection):
                work()
        except Exception as error:
            logger.warning("Deliveries wait for the database: %r", error)
        finally:
            _busy.discard(name)

    if name not in _busy:
        _busy.add(name)
        threading.Thread(target=run, daemon=True).start()
