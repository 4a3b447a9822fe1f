"""Refuses an oversized request as it arrives: Uvicorn and Django would first store all of it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Any

import orjson
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from hitfire.service.copies import language_of
from tournaments.errors import TooLarge
from tournaments.sizes import KB, USUAL_BODY, written

Application = Callable[[Any, Any, Any], Awaitable[None]]

MAX_HEAD = 64 * KB
MAX_QUERY = 16 * KB
_PLAIN_FORM = b"application/x-www-form-urlencoded"


def body_limit(path: str) -> int:
    try:
        view = resolve(path).func
    except Resolver404:
        return USUAL_BODY
    return int(getattr(getattr(view, "view_class", view), "body_limit", USUAL_BODY))


def limit_requests(application: Application) -> Application:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        if len(scope["query_string"]) > MAX_QUERY:
            with _in_their_language(scope):
                reason = _("An address can have at most %(size)s after its question mark.") % {
                    "size": written(MAX_QUERY)
                }
            await _refuse(scope, send, reason, 414)
            return
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        if declared.isdigit() and (reason := _why_too_large(scope, int(declared))):
            await _refuse(scope, send, reason)
            return
        size = 0

        async def counted() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if reason := _why_too_large(scope, size):
                await _refuse(scope, send, reason)
                return {"type": "http.disconnect"}
            return message

        await application(scope, counted, send)

    return limited


def _in_their_language(scope: Any) -> AbstractContextManager[None]:
    """No middleware has run yet. Nothing may be awaited inside this."""
    return translation.override(language_of(dict(scope["headers"])), deactivate=True)


def _why_too_large(scope: Any, size: int) -> str:
    if size <= USUAL_BODY:
        return ""
    if size > (limit := body_limit(scope["path"])):
        with _in_their_language(scope):
            return _("This is too large: a request to this address can have at most %(size)s.") % {
                "size": written(limit)
            }
    # Django decodes such a form before it asks who sent it, and that is slow.
    if dict(scope["headers"]).get(b"content-type", b"").strip().lower().startswith(_PLAIN_FORM):
        return f"Send more than {written(USUAL_BODY)} as application/json or multipart/form-data."
    return ""


async def _refuse(scope: Any, send: Any, reason: str, status: int = TooLarge.status) -> None:
    if scope["path"].startswith("/api/"):
        kind, body = b"application/json", orjson.dumps({"detail": reason, "code": "too_large"})
    else:
        with _in_their_language(scope):
            page = render_to_string("too_large.html", {"reason": reason})
        kind, body = b"text/html; charset=utf-8", page.encode()
    headers = [(b"content-type", kind), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


class LimitedHeads(HttpToolsProtocol):
    """Uvicorn's quick parser sets no limit on a request's address and headers."""

    # How much has come of a head that is not complete, or None during a body.
    _head: int | None = 0

    def data_received(self, data: bytes) -> None:
        before = self._head
        self._has_ended = False
        super().data_received(data)
        if before is None or self._head is None or self._has_ended:
            return
        self._head += len(data)
        if self._head > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response(f"A request's headers can have at most {written(MAX_HEAD)}.")

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head, self._has_ended = 0, True
        super().on_message_complete()
