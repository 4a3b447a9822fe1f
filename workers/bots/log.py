"""A bot's log, capped in size."""

import threading

from tournaments.bots.log_lines import stamp
from tournaments.turns import storable

_CUT = "[The log is full: further output is dropped.]\n"
# For the stamp of the line that says so.
_STAMP_ROOM = 32


class Log:
    """What a bot printed, and notes on its faults. Each line starts with the game and move `at`.

    A quarter of the room is kept for the notes, so that a chatty bot cannot crowd out the traceback
    that its author needs.
    """

    def __init__(self, size: int, used: int = 0) -> None:
        self.used = used
        self.at: tuple[int, int] | None = None
        self._size = size
        self._output_size = max(0, size * 3 // 4 - len(_CUT) - _STAMP_ROOM)
        self._parts: list[str] = []
        # The stamp of the last line, while that has no end.
        self._open: str | None = None
        self._lock = threading.Lock()

    @property
    def room(self) -> int:
        """At most this many more characters of output fit in the log."""
        return max(0, self._output_size + 1 - self.used)

    def write(self, text: str) -> None:
        with self._lock:
            if text and (room := self.room):
                text = self._stamped(text[:room])
                self._add(text[: room - 1])
                if len(text) >= room:
                    self._note(_CUT)

    def note(self, text: str) -> None:
        with self._lock:
            self._note(text + "\n")

    def take(self) -> str:
        with self._lock:
            parts, self._parts = self._parts, []
        return "".join(parts)

    def _stamp(self) -> str:
        return stamp(*self.at) if self.at else ""

    def _stamped(self, text: str) -> str:
        start = self._stamp()
        lead = "" if self._open == start else start if self._open is None else "\n" + start
        return lead + text[:-1].replace("\n", "\n" + start) + text[-1]

    def _note(self, text: str) -> None:
        if self._open is not None:
            self._add("\n")
        self._add(self._stamped(text))

    def _add(self, text: str) -> None:
        if text := storable(text[: max(0, self._size - self.used)]):
            self._parts.append(text)
            self.used += len(text)
            self._open = None if text.endswith("\n") else self._stamp()
