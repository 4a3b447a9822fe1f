"""Makes every write safe to repeat: the same write from the same caller gets the first answer.

A program names its write in the header `Idempotency-Key`, and a form in a hidden field.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
from django import template
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.template.defaulttags import CsrfTokenNode
from django.urls import Resolver404, resolve
from django.utils.html import format_html
from django.utils.safestring import SafeString

from api.authentication import caller
from hitfire.web.middleware import Handler
from tournaments.errors import LoginNeeded, Refused
from tournaments.keys import new_key
from tournaments.receipts.store import NOBODY, Write, once

_KEY = re.compile("[ -~]{1,255}")
_SUBJECTS = ("tournament_id", "match_id", "club_id", "season_id")
# The request was not let in, so it is still to be made.
_NOT_LET_IN = (401, 403, 404, 405, 413, 429)

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Takes the place of Django's tag, which no form can do without, so that none lacks an id."""
    field = '{}<input type="hidden" name="once" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), new_key())


def first_answers(get_response: Handler) -> Handler:
    """It comes before the sessions, so that a repeat gets the first answer's cookies too."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        made: list[HttpResponseBase] = []

        def act() -> bytes | None:
            made.append(response := get_response(request))
            if response.status_code >= 500:
                transaction.set_rollback(True)
            return _pack(response) if _stands(request, response.status_code) else None

        try:
            if (write := _write_of(request)) is None:
                return get_response(request)
            first = once(write, act)
        except Refused as error:
            return JsonResponse({"detail": str(error), "key": error.key}, status=error.status)
        return _unpack(first) if first else made[0]

    return handle


def _write_of(request: HttpRequest) -> Callable[[], Write] | None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return None
    if (key := request.headers.get("Idempotency-Key")) is not None:
        if not _KEY.fullmatch(key):
            message = "An Idempotency-Key has 1 to 255 printable ASCII characters."
            raise Refused(message, key="Idempotency-Key")
        content = _content(request)
        return lambda: Write(orjson.dumps([_caller(request), key]), content, _about(request))
    if request.path.startswith("/api/"):
        return None
    # Only the browser that got a form knows its id. Sent with other values, it is another write.
    form = _content(request)
    return (lambda: Write(form, b"", _about(request))) if request.POST.get("once") else None


def _about(request: HttpRequest) -> str:
    route = request.resolver_match.kwargs if request.resolver_match else {}
    if not route:
        return NOBODY
    named = next((str(route[key]) for key in _SUBJECTS if key in route), "")
    return named[:12] if named.isalnum() else ""


def _content(request: HttpRequest) -> bytes:
    """A client draws a new boundary for the parts of a form each time that it sends them."""
    boundary = (request.content_params or {}).get("boundary", "").encode(errors="replace")
    body = request.body.replace(boundary, b"") if boundary else request.body
    return f"{request.method} {request.get_full_path()}\n".encode() + body


def _caller(request: HttpRequest) -> list[Any]:
    """An account, a private key, a browser, or with none of these an address."""
    token = request.headers.get("Authorization", "")
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    with suppress(LoginNeeded):
        if user := caller(token, session):
            return ["account", user.id]
    key = token or request.GET.get("key")
    with suppress(Resolver404):
        key = key or resolve(request.path_info).kwargs.get("key")
    # A visitor's first write may begin their session, but their CSRF cookie is older.
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or session
    return ["stranger", ascii(key or browser or request.META.get("REMOTE_ADDR"))]


def _stands(request: HttpRequest, status: int) -> bool:
    """A person may send a refused form again once its cause is gone. A program takes a new key."""
    if "Idempotency-Key" in request.headers:
        return status < 500 and status not in _NOT_LET_IN
    return status < 400


def _pack(response: HttpResponseBase) -> bytes:
    assert isinstance(response, HttpResponse), "A write's answer is not streamed."
    cookies = {name: [cookie.value, dict(cookie)] for name, cookie in response.cookies.items()}
    head = orjson.dumps([response.status_code, dict(response.headers), cookies])
    return head + b"\n" + response.content


def _unpack(answer: bytes) -> HttpResponse:
    head, _, content = answer.partition(b"\n")
    status, headers, cookies = orjson.loads(head)
    response = HttpResponse(content, status=status, headers=headers)
    response["Idempotent-Replayed"] = "true"
    for name, (value, attributes) in cookies.items():
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response
