"""The sockets that follow a match or a tournament from `?after=SEQ`."""

import asyncio
import random
from contextlib import suppress

from django.db import Error as DatabaseError

from api.feeds import passes
from api.feeds.hub import hub
from api.sockets import Socket
from tournaments.access import Audience, Need
from tournaments.errors import Forbidden, Refused


class Feed(Socket):
    need = Need.READ
    _tasks: tuple[asyncio.Task[None], ...] = ()

    async def connect(self) -> None:
        after = self.query.get("after", "0")
        if not (after.isascii() and after.isdigit() and len(after) <= 9):
            raise Refused("after must be the last seq that you got, or 0.")
        shown = passes.Pass(tuple(self.route.items()), self.credentials, self.query.get("key", ""))
        shown, admitted = await self.admit(shown)
        source = await self.source(*admitted)
        self._tasks = (
            asyncio.create_task(self._send_frames(int(after), *source)),
            asyncio.create_task(self._keep_checking(shown, admitted)),
        )

    async def admit(self, shown: passes.Pass) -> tuple[passes.Pass, tuple[str, Audience]]:
        """The pass that let the caller in, and what it opens."""
        return shown, await passes.doorman.admit(shown, fresh=True)

    async def source(self, stream: str, audience: Audience) -> tuple[str, Audience]:
        """The stream to follow for what a pass opens."""
        return stream, audience

    async def pass_on(self, frame: str) -> None:
        await self.send(text_data=frame)

    async def disconnect(self, code: int) -> None:
        for task in self._tasks:
            task.cancel()

    async def _send_frames(self, after: int, stream: str, audience: Audience) -> None:
        # Sending fails when the client has gone or was refused; a disconnect follows either.
        with hub.tail(stream, audience.delay) as tail, suppress(OSError, RuntimeError):
            async for frame in tail.frames(after, audience):
                await self.pass_on(frame)

    async def _keep_checking(self, shown: passes.Pass, admitted: tuple[str, Audience]) -> None:
        while True:
            with passes.doorman.holding(shown):
                # Sockets that opened together drift apart.
                await asyncio.sleep(passes.doorman.pause * random.uniform(0.5, 1))
            try:
                if await passes.doorman.admit(shown) != admitted:
                    raise Forbidden("This link no longer shows what it did.")
            except DatabaseError:
                continue
            except Refused as error:
                self._tasks[0].cancel()
                await self.refuse(error)
                return
