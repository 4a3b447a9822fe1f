"""Reads `--edition`, which is an edition's name or the path of an edition file."""

from typing import Any

import click

from hitfire.edition_file import name_or_definition
from tournaments.errors import Refused


def edition_given(text: str | None) -> str | dict[str, Any] | None:
    try:
        return text and name_or_definition(text)
    except Refused as error:
        raise click.UsageError(str(error)) from error
