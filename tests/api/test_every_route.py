"""Walks every page and API route as a stranger and as each role."""

import copy
import re
import uuid

import pytest
from django.db import transaction
from django.test import Client

from api import routing
from tests.support.clubs import make_club, make_season
from tests.support.routes import needs_of, routes
from tests.support.specs import people
from tests.support.tournaments import make_tournament, make_user
from tournaments.access import Need
from tournaments.accounts.models import User
from tournaments.core.lookups import latest_round
from tournaments.core.models import Role
from tournaments.rounds.course import start_round, start_tournament

ROLES = {"staff", "scorekeeper", "organizer"}
ACCOUNTS = {"member", "host", *ROLES}
EVERYBODY = {"stranger", *ACCOUNTS}
# Who gets past each need in a private tournament. "host" organizes another one.
ALLOWED = {
    Need.ANYONE: EVERYBODY,
    Need.KEY: EVERYBODY,
    Need.USER: ACCOUNTS,
    Need.ORGANIZER: {"host", "organizer"},
    Need.HOST: {"host"},
    Need.METRICS: {"host"},
    Need.CLUB_READ: {"organizer"},
    Need.CLUB_MEMBER: {"organizer"},
    Need.CLUB_STAFF: {"organizer"},
    Need.READ: ROLES,
    Need.AUTHOR: ROLES,
    Need.SCORE: {"scorekeeper", "organizer"},
    Need.STAFF: {"staff", "organizer"},
    Need.MANAGE: {"organizer"},
}
EMAIL = "private@example.org"


def test_every_route_declares_who_may_use_it():
    sockets = {str(s.pattern): s.callback.consumer_class for s in routing.urlpatterns}
    assert [route for route, kind in sockets.items() if not hasattr(kind, "need")] == []
    assert [route for route, view in routes() if None in needs_of(view).values()] == []


def test_a_need_that_concerns_a_tournament_has_one_to_concern():
    about_one = {Need.READ, Need.SCORE, Need.STAFF, Need.MANAGE}
    loose = [route for route, view in routes() if about_one & set(needs_of(view).values())]
    assert [route for route in loose if not re.search("(tournament|match)_id>", route)] == []


@pytest.fixture
def world(db):
    users = {name: make_user(name, organizer=name in ALLOWED[Need.ORGANIZER]) for name in ACCOUNTS}
    User.objects.filter(username="host").update(is_host=True)
    make_tournament(users["host"])
    club = make_club(users["organizer"], name="Secret Cup", visibility="private")
    season = make_season(club)
    tournament = make_tournament(
        users["organizer"],
        name="Secret Cup",
        visibility="private",
        season=season.id,
        entrants=[{"name": "Mailed", "email": EMAIL}, *people(7)],
        stages=[{"format": "swiss", "rounds": 2, "real_cards": True}],
    )
    for kind in ("staff", "scorekeeper"):
        Role.objects.create(tournament=tournament, user=users[kind], kind=kind)
    start_round(round=latest_round(start_tournament(tournament=tournament)))
    ids = {"club_id": club.id, "season_id": season.id}
    ids["member_id"] = club.members.get(email=EMAIL).id
    return users, ids | {"tournament_id": tournament.id, "match_id": tournament.matches.first().id}


def address(route, ids):
    def value(found):
        return ids.get(found[2], str(uuid.uuid4()) if found[1] == "uuid" else "1")

    return re.sub(r"<(?:(\w+):)?(\w+)>", value, route)


def ask(client, method, path):
    """Make a request with an empty body, and undo whatever it did."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        as_json = {"content_type": "application/json"} if path.startswith("/api/") else {}
        response = getattr(client, method)(path, **(as_json if method != "get" else {}))
        body = b"" if response.streaming else response.content
        transaction.set_rollback(True)
    client.cookies = cookies
    return response, body.decode(errors="replace")


@pytest.mark.parametrize("who", sorted(EVERYBODY))
def test_each_route_lets_in_exactly_whom_it_should(world, who):
    users, ids = world
    client = Client(raise_request_exception=False)
    if who != "stranger":
        client.force_login(users[who])
    wrong = []
    for route, view in routes():
        for method, need in needs_of(view).items():
            response, body = ask(client, method, address(route, ids))
            status = response.status_code
            sent_to_log_in = response.get("Location", "").startswith("/login/")
            if who not in ALLOWED[need]:
                right = status in (401, 403, 404, 405) or sent_to_log_in
            elif need in (Need.READ, Need.SCORE, Need.STAFF, Need.MANAGE, Need.HOST):
                right = status < 500 and status != 401 and not sent_to_log_in
                right &= "This needs the role" not in body and "no such tournament" not in body
            else:
                right = status < 500
            leaks = (who not in ROLES and "Secret Cup" in body) or (
                who != "organizer" and EMAIL in body
            )
            if leaks or not right:
                wrong.append((method, route, need, status))
    assert wrong == []
