from pathlib import Path

import click

from engine import RulesError
from engine.declarations import read_declaration
from engine.spelling import listed
from hitfire.local.entrants import platform_errors, read_file, warm_sandbox
from hitfire.terminal import console, json_option, plain, print_json, printable
from tournaments.bots.programs import read_program
from workers.bots import Limits, SourceError, check_source


@click.command("check")
@click.argument("file", type=click.Path(path_type=Path))
@json_option
@click.option("--editions", metavar="LIST", help="What the bot plays: the first three by default.")
@click.option("--no-house-code", is_flag=True, help="As in a competition that bars the house bots.")
def command(file: Path, editions: str | None, no_house_code: bool, as_json: bool) -> None:
    """Put a bot through the trial that a server gives an upload. Exits 1 if it fails."""
    try:
        declared = read_declaration(editions)
    except RulesError as error:
        raise click.UsageError(str(error)) from error
    with platform_errors():
        try:
            program = read_program(*read_file(file))
        except SourceError as error:
            reason: str | None = str(error)
        else:
            if program.format != "wasm":
                warm_sandbox()
            limits = Limits(house_bots=not no_house_code)
            reason = check_source(program, limits=limits, editions=declared)
    if as_json:
        print_json({"ok": reason is None, "reason": reason})
    elif reason is None:
        played = listed(list(declared))
        console().print(f"{plain(str(file))} is ready: it played {played} in the sandbox.")
    else:
        console().print(f"{plain(str(file))} is rejected. {printable(reason)}", soft_wrap=True)
    if reason is not None:
        raise click.exceptions.Exit(1)
