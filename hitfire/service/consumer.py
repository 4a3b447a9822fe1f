"""How a worker waits for its next task: cheaply, and no longer once it is asked to stop."""

import sqlite3
import time
from collections.abc import Collection
from functools import cached_property
from typing import Any

from celery.worker import consumer
from django.conf import settings
from kombu import Connection

from workers import broker, runner

# Celery's own loop waits two seconds at a time, and once more after a signal.
_SECONDS_ON_REDIS = 0.25
_WAITING = """
SELECT name FROM kombu_queue WHERE id IN (SELECT queue_id FROM kombu_message WHERE visible = 1)
"""


class Consumer(consumer.Consumer):
    def connect(self) -> Connection:
        connection = super().connect()
        take = connection.drain_events

        def wait_for_task(**_: Any) -> None:
            if runner.draining.is_set():
                return
            if settings.REDIS_URL:
                take(timeout=_SECONDS_ON_REDIS)
            elif self._may_find_task(self.app.amqp.queues.consume_from):
                take(timeout=connection.transport.polling_interval)
            else:
                time.sleep(connection.transport.polling_interval)

        connection.drain_events = wait_for_task
        return connection

    def _may_find_task(self, queues: Collection[str]) -> bool:
        """Kombu's own look at the embedded broker is costly, and takes its write lock."""
        try:
            return any(name in queues for (name,) in self._broker.execute(_WAITING).fetchall())
        except sqlite3.Error:
            # Kombu then meets the same trouble, reports it and connects again.
            return True

    @cached_property
    def _broker(self) -> sqlite3.Connection:
        return broker.connect()
