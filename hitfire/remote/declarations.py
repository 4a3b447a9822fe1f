"""The option by which a command tells a server what a bot plays."""

import click

from engine import RulesError
from engine.declarations import read_declaration


def _read(context: click.Context, option: click.Parameter, given: str | None) -> str:
    try:
        return ",".join(read_declaration(given)) if given else ""
    except RulesError as error:
        raise click.UsageError(str(error)) from error


editions_option = click.option(
    "--editions",
    metavar="LIST",
    callback=_read,
    help="What it plays, such as classic,stacking. By default attack,attack-original,blast.",
)
