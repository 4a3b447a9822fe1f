"""The way into Django, and the options, of the commands that need the service."""

import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

alive_option = click.option(
    "--alive",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Touch this file every few seconds while the database answers.",
)

browser_option = click.option(
    "--browser/--no-browser",
    default=True,
    envvar="HITFIRE_BROWSER",
    help="Open this machine's browser, for as long as there is no organizer yet.",
)


def require_extra() -> None:
    if not all(find_spec(name) for name in ("django", "celery", "channels", "uvicorn")):
        raise click.UsageError(
            "This command needs the server. Install Hitfire again with [organizer] after its "
            'file\'s name or, in a clone, run pip install ".[server]".'
        )


def setup(*, migrate: bool = True) -> None:
    """Load Django and bring the database up to date, or say what stands in the way."""
    require_extra()
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    os.environ["DJANGO_SETTINGS_MODULE"] = "hitfire.settings"
    try:
        django.setup()
        _log_crashes()
        if migrate:
            from hitfire.service.database import bring_up_to_date

            bring_up_to_date()
    except ImproperlyConfigured as error:
        raise click.UsageError(str(error)) from error
    except OperationalError as error:
        cause = str(error).strip().splitlines()[0]
        raise click.ClickException(f"The database cannot be opened: {cause}") from error
    # On a full disk, Python keeps half of a module's bytecode, and can never import it again.
    sys.dont_write_bytecode = True


def address_options(command: Callable[..., Any]) -> Callable[..., Any]:
    options = [
        click.option("--host", default="0.0.0.0", help="Listen on this address only."),
        click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True),
        click.option("--url", envvar="HITFIRE_URL", help="The address for links and QR codes."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def open_port(host: str, port: int, url: str | None) -> socket.socket:
    """Take the port first, so that a busy one is reported before anything starts, then Django."""
    require_extra()
    from hitfire.service import address

    url = address.checked_url(url) if url else None
    listener = address.listen(host, port)
    os.environ["HITFIRE_URL"] = url or address.public_url(host, listener.getsockname()[1])
    setup()
    return listener


def _log_crashes() -> None:
    """Python prints what nothing catches by itself, past the log's handler that hides keys."""

    def log(*crash: Any) -> None:
        if not issubclass(crash[0], KeyboardInterrupt | SystemExit):
            logging.getLogger("hitfire").critical("Nothing caught this.", exc_info=crash[:3])

    sys.excepthook = log
    threading.excepthook = lambda crash: log(*crash)
