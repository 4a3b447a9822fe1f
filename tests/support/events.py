"""Builds accounts and tournaments in the test database, and does the workers' work in process."""

from django.utils import timezone
from rest_framework.test import APIClient

from tournaments.accounts.models import User
from tournaments.accounts.tokens import issue_token
from tournaments.events.creating import create_tournament
from tournaments.events.spec import read_spec
from tournaments.matches.models import Match
from tournaments.matches.script import reveal_due
from workers import runner

HOUSE = ("offensive", "defensive", "random")


def make_user(name="olga", *, organizer=False):
    return User.objects.create(username=name, is_organizer=organizer)


def api_client(user=None):
    client = APIClient()
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user=user)}")
    return client


def bots(count):
    return [{"name": f"Bot {n + 1}", "bot": HOUSE[n % 3]} for n in range(count)]


def people(count):
    return [{"name": f"Person {n + 1}"} for n in range(count)]


def spec(**changes):
    """The keys of a small, quick tournament."""
    return {
        "name": "Test Cup",
        "seed": "tests",
        "rules": {"target": 100},
        "entrants": bots(8),
        "stages": [{"format": "swiss", "table": 4, "rounds": 2}],
        **changes,
    }


def make_tournament(by=None, **changes):
    return create_tournament(spec=read_spec(spec(**changes)), by=by)


def play_everything():
    """Play every waiting bot match and show every score that is due."""
    while True:
        due = list(Match.objects.filter(reveal_at__lte=timezone.now()).values_list("id", flat=True))
        reveal_due(due)
        if not runner.play_next() and not due:
            return
