"""The one place that queues work. A task only says "look now": the database holds what to do."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import transaction

from tournaments import redis_link

logger = logging.getLogger(__name__)

# Wake-ups have a queue of their own, so that waiting bot matches never delay a table of people.
MATCHES = "matches"
WAKEUPS = "wakeups"


def play_matches() -> None:
    _queue("play_matches", MATCHES)


def reveal(match_ids: Sequence[str]) -> None:
    _queue("reveal", WAKEUPS, list(match_ids))


def wake(match_ids: Sequence[str]) -> None:
    _queue("wake", WAKEUPS, list(match_ids))


def check_bots() -> None:
    _queue("check_bots", WAKEUPS)


def deliver() -> None:
    _queue("deliver", WAKEUPS)


def close_competitions() -> None:
    _queue("close_competitions", WAKEUPS)


def advance(tournament_id: str) -> None:
    _queue("advance", MATCHES, tournament_id)


def queue_depth(queue: str) -> int | None:
    """None while the broker is away."""
    depths = []

    def count() -> None:
        with _producer().pool.acquire(block=True) as connection:
            connection.ensure_connection(max_retries=0)
            depths.append(int(connection.default_channel.queue_declare(queue).message_count))

    return depths[0] if _attempt(count) else None


@cache
def _producer() -> Celery:
    app = Celery(set_as_current=False)
    app.conf.update(settings.CELERY)
    return app


def _queue(task: str, queue: str, *args: Any) -> None:
    def send() -> None:
        _producer().send_task(task, args, queue=queue, retry=False, ignore_result=True)

    # If it fails the change still stands, and the sweeper finds work that no task announces.
    transaction.on_commit(lambda: _attempt(send))


def _attempt(call: Callable[[], None]) -> bool:
    if settings.REDIS_URL:
        return redis_link.attempt(call)
    try:
        call()
    except Exception as error:
        logger.warning("The broker does not answer: %s", error)
        return False
    return True
