"""Runs in an install's own process: fills its database, or asks it again what it was asked then."""

import json
import sys
from datetime import datetime

import time_machine
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from tests.support.routes import needs_of, routes
from tests.support.writes import one_of_everything
from tournaments.accounts.models import User
from tournaments.accounts.tokens import issue_token


def furnish():
    given = one_of_everything()
    world, now = given.world, timezone.now().isoformat()
    token = issue_token(user=world.owner)
    read = [path for path, view in routes() if path[:5] == "/api/" and "get" in needs_of(view)]
    paths = [path for route in read if "schema" not in route for path in given.addresses(route)]
    answers = _answers(now, token, paths + given.every_page())
    ids = {"sheet": world.matches[0].id}
    program, export = _client(token), f"/api/v1/tournaments/{world.tournaments[2].id}/export/"
    made = {
        "now": now,
        "token": token,
        "answers": {path: body for path, (status, body) in answers.items() if status == 200},
        "openapi": program.get("/api/v1/schema/?format=json").json(),
        "event": program.get(export).json(),
    }
    print(json.dumps(made | ids))


def ask_again():
    settings.SENDS_EMAIL = True
    then = json.load(sys.stdin)
    print(json.dumps(_answers(then["now"], then["token"], then["answers"])))


def _client(token):
    return Client(headers={"Authorization": f"Bearer {token}"}, raise_request_exception=False)


def _answers(now, token, paths):
    """A route's status and JSON, or a page's status. Asking leaves the database as it was."""
    answers = {}
    with time_machine.travel(datetime.fromisoformat(now), tick=False), transaction.atomic():
        program, visitor = _client(token), Client(raise_request_exception=False)
        visitor.force_login(User.objects.get(username="olga"), settings.AUTHENTICATION_BACKENDS[-1])
        for path in paths:
            is_route = path.startswith("/api/")
            answer = (program if is_route else visitor).get(path)
            is_json = is_route and answer.get("Content-Type") == "application/json"
            answers[path] = answer.status_code, json.loads(answer.getvalue()) if is_json else None
        transaction.set_rollback(True)
    return answers
