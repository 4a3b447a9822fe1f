"""Seats what an author has uploaded, which only ever runs in the sandbox."""

from collections.abc import Callable

from tournaments.bots.programs import Program

from .sandbox import shelf
from .types import BotSpec


def uploaded(program: Program) -> BotSpec:
    if program.format == "python":
        return BotSpec.sandboxed(program.source, program.filename)
    return stored(program.format, program.filename, program.digest, lambda: program.data)


def stored(format: str, filename: str, digest: str, fetch: Callable[[], bytes]) -> BotSpec:
    """A zip or a module. Its bytes are fetched only if this machine does not have them yet."""
    shelf.keep(digest, fetch)
    return BotSpec("module" if format == "wasm" else "sandboxed", filename, digest=digest)
