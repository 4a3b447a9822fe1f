import signal
import threading
from pathlib import Path

import click

from hitfire.cli import server


@click.command("sweeper")
@server.alive_option
def command(alive: Path | None) -> None:
    """Run the sweeper alone: it finds deadlines that have passed and work that was lost."""
    server.setup()
    from hitfire.service.alive import keep_touching
    from hitfire.service.crew import check_broker
    from workers import sweeper

    check_broker()
    keep_touching(alive)
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    sweeper.run(stop)
