"""A child process that speaks in lines, and that can neither block nor flood its parent."""

import codecs
import contextlib
import errno
import json
import os
import queue
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any, ClassVar, cast

import orjson

from .types import Fault, Json, PlatformError

MAX_LINE = 1 << 20
_HOST_ERRORS = (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM)

#: Options for a process that our Ctrl-C does not reach, and that can be ended with all it starts.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART = {"start_new_session": True}


class Child:
    """Each pipe has a thread, because Windows cannot wait on a pipe with a time limit."""

    _APART: ClassVar[dict[str, Any]] = APART

    def __init__(
        self,
        argv: Sequence[str],
        on_stderr: Callable[[str], None],
        env: Mapping[str, str] | None = None,
    ) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                argv, stdin=pipe, stdout=pipe, stderr=pipe, env=env, **self._APART
            )
        except OSError as error:
            if error.errno in _HOST_ERRORS:
                raise PlatformError(f"No process could be started: {error.strerror}.") from error
            raise Fault("crash", f"{argv[0]} could not be started: {error.strerror}.") from error
        self._closed = False
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._incoming: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._stderr = threading.Thread(target=self._read_stderr, args=(on_stderr,), daemon=True)
        self._stderr.start()
        self._attend()

    def _attend(self) -> None:
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def wait(self) -> None:
        self._process.wait()

    def send(self, message: Json) -> None:
        try:
            line = orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE)
        except orjson.JSONEncodeError:
            # A file's path may hold bytes that are not UTF-8, which only escapes can carry.
            line = json.dumps(message).encode() + b"\n"
        self.write(line)

    def write(self, line: bytes) -> None:
        self._outgoing.put(line)

    def receive(self, deadline: float) -> bytes:
        """The next line. Raises TimeoutError past the deadline, and EOFError once output ends."""
        left = deadline - time.monotonic()
        if left <= 0:
            raise TimeoutError
        try:
            line = self._incoming.get(timeout=left)
        except queue.Empty:
            raise TimeoutError from None
        if not line:
            self._incoming.put(line)
            raise EOFError
        return line

    def close(self, patience: float = 0.0) -> int:
        """Close its input, give it `patience` seconds to exit, then end it and all it started."""
        if not self._closed:
            self._closed = True
            self._outgoing.put(None)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
            self._kill()
            self._process.wait()
            with contextlib.suppress(queue.Empty):
                while True:
                    self._incoming.get_nowait()
            self._stderr.join(1)
        return self._process.returncode

    def _kill(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        elif self.alive:
            pid = str(self._process.pid)
            subprocess.run(["taskkill", "/F", "/T", "/PID", pid], capture_output=True)
        self._process.kill()

    def _write(self) -> None:
        with contextlib.suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while data := self._outgoing.get():
                pipe.write(data)
                pipe.flush()

    def _read(self) -> None:
        with cast(IO[bytes], self._process.stdout) as pipe:
            while line := pipe.readline(MAX_LINE):
                if not self._closed:
                    self._incoming.put(line)
        self._incoming.put(b"")

    def _read_stderr(self, on_stderr: Callable[[str], None]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with cast(IO[bytes], self._process.stderr) as pipe:
            while data := os.read(pipe.fileno(), 65536):
                on_stderr(decoder.decode(data))


class _DirectChild(Child):
    """Passing each line from thread to thread takes longer than a quick bot's move."""

    # Linux schedules each session by itself, which slows the turns that two processes take.
    _APART: ClassVar[dict[str, Any]] = {"process_group": 0}

    def _attend(self) -> None:
        self._pipes = cast(list[IO[bytes]], [self._process.stdin, self._process.stdout])
        self._input, self._output = (pipe.fileno() for pipe in self._pipes)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._unread = b""

    def write(self, line: bytes) -> None:
        try:
            while line:
                line = line[os.write(self._input, line) :]
        except OSError:
            pass  # The next `receive` finds that it has ended.

    def receive(self, deadline: float) -> bytes:
        while b"\n" not in self._unread:
            if not self._poll.poll(max(0, deadline - time.monotonic()) * 1000):
                raise TimeoutError
            if not (data := os.read(self._output, 65536)):
                raise EOFError
            self._unread += data
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def close(self, patience: float = 0.0) -> int:
        for pipe in self._pipes:
            pipe.close()
        self._input = self._output = -1
        return super().close(patience)


#: For a program of ours, which reads all that it is sent and writes only lines of a bounded length.
if sys.platform == "win32":
    TrustedChild = Child
else:
    TrustedChild = _DirectChild
