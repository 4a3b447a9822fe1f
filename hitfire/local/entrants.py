"""Turns the BOT arguments of a command into bots, and refuses those that cannot play."""

import os
import shlex
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from engine import HOUSE_BOTS
from engine.spelling import unknown
from hitfire.local.compilers import language_of
from hitfire.local.program_files import read_upload
from hitfire.terminal import console, plain
from tournaments.bots.archive import MAIN
from tournaments.bots.programs import is_packed, read_program
from workers.bots import (
    BotSpec,
    Fault,
    Limits,
    PlatformError,
    SourceError,
    loaded_once,
    prepare_sandbox,
    uploaded,
)
from workers.bots.sandbox import is_built

PERSON = "me"


def read_bots(texts: Sequence[str], limits: Limits, *, sandbox: bool = False) -> list[BotSpec]:
    """Bots are loaded once here, so that a broken one is reported and not played."""
    specs = {text: read_bot(text, sandbox=sandbox) for text in texts}
    for text, spec in specs.items():
        if spec.kind == "sandboxed":
            warm_sandbox()
        try:
            specs[text] = loaded_once(spec, limits)
        except Fault as fault:
            raise click.UsageError(f"{text} cannot play: {fault.reason}") from None
    return [specs[text] for text in texts]


def read_bot(text: str, *, sandbox: bool = False) -> BotSpec:
    if text.lower() in HOUSE_BOTS:
        return BotSpec.house(text.lower())
    if text.lower().startswith("cmd:"):
        return BotSpec.command(_split_command(text[4:]))
    path = Path(os.path.expanduser(text))
    if path.suffix.lower() in (".js", ".mjs", ".cjs"):
        raise click.UsageError(f'{text} is not a Python file: run it as "cmd:node {text}".')
    if language_of(path) not in (None, "python"):
        built = path.with_suffix(".wasm")
        raise click.UsageError(f"{text} is source: run hitfire bot build on it, and play {built}.")
    if not (path.suffix or os.sep in text or os.path.exists(path)):
        file = f"{text}.py" if os.path.isfile(f"{path}.py") else "FILE.py"
        raise click.UsageError(unknown("bot", text, [*HOUSE_BOTS, file, "cmd:COMMAND"]))
    if not sandbox and os.path.isfile(path / MAIN):
        return BotSpec.file(path)
    try:
        data, filename = read_file(path)
        if sandbox or is_packed(data, filename):
            return uploaded(read_program(data, filename))
    except SourceError as error:
        raise click.UsageError(f"{text} cannot play: {error}") from error
    return BotSpec.file(path)


def read_file(path: Path) -> tuple[bytes, str]:
    """What would be uploaded, and under which name. Raises SourceError for an unfit folder."""
    try:
        data, filename = read_upload(path)
    except OSError as error:
        raise click.UsageError(f"{path} cannot be read: {error.strerror}.") from error
    return data, plain(filename)


def labels(texts: Sequence[str]) -> list[str]:
    """Short names for people to read, numbered where two would be alike."""
    short = [text[4:].strip() if text.lower().startswith("cmd:") else text for text in texts]
    short = [name if len(name) <= 32 else "…" + name[-31:] for name in short]
    total, seen = Counter(short), Counter[str]()
    names = []
    for name in short:
        seen[name] += 1
        names.append(plain(f"{name} #{seen[name]}" if total[name] > 1 else name))
    return names


def warm_sandbox() -> None:
    if not is_built():
        console(stderr=True).print("Building the sandbox. This happens once, and takes a moment.")
    prepare_sandbox()


@contextmanager
def platform_errors() -> Iterator[None]:
    try:
        yield
    except PlatformError as error:
        raise click.ClickException(str(error)) from error


def _split_command(line: str) -> list[str]:
    try:
        # On Windows a backslash separates folders and escapes nothing.
        argv = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise click.UsageError(f"The command {line!r} cannot be split: {error}.") from error
    if not argv:
        raise click.UsageError('"cmd:" needs a command after it, such as "cmd:node bot.js".')
    program = shutil.which(os.path.expanduser(argv[0]))
    if program is None:
        raise click.UsageError(f'The program "{argv[0]}" was not found, or is not executable.')
    return [program, *argv[1:]]
