from pathlib import Path

import click

from hitfire.cli import server
from hitfire.cli.output import json_option, print_json


@click.command("run")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--jobs",
    type=click.IntRange(0, 64),
    default=1,
    show_default=True,
    help="Workers to start. With 0, those of a running service play.",
)
@json_option
def command(file: Path, jobs: int, as_json: bool) -> None:
    """Run the bot tournament in FILE through the workers, store it and print the standings."""
    server.setup()
    from hitfire.service import outcome
    from hitfire.service.run import run_file

    with server.refusals():
        tournament = run_file(file, workers=jobs)
    if as_json:
        print_json(outcome.as_json(tournament))
    else:
        outcome.print_standings(tournament)
