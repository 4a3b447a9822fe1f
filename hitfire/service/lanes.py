"""Answers HTTP requests on fixed sets of threads.

Django's own ASGI handler gives each request a new thread and database connection, and changes
threads around each middleware, which all costs more than a move does. A crowd would also fight over
SQLite's one write lock, or take all of PostgreSQL's connections.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase

from launcher.protocol import SYNC_PATH

_BUSY = {"detail": "The server is busy. Send this again in a moment.", "code": "busy"}


class Lane:
    def __init__(self, threads: int, longest_wait: float) -> None:
        self.threads = ThreadPoolExecutor(threads)
        self.longest_wait = longest_wait


class Lanes(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._people = Lane(10, longest_wait=60)
        # A fleet never holds up people, and hears "busy" before its agents stop waiting.
        self._devices = Lane(4 if settings.DATABASE_URL else 1, longest_wait=8)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request is not None:
                lane = self._devices if request.path == SYNC_PATH else self._people
                deadline = time.monotonic() + lane.longest_wait
                answer = lane.threads.submit(self._answer, request, deadline)
                response = await asyncio.wrap_future(answer)
        assert response is not None
        if not response.streaming:
            await self.send_response(response, send)
            return
        # A download reads the database on a thread of its own, and not on that of the feeds.
        async with ThreadSensitiveContext():
            try:
                await self.send_response(response, send)
            finally:
                await sync_to_async(response.close)()

    def _answer(self, request: HttpRequest, deadline: float) -> HttpResponseBase:
        if time.monotonic() > deadline:
            busy = JsonResponse(_BUSY, status=429)
            # Small HTTP libraries cannot read a chunked answer.
            busy["Content-Length"] = len(busy.content)
            return busy
        try:
            return self.get_response(request)
        finally:
            request.close()
            close_old_connections()
