"""Keeps one copy of each page that all strangers see alike, and answers with it.

A copy is made from a request of this module's own, which has no cookie, token or key. So it holds
nothing but what anybody may see, whoever asked first. Giving it out takes no thread, passes no
middleware and does not count towards an address's rate limit.
"""

import asyncio
import gzip
import hashlib
import io
import re
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import orjson
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from hitfire.service.lanes import Busy, Lanes, busy, route_of

# How long a change that another process made can go unseen. This process's own are seen at once.
RECHECK_SECONDS = 0.25
# A queue's wait and a unit's silence change with no event, so no copy is older than this.
LIFE_SECONDS = 10.0
_MOST_BYTES = 24 * 2**20
_LONGEST_QUERY = 500
# A log-in, a message to show, and the seat from which a replay leads on.
_PERSONAL_COOKIES = (settings.SESSION_COOKIE_NAME, "messages", "seat")
# Only the front page leads back to a player's last seat, so the others stay shared for players.
_WITH_WAY_BACK = {"/": (*_PERSONAL_COOKIES, "last_seat")}
_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_FOR_PROXIES = "public, max-age=0, s-maxage=1"
_VARY = "Accept-Encoding, Accept-Language, Authorization, Cookie"

Headers = list[tuple[bytes, bytes]]


class Address(NamedTuple):
    """All that a copy depends on, apart from the database."""

    secure: bool
    host: bytes
    path: str
    query: bytes
    language: str

    @property
    def static(self) -> bool:
        return self.path.startswith(settings.STATIC_URL)

    def request(self, client: Any = None) -> HttpRequest:
        headers = [(b"host", self.host), (b"accept-language", self.language.encode())]
        scope = {
            "type": "http",
            "method": "GET",
            "scheme": "https" if self.secure else "http",
            "path": self.path,
            "query_string": self.query,
            "headers": headers,
            "client": client,
        }
        request = ASGIRequest(scope, io.BytesIO())
        request.shared = True  # type: ignore[attr-defined]
        return request


@dataclass(frozen=True)
class Copy:
    body: bytes
    zipped: bytes
    etag: bytes
    headers: Headers
    version: object
    made_at: float


@dataclass
class _Slot:
    copy: Copy | None = None
    checked_at: float = float("-inf")
    # How many have asked since then.
    askers: int = 0
    size: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


def address_of(scope: Any, headers: dict[bytes, bytes], path: str) -> Address | None:
    """None unless all strangers see this path alike. A key may open or delay a page."""
    query = scope["query_string"]
    secure = scope["scheme"] in ("https", "wss") or bool(
        settings.SECURE_PROXY_SSL_HEADER and headers.get(b"x-forwarded-proto") == b"https"
    )
    host = headers.get(b"host", b"")
    if path.startswith(settings.STATIC_URL):
        return Address(secure, host, path, b"", "")
    route = route_of(path)
    if route is None or not hasattr(route.func, "version") or len(query) > _LONGEST_QUERY:
        return None
    if query and "key" in dict(parse_qsl(query.decode("latin-1"))):
        return None
    return Address(secure, host, path, query, language_of(headers))


def language_of(headers: dict[bytes, bytes]) -> str:
    """The visitor's language, for code that runs before there is a request."""
    chosen = _cookies(headers).get(settings.LANGUAGE_COOKIE_NAME, "")
    return _language(chosen, headers.get(b"accept-language"))


def _cookies(headers: dict[bytes, bytes]) -> dict[str, str]:
    return parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))


@lru_cache(maxsize=256)
def _language(chosen: str, accepted: bytes | None) -> str:
    request = HttpRequest()
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
    request.META["HTTP_ACCEPT_LANGUAGE"] = (accepted or b"").decode("latin-1")
    return get_language_from_request(request)


def _personal(headers: dict[bytes, bytes], path: str) -> bool:
    names = _WITH_WAY_BACK.get(path, _PERSONAL_COOKIES)
    return b"authorization" in headers or any(map(_cookies(headers).get, names))


