"""Looks after the embedded broker's file."""

import sqlite3
from contextlib import closing

from django.conf import settings
from filelock import FileLock

from tournaments import jobs


def connect() -> sqlite3.Connection:
    return sqlite3.connect(settings.DATA / "broker.sqlite3", timeout=30, isolation_level=None)


def prepare() -> None:
    """Make the tables and queues, so that processes which start together do not race to."""
    if settings.REDIS_URL:
        return
    with FileLock(settings.DATA / "broker.lock"):
        with closing(connect()) as broker:
            broker.execute("PRAGMA journal_mode=WAL")
        for queue in (jobs.MATCHES, jobs.WAKEUPS):
            jobs.queue_depth(queue)


def forget_delivered() -> None:
    """Kombu only hides the messages that it has delivered, and would keep them for ever."""
    if not settings.REDIS_URL:
        with closing(connect()) as broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
