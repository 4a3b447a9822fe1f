"""Submits the files and folders that a tournament file names."""

import os
from pathlib import Path

import click

from engine import HOUSE_BOTS
from hitfire.local.program_files import read_upload
from tournaments.bots.declarations import needed_for
from tournaments.bots.lookups import BotEntry
from tournaments.bots.programs import ENDINGS, Program, read_program
from tournaments.bots.uploads import store_tried_file
from tournaments.core.spec import TournamentSpec
from tournaments.errors import Refused
from workers.bots import PlatformError, SourceError, check_source, prepare_sandbox
from workers.bots.sandbox import is_built


def submit_files(spec: TournamentSpec, folder: Path) -> dict[str, BotEntry]:
    """Give each file the trial of an upload, and store them once all have passed.

    Naming a file in a tournament says that it plays by that tournament's rules.
    Call it outside a transaction: trials take seconds, in which SQLite would let nobody write.
    """
    where: dict[str, str] = {}
    paths: dict[str, Path] = {}
    for number, entrant in enumerate(spec.entrants, 1):
        name = entrant.bot
        # A file that was written on Windows has its separators.
        path = folder / name.replace("\\", "/")
        is_folder = name and name.lower() not in HOUSE_BOTS and os.path.isdir(path)
        if is_folder or name.lower().endswith(ENDINGS):
            where.setdefault(name, f"entrants[{number}].bot: {name}")
            paths[name] = path
    programs = {name: _read(path, where[name]) for name, path in paths.items()}
    editions = needed_for(spec.rules)
    for name, program in programs.items():
        if reason := _try(program, editions):
            raise Refused(f"{where[name]} is rejected. {reason}")
    entries = {}
    for name, program in programs.items():
        version = store_tried_file(program=program, editions=editions)
        entries[name] = BotEntry(version.bot.full_name, version)
    return entries


def _read(path: Path, where: str) -> Program:
    try:
        return read_program(*read_upload(path))
    except OSError as error:
        raise Refused(
            f"{where} cannot be read: {error.strerror}. A path starts at the tournament file."
        ) from error
    except SourceError as error:
        raise Refused(f"{where} is rejected. {error}") from error


def _try(program: Program, editions: list[str]) -> str | None:
    try:
        if not is_built():
            click.echo("Building the sandbox, which happens once…", err=True)
            prepare_sandbox()
        return check_source(program, editions=editions)
    except PlatformError as error:
        raise click.ClickException(str(error)) from error