class Copies:
    def __init__(self, lanes: Lanes) -> None:
        self.lanes = lanes
        self._slots: OrderedDict[Address, _Slot] = OrderedDict()
        self._bytes = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] not in ("GET", "HEAD"):
            return await self.lanes(scope, receive, send)
        if scope["path"] == "/now":
            # A page sets the clocks of a copy by this.
            kind = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
            return await _send(send, 200, kind, orjson.dumps(time.time()))
        headers = dict(scope["headers"])
        address = address_of(scope, headers, scope["path"])
        if address is None or (not address.static and _personal(headers, address.path)):
            return await self.lanes(scope, receive, send)
        await self.lanes.writes.give_way()
        since = now = time.monotonic()
        if address.static:
            since = now - LIFE_SECONDS
        # A page that fetches a part of itself has heard of news, and must not get what came before.
        elif b"hx-request" not in headers:
            since = max(now - RECHECK_SECONDS, self.lanes.writes.last_ended)
        try:
            copy = await self.get(address, since, scope.get("client"))
        except Busy:
            return await self.lanes.send_response(busy(ASGIRequest(scope, io.BytesIO())), send)
        except DatabaseError:
            copy = None
        if copy is None:
            return await self.lanes(scope, receive, send)
        if copy.etag in headers.get(b"if-none-match", b""):
            return await _send(send, 304, copy.headers, b"")
        if _GZIP.search(headers.get(b"accept-encoding", b"")):
            zipped = [*copy.headers, (b"content-encoding", b"gzip")]
            return await _send(send, 200, zipped, copy.zipped)
        return await _send(send, 200, copy.headers, copy.body)

    async def get(
        self, address: Address, since: float, client: Any = None, *, popular: bool = False
    ) -> Copy | None:
        """The page as it was at `since` or later, or None if a stranger is refused it.

        All who ask meanwhile share one look at its version, and one render.
        """
        slot = self._slots.setdefault(address, _Slot())
        self._slots.move_to_end(address)
        slot.askers += 1
        if slot.checked_at >= since:
            return slot.copy
        popular = popular or address.static or slot.askers > 1
        lane = self.lanes.popular if popular else self.lanes.crowd
        give_up = time.monotonic() + lane.longest_wait
        async with slot.lock:
            if slot.checked_at < since:
                if (began := time.monotonic()) > give_up:
                    raise Busy
                # Only an address that nobody has asked for yet counts against its asker.
                renew = partial(self._renew, address, slot.copy, None if slot.copy else client)
                try:
                    slot.copy = await lane.run(renew)
                    slot.checked_at, slot.askers = began, 0
                finally:
                    self._weigh(address, slot)
        return slot.copy

    def _weigh(self, address: Address, slot: _Slot) -> None:
        if self._slots.get(address) is not slot:
            return
        size = len(slot.copy.body) + len(slot.copy.zipped) + 2000 if slot.copy else 2000
        self._bytes += size - slot.size
        slot.size = size
        while self._bytes > _MOST_BYTES:
            self._bytes -= self._slots.popitem(last=False)[1].size

    def _renew(self, address: Address, old: Copy | None, client: Any) -> Copy | None:
        began, route = time.monotonic(), route_of(address.path)
        # Read before the page, the version can be older than the page but never newer.
        version = route.func.version(**route.kwargs) if route else None  # type: ignore[attr-defined]
        if old and old.version == version and began - old.made_at < LIFE_SECONDS:
            return old
        response: Any = self.lanes.answer(address.request(client))
        try:
            if response.status_code != 200 or response.cookies:
                return None
            body = response.getvalue()
        finally:
            response.close()
        etag = f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
        response["ETag"] = etag
        response["Vary"] = "Accept-Encoding" if address.static else _VARY
        response.headers.setdefault("Cache-Control", _FOR_PROXIES)
        del response["Content-Length"]
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
        zipped = old.zipped if old and old.body == body else gzip.compress(body, 6, mtime=0)
        return Copy(body, zipped, etag.encode(), headers, version, began)


async def _send(send: Any, status: int, headers: Headers, body: bytes) -> None:
    length = [(b"content-length", b"%d" % len(body))] if status == 200 else []
    await send({"type": "http.response.start", "status": status, "headers": headers + length})
    await send({"type": "http.response.body", "body": body})
