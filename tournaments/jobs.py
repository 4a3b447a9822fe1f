"""The one place that queues work. A task only says "look now": the database holds what to do."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import transaction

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


def advance(tournament_id: str) -> None:
    _queue("advance", MATCHES, tournament_id)


def queue_depth(queue: str) -> int:
    with _producer().pool.acquire(block=True) as connection:
        connection.ensure_connection(max_retries=0)
        return int(connection.default_channel.queue_declare(queue).message_count)


@cache
def _producer() -> Celery:
    app = Celery(set_as_current=False)
    app.conf.update(settings.CELERY)
    return app


def _queue(task: str, queue: str, *args: Any) -> None:
    def send() -> None:
        try:
            _producer().send_task(task, args, queue=queue, retry=False, ignore_result=True)
        except Exception as error:
            # The change is committed, and the sweeper finds work that no task announces.
            logger.warning("The broker did not take the task %s: %s", task, error)

    transaction.on_commit(send)
