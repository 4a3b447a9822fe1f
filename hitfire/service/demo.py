"""The sample event of `hitfire demo`."""

from importlib.resources import files

from django.urls import reverse

from hitfire.service.tournament_file import parse_toml
from tournaments.events.creating import create_tournament
from tournaments.events.models import Tournament
from tournaments.events.rounds import start_tournament
from tournaments.events.spec import read_spec


def begin_demo() -> str:
    """Start the sample event, unless an earlier one is still under way, and give its path."""
    spec = read_spec(parse_toml((files(__package__) / "demo.toml").read_bytes(), "demo.toml"))
    running = Tournament.objects.filter(name=spec.name, state=Tournament.State.RUNNING, roles=None)
    tournament = running.first() or create_tournament(spec=spec, by=None)
    start_tournament(tournament=tournament)
    return reverse("tournament", args=[tournament.id])
