"""Serves the units' syncs on a few threads of their own, one after another.

Django gives each request a new thread and a new database connection, which cost more than a sync
does. And a fleet that ran all at once would fight over SQLite's one write lock, or take all of
PostgreSQL's connections, and hold up the people who are playing.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import JsonResponse

from launcher import protocol

Application = Callable[[Any, Any, Any], Awaitable[None]]

# Less than the agent waits for an answer.
_LONGEST_WAIT = 8
_BUSY = {"detail": "The server is busy. Send this again in a moment.", "code": "busy"}


def with_device_lane(application: Application) -> Application:
    """A sync passes the same middleware and view as it would in `application`."""
    handler = BaseHandler()
    handler.load_middleware()
    threads = ThreadPoolExecutor(4 if settings.DATABASE_URL else 1, "devices")

    def answer(request: ASGIRequest, arrived: float) -> Any:
        if time.monotonic() - arrived > _LONGEST_WAIT:
            return JsonResponse(_BUSY, status=429)
        try:
            return handler.get_response(request)
        finally:
            # PostgreSQL's goes back to its pool, while SQLite's is dear to open again.
            if settings.DATABASE_URL or connection.errors_occurred:
                connection.close()

    async def routed(scope: Any, receive: Any, send: Any) -> None:
        if (scope["method"], scope["path"]) != ("POST", protocol.SYNC_PATH):
            await application(scope, receive, send)
            return
        body, more = b"", True
        while more and len(body) <= protocol.MAX_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, more = body + message.get("body", b""), message.get("more_body", False)
        request = ASGIRequest(scope, BytesIO(body))
        response = await asyncio.wrap_future(threads.submit(answer, request, time.monotonic()))
        # Small HTTP libraries cannot read a chunked answer.
        response["Content-Length"] = len(response.content)
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
        start = {"type": "http.response.start", "status": response.status_code, "headers": headers}
        await send(start)
        await send({"type": "http.response.body", "body": response.content})

    return routed
