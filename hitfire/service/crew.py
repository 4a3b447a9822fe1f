"""Runs the workers and the sweeper beside a command, and stops them with it."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click
import redis
from django.conf import settings

from tournaments.feeds import notices
from workers import broker, sweeper

logger = logging.getLogger(__name__)

_SECONDS_TO_STOP = 10


@contextmanager
def crew(workers: Sequence[Sequence[str]]) -> Iterator[None]:
    """Keep one worker process running for each list of queues."""
    check_broker()
    stop = threading.Event()
    threads = [threading.Thread(target=_keep_worker, args=(queues, stop)) for queues in workers]
    threads.append(threading.Thread(target=sweeper.run, args=(stop,)))
    for thread in threads:
        thread.daemon = True
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def check_broker() -> None:
    if settings.REDIS_URL:
        try:
            notices.client().ping()
        except redis.RedisError as error:
            raise click.ClickException(f"REDIS_URL cannot be reached: {error}") from error
    broker.prepare()


def _keep_worker(queues: Sequence[str], stop: threading.Event) -> None:
    # -P keeps the current folder, where a bot may have an engine.py of its own, off the path.
    command = [sys.executable, "-P", "-m", "hitfire", "worker", "--attached"]
    command += [f"--queue={queue}" for queue in queues]
    while not stop.is_set():
        # The worker stops when its input closes, which happens even if this process is killed.
        # In a session of its own it does not get the terminal's Ctrl-C.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=sys.stderr, start_new_session=True
        ) as worker:
            while worker.poll() is None and not stop.wait(0.2):
                pass
            assert worker.stdin
            worker.stdin.close()
            try:
                worker.wait(_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                worker.kill()
        if not stop.wait(1):
            logger.warning("A worker ended with code %s, and starts again.", worker.returncode)
