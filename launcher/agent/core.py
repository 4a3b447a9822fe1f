"""A unit's side of the protocol, for real hardware and virtual units alike."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

from launcher.agent.client import Client, Unreachable
from launcher.agent.memory import Memory
from launcher.errors import LauncherError
from launcher.protocol import ENROL_PATH, MAX_REPORTS, SYNC_PATH

log = logging.getLogger(__name__)
_LONGEST_RETRY = 4.0


class Server(Protocol):
    def post(self, path: str, message: dict[str, Any]) -> dict[str, Any]: ...


class Hardware(Protocol):
    """What the agent asks of a unit. The unit tells the agent of presses and trouble itself."""

    def can_fire(self) -> bool: ...

    def fire(self, hit: str) -> None:
        """Press once, and report the press under this hit."""

    def identify(self) -> None: ...

    def show(self, *, owed: bool) -> None:
        """Tell the players whether a press is awaited."""


def enrol(client: Client, memory: Memory, code: str) -> None:
    answer = client.post(ENROL_PATH, {"code": code})
    try:
        unit, client.token = answer["unit"], answer["token"]
        memory.set(unit=str(unit["id"]), label=unit["label"], model=unit["model"])
    except (KeyError, TypeError):
        raise Unreachable(f"{client.url} answered, but not as Hitfire does.") from None
    memory.set(url=client.url, token=client.token, code=code)


class Agent:
    """One boot of a unit. Hardware may report from any thread, while one thread syncs."""

    def __init__(
        self, server: Server, memory: Memory, *, timer: Callable[[], float] = time.monotonic
    ) -> None:
        self.boot = secrets.token_hex(8)
        self.state = ""
        self.wake = threading.Event()
        self._server = server
        self._memory = memory
        self._timer = timer
        self._lock = threading.Lock()
        self._seq = 0
        self._hit: str | None = None
        self._handled: set[int] = set()
        self._batch = MAX_REPORTS
        self._retry = 0.0
        self._warned = False

    @property
    def owed(self) -> bool:
        return self._hit is not None and not self._memory.has_done(f"hit {self._hit}")

    def claim_hit(self) -> str | None:
        """The hit for a press that begins now. No second press gets the same one."""
        hit = self._hit
        return hit if hit and self._memory.first_time(f"hit {hit}") else None

    def report(self, kind: str, **fields: Any) -> None:
        with self._lock:
            self._seq += 1
            self._memory.queue(
                {"boot": self.boot, "seq": self._seq, "kind": kind, "at": time.time(), **fields}
            )
        self.wake.set()

    def sync(self, hardware: Hardware) -> float:
        """Send the oldest reports and obey the answer. Gives the seconds until the next sync.

        Only a refused token is raised, since nothing but a new code mends that.
        """
        self.wake.clear()
        rows = self._memory.oldest(self._batch + 1)
        batch, more = rows[: self._batch], len(rows) > self._batch
        message = {"boot": self.boot, "clock": time.time(), "more": more}
        asked = self._timer()
        try:
            answer = self._server.post(SYNC_PATH, message | {"reports": [r for _, r in batch]})
            results = answer.get("results")
            if not isinstance(results, list) or len(results) != len(batch):
                raise Unreachable("The answer does not account for the reports.")
        except LauncherError as error:
            if error.status == 401:
                raise
            if error.status == 413 and len(batch) > 1:
                self._batch = len(batch) // 2
                return 0
            return self._back_off(error)
        except Unreachable as error:
            return self._back_off(error)
        if self._retry:
            log.info("The server answers again.")
        self._retry = 0
        if batch:
            self._memory.drop_through(batch[-1][0])
        self._log(answer)
        self._hit, self.state = answer.get("hit"), answer.get("state", "")
        # Only the last answer's ids are kept, as a new or restored database uses old ones again.
        commands = answer.get("commands", ())
        for command in commands:
            if command["id"] not in self._handled:
                self._obey(command, hardware, asked)
        self._handled = {command["id"] for command in commands}
        hardware.show(owed=self.owed)
        return 0 if more else float(answer.get("poll_ms", 1000)) / 1000

    def run(self, hardware: Hardware, stop: threading.Event) -> None:
        while not stop.is_set():
            self.wake.wait(self.sync(hardware))

    def _obey(self, command: dict[str, Any], hardware: Hardware, asked: float) -> None:
        def acknowledge(outcome: str) -> None:
            self.report("ack", command=command["id"], outcome=outcome)

        # Counted from when the request left, a slow answer can only shorten a command's life.
        if (self._timer() - asked) * 1000 >= command["ttl_ms"]:
            acknowledge("expired")
        elif command["do"] == "identify":
            acknowledge("done")
            hardware.identify()
        elif (
            command["do"] == "fire"
            and hardware.can_fire()
            and self._memory.first_time(f"hit {command['hit']}")
        ):
            acknowledge("done")
            hardware.fire(command["hit"])
        else:
            acknowledge("failed")

    def _log(self, answer: dict[str, Any]) -> None:
        for result in answer["results"]:
            if result.get("error"):
                log.warning("Report %s was refused: %s", result.get("seq"), result["error"])
        warnings = answer.get("warnings", ())
        if warnings and not self._warned:
            log.warning("%s", " ".join(warnings))
        self._warned = bool(warnings)

    def _back_off(self, error: Exception) -> float:
        # A server closes a connection that has been idle, so one failure is no outage yet.
        if self._retry == 0.25:
            log.warning("%s Reports are kept until it is back.", error)
        self._retry = min(self._retry * 2 or 0.25, _LONGEST_RETRY)
        return self._retry
