"""A sandboxed bot, and the host processes that are kept between matches."""

import os
import time
from collections import deque

from ..child import Child
from ..hosted import HostedPlayer
from ..log import Log
from ..types import Fault, Json, Limits, PlatformError
from . import build

_MAX_IDLE_HOSTS = 10
_START_SECONDS = 300
# A host needs none of the server's settings and secrets, only what it takes to start Python.
_INHERITED = (
    "APPDATA",
    "HOME",
    "LD_LIBRARY_PATH",
    "PATH",
    "PYTHONHOME",
    "PYTHONPATH",
    "SYSTEMROOT",
)


class _Host(Child):
    def __init__(self) -> None:
        self.errors = Log(4000)
        command = build.host_command(build.component())
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        try:
            super().__init__(command, self.errors.write, env)
        except Fault as fault:
            raise PlatformError(f"The sandbox did not start: {fault}") from fault
        try:
            self.receive(time.monotonic() + _START_SECONDS)
        except (TimeoutError, EOFError) as error:
            raise self.failure("did not start") from error

    def failure(self, what: str) -> PlatformError:
        self.close()
        last_words = self.errors.take().strip().rpartition("\n")[2].strip()
        return PlatformError(f"The sandbox {what}. {last_words}".strip())


_idle: deque[_Host] = deque()
if hasattr(os, "register_at_fork"):
    # A forked worker has its parent's hosts but not the threads that talk to them.
    os.register_at_fork(after_in_child=_idle.clear)


def prepare_sandbox() -> None:
    """Build the sandbox now if it is not cached, so that no match has to wait for it."""
    build.component()


def _take_host() -> _Host:
    while True:
        try:
            host = _idle.pop()
        except IndexError:
            break
        if host.alive:
            return host
        host.close()
    return _Host()


class SandboxPlayer(HostedPlayer):
    def __init__(self, source: str, filename: str, limits: Limits, log: Log) -> None:
        super().__init__(limits, log)
        self._load = {"source": source, "filename": filename, "memory_mb": limits.memory_mb}
        self._host: _Host | None = None

    def _open(self) -> Json:
        self._host = _take_host()
        return self._load

    def _exchange(self, request: Json, ms: int) -> Json:
        # Until the reply is in, the host is nobody's, so that an interrupted one is never reused.
        host, self._host, loaded, self._loaded = self._host, None, self._loaded, False
        assert host
        host.send(request | {"ms": ms})
        try:
            reply = self._await_reply(host, time.monotonic() + 60 + 20 * ms / 1000)
        except TimeoutError as error:
            # The host itself stops a bot that overruns its fuel or its processor time.
            raise host.failure("got too little processor time") from error
        except EOFError as error:
            raise host.failure("process ended") from error
        except BaseException:
            host.close()
            raise
        if reply.get("exiting"):
            host.close()
        else:
            self._host, self._loaded = host, loaded
        return reply

    def _close(self) -> None:
        host, self._host = self._host, None
        if host and len(_idle) < _MAX_IDLE_HOSTS:
            host.send({"type": "drop"})
            _idle.append(host)
        elif host:
            host.close()
