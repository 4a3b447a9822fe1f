"""The embedded broker: Celery's queues in a second SQLite file.

Kombu's own way to a database needs SQLAlchemy in every process, takes the write lock to find a
queue empty, and keeps what it has delivered.
"""

import logging
import sqlite3
from contextlib import closing
from functools import cached_property
from queue import Empty
from typing import Any

from django.conf import settings
from filelock import FileLock
from kombu.transport import virtual
from kombu.utils import json

logger = logging.getLogger(__name__)

# No writer holds the file for long, and the sweeper makes up for a task that is not sent.
_SECONDS = 2
_TABLES = """
CREATE TABLE IF NOT EXISTS task (id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT, message TEXT);
CREATE INDEX IF NOT EXISTS by_queue ON task (queue);
"""


def _connect() -> sqlite3.Connection:
    # Celery's pool hands a connection to one thread at a time.
    file = sqlite3.connect(
        settings.DATA / "broker.sqlite3",
        timeout=_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    file.executescript(f"PRAGMA synchronous=NORMAL; {_TABLES}")
    return file


def prepare() -> None:
    """Make the file, so that processes which start together do not race to."""
    if not settings.REDIS_URL:
        with FileLock(settings.DATA / "broker.lock"), closing(_connect()) as file:
            file.execute("PRAGMA journal_mode=WAL")


class Channel(virtual.Channel):
    @cached_property
    def _file(self) -> sqlite3.Connection:
        return _connect()

    def _put(self, queue: str, message: Any, **_: Any) -> None:
        row = (queue, json.dumps(message))
        self._file.execute("INSERT INTO task (queue, message) VALUES (?, ?)", row)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        oldest = "SELECT id, message FROM task WHERE queue = ? ORDER BY id LIMIT 1"
        try:
            while found := self._file.execute(oldest, [queue]).fetchall():
                [(number, message)] = found
                # Another worker may be quicker.
                if self._file.execute("DELETE FROM task WHERE id = ?", [number]).rowcount:
                    return json.loads(message)
        except sqlite3.OperationalError as error:
            logger.warning("A worker waits for the broker: %s", error)
        raise Empty

    def _size(self, queue: str) -> int:
        counted = self._file.execute("SELECT COUNT(*) FROM task WHERE queue = ?", [queue])
        return int(counted.fetchall()[0][0])

    def _purge(self, queue: str) -> int:
        return self._file.execute("DELETE FROM task WHERE queue = ?", [queue]).rowcount


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = "sql"
    driver_name = "sqlite3"
