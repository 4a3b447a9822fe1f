"""The options of the commands that open a port."""

import os
import socket
from collections.abc import Callable
from typing import Any

import click

from hitfire.cli import server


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
    server.require_extra()
    from hitfire.service import address

    url = address.checked_url(url) if url else None
    listener = address.listen(host, port)
    os.environ["HITFIRE_URL"] = url or address.public_url(host, listener.getsockname()[1])
    server.setup()
    return listener
