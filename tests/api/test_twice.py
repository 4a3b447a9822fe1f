"""Walks every route and every form that writes, sends each twice, and finds one effect.

A new route or form fails here until `World` or `Writes` has what it needs.
"""

import copy
import inspect
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urljoin, urlsplit

import orjson
import pytest
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve

from tests.support.forms import submissions
from tests.support.routes import needs_of, page_routes, routes
from tests.support.world import World
from tests.support.writes import PLACEHOLDER, Writes
from tournaments.accounts.tokens import issue_token

WITH_ID = {"Idempotency-Key": "first"}
# What the source of a view that takes a form has in it.
TAKES_A_FORM = re.compile(r"POST|posted\(|_enter\(|class LogoutView|def view\(")
STORE_NOTHING = ["/accounts/<username>/reset/"]


@pytest.fixture
def given(time, settings):
    settings.SENDS_EMAIL = True
    return Writes(World())


def test_every_route_that_writes_can_be_sent_twice(given):
    client, own_token = Client(), issue_token(user=given.world.owner)
    described = client.get("/api/v1/schema/?format=json", headers={"Accept": "application/json"})
    schema, bodies, never = orjson.loads(described.content), given.bodies(), []
    for method, route in routes_that_write():
        name = PLACEHOLDER.sub(r"{\1}", route)
        operation = schema["paths"][name][method]
        assert "Idempotency-Key" in [one["name"] for one in operation["parameters"]]

        # `Writes` knows a route by its method and its last two parts.
        label = f"{method.upper()} {'/'.join(name.removeprefix('/api/v1/').split('/')[-3:])}"
        body, as_json = described_body(operation, schema)
        token = given.world.device_token if label == "POST devices/sync/" else own_token
        headers = WITH_ID | {"Authorization": f"Bearer {token}"}
        calls = (
            Call(client, method, path, bodies.get(label) or body, headers, as_json)
            for path in given.addresses(route)
        )
        if not any(takes_effect_once(call, must_write=False) for call in calls):
            never.append(label)
    assert not never, f"No address accepts {never}. Add what they need to Writes."


def test_every_form_can_be_sent_twice(given):
    walk = FormWalk(given)
    for page in given.every_page():
        walk.send_forms(page, walk.client.get(page))
    with_forms = [route for route, view in page_routes().items() if takes_a_form(view)]
    never = [route for route in with_forms if route not in walk.routes]
    assert not never, f"No page of World has a form that is accepted by {never}."


@dataclass
class Call:
    """A request that can be sent again. A file in its body is a pair of name and content."""

    client: Client
    method: str
    path: str
    body: dict
    headers: dict = field(default_factory=dict)
    as_json: bool = False

    def send(self):
        body = {
            name: SimpleUploadedFile(*value) if isinstance(value, tuple) else value
            for name, value in self.body.items()
        }
        more = {"content_type": "application/json"} if self.as_json else {}
        return getattr(self.client, self.method)(self.path, body, headers=self.headers, **more)


def takes_effect_once(call, *, must_write):
    """Whether the call is accepted at all. If it is, its repeat must change nothing."""
    with undone(call.client):
        cookies = copy.deepcopy(call.client.cookies)
        with noting_changes() as effect:
            first = call.send()
        assert first.status_code < 500
        if first.status_code >= 400 or (must_write and not effect):
            return False
        # The first answer never came, so neither did its cookies.
        call.client.cookies = cookies
        with noting_changes() as more:
            second = call.send()
        assert more == []
        assert (second.status_code, second.content) == (first.status_code, first.content)
        assert second.get("Location") == first.get("Location")
        assert second.cookies == first.cookies
    return True


@contextmanager
def undone(client):
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies
    for cache in caches.all():
        cache.clear()


@contextmanager
def noting_changes():
    """Gives the list of the block's statements that change anything but a receipt."""
    seen = []

    def note(execute, sql, *rest):
        if re.match("INSERT|UPDATE|DELETE", sql) and "receipts_" not in sql:
            seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield seen


def routes_that_write():
    for route, view in routes():
        if route.startswith("/api/v1/") and route != "/api/v1/":
            yield from ((method, route) for method in needs_of(view) if method != "get")


def described_body(operation, schema):
    """The plainest body that an operation takes, and whether that goes as JSON."""
    kinds = operation.get("requestBody", {}).get("content")
    if not kinds:
        return {}, True
    shape = next(iter(kinds.values()))["schema"]
    return plainest(shape, schema["components"]["schemas"]), "application/json" in kinds


def plainest(shape, components):
    if "$ref" in shape:
        return plainest(components[shape["$ref"].rpartition("/")[2]], components)
    if "enum" in shape:
        return shape["enum"][0]
    if shape.get("type") == "object":
        fields = shape.get("properties", {})
        return {name: plainest(fields[name], components) for name in shape.get("required", ())}
    return {"string": "Ada", "boolean": True, "array": []}.get(shape.get("type"), 1)


def takes_a_form(view):
    return TAKES_A_FORM.search(inspect.getsource(inspect.unwrap(view)))


class FormWalk:
    """Sends the forms of the pages that it is shown, until one of each kind has been accepted."""

    def __init__(self, given):
        self.given, self.client = given, Client()
        self.client.force_login(given.world.owner)
        self.routes, self._kinds = set(), set()

    def send_forms(self, page, shown, *, is_preview=False):
        for form in submissions(shown):
            assert form.by_htmx or form.fields.get("once"), f"A form on {page} has no id."
            call = self._filled_in(urljoin(page, form.action), form)
            path = urlsplit(call.path).path
            route = "/" + resolve(path).route
            # One route may serve several buttons, told apart by its last word or by `do`.
            kind = (route, *re.findall("/[a-z-]+/$", path), call.body.get("do"))
            if kind in self._kinds:
                continue
            if takes_effect_once(call, must_write=route not in STORE_NOTHING):
                self._kinds.add(kind)
                self.routes.add(route)
            elif "file" in form.fields and not is_preview:
                # Its first answer may be a preview, with the form that writes.
                self.send_forms(call.path, call.send(), is_preview=True)

    def _filled_in(self, path, form):
        typed = self.given.typed(path)
        body = {name: typed.get(name, value) for name, value in form.fields.items()} | form.button
        return Call(self.client, "post", path, body, WITH_ID if form.by_htmx else {})
