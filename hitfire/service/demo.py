"""The sample tournaments of `hitfire demo`."""

import logging
import threading
import time
from importlib.resources import files
from typing import Any

import click
from django.db import Error as DatabaseError
from django.db import connection
from django.urls import reverse

from hitfire.service.demo_club import begin_demo_club
from hitfire.service.demo_competition import begin_demo_competition
from hitfire.service.demo_venue import begin_demo_venue
from hitfire.toml_file import parse_toml
from tournaments.core.models import Tournament
from tournaments.core.spec import read_spec
from tournaments.rounds.course import start_tournament
from tournaments.rounds.creation import create_tournament

logger = logging.getLogger(__name__)

# Long enough for a winner to be seen before the next cup begins.
_SECONDS_BETWEEN_LOOKS = 30
# With no pace it is over at once, so that a bracket and replays are there from the start.
_WARM_UP = {
    "name": "Warm-up Blast",
    "pace": 0,
    "rules": {"edition": "blast"},
    "stages": [{"format": "double-elimination", "table": 2}],
}
_WARM_UP_ENTRANTS = 8


def begin_demo() -> str:
    """Start the sample tournaments, keep one under way from now on, and give its path."""
    cup = keep_cup_running()
    if not Tournament.objects.filter(name=_WARM_UP["name"], roles=None).exists():
        keys = _cup_keys()
        _start(keys | _WARM_UP | {"entrants": keys["entrants"][:_WARM_UP_ENTRANTS]})
    click.echo(begin_demo_venue(), err=True)
    click.echo(begin_demo_club(), err=True)
    click.echo(begin_demo_competition(), err=True)
    threading.Thread(target=_keep_going, daemon=True).start()
    return reverse("tournament", args=[cup.id])


def keep_cup_running() -> Tournament:
    """The cup that is under way. When the last is over, that is a new one."""
    keys = _cup_keys()
    cups = Tournament.objects.filter(name__startswith=keys["name"], roles=None)
    if unfinished := cups.exclude(state=Tournament.State.FINISHED).first():
        return start_tournament(tournament=unfinished)
    if earlier := cups.count():
        keys["name"] += f" {earlier + 1}"
    return _start(keys)


def _keep_going() -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        try:
            keep_cup_running()
        except DatabaseError as error:
            logger.warning("The demo waits for the database: %s", error)
        finally:
            connection.close()


def _cup_keys() -> dict[str, Any]:
    return dict(parse_toml((files(__package__) / "demo.toml").read_bytes(), "demo.toml"))


def _start(keys: dict[str, Any]) -> Tournament:
    return start_tournament(tournament=create_tournament(spec=read_spec(keys), by=None))
