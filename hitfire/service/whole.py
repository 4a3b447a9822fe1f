"""Runs the whole service, as `serve` and `demo` do, or its web server alone."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import click
import segno
from django.conf import settings

from hitfire.service.crew import check_broker, crew
from hitfire.service.web import run_web
from tournaments import jobs
from tournaments.accounts.signup import welcome_key


def run_service(listener: socket.socket, begin: Callable[[], str] | None = None) -> None:
    """`begin` runs once the workers are starting, and gives the path of the page to show."""
    with crew([[jobs.MATCHES], [jobs.WAKEUPS]]):
        _greet(settings.PUBLIC_URL + (begin() if begin else "/"))
        click.echo(f"Its data is in {settings.DATA}. Ctrl-C stops it.", err=True)
        run_web(listener)


def run_web_alone(listener: socket.socket) -> None:
    check_broker()
    _greet(f"{settings.PUBLIC_URL}/")
    run_web(listener)


def _greet(url: str) -> None:
    if sys.stdout.isatty():
        # An old console may lack the block characters; the address still stands below.
        with suppress(UnicodeEncodeError):
            segno.make(url, micro=False).terminal(compact=True, border=2)
    click.echo(f"Hitfire is at {url}")
    if key := welcome_key():
        link = f"{settings.PUBLIC_URL}/welcome/{key}/"
        click.echo(f"Create the first organizer with this one-time link: {link}")
