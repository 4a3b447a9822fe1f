"""The values that the ways to reach a bot have in common."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from tournaments.turns import BANK_MS, FAULTS_TO_FORFEIT, MOVE_MS

Json = dict[str, Any]
Cause = Literal["timeout", "crash", "illegal", "memory"]


class PlatformError(Exception):
    """The host or the sandbox is at fault, not the bot. The work can be tried again."""


@dataclass(frozen=True)
class BotSpec:
    """Which bot sits in a seat, and how it is reached."""

    kind: Literal["house", "sandboxed", "module", "file", "command"]
    name: str = ""
    source: str = ""
    argv: tuple[str, ...] = ()
    #: Of a zip or a module, whose bytes are in the cache: see `uploaded`.
    digest: str = ""
    #: False once it is known that the bot has no use for events.
    listens: bool = True
    #: False bars the house bots' code for this bot, whatever the others at its table may call.
    house_bots: bool = True

    @classmethod
    def house(cls, name: str) -> Self:
        return cls("house", name, listens=False)

    @classmethod
    def sandboxed(cls, source: str, filename: str = "bot.py") -> Self:
        return cls("sandboxed", filename, source)

    @classmethod
    def file(cls, path: str | os.PathLike[str]) -> Self:
        """A Python file or folder that runs with the rights of this process: never an upload."""
        return cls("file", str(Path(path).absolute()))

    @classmethod
    def command(cls, argv: Sequence[str]) -> Self:
        return cls("command", argv=tuple(argv))


@dataclass(frozen=True)
class Limits:
    """What one bot may use. For a sandboxed bot, a millisecond is a fixed amount of fuel."""

    ms: int = MOVE_MS
    bank_ms: int = BANK_MS
    startup_ms: int = 10_000
    memory_mb: int = 64
    log_size: int = 64_000
    faults_to_forfeit: int | None = FAULTS_TO_FORFEIT
    #: Processor time for compiling a module. A trial allows less, so that a slower worker copes.
    compile_seconds: float = 120
    #: Whether the sandbox has the code and weights of the house bots, other than `random`.
    house_bots: bool = True


DEFAULT_LIMITS = Limits()


@dataclass(slots=True)
class Turn:
    view: Json
    legal: list[Json]
    seed: int
    ms: int


class Fault(Exception):
    """The bot gave no usable move. `reason` is one line; `trace` is the author's traceback.

    `output` is what a program wrote last before it died, which is in its log as well.
    """

    def __init__(self, cause: Cause, reason: str, trace: str = "", output: str = "") -> None:
        super().__init__(cause, reason, trace, output)
        self.cause = cause
        self.reason = reason
        self.trace = trace
        self.output = output

    def __str__(self) -> str:
        return f"{self.reason}\n{self.trace}".rstrip()
