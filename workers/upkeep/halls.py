"""Keeps venues' queues and clocks up to date."""

from collections.abc import Callable

from tournaments.halls import clock


def sweeps() -> list[tuple[float, Callable[[], None]]]:
    return [(1, clock.sweep)]
