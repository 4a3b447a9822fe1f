"""What every instance in a host shares: requests and replies, fuel, clock, randomness and log."""

import os
import random
import sys
import threading
import time

import orjson
from wasmtime import Engine, Store

from engine.language import gettext_noop

from ..types import Json
from .native import Tank

FUEL_PER_MS = 5_000_000
MAX_REPLY = 60_000
# A call out of the sandbox takes the host some time, which the bot pays for.
CALL_FUEL = FUEL_PER_MS // 20
_CLOCK_START_NS = 10**18
_MAX_RANDOM_BYTES = 1 << 16
_MAX_TABLE = 200_000
_WATCH_SECONDS = 0.5


class Stopped(Exception):
    """The instance ends. The arguments are the fault's cause and its reason."""


class Meter:
    """Reads requests, and accounts for what the bot uses until the reply.

    A request is a line with the host's orders, a tab, and the text for the bot.
    """

    def __init__(self) -> None:
        self.orders: Json = {}
        self.text = b""
        #: Processor seconds that the running request may take, or None between requests.
        self.patience: float | None = None
        self._number = 0
        self._tank: Tank
        self._budget = self._burnt = self._log_room = 0
        self._random: random.Random | None = None
        self._log = b""
        self._input, self._output = sys.stdin.buffer, sys.stdout.buffer
        self._replying = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    def read(self) -> str:
        """Wait for the next request, and give its type."""
        line = self._input.readline()
        if not line:
            os._exit(0)
        orders, _, self.text = line.partition(b"\t")
        self.orders = orjson.loads(orders)
        kind: str = self.orders["type"]
        return kind

    def new_store(self, engine: Engine, tables: int = -1) -> Store:
        store = Store(engine)
        memory = self.orders["memory_mb"] << 20
        store.set_limits(memory_size=memory, table_elements=_MAX_TABLE, tables=tables)
        self._tank, self._burnt = Tank(store), 0
        return store

    def begin(self) -> None:
        ms = self.orders["ms"]
        self._budget = ms * FUEL_PER_MS
        self._log_room = self.orders["log_room"]
        self._random = None
        self._tank.set(self._budget)
        self._number += 1
        self.patience = 5 + 5 * ms / 1000

    def reply(self, reply: Json) -> None:
        burnt = self._budget - self._tank.get()
        self._burnt += burnt
        reply["ms"] = burnt / FUEL_PER_MS
        self.send(reply)

    def send(self, message: Json) -> None:
        line = orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE)
        with self._replying:
            self.patience = None
            self._output.write(self._log + line)
            self._output.flush()
        self._log = b""

    def fuel(self) -> int:
        return self._tank.get()

    def burn(self, fuel: int) -> None:
        left = self._tank.get() - fuel
        if left <= 0:
            self._tank.set(0)
            raise Stopped("timeout", "")
        self._tank.set(left)

    def now(self) -> int:
        """The bot's clock runs on its fuel, so a bot can budget its time by looking at it."""
        fuel = self._burnt + self._budget - self._tank.get()
        return _CLOCK_START_NS + fuel * 1_000_000 // FUEL_PER_MS

    def sleep(self, seconds: float) -> None:
        if seconds > 0:
            self.burn(int(min(seconds, 1e6) * 1000 * FUEL_PER_MS))

    def random_bytes(self, count: int) -> bytes:
        if count > _MAX_RANDOM_BYTES:
            raise Stopped(
                "memory",
                gettext_noop("The bot asked for over %(most)s random bytes.")
                % {"most": _MAX_RANDOM_BYTES},
            )
        self.burn(count * 1000)
        self._random = self._random or random.Random(self.orders["seed"])
        return self._random.randbytes(count)

    def log(self, text: str) -> None:
        self.burn(len(text))
        if part := text[: min(self._log_room, 100_000)]:
            self._log_room -= len(part)
            self._log += orjson.dumps({"log": part}, option=orjson.OPT_APPEND_NEWLINE)

    def _watch(self) -> None:
        """The backstop for work that costs the host far more time than it costs the bot fuel.

        It counts processor time, which unlike the clock does not grow when the machine is busy.
        """
        number, since = 0, 0.0
        while True:
            time.sleep(_WATCH_SECONDS)
            with self._replying:
                if number != self._number:
                    number, since = self._number, time.process_time()
                elif self.patience and time.process_time() - since > self.patience:
                    ms = self.orders["ms"]
                    last = {"fault": "timeout", "dead": True, "exiting": True, "ms": ms}
                    os.write(1, orjson.dumps(last, option=orjson.OPT_APPEND_NEWLINE))
                    os._exit(0)
