"""Runs a compiled bot, and is all of WASI that it has: three streams, a clock and randomness.

The program runs from its start to its end in one call. So the host waits for its next request
inside the call in which the program answers, and a bot uses no time but that of its own turns.
"""

import codecs
import functools
import re
import struct
from collections.abc import Callable
from typing import Any, NoReturn

import orjson
from wasmtime import Linker, Module, Store, Trap, WasmtimeError

from engine.language import gettext_noop
from tournaments.bots.wasm import CALLS, WASI

from ..protocol import NO_FLUSH, STALE, read_answer
from ..types import Fault, Json
from . import machine_code
from .compiler import module_engine
from .meter import CALL_FUEL, MAX_REPLY, Meter, Stopped
from .native import Imports, bytes_of

_OK, _BAD_FILE, _BAD_ADDRESS, _INVALID, _NOT_OFFERED, _NO_SEEKING = 0, 8, 21, 28, 52, 70
_STDIN, _STDOUT, _STDERR = range(3)
_MAX_TABLES = 4
_MAX_PARTS = 1024
_MAX_WRITE = 1 << 16
_PART_FUEL = 5000
_LAST_WORDS = 1500
_NAME = b"bot\0"
_OUT_OF_MEMORY = re.compile("out of memory|memory allocation|bad_alloc|memory minimum", re.I)
_WORD, _LONG, _PAIR = struct.Struct("<I"), struct.Struct("<Q"), struct.Struct("<II")
_SUBSCRIPTION = struct.Struct("<QB7xI4xQ8xH6x")
_EVENT = struct.Struct("<QHB5xQ8x")
# A pipe that can be read, written and polled.
_STREAM = struct.pack("<BxH4xQQ", 0, 0, 1 << 1 | 1 << 6 | 1 << 27, 0)


class _Replaced(Exception):
    """The request that has just been read is not for this instance."""


class _BadAddress(Exception):
    pass


