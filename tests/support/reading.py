from contextlib import contextmanager

from django.db import connection

from tournaments.snapshot import snapshot


@contextmanager
def strict_snapshot():
    """A test's own transaction would let through the writes and locks that a real one refuses."""

    def only_read(execute, sql, *rest):
        assert sql.lstrip("( ").startswith("SELECT"), f"A GET ran {sql}"
        return execute(sql, *rest)

    with snapshot(), connection.execute_wrapper(only_read):
        yield
