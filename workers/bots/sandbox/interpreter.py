"""Runs a Python bot in an instance of the built interpreter."""

import os
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import orjson
from wasmtime import Config, Engine, WasiConfig, WasmtimeError
from wasmtime.component import Component, Linker

from engine.language import gettext_noop
from engine.playouts import count_wins

from ..types import Json
from . import machine_code
from .meter import CALL_FUEL, FUEL_PER_MS, MAX_REPLY, Meter, Stopped
from .native import TextFunction

_CAUSES = ("crash", "illegal", "memory")
_MAX_QUESTION = 50_000
# A move of a playout costs about what it takes the compiled engine, whichever one this host has.
_PLAYOUT_FUEL = FUEL_PER_MS // 2000
_PLAIN_ENGINE_SECONDS = 20e-6


class Interpreter:
    def __init__(self, path: Path, meter: Meter) -> None:
        config = Config()
        config.consume_fuel = True
        self._engine = Engine(config)
        self._meter = meter
        self._component = self._compiled(path)
        self._linker = self._link()
        self._house_bots = True

    def run(self) -> None:
        """Serve a fresh instance, from the `load` just read to a request that is not for it."""
        meter = self._meter
        self._house_bots = meter.orders["house_bots"]
        wasi = WasiConfig()
        if folder := meter.orders["folder"]:
            wasi.preopen_dir(folder, meter.orders["seen_as"], fs_mutable=False)
        with meter.new_store(self._engine) as store:
            store.set_wasi(wasi)
            store.set_fuel(1000 * FUEL_PER_MS)
            instance = self._linker.instantiate(store, self._component)
            handle = TextFunction(instance.get_func(store, "handle"), store)
            while True:
                meter.begin()
                try:
                    reply = _checked(handle(meter.text, MAX_REPLY))
                except Stopped as stop:
                    reply = {"fault": stop.args[0], "reason": stop.args[1], "dead": True}
                except WasmtimeError as trap:
                    reply = _trapped(str(trap), meter.fuel()) | {"dead": True}
                try:
                    meter.reply(reply)
                except orjson.JSONEncodeError:
                    meter.reply(_not_a_move())
                if meter.read() != "turn":
                    return

    def _compiled(self, path: Path) -> Component:
        """Machine code is compiled again if it is missing, damaged or for another processor."""
        compiled = path.with_suffix(".cwasm")
        try:
            return machine_code.load(Component, self._engine, compiled)
        except WasmtimeError:
            component = Component.from_file(self._engine, path)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(component.serialize())
        draft.replace(compiled)
        return component

    def _link(self) -> Linker:
        """WASI with nothing granted, and with clocks and randomness that repeat in every run."""
        meter = self._meter
        replaced: dict[str, dict[str, Callable[..., Any]]] = {
            "wasi:clocks/monotonic-clock": {
                "now": meter.now,
                "resolution": lambda: 1,
                "subscribe-instant": _wait,
                "subscribe-duration": _wait,
            },
            "wasi:clocks/wall-clock": {
                "now": lambda: _datetime(meter.now()),
                "resolution": lambda: _datetime(1),
            },
            "wasi:random/random": {
                "get-random-bytes": meter.random_bytes,
                "get-random-u64": lambda: int.from_bytes(meter.random_bytes(8), "little"),
            },
            "wasi:sockets/tcp-create-socket": {"create-tcp-socket": lambda _: "access-denied"},
            "wasi:sockets/udp-create-socket": {"create-udp-socket": lambda _: "access-denied"},
        }
        linker = Linker(self._engine)
        linker.add_wasip2()
        linker.allow_shadowing = True
        with linker.root() as root:
            root.add_func("log", self._charged(meter.log))
            root.add_func("sleep", self._charged(meter.sleep))
            root.add_func("count-wins", self._charged(self._count_wins))
            for interface in self._component.type.imports(self._engine):
                if functions := replaced.get(interface.partition("@")[0]):
                    with root.add_instance(interface) as instance:
                        for name, function in functions.items():
                            instance.add_func(name, self._charged(function))
        return linker

    def _charged(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(context: object, *arguments: Any) -> Any:
            self._meter.burn(CALL_FUEL)
            return function(*arguments)

        return call

    def _count_wins(self, question: str) -> str:
        """Plays games out on this process's engine, for as long as the bot can pay for them."""
        meter = self._meter
        meter.burn(100 * len(question))
        most, patience = meter.fuel() // _PLAYOUT_FUEL, meter.patience or 0
        meter.patience = patience + most * _PLAIN_ENGINE_SECONDS
        try:
            if len(question) > _MAX_QUESTION:
                raise ValueError("The view and the moves are too large.")
            view, moves, games, seed, bot = orjson.loads(question)
            if bot != "random" and not self._house_bots:
                raise ValueError("The house bots' code is barred here: only random is allowed.")
            wins, work = count_wins(view, moves, games, seed, bot, most)
            answer: Json = {"wins": wins}
        except Exception as error:
            # The bot made the question, so whatever goes wrong with it is the bot's to hear.
            work, answer = 2000, {"error": type(error).__name__, "message": f"{error!s:.300}"}
        meter.patience = patience + work * _PLAIN_ENGINE_SECONDS
        meter.burn(work * _PLAYOUT_FUEL)
        return orjson.dumps(answer).decode()


def _wait(_: int) -> None:
    raise Stopped(
        "timeout", gettext_noop("The bot waited for something, and in the sandbox nothing comes.")
    )


def _datetime(nanoseconds: int) -> SimpleNamespace:
    seconds, rest = divmod(nanoseconds, 10**9)
    return SimpleNamespace(seconds=seconds, nanoseconds=rest)


def _not_a_move() -> Json:
    return {"fault": "illegal", "reason": gettext_noop("The answer is not a move.")}


def _checked(text: bytes) -> Json:
    try:
        reply = orjson.loads(text)
    except orjson.JSONDecodeError:
        reply = None
    if not isinstance(reply, dict):
        return _not_a_move()
    if reply.get("fault") in _CAUSES:
        reason, trace = str(reply.get("reason", "")), str(reply.get("trace", ""))
        return {"fault": reply["fault"], "reason": reason[:500], "trace": trace[:5000]}
    return {"listens": True} if reply.get("listens") else {"move": reply.get("move")}


def _trapped(message: str, fuel_left: int) -> Json:
    if fuel_left == 0:
        return {"fault": "timeout"}
    if "call stack exhausted" in message:
        return {
            "fault": "crash",
            "reason": gettext_noop("The bot's code or data is nested too deeply."),
        }
    if "MemoryError" in message or "alloc" in message:
        return {"fault": "memory", "reason": gettext_noop("The bot ran out of memory.")}
    last_line = message.strip().splitlines()[-1].strip()
    return {
        "fault": "crash",
        "reason": gettext_noop("The bot's interpreter stopped (%(last_line)s).")
        % {"last_line": f"{last_line:.200}"},
    }
