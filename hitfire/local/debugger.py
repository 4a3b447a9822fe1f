"""Runs a Python bot on one position in this process, under pdb."""

import contextlib
import pdb
import random
import runpy
from pathlib import Path

import click

from hitfire.local.positions import Position
from workers.bots.file_host import open_imports
from workers.bots.script import takes_events


def debug(bot: str, position: Position) -> None:
    """Stop at the first line of `choose`, and again where it raises. No time limit applies."""
    path = Path(bot).expanduser().absolute()
    # A bot of several files opens them by their names.
    folder, path = (path, path / "bot.py") if path.is_dir() else (Path.cwd(), path)
    if path.suffix.lower() != ".py" or not path.is_file():
        raise click.UsageError(
            "--pdb takes a Python file or its folder. For another debugger, save the bot's input "
            "with --input, and start the bot in it with that file as standard input."
        )
    open_imports(str(path))
    with contextlib.chdir(folder):
        try:
            random.seed(0)
            choose = runpy.run_path(str(path), run_name="__bot__")["choose"]
            more = {"events": position.events} if takes_events(choose) else {}
            random.seed(position.seed)
            move = pdb.runcall(choose, position.view, position.legal, **more)
        except Exception as error:
            click.echo(f"The bot raised {error!r}. The debugger is now where that happened.")
            pdb.post_mortem(error.__traceback__)
        else:
            click.echo(f"choose returned {move!r}.")
