"""Runs tournaments of people in the test database, with made-up results."""

from functools import cache

from tests.support.events import make_tournament
from tests.support.specs import people
from tests.support.tables import finish, next_tables
from tournaments.events.drafts import review
from tournaments.events.rounds import latest_round, start_tournament


def swiss(rounds=3, **keys):
    return {"format": "swiss", "table": 4, "rounds": rounds, "real_cards": True, **keys}


def final(**keys):
    return {"format": "knockout", "table": 4, "real_cards": True, **keys}


def club_night(by, players=8, **changes):
    return make_tournament(by, **{"entrants": people(players), "stages": [swiss()], **changes})


def started(by, players=8, **changes):
    return start_tournament(tournament=club_night(by, players, **changes), by=by)


def drawn(tournament):
    """The entrants' numbers at each table of the latest round, by the table's number."""
    tables = review(tournament, latest_round(tournament)).tables
    return {table.number: [entrant.number for entrant in table.entrants] for table in tables}


def play_round(tournament):
    """Start the latest round, and let the first seat of each table win."""
    for match in next_tables(tournament):
        finish(match)
    tournament.refresh_from_db()


def organizer_page(service, page):
    """Log a browser in as an organizer of a running service."""
    cookie = {"name": "sessionid", "value": _session(service), "url": service.hall_url}
    page.context.add_cookies([cookie])
    page.on("dialog", lambda dialog: dialog.accept())
    return page


@cache
def _session(service):
    return service.install.python(
        "from django.test import Client\n"
        "from tournaments.accounts.models import User\n"
        "client = Client()\n"
        "client.force_login(User.objects.create(username='ottilie', is_organizer=True))\n"
        "print(client.session.session_key)"
    )


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
