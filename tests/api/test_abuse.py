"""schemathesis sends each route what its description allows and what it forbids.

HITFIRE_EXAMPLES=10 makes the long form, and HITFIRE_EXAMPLES_SEED picks other examples.
"""

import os
import random
from functools import cache, partial
from itertools import product

import pytest
import schemathesis
from django.core.cache import caches
from django.db import transaction
from django.test.client import ClientHandler
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from rest_framework.response import Response
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from api.tournaments import Tournaments
from tests.support.world import World

EXAMPLES = int(os.environ.get("HITFIRE_EXAMPLES", "2"))
SEED = int(os.environ.get("HITFIRE_EXAMPLES_SEED", "1"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# They name nothing, and a database would choke on them.
BAD_IDS = ["\0", "9" * 30]
JUNK = [
    *(None, True, -1, 0, 2**31, 2**63, 1e308, 0.5, [], [[]], [None], {}, {"a": {}}),
    *("", " ", "²", "NaN", "a\nb", "ß" * 30, "x" * 5000, "../a"),
    *("0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00", "9999-12-31T23:59:59Z"),
]

_django = ClientHandler()


def application(environ, start_response):
    """Django, but each request is undone and counts towards no rate limit."""
    with transaction.atomic():
        response = _django(environ)
        body = b"".join(response)
        transaction.set_rollback(True)
    for kept in caches.all():
        kept.clear()
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [body]


@cache
def schema():
    return schemathesis.openapi.from_wsgi("/api/v1/schema/", application)


def spoiled(value):
    """The value with each of its parts replaced in turn by each piece of junk."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from ({**value, key: other} for other in (*JUNK, *spoiled(inner)))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in (*JUNK, *spoiled(value[0])))


class Abuser:
    """Collects one route's faults, the first of each kind. An address is a path and a `?key=`."""

    def __init__(self, operation, token=None):
        self.operation = operation
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.faults = {}

    def send(self, case):
        response = case.call(headers=self.headers)
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as group:
            sent = f"{case.path_parameters!r} {case.query!r} {case.body!r:.2000}"
            for failure in group.exceptions:
                self.faults.setdefault(failure.title, f"{failure.message[:700]}\nSent: {sent}")
        return response.status_code

    def find_addresses(self, ids, keys_of):
        """Try every real id, and give the addresses at which the caller is let in."""
        names = [parameter.name for parameter in self.operation.path_parameters]
        keyed = "match_id" in names and "key" in self.operation.query
        found = []
        for values in product(*(ids[name] for name in names)):
            path = dict(zip(names, values, strict=True))
            keys = keys_of(path["match_id"]) if keyed else []
            for query in [{"key": key} for key in keys] or [{}]:
                status = self.send(self.operation.Case(path_parameters=path, query=query))
                if status not in (401, 403, 404):
                    found.append((path, query))
        return found

    def try_bad_ids(self, path):
        for name, bad in product(path, BAD_IDS):
            self.send(self.operation.Case(path_parameters={**path, name: bad}))

    def spoil(self, addresses, body):
        for path, key in addresses:
            case = partial(
                self.operation.Case, path_parameters=path, query=key, media_type="application/json"
            )
            if self.send(case(body=body)) < 300:
                bodies = list(spoiled(body))
                for bad in random.Random(SEED).sample(bodies, min(len(bodies), EXAMPLES**3)):
                    self.send(case(body=bad))
                return
        self.faults["Never accepted"] = f"No address takes {body!r:.300}: mend World.bodies."

    def generate(self, addresses, mode):
        fixed = {"path_parameters": addresses[0][0], "headers": self.headers, "cookies": {}}

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(self.operation.as_strategy(mode, **fixed), st.sampled_from(addresses))
        def send(case, address):
            case.path_parameters, key = address
            case.query = {**(case.query or {}), **key}
            self.send(case)

        send()


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.timeout(600 + 120 * EXAMPLES)
def test_no_request_gives_a_500_or_an_answer_outside_the_schema(db):
    world = World()
    ids, bodies, faults = world.ids(), world.bodies(), []
    for operation in (result.ok() for result in schema().get_all_operations()):
        route = operation.path.removeprefix("/api/v1/")
        abuser = Abuser(operation, world.device_token if route == "devices/sync/" else world.token)
        if addresses := abuser.find_addresses(ids, world.keys):
            abuser.try_bad_ids(addresses[0][0])
            ending = "/".join(route.split("/")[-3:])
            if body := bodies.pop(f"{operation.method.upper()} {ending}", None):
                abuser.spoil(addresses, body)
            if operation.body or any(parameter.name != "key" for parameter in operation.query):
                for mode in GenerationMode:
                    abuser.generate(addresses, mode)
        else:
            abuser.faults["Never reached"] = "Add what this route names to World."
        faults += [f"{operation.label}: {title}\n{text}" for title, text in abuser.faults.items()]
    faults += [f"World.bodies names {route}, which is no route." for route in bodies]
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [(lambda: 1 / 0, "Server error"), (lambda: Response({}), "Response violates schema")],
)
def test_a_broken_route_is_noticed(db, monkeypatch, answer, fault):
    abuser = Abuser(schema()["/api/v1/tournaments/"]["GET"])
    monkeypatch.setattr(Tournaments, "get", lambda *_: answer())
    abuser.generate([({}, {})], GenerationMode.POSITIVE)
    assert fault in abuser.faults
