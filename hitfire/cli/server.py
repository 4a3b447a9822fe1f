"""The way into Django for the commands that need the service."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from tournaments.errors import Refused

alive_option = click.option(
    "--alive",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Touch this file every few seconds while the database answers.",
)


@contextmanager
def refusals() -> Iterator[None]:
    """A service function's refusal is the command's bad input."""
    try:
        yield
    except Refused as error:
        raise click.UsageError(str(error)) from error


def require_extra() -> None:
    if not all(find_spec(name) for name in ("django", "celery", "channels", "uvicorn")):
        raise click.UsageError(
            'This command needs the server: run pip install ".[server]" in Hitfire\'s folder.'
        )


def setup(*, migrate: bool = True) -> None:
    """Load Django and bring the database up to date, or say what stands in the way."""
    require_extra()
    import django
    import psycopg
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    os.environ["DJANGO_SETTINGS_MODULE"] = "hitfire.settings"
    try:
        django.setup()
        if migrate:
            from hitfire.service.database import bring_up_to_date

            bring_up_to_date()
    except ImproperlyConfigured as error:
        raise click.UsageError(str(error)) from error
    except (OperationalError, psycopg.OperationalError) as error:
        cause = str(error).strip().splitlines()[0]
        raise click.ClickException(f"The database cannot be opened: {cause}") from error
