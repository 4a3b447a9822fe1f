"""A bot in any language: a child process that speaks the bot protocol."""

import time
from collections.abc import Sequence

from tournaments.turns import storable

from . import protocol
from .child import Child
from .log import Log
from .player import Player
from .types import Fault, Json, Limits, Turn

_LAST_WORDS = 1500


class CommandPlayer(Player):
    listens = True

    def __init__(self, argv: Sequence[str], limits: Limits, log: Log) -> None:
        super().__init__(limits, log)
        self._argv = argv
        self._child: Child | None = None
        self._id = 0
        self._unheard = protocol.Unheard()
        self._overdue = False
        self._last_words = ""

    def tell(self, events: list[Json]) -> None:
        self._unheard.add(events)

    def choose(self, turn: Turn) -> object:
        self._settle_overdue()
        extra_ms = 0 if self._child else self.limits.startup_ms
        child = self._child or self._start(turn.view)
        self._id += 1
        began = time.monotonic()
        child.send(protocol.turn(self._id, turn, self._unheard.take()))
        try:
            return self._await_move(child, began + (turn.ms + extra_ms) / 1000)
        except TimeoutError:
            self._overdue = True
            extra_ms = 0
            raise Fault("timeout", f"No answer within {turn.ms} ms. {protocol.NO_FLUSH}") from None
        except EOFError:
            code = child.close(0.5)
            self._child = None
            reason = f"The bot exited with code {code} before it answered."
            raise Fault("crash", reason, output=storable(self._last_words).strip()) from None
        finally:
            elapsed = (time.monotonic() - began) * 1000
            starting = min(elapsed, extra_ms)
            self.starting_ms += starting
            self.thinking_ms += elapsed - starting

    def stop(self) -> None:
        if self._child:
            self._child.send({"type": "end", "events": self._unheard.take()})
            self._child.close(0 if self._overdue else 1)
        self._child = None
        self._overdue = False

    def _hear(self, text: str) -> None:
        self._last_words = (self._last_words + text)[-_LAST_WORDS:]
        self.log.write(text)

    def _start(self, view: Json) -> Child:
        self._last_words = ""
        self._child = Child(self._argv, self._hear)
        self._child.send(protocol.start(view))
        self._unheard.restart()
        return self._child

    def _await_move(self, child: Child, deadline: float) -> object:
        while True:
            line = child.receive(deadline)
            try:
                move = protocol.read_answer(line, self._id)
            except Fault:
                if not line.endswith(b"\n") and _has_ended(child):
                    raise EOFError from None
                raise
            if move is not protocol.STALE:
                return move

    def _settle_overdue(self) -> None:
        """A slow bot gets one more move's time to finish and keeps its process; a hung one ends."""
        if self._child and self._overdue:
            began = time.monotonic()
            try:
                self._await_move(self._child, began + self.limits.ms / 1000)
            except (TimeoutError, EOFError, Fault):
                self.stop()
            self._overdue = False
            self.thinking_ms += (time.monotonic() - began) * 1000


def _has_ended(child: Child) -> bool:
    """Tells half a line from a dying bot apart from the first part of an endless line."""
    try:
        child.receive(time.monotonic() + 0.1)
    except EOFError:
        return True
    except TimeoutError:
        pass
    return False
