"""Runs the workers and the sweeper beside a command, and stops them with it."""

import logging
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlsplit

import click
from django.conf import settings

from tournaments import redis_link
from workers import broker, sweeper
from workers.bots.child import APART

logger = logging.getLogger(__name__)

_SECONDS_TO_STOP = 10
_MOST_DEATHS_A_MINUTE = 4


@contextmanager
def crew(workers: Sequence[Sequence[str]]) -> Iterator[threading.Event]:
    """Keep one worker process running for each list of queues.

    The event is set once a worker has ended again and again, which starting it will not mend.
    """
    check_broker()
    stop, broken = threading.Event(), threading.Event()
    threads = [threading.Thread(target=_keep_worker, args=(q, stop, broken)) for q in workers]
    threads.append(threading.Thread(target=sweeper.run, args=(stop,)))
    for thread in threads:
        thread.daemon = True
        thread.start()
    try:
        yield broken
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def check_broker() -> None:
    if settings.REDIS_URL:
        if not re.fullmatch(r"/?[0-9]*", urlsplit(settings.REDIS_URL).path):
            raise click.UsageError("REDIS_URL must name its database by number: redis://host/0.")
        try:
            redis_link.client().ping()
        except Exception as error:
            raise click.ClickException(f"REDIS_URL cannot be reached: {error}") from error
    broker.prepare()


def _keep_worker(queues: Sequence[str], stop: threading.Event, broken: threading.Event) -> None:
    # -P keeps the current folder, where a bot may have an engine.py of its own, off the path.
    command = [sys.executable, "-P", "-m", "hitfire", "worker", "--attached"]
    command += [f"--queue={queue}" for queue in queues]
    deaths: list[float] = []
    while not stop.is_set():
        # The worker stops when its input closes, which happens even if this process is killed.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, **APART
        ) as worker:
            while worker.poll() is None and not stop.wait(1):
                pass
            assert worker.stdin
            worker.stdin.close()
            try:
                worker.wait(_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                worker.kill()
        if not stop.wait(0.5):
            logger.warning("A worker ended with code %s, and starts again.", worker.returncode)
            deaths = [at for at in deaths if time.monotonic() - at < 60] + [time.monotonic()]
            if len(deaths) > _MOST_DEATHS_A_MINUTE:
                broken.set()
