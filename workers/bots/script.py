"""Runs a Python bot's source and reports what goes wrong in its author's terms.

This file is loaded on its own, in the process that hosts a local file and inside the sandbox, so it
imports only the standard library.
"""

import inspect
import io
import json
import linecache
import os
import random
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any


def gettext_noop(message: str) -> str:
    """As in `engine.language`, which this file cannot import."""
    return message


_MAX_TEXT = 4000
_MAX_FRAMES = 30
_OUT_OF_MEMORY = json.dumps({"fault": "memory", "reason": "The bot ran out of memory."})
_encode = json.JSONEncoder(allow_nan=False, ensure_ascii=False, check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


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
    """Answers a `load` request and then `turn` requests, each with one line of JSON.

    Reading a view is most of a quick bot's move. So a turn leaves out `rules` that have not
    changed, and the first `kept` cards of `discards`, which are those of the turn before.
    """

    def __init__(self, emit: Callable[[str], None]) -> None:
        self._output = _Output(emit)
        self._filename = self._folder = ""
        self._choose: Any = None
        self._rules: dict[str, Any] = {}
        self._discards: list[str] = []
        self._reserve = bytes(1 << 20)

    def handle(self, line: str) -> str:
        try:
            return self._answer(_decode(line)[0])
        except MemoryError:
            # Even passing on an answer takes some memory. The instance is not asked again.
            self._reserve = b""
            return _OUT_OF_MEMORY

    def _answer(self, request: dict[str, Any]) -> str:
        self._output.room = request["log_room"]
        sys.stdout = sys.stderr = self._output
        random.seed(request["seed"])
        try:
            if request["type"] == "turn":
                return self._turn(request)
            return json.dumps(self._load(request))
        except MemoryError:
            raise
        except BaseException as error:
            return json.dumps(self._crash(error))

    def _load(self, request: dict[str, Any]) -> dict[str, Any]:
        source, name = request["source"], request["filename"]
        self._filename, self._folder = name, request.get("folder", "")
        # With no modification time, linecache never looks for the file, which the sandbox lacks.
        linecache.cache[name] = (len(source), None, io.StringIO(source).readlines(), name)
        module = sys.modules["__bot__"] = types.ModuleType("__bot__")
        module.__file__ = name
        exec(compile(source, name, "exec", dont_inherit=True), module.__dict__)
        self._choose = getattr(module, "choose", None)
        if not callable(self._choose):
            return {
                "fault": "crash",
                "reason": gettext_noop("The file has no function choose(view, legal)."),
            }
        return {"listens": True} if takes_events(self._choose) else {}

    def _turn(self, request: dict[str, Any]) -> str:
        view = request["view"]
        self._rules = view["rules"] or self._rules
        self._discards[request["kept"] :] = view["discards"]
        view["rules"], view["discards"] = self._rules.copy(), self._discards.copy()
        if "events" in request:
            move = self._choose(view, request["legal"], events=request["events"])
        else:
            move = self._choose(view, request["legal"])
        try:
            if len((text := _encode(move)).encode()) <= _MAX_TEXT:
                return f'{{"move":{text}}}'
        except (TypeError, ValueError, RecursionError):
            pass
        reason = gettext_noop("choose returned %(move)s, which is not an entry of legal.") % {
            "move": f"{move!r:.120}"
        }
        return json.dumps({"fault": "illegal", "reason": _clean(reason)})

    def _is_own(self, name: str) -> bool:
        return name == self._filename or bool(self._folder and name.startswith(self._folder + "/"))

    def _crash(self, error: BaseException) -> dict[str, Any]:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_locals.get("self") is self:
            frames = frames.tb_next
        report = traceback.TracebackException(type(error), error, frames, limit=-_MAX_FRAMES)
        places = [(frame.filename, frame.lineno) for frame in report.stack]
        message = str(error)
        if isinstance(error, SyntaxError) and self._is_own(error.filename or ""):
            places.append((error.filename or "", error.lineno))
            message = error.msg
        lines = [
            f"{line}" if name == self._filename else f"{line} of {os.path.basename(name)}"
            for name, line in places
            if self._is_own(name)
        ]
        if isinstance(error, ModuleNotFoundError) and sys.platform == "wasi":
            message += " in the sandbox, which has the engine and a fixed list of standard modules"
        reason = _headline(type(error).__name__, lines[-1] if lines else "", message.strip())
        trace = "".join(report.format())
        if len(trace) > _MAX_TEXT:
            trace = f"{trace[: _MAX_TEXT // 2]}\n[...]\n{trace[-_MAX_TEXT // 2 :]}"
        reason = reason if reason.endswith((".", "?", "!")) else reason + "."
        return {"fault": "crash", "reason": _clean(reason), "trace": _clean(trace)}


def takes_events(choose: Callable[..., object]) -> bool:
    try:
        return "events" in list(inspect.signature(choose).parameters)[2:]
    except (TypeError, ValueError):
        return False


def _clean(text: str) -> str:
    return text.encode(errors="replace").decode()


def _headline(error: str, line: str, message: str) -> str:
    facts = {"error": error, "line": line, "message": message and message.splitlines()[0][:300]}
    if not line:
        return f"{error}: {facts['message']}" if message else error
    if not message:
        return gettext_noop("%(error)s on line %(line)s") % facts
    # Translators: as in "ZeroDivisionError on line 3: division by zero".
    return gettext_noop("%(error)s on line %(line)s: %(message)s") % facts
