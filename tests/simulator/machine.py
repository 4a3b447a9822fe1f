"""What surrounds the service during a run: an empty database, held time, seeded keys, a broker."""

import logging
import random
import re
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache
from unittest.mock import patch

import time_machine
from django.core.cache import caches
from django.core.management.color import no_style
from django.core.management.sql import sql_flush
from django.db import connection

from tournaments.results import standings

START = datetime(2026, 3, 14, 18, tzinfo=UTC)
_TABLE = re.compile(r'(?:FROM|INTO|UPDATE) "(\w+)"')


class Machine(logging.Handler):
    """It keeps the tasks that are sent to the broker, and the errors that are logged."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.tasks, self.errors = [], []
        # The table of each statement that has read, and of each that has written.
        self.read, self.written = [], []
        self.time = None

    def send_task(self, name, args, **_):
        self.tasks.append((name, args))

    def emit(self, record):
        self.errors.append(self.format(record))

    def watch(self, execute, sql, *rest):
        if table := _TABLE.search(sql):
            writes = sql.startswith(("INSERT", "UPDATE", "DELETE"))
            (self.written if writes else self.read).append(table[1])
        return execute(sql, *rest)


@contextmanager
def running(seed):
    """The same seed gives the same ids, keys and deals."""
    _empty()
    machine, chance = Machine(), random.Random(f"{seed} secrets")
    stand_ins = {
        "secrets.randbits": chance.getrandbits,
        "secrets.token_bytes": chance.randbytes,
        "secrets.choice": chance.choice,
        "tournaments.jobs._producer": lambda: machine,
        "tournaments.jobs.queue_depth": lambda _: len(machine.tasks),
        # A worker would otherwise hand a table back sooner on a busy machine.
        "workers.waking._SHARE": float("inf"),
        "logging.root.handlers": [machine],
    }
    with ExitStack() as stack:
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch(name, stand_in))
        machine.time = stack.enter_context(time_machine.travel(START, tick=False))
        stack.enter_context(connection.execute_wrapper(machine.watch))
        yield machine


def _empty():
    connection.ops.execute_sql_flush(_flush())
    # A seed that is played again has the same tournament and feed, but other players' ids.
    standings._shelves.clear()
    for one in caches.all():
        one.clear()


@cache
def _flush():
    return sql_flush(no_style(), connection, reset_sequences=True)
