"""Submits the Python files that a tournament file names."""

from pathlib import Path

import click

from tournaments.bots.declarations import needed_for
from tournaments.bots.lookups import BotEntry
from tournaments.bots.programs import Program
from tournaments.bots.uploads import store_tried_file
from tournaments.core.spec import TournamentSpec
from tournaments.errors import Refused
from workers.bots import (
    MAX_SOURCE_BYTES,
    PlatformError,
    SourceError,
    check_source,
    decode_source,
    prepare_sandbox,
)
from workers.bots.sandbox import is_built


def submit_files(spec: TournamentSpec, folder: Path) -> dict[str, BotEntry]:
    """Give each file the trial of an upload, and store them once all have passed.

    Naming a file in a tournament says that it plays by that tournament's rules.
    Call it outside a transaction: trials take seconds, in which SQLite would let nobody write.
    """
    where: dict[str, str] = {}
    for number, entrant in enumerate(spec.entrants, 1):
        if entrant.bot.lower().endswith(".py"):
            where.setdefault(entrant.bot, f"entrants[{number}].bot: {entrant.bot}")
    # A file that was written on Windows has its separators.
    paths = {name: folder / name.replace("\\", "/") for name in where}
    sources = {name: _read(path, where[name]) for name, path in paths.items()}
    editions = needed_for(spec.rules)
    for name, source in sources.items():
        if reason := _try(source, paths[name].name, editions):
            raise Refused(f"{where[name]} is rejected. {reason}")
    entries = {}
    for name, source in sources.items():
        program = Program.python(source, paths[name].name)
        version = store_tried_file(program=program, editions=editions)
        entries[name] = BotEntry(version.bot.full_name, version)
    return entries


def _read(path: Path, where: str) -> str:
    try:
        with path.open("rb") as file:
            return decode_source(file.read(MAX_SOURCE_BYTES + 1))
    except OSError as error:
        raise Refused(
            f"{where} cannot be read: {error.strerror}. A path starts at the tournament file."
        ) from error
    except SourceError as error:
        raise Refused(f"{where} is rejected. {error}") from error


def _try(source: str, filename: str, editions: list[str]) -> str | None:
    try:
        if not is_built():
            click.echo("Building the sandbox, which happens once…", err=True)
            prepare_sandbox()
        return check_source(source, filename=filename, editions=editions)
    except PlatformError as error:
        raise click.ClickException(str(error)) from error
