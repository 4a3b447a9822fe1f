"""Runs a plan of duplicate deals on several cores and adds up the results."""

import contextlib
import itertools
import multiprocessing
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from multiprocessing.synchronize import Event

from workers.bots import PlatformError

from .duplicate import Copy, Plan, play_copy
from .statistics import Outcomes

# House bots finish a sitting in less time than it takes to hand it to another process.
_HOUSE_COPIES_PER_TASK = 40
_MAX_WINDOWS_JOBS = 61
_SAFE_PATH = "PYTHONSAFEPATH"

_cancel: Event


@dataclass
class Tally:
    deals: int = 0
    games: int = 0
    decisions: int = 0
    outcomes: Outcomes = field(default_factory=Counter)
    faults: Counter[int] = field(default_factory=Counter)
    first_faults: dict[int, str] = field(default_factory=dict)

    def add(self, copies: list[Copy]) -> None:
        self.deals += len(copies[0].winners)
        self.outcomes.update(zip(*(copy.winners for copy in copies), strict=True))
        for copy in copies:
            self.games += copy.games
            self.decisions += copy.decisions
            self.faults.update(copy.faults)
            self.first_faults = copy.first_faults | self.first_faults


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(plan: Plan, jobs: int) -> Generator[Tally, None, None]:
    """The running tally after each sitting, always in the same order, whatever `jobs` is."""
    tally = Tally()
    copies = _copies(plan, jobs)
    try:
        while sitting := list(itertools.islice(copies, len(plan.specs))):
            tally.add(sitting)
            yield tally
    finally:
        copies.close()


def _copies(plan: Plan, jobs: int) -> Generator[Copy, None, None]:
    numbers = range(plan.sittings * len(plan.specs))
    size = _HOUSE_COPIES_PER_TASK if plan.all_house else 1
    jobs = min(jobs, -(-len(numbers) // size), _MAX_WINDOWS_JOBS if os.name == "nt" else jobs)
    if jobs == 1:
        yield from (play_copy(plan, number) for number in numbers)
        return
    pending: deque[Future[list[Copy]]] = deque()
    with _pool(jobs) as pool:
        for start in numbers[::size]:
            pending.append(pool.submit(_play_task, plan, numbers[start : start + size]))
            if len(pending) >= 4 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


@contextlib.contextmanager
def _pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    # A new process looks in the working folder first, where a bot may well be named random.py.
    safe_path = os.environ.get(_SAFE_PATH, "")
    os.environ[_SAFE_PATH] = "1"
    context = multiprocessing.get_context("spawn")
    cancel = context.Event()
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (cancel, safe_path))
    try:
        yield pool
    except BrokenProcessPool as error:
        raise PlatformError("One of the arena's processes was ended from outside.") from error
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
        os.environ[_SAFE_PATH] = safe_path


def _start_worker(cancel: Event, safe_path: str) -> None:
    global _cancel
    _cancel = cancel
    os.environ[_SAFE_PATH] = safe_path
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_task(plan: Plan, numbers: range) -> list[Copy]:
    """Ctrl-C counts only during a task, where it unwinds and stops the bots."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return [play_copy(plan, number, _cancel.is_set) for number in numbers]
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
