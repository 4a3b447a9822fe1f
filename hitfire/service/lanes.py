"""Answers HTTP requests on fixed sets of threads, so that a write never queues behind a read.

Django's own ASGI handler gives each request a new thread and database connection, and changes
threads around each middleware, which all costs more than a move does. A crowd would also fight over
SQLite's one write lock, or take all of PostgreSQL's connections.
"""

import asyncio
import random
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import translation
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext as _

from api.feeds.bell import Bell
from launcher.protocol import SYNC_PATH
from tournaments.access import Need

T = TypeVar("T")

# The most that one read waits for writes to end, as some are always under way in a large hall.
_PATIENCE = 0.05
_READS = ("GET", "HEAD", "OPTIONS")


class Busy(Exception):
    """A lane had no thread free in time, and the work was not begun."""


class Writes:
    """The writes under way in this process. Its threads share one core, so readers give way."""

    def __init__(self) -> None:
        self.last_ended = 0.0
        self._count = 0
        self._none = threading.Event()
        self._none.set()
        self._over = Bell()

    @contextmanager
    def one(self) -> Iterator[None]:
        """Only for the event loop's thread."""
        self._count += 1
        self._none.clear()
        try:
            yield
        finally:
            self._count -= 1
            self.last_ended = time.monotonic()
            if not self._count:
                self._none.set()
                self._over.ring()

    async def give_way(self) -> None:
        """For a reader on the event loop."""
        if self._count:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    await self._over.wait()

    def after(self, work: Callable[[], T]) -> T:
        """Do a reader's work, which stands aside at its start and before each query."""
        patience = _PATIENCE

        def stand_aside(step: Callable[..., T], *arguments: Any) -> T:
            nonlocal patience
            if patience > 0 and not self._none.is_set():
                began = time.monotonic()
                self._none.wait(patience)
                patience -= time.monotonic() - began
            return step(*arguments)

        with connection.execute_wrapper(stand_aside):
            return stand_aside(work)


class Lane:
    def __init__(self, threads: int, longest_wait: float, behind: Writes | None = None) -> None:
        self.longest_wait = longest_wait
        self._threads = ThreadPoolExecutor(threads)
        self._behind = behind

    async def run(self, work: Callable[[], T], *, patient: bool = False) -> T:
        """Raises `Busy` unless the work begins within `longest_wait`, or is `patient`."""
        job = self._threads.submit(self._work, work)
        done = asyncio.wrap_future(job)
        await asyncio.wait([done], timeout=None if patient else self.longest_wait)
        if job.cancel():
            raise Busy
        return await done

    def _work(self, work: Callable[[], T]) -> T:
        try:
            return self._behind.after(work) if self._behind else work()
        finally:
            close_old_connections()


@lru_cache(maxsize=4096)
def route_of(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


class Lanes(ASGIHandler):
    """Each thread keeps a connection to the database, and docs/hosting.md counts them."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.writes = Writes()
        self._writers = Lane(6, longest_wait=60)
        # A fleet never holds up people, and hears "busy" before its agents stop waiting.
        self._devices = Lane(4 if settings.DATABASE_URL else 1, longest_wait=8)
        # What staff and players read in order to write, and the health check.
        self._desks = Lane(3, longest_wait=30)
        # A page that many wait for is not made behind those that one person each waits for.
        self.popular = Lane(2, longest_wait=5, behind=self.writes)
        self.crowd = Lane(2, longest_wait=5, behind=self.writes)
        self._files = Lane(1, longest_wait=30, behind=self.writes)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request is not None:
                response = await self._respond(request)
        assert response is not None
        # No proxy may keep what does not say that it can.
        response.headers.setdefault("Cache-Control", "private")
        if response.streaming:
            await self._download(response, receive, send)
        else:
            await self.send_response(response, send)

    async def _respond(self, request: HttpRequest) -> HttpResponseBase:
        answer = partial(self.answer, request)
        try:
            if request.method in _READS:
                return await self._reading_lane(request).run(answer)
            if request.path == SYNC_PATH:
                return await self._devices.run(answer)
            with self.writes.one():
                return await self._writers.run(answer)
        except Busy:
            return busy(request)

    def answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            request.close()

    def _reading_lane(self, request: HttpRequest) -> Lane:
        if (route := route_of(request.path_info)) is None:
            return self.crowd
        view: Any = getattr(route.func, "cls", route.func)
        if getattr(view, "bulky", False):
            return self._files
        need = view.needs.get("get") if hasattr(view, "needs") else view.need
        if hasattr(view, "version"):
            return self.crowd
        if "Authorization" in request.headers or request.path == "/healthz":
            return self._desks
        # Every phone in the hall refreshes its own page when a round is drawn.
        by_everybody = need is Need.KEY and "HX-Request" in request.headers
        return self.crowd if by_everybody or need in (Need.READ, Need.ANYONE) else self._desks

    async def _download(self, response: Any, receive: Any, send: Any) -> None:
        """Each part is made on its own, so a slow client holds no thread and no connection."""
        parts, gone = iter(response), asyncio.ensure_future(receive())

        async def made() -> AsyncIterator[bytes]:
            following = partial(next, parts, None)
            while not gone.done():
                if (part := await self._files.run(following, patient=True)) is None:
                    return
                yield part

        response.streaming_content = made()
        try:
            await self.send_response(response, send)
        finally:
            gone.cancel()
            await self._files.run(response.close, patient=True)


def busy(request: HttpRequest) -> HttpResponse:
    """The waits differ, so that a crowd that is turned away does not come back as one."""
    seconds = str(random.randint(2, 10))
    # No middleware has run, so no language is active.
    with translation.override(get_language_from_request(request), deactivate=True):
        words = _("The server is busy. This page tries again in a moment.")
        detail = _("The server is busy. Send this again in a moment.")
    response: HttpResponse
    if "text/html" in request.headers.get("Accept", "") and request.method == "GET":
        response = HttpResponse(words, "text/plain; charset=utf-8", 503)
        response["Refresh"] = seconds
    else:
        said = {"detail": detail, "code": "busy"}
        response = JsonResponse(said, status=503 if request.method in _READS else 429)
    response["Retry-After"] = seconds
    response["Cache-Control"] = "no-store"
    # Small HTTP libraries cannot read a chunked answer.
    response["Content-Length"] = len(response.content)
    return response
