"""Sandboxed bots, and the host processes that are kept between matches."""

import contextlib
import os
import time
from collections import deque

import orjson

from engine.language import gettext_noop
from tournaments.bots.archive import MAIN
from tournaments.bots.source import decode_source

from .. import protocol
from ..child import TrustedChild
from ..hosted import HostedPlayer
from ..log import Log
from ..types import BotSpec, Fault, Json, Limits, PlatformError, Turn
from . import build, shelf

_MAX_IDLE_HOSTS = 10
_START_SECONDS = 300
_BOTS_FOLDER = "/bot"


class _Host(TrustedChild):
    def __init__(self) -> None:
        self.errors = Log(4000)
        try:
            super().__init__(build.command("host"), self.errors.write, build.bare_environment())
        except Fault as fault:
            raise PlatformError(f"The sandbox did not start: {fault}") from fault
        try:
            self.receive(time.monotonic() + _START_SECONDS)
        except (TimeoutError, EOFError) as error:
            raise self.failure("did not start") from error

    def order(self, orders: Json, message: Json | None = None) -> None:
        text = orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE)
        self.write(b"%b\t%b" % (orjson.dumps(orders), text))

    def failure(self, what: str) -> PlatformError:
        self.close()
        last_words = self.errors.take().strip().rpartition("\n")[2].strip()
        return PlatformError(f"The sandbox {what}. {last_words}".strip())


_idle: deque[_Host] = deque()
if hasattr(os, "register_at_fork"):
    # A forked worker has its parent's hosts but not the threads that talk to them.
    os.register_at_fork(after_in_child=_idle.clear)


def prepare_sandbox() -> None:
    """Build the sandbox now if it is not cached, so that no match has to wait for it."""
    build.component()


def _take_host() -> _Host:
    while True:
        try:
            host = _idle.pop()
        except IndexError:
            break
        if host.alive:
            return host
        host.close()
    return _Host()


class _Sandboxed(HostedPlayer):
    def __init__(self, spec: BotSpec, limits: Limits, log: Log) -> None:
        super().__init__(limits, log)
        self._spec = spec
        self._host: _Host | None = None

    def _orders(self, kind: str, ms: int, seed: int) -> Json:
        return {"type": kind, "ms": ms, "seed": seed, "log_room": self.log.room}

    def _order(self, orders: Json, message: Json) -> Json:
        # Until the reply is in, the host is nobody's, so that an interrupted one is never reused.
        host, self._host, loaded, self._loaded = self._host, None, self._loaded, False
        host = host or _take_host()
        loading = orders["type"] == "load"
        # A host may have to compile the interpreter for its processor first.
        patience = 60 + 50 * orders["ms"] / 1000 + _START_SECONDS * loading
        try:
            host.order(orders, message)
            reply = self._await_reply(host, time.monotonic() + patience)
        except TimeoutError as error:
            # The host itself stops a bot that overruns its fuel or its processor time.
            raise host.failure("got too little processor time") from error
        except EOFError as error:
            raise host.failure("did not start" if loading else "process ended") from error
        except BaseException:
            host.close()
            raise
        if "exiting" in reply:
            host.close()
        else:
            self._host, self._loaded = host, loaded
        return reply

    def _close(self) -> None:
        host, self._host = self._host, None
        if host and len(_idle) < _MAX_IDLE_HOSTS:
            host.order({"type": "drop"})
            _idle.append(host)
        elif host:
            host.close()


class SandboxPlayer(_Sandboxed):
    """A Python file, or a zip of them."""

    def _start(self, turn: Turn | None) -> Json:
        spec, limits = self._spec, self.limits
        folder = shelf.unpacked(spec.digest) if spec.digest else None
        request = self._load_request(
            source=decode_source((folder / MAIN).read_bytes()) if folder else spec.source,
            filename=f"{_BOTS_FOLDER}/{MAIN}" if folder else spec.name,
            folder=_BOTS_FOLDER if folder else "",
            house_bots=limits.house_bots,
        )
        orders = self._orders("load", limits.startup_ms, 0) | {
            "interpreter": str(build.component()),
            "memory_mb": limits.memory_mb,
            "house_bots": limits.house_bots,
            "folder": str(folder or ""),
            "seen_as": _BOTS_FOLDER,
        }
        return self._order(orders, request)

    def _ask(self, turn: Turn) -> Json:
        return self._order(self._orders("turn", turn.ms, turn.seed), self._turn_request(turn))


class ModulePlayer(_Sandboxed):
    """A WebAssembly program, which gets the messages of the bot protocol as they are."""

    _SLOW_START = gettext_noop("The program took more than %(ms)s ms to start reading its input.")
    _id = 0

    def stop(self) -> None:
        if self._loaded and self._host:
            # Its last words are worth a move's time, but not a match.
            with contextlib.suppress(PlatformError):
                end = {"type": "end", "events": self._unheard.take()}
                self._order(self._orders("end", self.limits.ms, 0), end)
        super().stop()

    def _start(self, turn: Turn | None) -> Json:
        limits = self.limits
        start = protocol.start(turn.view if turn else protocol.example_view())
        # Languages seed their own generators as they start, which must differ from match to match.
        orders = self._orders("load", limits.startup_ms, turn.seed ^ 1 if turn else 0)
        orders |= {"id": self._id + 1, "memory_mb": limits.memory_mb}
        # Machine code is compiled again if it is damaged or for another processor.
        for again in (False, True):
            code = shelf.compiled(self._spec.digest, limits.compile_seconds, again=again)
            reply = self._order(orders | {"module": str(code)}, start)
            if "unusable" not in reply:
                return reply | {"listens": True}
        raise PlatformError(f"The sandbox cannot load {code}, which it has just compiled.")

    def _ask(self, turn: Turn) -> Json:
        orders = self._orders("turn", turn.ms, turn.seed)
        orders["id"] = self._id = self._id + 1
        return self._order(orders, protocol.turn(self._id, turn, self._unheard.take()))
