"""The socket over which a remote bot plays all of its matches."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import orjson
from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from api.authentication import bearer
from api.bots.relay import Json, SeatRelay
from api.feeds.passes import RECHECK_SECONDS
from api.sockets import Socket
from tournaments.access import Need
from tournaments.accounts.models import User
from tournaments.bots import presence
from tournaments.bots.models import Bot
from tournaments.bots.uploads import register_remote, set_on_ladder
from tournaments.errors import Conflict, LoginNeeded, NotFound, Refused
from tournaments.matches import bot_turns
from tournaments.matches.models import Seat

logger = logging.getLogger(__name__)

_LOOK_EVERY = 0.5
# What a relay may say of the bot behind it, in place of a move.
_CAUSES = ("timeout", "crash", "illegal", "memory")
_EXPECTED = 'Send {"match": ..., "id": ..., "move": ...} as one JSON object.'


class BotSocket(Socket):
    need = Need.USER
    frames_per_second = 200

    _watcher: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self._relays: dict[int, SeatRelay] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._bot = await database_sync_to_async(self._arrive)()
        self._watcher = asyncio.create_task(self._watch())

    async def disconnect(self, code: int) -> None:
        if self._watcher:
            self._watcher.cancel()
            with suppress(DatabaseError):
                await database_sync_to_async(presence.leave)(bot=self._bot)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            answer = orjson.loads(text_data or bytes_data or "")
        except orjson.JSONDecodeError:
            answer = None
        answer = answer if isinstance(answer, dict) else {}
        asked = [relay for relay in self._relays.values() if relay.turn is not None]
        if isinstance(answer.get("match"), str):
            asked = [relay for relay in asked if relay.match.id == answer["match"]]
        if isinstance(answer.get("match"), str) and type(answer.get("id")) is int:
            asked = [relay for relay in asked if relay.turn == answer["id"]]
        else:
            answer = {}
        if not answer.keys() & {"move", "fault"}:
            await self._send({"type": "error", "detail": _EXPECTED})
        for relay in asked:
            # If the match is gone or the database is away, the turn's deadline settles it.
            with suppress(Refused, DatabaseError):
                await database_sync_to_async(_apply)(relay, relay.turn, answer)

    def _author(self) -> User:
        # Never the session's cookie: a page that is open somewhere must not become a bot.
        if user := bearer(self.headers.get("authorization", "")):
            return user
        raise LoginNeeded('Send a token of yours as "Authorization: Bearer TOKEN".')

    def _arrive(self) -> Bot:
        editions = self.query.get("editions", "")
        bot = register_remote(author=self._author(), name=self.route["name"], editions=editions)
        if "ladder" in self.query:
            set_on_ladder(bot=bot, on_ladder=self.query["ladder"] in ("1", "true"))
        presence.arrive(bot=bot)
        return bot

    def _stay(self) -> None:
        self._author()
        if not presence.stay(bot=self._bot):
            if not Bot.objects.filter(id=self._bot.id).exists():
                raise NotFound("This bot has been deleted.")
            raise Conflict("This bot has connected from somewhere else, which now plays for it.")

    async def _watch(self) -> None:
        checked_at = time.monotonic()
        try:
            await self._send({"type": "hello", "bot": self._bot.full_name})
            while True:
                with suppress(DatabaseError):
                    if time.monotonic() - checked_at > RECHECK_SECONDS:
                        await database_sync_to_async(self._stay)()
                        checked_at = time.monotonic()
                    seats = await database_sync_to_async(presence.running_seats)(self._bot)
                    await self._follow(seats)
                await asyncio.sleep(_LOOK_EVERY)
        except Refused as error:
            await self.refuse(error)
        finally:
            for task in self._tasks.values():
                task.cancel()

    async def _follow(self, seats: list[Seat]) -> None:
        for seat in seats:
            relay = self._relays.setdefault(seat.id, SeatRelay(seat, self._send))
            task = self._tasks.get(seat.id)
            if task and task.done() and task.exception():
                logger.warning("A remote bot's seat is taken up again: %r", task.exception())
                task = None
            self._tasks[seat.id] = task or asyncio.create_task(relay.run())
        for gone in self._relays.keys() - {seat.id for seat in seats}:
            self._tasks[gone].cancel()
            await self._relays[gone].end()
            del self._relays[gone], self._tasks[gone]

    async def _send(self, message: Json) -> None:
        # Sending fails when the client has gone, and a disconnect follows.
        with suppress(OSError, RuntimeError):
            await self.send(text_data=orjson.dumps(message).decode())


def _apply(relay: SeatRelay, turn: Any, answer: Json) -> None:
    where: Json = {"match": relay.match, "seat": relay.seat, "turn": turn}
    if "move" in answer:
        bot_turns.answer(**where, move=answer["move"])
    elif answer.get("fault") in _CAUSES:
        bot_turns.fault(**where, cause=answer["fault"], reason=str(answer.get("reason", ""))[:4000])
    else:
        bot_turns.fault(**where, cause="illegal", reason=_EXPECTED)
