"""The process that runs sandbox instances, one at a time: `python -P host.py COMPONENT.wasm`.

A `load` request gets a fresh instance, `turn` requests go to it, and `drop` frees it. The bot can
rewrite everything inside its instance, so nothing that comes out of one is trusted.
"""

import os
import random
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import orjson
from wasmtime import Config, Engine, Store, WasiConfig, WasmtimeError
from wasmtime.component import Component, Linker

FUEL_PER_MS = 5_000_000
# A call out of the sandbox takes the host some time, which the bot pays for.
_HOST_CALL_FUEL = FUEL_PER_MS // 20
_CLOCK_START_NS = 10**18
_MAX_REPLY = 60_000
_MAX_RANDOM_BYTES = 1 << 16
_CAUSES = ("crash", "illegal", "memory")

Json = dict[str, Any]


class _Stopped(Exception):
    """The bot asked for something that ends its instance. The arguments are cause and reason."""


class Host:
    def __init__(self, path: Path) -> None:
        config = Config()
        config.consume_fuel = True
        self._engine = Engine(config)
        self._component = self._compiled(path)
        self._linker = self._link()
        self._store: Any = None
        self._handle: Any = None
        self._random = random.Random(0)
        self._budget = 0
        self._burnt = 0
        self._log: list[str] = []
        self._log_room = 0
        self._cpu_limit: float | None = None
        self._request: Json = {}
        self._replying = threading.Lock()

    def serve(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()
        _send({"ready": True})
        for line in sys.stdin.buffer:
            self._request = request = orjson.loads(line)
            if request["type"] != "turn" and self._store:
                self._store.close()
                self._store = None
            if request["type"] == "load":
                self._instantiate(request["memory_mb"])
            if request["type"] != "drop":
                self._reply(self._call(line.decode()))

    def _compiled(self, path: Path) -> Component:
        """Machine code is compiled again if it is missing, damaged or for another processor."""
        compiled = path.with_suffix(".cwasm")
        try:
            return Component.deserialize_file(self._engine, str(compiled))
        except WasmtimeError:
            component = Component.from_file(self._engine, path)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(component.serialize())
        draft.replace(compiled)
        return component

    def _link(self) -> Linker:
        """WASI with nothing granted, and with clocks and randomness that repeat in every run."""
        replaced: dict[str, dict[str, Callable[..., Any]]] = {
            "wasi:clocks/monotonic-clock": {
                "now": self._now,
                "resolution": lambda: 1,
                "subscribe-instant": _wait,
                "subscribe-duration": _wait,
            },
            "wasi:clocks/wall-clock": {
                "now": lambda: _datetime(self._now()),
                "resolution": lambda: _datetime(1),
            },
            "wasi:random/random": {
                "get-random-bytes": self._random_bytes,
                "get-random-u64": lambda: self._random.getrandbits(64),
            },
            "wasi:sockets/tcp-create-socket": {"create-tcp-socket": lambda _: "access-denied"},
            "wasi:sockets/udp-create-socket": {"create-udp-socket": lambda _: "access-denied"},
        }
        linker = Linker(self._engine)
        linker.add_wasip2()
        linker.allow_shadowing = True
        with linker.root() as root:
            root.add_func("log", self._charged(self._write_log))
            root.add_func("sleep", self._charged(self._sleep))
            for interface in self._component.type.imports(self._engine):
                if functions := replaced.get(interface.partition("@")[0]):
                    with root.add_instance(interface) as instance:
                        for name, function in functions.items():
                            instance.add_func(name, self._charged(function))
        return linker

    def _instantiate(self, memory_mb: int) -> None:
        self._store = store = Store(self._engine)
        store.set_wasi(WasiConfig())
        store.set_limits(memory_size=memory_mb << 20)
        store.set_fuel(1000 * FUEL_PER_MS)
        self._handle = self._linker.instantiate(store, self._component).get_func(store, "handle")
        self._burnt = 0

    def _call(self, line: str) -> Json:
        request, store = self._request, self._store
        self._budget = request["ms"] * FUEL_PER_MS
        self._log_room = request["log_room"]
        self._random.seed(request["seed"])
        store.set_fuel(self._budget)
        # Processor time, unlike the clock, does not grow when the machine is busy.
        self._cpu_limit = time.process_time() + 5 + 5 * request["ms"] / 1000
        try:
            text = self._handle(store, line)
            self._handle.post_return(store)
            reply = _checked(text)
        except _Stopped as stop:
            reply = {"fault": stop.args[0], "reason": stop.args[1], "dead": True}
        except WasmtimeError as trap:
            reply = _trapped(str(trap), store.get_fuel()) | {"dead": True}
        burnt = self._budget - store.get_fuel()
        self._burnt += burnt
        return reply | {"ms": burnt / FUEL_PER_MS}

    def _reply(self, reply: Json) -> None:
        with self._replying:
            self._cpu_limit = None
            for text in self._log:
                _send({"log": text})
            self._log = []
            _send(reply)

    def _watch(self) -> None:
        """The backstop for work that costs the host far more time than it costs the bot fuel."""
        while True:
            time.sleep(0.5)
            with self._replying:
                if self._cpu_limit and time.process_time() > self._cpu_limit:
                    ms = self._request["ms"]
                    _send({"fault": "timeout", "dead": True, "exiting": True, "ms": ms})
                    os._exit(0)

    def _charged(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(context: object, *arguments: Any) -> Any:
            self._burn(_HOST_CALL_FUEL)
            return function(*arguments)

        return call

    def _burn(self, fuel: int) -> None:
        left = self._store.get_fuel() - fuel
        self._store.set_fuel(max(0, left))
        if left <= 0:
            raise _Stopped("timeout", "")

    def _now(self) -> int:
        """The bot's clock runs on its fuel, so a bot can budget its time by looking at it."""
        fuel: int = self._burnt + self._budget - self._store.get_fuel()
        return _CLOCK_START_NS + fuel * 1_000_000 // FUEL_PER_MS

    def _sleep(self, seconds: float) -> None:
        if seconds > 0:
            self._burn(int(min(seconds, 1e6) * 1000 * FUEL_PER_MS))

    def _random_bytes(self, count: int) -> bytes:
        if count > _MAX_RANDOM_BYTES:
            raise _Stopped("memory", f"The bot asked for over {_MAX_RANDOM_BYTES} random bytes.")
        self._burn(count * 1000)
        return self._random.randbytes(count)

    def _write_log(self, text: str) -> None:
        self._burn(len(text))
        if part := text[: min(self._log_room, 100_000)]:
            self._log_room -= len(part)
            self._log.append(part)


def _wait(_: int) -> None:
    raise _Stopped("timeout", "The bot waited for something, and in the sandbox nothing comes.")


def _datetime(nanoseconds: int) -> SimpleNamespace:
    seconds, rest = divmod(nanoseconds, 10**9)
    return SimpleNamespace(seconds=seconds, nanoseconds=rest)


def _checked(text: str) -> Json:
    try:
        reply = orjson.loads(text) if len(text) <= _MAX_REPLY else None
        orjson.dumps([reply])
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        reply = None
    if not isinstance(reply, dict):
        return {"fault": "illegal", "reason": "The answer is not a move."}
    if reply.get("fault") in _CAUSES:
        reason, trace = str(reply.get("reason", "")), str(reply.get("trace", ""))
        return {"fault": reply["fault"], "reason": reason[:500], "trace": trace[:5000]}
    return {"move": reply.get("move")}


def _trapped(message: str, fuel_left: int) -> Json:
    if fuel_left == 0:
        return {"fault": "timeout"}
    if "call stack exhausted" in message:
        return {"fault": "crash", "reason": "The bot's code or data is nested too deeply."}
    if "MemoryError" in message or "alloc" in message:
        return {"fault": "memory", "reason": "The bot ran out of memory."}
    last_line = message.strip().splitlines()[-1].strip()
    return {"fault": "crash", "reason": f"The bot's interpreter stopped ({last_line:.200})."}


def _send(message: Json) -> None:
    sys.stdout.buffer.write(orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    Host(Path(sys.argv[1])).serve()
