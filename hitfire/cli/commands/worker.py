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
def command(queues: tuple[str, ...], attached: bool) -> None:
    """Run one more worker, beside `serve` or on another machine."""
    server.setup(migrate=not attached)
    from hitfire.service.crew import check_broker
    from hitfire.service.worker import run_worker

    if not attached:
        check_broker()
    run_worker(queues, attached=attached)
