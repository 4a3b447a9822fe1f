"""Finds the trials that no task announces."""

from collections.abc import Callable

from tournaments import jobs
from tournaments.bots import trials


def find_waiting_trials() -> None:
    if version_id := trials.waiting().values_list("id", flat=True).first():
        jobs.check_bot(version_id)


def sweeps() -> list[tuple[float, Callable[[], None]]]:
    return [(2, find_waiting_trials)]
