"""Runs a Python bot's source and reports what goes wrong in its author's terms.

This file is loaded on its own, in the process that hosts a local file and inside the sandbox, so it
imports only the standard library.
"""

import io
import json
import linecache
import random
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

_MAX_TEXT = 4000
_MAX_FRAMES = 30
_OUT_OF_MEMORY = json.dumps({"fault": "memory", "reason": "The bot ran out of memory."})


class _Output(io.TextIOBase):
    """Stands in for standard output and error, and stops passing text on once the log is full."""

    encoding = "utf-8"

    def __init__(self, emit: Callable[[str], None]) -> None:
        self.room = 0
        self._emit = emit

    def writable(self) -> bool:
        return True

    def reconfigure(self, **options: object) -> None:
        """Bots call this to turn buffering off. There is none."""

    def write(self, text: str) -> int:
        if self.room > 0 and text:
            part = text[: min(self.room, 100_000)]
            self.room -= len(part)
            self._emit(part.encode(errors="replace").decode())
        return len(text)


class Script:
    """Answers a `load` request and then `turn` requests, each with one line of JSON."""

    def __init__(self, emit: Callable[[str], None]) -> None:
        self._output = _Output(emit)
        self._filename = ""
        self._choose: Any = None
        self._reserve = bytes(1 << 20)

    def handle(self, line: str | bytes) -> str:
        try:
            return json.dumps(self._answer(json.loads(line)))
        except MemoryError:
            # Even passing on an answer takes some memory. The instance is not asked again.
            self._reserve = b""
            return _OUT_OF_MEMORY

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        self._output.room = request["log_room"]
        sys.stdout = sys.stderr = self._output
        random.seed(request["seed"])
        try:
            return self._load(request) if request["type"] == "load" else self._turn(request)
        except MemoryError:
            raise
        except BaseException as error:
            return self._crash(error)

    def _load(self, request: dict[str, Any]) -> dict[str, Any]:
        source, name = request["source"], request["filename"]
        self._filename = name
        # With no modification time, linecache never looks for the file, which the sandbox lacks.
        linecache.cache[name] = (len(source), None, io.StringIO(source).readlines(), name)
        module = sys.modules["__bot__"] = types.ModuleType("__bot__")
        module.__file__ = name
        exec(compile(source, name, "exec", dont_inherit=True), module.__dict__)
        self._choose = getattr(module, "choose", None)
        if not callable(self._choose):
            return {"fault": "crash", "reason": "The file has no function choose(view, legal)."}
        return {}

    def _turn(self, request: dict[str, Any]) -> dict[str, Any]:
        move = self._choose(request["view"], request["legal"])
        try:
            if len(json.dumps(move, allow_nan=False, ensure_ascii=False).encode()) <= _MAX_TEXT:
                return {"move": move}
        except (TypeError, ValueError, RecursionError):
            pass
        reason = f"choose returned {move!r:.120}, which is not an entry of legal."
        return {"fault": "illegal", "reason": _clean(reason)}

    def _crash(self, error: BaseException) -> dict[str, Any]:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        report = traceback.TracebackException(type(error), error, frames, limit=-_MAX_FRAMES)
        lines = [frame.lineno for frame in report.stack if frame.filename == self._filename]
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename == self._filename:
            lines.append(error.lineno)
            message = error.msg
        if isinstance(error, ModuleNotFoundError) and sys.platform == "wasi":
            message += " in the sandbox, which has the engine and a fixed list of standard modules"
        reason = type(error).__name__ + (f" on line {lines[-1]}" if lines else "")
        if message.strip():
            reason += f": {message.strip().splitlines()[0]:.300}"
        trace = "".join(report.format())
        if len(trace) > _MAX_TEXT:
            trace = f"{trace[: _MAX_TEXT // 2]}\n[...]\n{trace[-_MAX_TEXT // 2 :]}"
        reason = reason if reason.endswith((".", "?", "!")) else reason + "."
        return {"fault": "crash", "reason": _clean(reason), "trace": _clean(trace)}


def _clean(text: str) -> str:
    return text.encode(errors="replace").decode()
