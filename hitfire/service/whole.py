"""Runs the whole service, as `serve` and `demo` do."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import click
import segno
from django.conf import settings

from hitfire.service.crew import crew
from hitfire.service.web import run_web
from tournaments import jobs


def run_service(listener: socket.socket, begin: Callable[[], str] | None = None) -> None:
    """`begin` runs once the workers are starting, and gives the path of the page to show."""
    with crew([[jobs.MATCHES], [jobs.WAKEUPS]]):
        _greet(settings.PUBLIC_URL + (begin() if begin else "/"))
        run_web(listener)


def _greet(url: str) -> None:
    if sys.stdout.isatty():
        # An old console may lack the block characters; the address still stands below.
        with suppress(UnicodeEncodeError):
            segno.make(url, micro=False).terminal(compact=True, border=2)
    click.echo(f"Hitfire is at {url}")
    click.echo(f"Its data is in {settings.DATA}. Ctrl-C stops it.", err=True)
