"""Follows the end of one stream for all of a process's listeners."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import suppress

import orjson
from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from prometheus_client import Histogram

from api.feeds.bell import Bell
from engine import visible
from tournaments.access import Audience
from tournaments.feeds import store
from tournaments.matches.delay import read_late
from tournaments.matches.positions import with_positions

logger = logging.getLogger(__name__)

# How long a lost notice can delay an event.
_LOOK_ANYWAY = 5
_KEPT_BATCHES = 64
_KEPT_CATCH_UPS = 4
_LAG = Histogram("hitfire_feed_lag_seconds", "From an event's time until this process has it.")


def encode(events: list[store.Event], audience: Audience) -> str:
    if audience.open_hands:
        # The card that goes into a blaster is in nobody's hand.
        shown = [visible(e, e["seat"]) if "inserted" in e else e for e in events]
    else:
        shown = [visible(event, audience.seat) for event in events]
    for event, seen in zip(events, shown, strict=True):
        if "position" in event:
            seen["position"] = event["position"]
    return orjson.dumps(shown).decode()


class _Batch:
    def __init__(self, events: list[store.Event]) -> None:
        self.events = events
        self._frames: dict[Audience, str] = {}

    def frame(self, audience: Audience) -> str:
        if audience not in self._frames:
            self._frames[audience] = encode(self.events, audience)
        return self._frames[audience]


class Tail:
    """Reads new events once and encodes them once per audience. It never waits for a listener."""

    def __init__(self, stream: str, delay: float) -> None:
        self.stream = stream
        self.delay = delay
        self.listeners = 0
        self.head = 0
        self._batches: dict[int, _Batch] = {}
        self._poked = asyncio.Event()
        self._grown = Bell()
        self._catching: dict[int, asyncio.Future[_Batch]] = {}
        self._task = asyncio.create_task(self._follow())

    def poke(self) -> None:
        self._poked.set()

    def close(self) -> None:
        self._task.cancel()

    async def beyond(self, seq: int) -> None:
        while self.head <= seq:
            await self._grown.wait()

    async def frames(self, after: int, audience: Audience) -> AsyncIterator[str]:
        """Every event after `after`, once and in order. Who falls behind reads the database."""
        while True:
            await self.beyond(after)
            batch = self._batches.get(after) or await self._catch_up(after)
            if batch.events:
                after = batch.events[-1]["seq"]
                yield batch.frame(audience)

    async def _catch_up(self, after: int) -> _Batch:
        """A crowd that comes to a table starts from the same place, and shares one read."""
        if after not in self._catching:
            if len(self._catching) >= _KEPT_CATCH_UPS:
                del self._catching[next(iter(self._catching))]
            self._catching[after] = asyncio.ensure_future(self._read_up_to(after, self.head))
        return await asyncio.shield(self._catching[after])

    async def _read_up_to(self, after: int, head: int) -> _Batch:
        # Stopping at the head puts the listener back in step with the shared batches.
        events = (await self._read(after)).events[: head - after]
        if not events:
            await asyncio.sleep(0.5)
            self._catching.pop(after, None)
        return _Batch(events)

    async def _follow(self) -> None:
        if not self.delay:
            with suppress(DatabaseError):
                self._grow(await database_sync_to_async(store.settled_seq)(self.stream))
        began = time.time()
        while True:
            self._poked.clear()
            page = await self._read(self.head)
            if page.events:
                if (due := page.events[0]["at"] + self.delay) > began:
                    _LAG.observe(max(0, time.time() - due))
                if any(event["type"] == "erased" for event in page.events):
                    # Earlier events have been rewritten.
                    self._batches.clear()
                self._batches[self.head] = _Batch(page.events)
                if len(self._batches) > _KEPT_BATCHES:
                    del self._batches[next(iter(self._batches))]
                self._grow(page.events[-1]["seq"])
            wait = _LOOK_ANYWAY if page.more_at is None else page.more_at - time.time()
            with suppress(TimeoutError):
                async with asyncio.timeout(min(wait, _LOOK_ANYWAY)):
                    await self._poked.wait()

    def _grow(self, head: int) -> None:
        self.head = head
        self._catching = {}
        self._grown.ring()

    async def _read(self, after: int) -> store.Page:
        try:
            page: store.Page = await database_sync_to_async(self._page)(after)
        except DatabaseError as error:
            logger.warning("A feed waits for the database: %s", error)
            return store.Page([], time.time() + 1)
        return page

    def _page(self, after: int) -> store.Page:
        page = read_late(self.stream, after, self.delay)
        return store.Page(with_positions(self.stream, page.events), page.more_at)