class Wasi:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._engine = module_engine()
        self._linker = Linker(self._engine)
        self._imports = Imports(self._linker)
        for name, takes in CALLS.items():
            call = self._charged(getattr(self, f"_{name}", None) or _refusal(name))
            self._imports.define(WASI, name, takes, call, returns=name != "proc_exit")
        self._module = functools.lru_cache(4)(self._deserialize)
        self._reset()

    def _reset(self) -> None:
        self._bytes = memoryview(b"")
        self._find_bytes: Callable[[], memoryview] = lambda: memoryview(b"")
        self._input = self._output = b""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._last_words = ""

    def _deserialize(self, path: str) -> Module:
        return machine_code.load(Module, self._engine, path)

    def run(self) -> None:
        """Serve a fresh instance, from the `load` just read to a request that is not for it."""
        meter = self._meter
        try:
            module = self._module(meter.orders["module"])
        except WasmtimeError:
            meter.send({"unusable": True, "ms": 0})
            meter.read()
            return
        limit = meter.orders["memory_mb"] << 20
        with meter.new_store(self._engine, _MAX_TABLES) as store:
            meter.begin()
            self._input = meter.text
            try:
                reply = self._run(store, module)
                if reply["fault"] == "crash" and self._lacked_memory(reply["reason"], limit):
                    reply |= {
                        "fault": "memory",
                        "reason": gettext_noop("The bot ran out of memory."),
                    }
                meter.reply(reply | {"dead": True})
                meter.read()
            except _Replaced:
                pass
            finally:
                self._reset()

    def _run(self, store: Store, module: Module) -> Json:
        """The fault that ended the program."""
        try:
            try:
                exports: Any = self._linker.instantiate(store, module).exports(store)
                self._find_bytes = functools.partial(bytes_of, exports["memory"], store)
                if exports["_start"].type(store).params:
                    raise Stopped(
                        "crash", gettext_noop('The function "_start" must take no arguments.')
                    )
                exports["_start"](store)
            except (Trap, WasmtimeError) as trap:
                self._imports.raise_cause()
                return self._trapped(str(trap))
            self._proc_exit(0)
        except Stopped as stop:
            trace = self._last_words.strip() if stop.args[0] == "crash" else ""
            return {"fault": stop.args[0], "reason": stop.args[1], "trace": trace}

    def _trapped(self, message: str) -> Json:
        if self._meter.fuel() == 0:
            return {"fault": "timeout"}
        lines = [line.strip() for line in message.strip().splitlines()]
        cause = lines[0] if "import" in lines[0] else lines[-1]
        frames = [f"  in {line.partition('!')[2]:.200}" for line in lines if "!" in line][:12]
        trace = "\n".join([self._last_words.strip(), *frames]).strip("\n")
        return {
            "fault": "crash",
            "reason": gettext_noop("The bot stopped (%(cause)s).") % {"cause": f"{cause:.300}"},
            "trace": trace,
        }

    def _lacked_memory(self, reason: str, limit: int) -> bool:
        """A program hears only that its memory cannot grow, and each language dies its own way."""
        nearly_full = len(self._find_bytes()) > limit * 0.95
        return nearly_full or bool(_OUT_OF_MEMORY.search(reason + self._last_words[-500:]))

    def _charged(self, function: Callable[..., int]) -> Callable[..., int]:
        burn = self._meter.burn

        def call(*arguments: int) -> int:
            burn(CALL_FUEL)
            try:
                return function(*arguments)
            except _BadAddress:
                return _BAD_ADDRESS

        return call

    def _at(self, address: int, size: int) -> memoryview:
        if address + size > len(self._bytes):
            self._bytes = self._find_bytes()
            if address + size > len(self._bytes):
                raise _BadAddress
        return self._bytes[address : address + size]

    def _parts(self, address: int, count: int) -> list[tuple[int, int]]:
        if count > 2:
            count = min(count, _MAX_PARTS)
            self._meter.burn(count * _PART_FUEL)
        return list(_PAIR.iter_unpack(self._at(address, 8 * count)))

    def _answer(self, reply: Json) -> None:
        meter = self._meter
        try:
            meter.reply(reply)
        except orjson.JSONEncodeError:
            meter.reply({"fault": "illegal", "reason": gettext_noop("The answer is not a move.")})
        if meter.read() not in ("turn", "end"):
            raise _Replaced
        meter.begin()
        self._input += meter.text
        if len(self._input) > 1 << 20:
            raise Stopped("illegal", gettext_noop("The bot answers without reading its input."))

    def _fd_read(self, fd: int, parts: int, count: int, result: int) -> int:
        if fd != _STDIN:
            return _BAD_FILE
        if not self._input and self._meter.orders["type"] == "load":
            self._answer({})
        elif not self._input and self._meter.orders["type"] == "turn":
            raise Stopped(
                "timeout",
                gettext_noop("The bot reads on without having answered. %(words)s")
                % {"words": NO_FLUSH},
            )
        data, done = self._input, 0
        for address, size in self._parts(parts, count):
            piece = data[done : done + size]
            self._at(address, len(piece))[:] = piece
            done += len(piece)
        self._input = data[done:]
        _WORD.pack_into(self._at(result, 4), 0, done)
        return _OK

    def _fd_write(self, fd: int, parts: int, count: int, result: int) -> int:
        if fd != _STDOUT and fd != _STDERR:
            return _BAD_FILE
        data = b""
        for address, size in self._parts(parts, count):
            data += self._at(address, min(size, _MAX_WRITE - len(data)))
        _WORD.pack_into(self._at(result, 4), 0, len(data))
        if fd == _STDERR:
            text = self._decoder.decode(data)
            self._last_words = (self._last_words + text)[-_LAST_WORDS:]
            self._meter.log(text)
        else:
            self._hear(data)
        return _OK

    def _hear(self, data: bytes) -> None:
        *lines, self._output = (self._output + data).split(b"\n")
        if len(self._output) > MAX_REPLY:
            lines, self._output = [*lines, self._output], b""
        if len(lines) > 1:
            self._meter.burn(len(lines) * _PART_FUEL)
        for line in lines:
            if self._meter.orders["type"] == "end":
                return
            try:
                move = read_answer(line[:MAX_REPLY], self._meter.orders["id"])
            except Fault as fault:
                self._answer({"fault": fault.cause, "reason": fault.reason})
            else:
                if move is not STALE:
                    self._answer({"move": move})

    def _poll_oneoff(self, subscriptions: int, events: int, count: int, result: int) -> int:
        """Streams are always ready. With only timers to wait for, the first one's time is burnt."""
        if not 0 < count <= _MAX_PARTS:
            return _INVALID
        self._meter.burn(count * _PART_FUEL)
        waits, now = [], self._meter.now()
        asked = self._at(subscriptions, _SUBSCRIPTION.size * count)
        for label, kind, _, time, is_absolute in _SUBSCRIPTION.iter_unpack(asked):
            waits.append((0 if kind else max(0, time - now * (is_absolute & 1)), label, kind))
        shortest = min(waits)[0]
        self._meter.sleep(shortest / 1e9)
        due = [_EVENT.pack(label, _OK, kind, 1) for wait, label, kind in waits if wait == shortest]
        self._put(events, b"".join(due))
        return self._put(result, _WORD.pack(len(due)))

    def _put(self, address: int, data: bytes) -> int:
        self._at(address, len(data))[:] = data
        return _OK

    def _args_sizes_get(self, count: int, size: int) -> int:
        return self._put(count, _WORD.pack(1)) or self._put(size, _WORD.pack(len(_NAME)))

    def _args_get(self, pointers: int, text: int) -> int:
        return self._put(pointers, _WORD.pack(text)) or self._put(text, _NAME)

    def _environ_sizes_get(self, count: int, size: int) -> int:
        return self._put(count, _WORD.pack(0)) or self._put(size, _WORD.pack(0))

    def _environ_get(self, pointers: int, text: int) -> int:
        return _OK

    def _clock_res_get(self, clock: int, result: int) -> int:
        return self._put(result, _LONG.pack(1))

    def _clock_time_get(self, clock: int, precision: int, result: int) -> int:
        return self._put(result, _LONG.pack(self._meter.now()))

    def _random_get(self, address: int, size: int) -> int:
        return self._put(address, self._meter.random_bytes(size))

    def _fd_fdstat_get(self, fd: int, result: int) -> int:
        return self._put(result, _STREAM) if fd <= _STDERR else _BAD_FILE

    def _fd_filestat_get(self, fd: int, result: int) -> int:
        return self._put(result, bytes(64)) if fd <= _STDERR else _BAD_FILE

    def _fd_close(self, fd: int) -> int:
        return _OK if fd <= _STDERR else _BAD_FILE

    def _fd_seek(self, fd: int, *_: int) -> int:
        return _NO_SEEKING if fd <= _STDERR else _BAD_FILE

    def _sched_yield(self) -> int:
        return _OK

    def _proc_exit(self, code: int) -> NoReturn:
        raise Stopped(
            "crash",
            gettext_noop("The bot exited with code %(code)s before it answered.") % {"code": code},
        )


def _refusal(name: str) -> Callable[..., int]:
    """Libraries look for their folders until they are told of a bad file."""
    error = _BAD_FILE if name.startswith(("fd_prestat", "path_")) else _NOT_OFFERED
    return lambda *_: error
