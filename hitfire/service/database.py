"""Brings the database up to date."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_ADVISORY_LOCK = 0x48495446
_BEAT_SECONDS = 10.0


def bring_up_to_date() -> None:
    """Migrate. Processes that start together take turns, so that it happens once."""
    try:
        connection.ensure_connection()
    except ProgrammingError as error:
        raise ImproperlyConfigured(f"DATABASE_URL is not valid: {str(error).strip()}.") from error
    with _alone(), unhurried():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def unhurried(database: Any = connection) -> Iterator[None]:
    """Lift PostgreSQL's time limit, for work on whole tables."""
    if database.vendor != "postgresql":
        yield
        return
    database.ensure_connection()
    link = database.connection
    usual, link.patience = link.patience, math.inf
    try:
        yield
    finally:
        link.patience = usual


@contextmanager
def _alone() -> Iterator[None]:
    if not settings.DATABASE_URL:
        with FileLock(settings.DATA / "migrate.lock"):
            yield
        return
    # The lock is a transaction's, as a session's would stay with one of a pooler's connections.
    with closing(connection.copy()) as holder, unhurried(holder), holder.cursor() as cursor:
        cursor.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        with _never_idle(holder.connection):
            yield
        cursor.execute("COMMIT")


@contextmanager
def _never_idle(link: Any) -> Iterator[None]:
    """A pooler ends a transaction that says nothing for a while, and its lock with it."""
    done = threading.Event()

    def beat() -> None:
        with suppress(link.Error):  # The commit reports a lost connection.
            while not done.wait(_BEAT_SECONDS):
                link.execute("SELECT 1")

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
