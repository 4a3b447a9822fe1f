"""The Celery app. A task may run twice, late or never: the database says what there is to do."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import close_old_connections

from tournaments.competitions.final import close_due
from tournaments.rounds.course import advance_tournament, reveal_due
from workers import checking, courier, runner, waking

app = Celery("hitfire", fixups=[])
app.conf.update(settings.CELERY)


def task(function: Callable[..., None]) -> Any:
    @wraps(function)
    def run(*args: Any) -> None:
        try:
            function(*args)
        finally:
            close_old_connections()

    return app.task(name=function.__name__)(run)


@task
def play_matches() -> None:
    runner.play_next()


@task
def reveal(match_ids: list[str]) -> None:
    reveal_due(match_ids)


@task
def wake(match_ids: list[str]) -> None:
    waking.wake_matches(match_ids, aside=True)


@task
def check_bots() -> None:
    checking.start_trials()


@task
def deliver() -> None:
    courier.start_deliveries()


@task
def close_competitions() -> None:
    close_due()


@task
def advance(tournament_id: str) -> None:
    advance_tournament(tournament_id=tournament_id)
