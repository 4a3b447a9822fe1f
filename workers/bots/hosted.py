"""Bots that run in a host process of ours: a plain one for a local Python file."""

import os
import sys
import time
from abc import abstractmethod
from pathlib import Path

import orjson

from engine.language import gettext_noop
from tournaments.bots.archive import MAIN
from tournaments.bots.source import SourceError, decode_source
from tournaments.turns import storable

from .child import Child
from .log import Log
from .player import Player
from .protocol import Unheard
from .types import Fault, Json, Limits, Turn


class HostedPlayer(Player):
    """A reply has the time used as `ms`, and `dead` if the instance cannot go on."""

    _SLOW_START = gettext_noop(
        "The file took more than %(ms)s ms to load: look for an endless loop at its top level."
    )
    # Only once it is loaded does a bot say whether it wants the events.
    listens = True

    def __init__(self, limits: Limits, log: Log) -> None:
        super().__init__(limits, log)
        self._loaded = False
        self._unheard = Unheard()
        self._rules: Json | None = None
        self._discards: list[str] = []

    def load(self, turn: Turn | None = None) -> None:
        """Start a new instance: for a Python bot, run the file's top level."""
        try:
            reply = self._start(turn)
            if "fault" in reply:
                self.thinking_ms += reply["ms"]
                raise _fault(reply, self._SLOW_START % {"ms": self.limits.startup_ms})
        except Fault:
            self.stop()
            raise
        self.starting_ms += reply["ms"]
        self._loaded, self.listens = True, "listens" in reply
        self._rules, self._discards = None, []
        self._unheard.restart()

    def tell(self, events: list[Json]) -> None:
        self._unheard.add(events)

    def choose(self, turn: Turn) -> object:
        if not self._loaded:
            self.load(turn)
        reply = self._ask(turn)
        self.thinking_ms += reply["ms"]
        if "fault" not in reply:
            return reply.get("move")
        if reply.get("dead") or reply["fault"] == "memory":
            self._loaded = False
            self.stop()
        raise _fault(reply, gettext_noop("No answer within %(ms)s ms.") % {"ms": turn.ms})

    def stop(self) -> None:
        self._loaded = False
        self._close()

    @abstractmethod
    def _start(self, turn: Turn | None) -> Json: ...

    @abstractmethod
    def _ask(self, turn: Turn) -> Json: ...

    @abstractmethod
    def _close(self) -> None: ...

    def _load_request(self, **fields: object) -> Json:
        """This and `_turn_request` are what a `script.Script` takes, wherever it runs."""
        return {"type": "load", "seed": 0, "log_room": self.log.room, **fields}

    def _turn_request(self, turn: Turn) -> Json:
        view, rules, discards = turn.view.copy(), self._rules, self._discards
        self._rules, self._discards = view["rules"], view["discards"]
        kept = len(discards) if self._discards[: len(discards)] == discards else 0
        view["discards"] = self._discards[kept:]
        if self._rules == rules:
            view["rules"] = None
        request = {
            "type": "turn",
            "view": view,
            "kept": kept,
            "legal": turn.legal,
            "seed": turn.seed,
            "log_room": self.log.room,
        }
        if self.listens:
            request["events"] = self._unheard.take()
        return request

    def _await_reply(self, child: Child, deadline: float) -> Json:
        while True:
            try:
                message: Json = orjson.loads(child.receive(deadline))
            except orjson.JSONDecodeError:
                return {
                    "fault": "illegal",
                    "reason": gettext_noop("The answer is not a move."),
                    "dead": True,
                }
            if "log" not in message:
                return message
            self.log.write(message["log"])


def _fault(reply: Json, too_slow: str) -> Fault:
    reason = reply.get("reason") or too_slow
    return Fault(reply["fault"], storable(reason), storable(reply.get("trace", "")))


class FilePlayer(HostedPlayer):
    def __init__(self, path: str, limits: Limits, log: Log) -> None:
        super().__init__(limits, log)
        self._path = path
        self._child: Child | None = None
        self._busy = False

    def _start(self, turn: Turn | None) -> Json:
        folder = self._path if os.path.isdir(self._path) else ""
        file = os.path.join(folder, MAIN) if folder else self._path
        try:
            source = decode_source(Path(file).read_bytes(), max_bytes=None)
        except OSError as error:
            raise Fault(
                "crash",
                gettext_noop("The file cannot be read: %(error)s.") % {"error": error.strerror},
            ) from error
        except SourceError as error:
            raise Fault("crash", str(error)) from error
        host = str(Path(__file__).with_name("file_host.py"))
        # A fixed hash seed keeps the order of sets, and so the bot's moves, the same in every run.
        env = {"PYTHONHASHSEED": "0", **os.environ}
        self._child = Child([sys.executable, "-P", host, file, folder], self.log.write, env)
        request = self._load_request(source=source, filename=file, folder=folder)
        return self._exchange(request, self.limits.startup_ms)

    def _ask(self, turn: Turn) -> Json:
        return self._exchange(self._turn_request(turn), turn.ms)

    def _exchange(self, request: Json, ms: int) -> Json:
        assert self._child
        began = time.monotonic()
        self._busy = True
        self._child.send(request)
        try:
            reply = self._await_reply(self._child, began + ms / 1000)
            self._busy = False
        except TimeoutError:
            reply = {"fault": "timeout", "dead": True}
        except EOFError:
            reason = f"The bot exited with code {self._child.close(0.5)} before it answered."
            reply = {"fault": "crash", "reason": reason, "dead": True}
        return reply | {"ms": (time.monotonic() - began) * 1000}

    def _close(self) -> None:
        if self._child:
            self._child.close(0 if self._busy else 1)
            self._child = None
