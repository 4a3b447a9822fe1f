"""Brings the database up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_ADVISORY_LOCK = 0x48495446


def bring_up_to_date() -> None:
    """Migrate. Processes that start together take turns, so that it happens once."""
    if settings.DATABASE_URL:
        _try_to_connect()
    with _alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _try_to_connect() -> None:
    """The pool would retry for half a minute and then hide the cause."""
    options = connection.get_connection_params()
    options.setdefault("connect_timeout", 5)
    try:
        psycopg.connect(**options).close()
    except psycopg.ProgrammingError as error:
        raise ImproperlyConfigured(f"DATABASE_URL is not valid: {str(error).strip()}.") from error


@contextmanager
def _alone() -> Iterator[None]:
    if not settings.DATABASE_URL:
        with FileLock(settings.DATA / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
