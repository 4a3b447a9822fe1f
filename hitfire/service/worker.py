"""Runs a Celery worker in this process."""

import gc
import os
import signal
import threading
import warnings
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from celery import signals
from celery.exceptions import SecurityWarning

from hitfire.service.consumer import Consumer
from hitfire.service.sandbox import sandbox_under_way
from tournaments import jobs
from workers import runner
from workers.tasks import app


def run_worker(queues: Sequence[str], *, attached: bool) -> None:
    """Work until SIGTERM or Ctrl-C or, if attached, until standard input closes."""

    def drain(**_: Any) -> None:
        runner.draining.set()

    def watch_input(**_: Any) -> None:
        threading.Thread(target=_stop_when_input_closes, args=(_take_input(),), daemon=True).start()

    def keep_our_logging(**_: Any) -> None:
        """With a receiver on this signal, Celery leaves logging alone."""

    signals.setup_logging.connect(keep_our_logging, weak=False)
    signals.worker_shutting_down.connect(drain, weak=False)
    if attached:
        signals.worker_ready.connect(watch_input, weak=False)
    # Celery's warning for root is about pickle, and our tasks are JSON.
    os.environ.setdefault("C_FORCE_ROOT", "1")
    warnings.filterwarnings("ignore", category=SecurityWarning)
    if jobs.WAKEUPS not in queues and hasattr(os, "nice"):
        # Where cores are short, people's moves go before bots' matches.
        os.nice(5)
    # A batch of matches makes so many events that collecting would take much of its time.
    gc.freeze()
    gc.set_threshold(50_000)
    # The solo pool needs no fork, so it runs on Windows too. More cores take more workers.
    worker = app.Worker(
        queues=list(queues),
        consumer_cls=Consumer,
        pool_cls="solo",
        concurrency=1,
        # In its event loop, a worker that loses Redis during a task never takes another.
        use_eventloop=False,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # An attached worker leaves that to the command that has started it.
    with nullcontext() if attached else sandbox_under_way():
        worker.start()


def _take_input() -> int:
    """On Windows, a library or a child that looks at standard input hangs while we read it."""
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def _stop_when_input_closes(pipe: int) -> None:
    while os.read(pipe, 1024):
        pass
    signal.raise_signal(signal.SIGTERM)
