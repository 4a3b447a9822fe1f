from pathlib import Path

import click

from hitfire.cli import server

_QUEUES = ("matches", "wakeups")


@click.command("worker")
@click.option(
    "--queue",
    "queues",
    type=click.Choice(_QUEUES),
    multiple=True,
    default=_QUEUES,
    help="Take work from this queue only.",
)
@click.option("--attached", is_flag=True, hidden=True)
@server.alive_option
def command(queues: tuple[str, ...], attached: bool, alive: Path | None) -> None:
    """Run one more worker, beside `serve` or on another machine."""
    server.setup(migrate=not attached)
    from hitfire.service.alive import keep_touching
    from hitfire.service.crew import check_broker
    from hitfire.service.worker import run_worker

    if not attached:
        check_broker()
    keep_touching(alive)
    run_worker(queues, attached=attached)
