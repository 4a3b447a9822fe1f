"""What the tests that `hitfire bot debug --save-test` writes import."""

import os
from typing import Any

import click

from hitfire.local.positions import Position

__all__ = ["choice"]


def choice(
    bot: str | os.PathLike[str], position: dict[str, Any], *, sandbox: bool = False
) -> dict[str, Any]:
    """The entry of `legal` that a BOT chooses. Its log is printed, and a fault fails the test."""
    try:
        answer = Position(**position).ask(os.fspath(bot), sandbox=sandbox)
    except click.UsageError as error:
        raise AssertionError(error.message) from None
    click.echo(answer.log, nl=False)
    if answer.fault:
        raise AssertionError(f"{answer.fault}: {answer.reason}")
    return Position(**position).entry(answer)
