"""Writes a position as a test of a bot, for pytest."""

import os
from pathlib import Path
from pprint import pformat

import click

from hitfire.local.positions import Position
from tournaments.review import Decision
from workers.bots.types import Json

_TEST = '''"""Game {game}, move {move} of a match, for seat {seat}. Run it with pytest."""

from pathlib import Path

from hitfire.testing import choice

BOT = {bot}
# The test passes if the bot chooses any of these.
GOOD = {good}
POSITION = {position}


def test_game_{game}_move_{move}():
    assert choice(BOT, POSITION{sandbox}) in GOOD
'''


def save_test(
    path: Path, bot: str, decision: Decision, position: Position, good: list[Json], sandbox: bool
) -> None:
    text = _TEST.format(
        game=decision.game,
        move=decision.move,
        seat=decision.seat + 1,
        bot=_as_code(bot, path),
        good=pformat(good, width=100, sort_dicts=False),
        position=pformat(vars(position), width=100, compact=True, sort_dicts=False),
        sandbox=", sandbox=True" * sandbox,
    )
    write_new(path, text)


def _as_code(bot: str, test: Path) -> str:
    """A file is found from the test's own folder, so that both can move together."""
    file = Path(os.path.expanduser(bot)).absolute()
    if not os.path.exists(file):
        return repr(bot)
    if file.drive != test.absolute().drive:
        return f"Path({file.as_posix()!r})"
    return f"Path(__file__).parent / {Path(os.path.relpath(file, test.parent)).as_posix()!r}"


def write_new(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError as error:
        raise click.UsageError(
            f"{error.filename} is there already: choose another name."
        ) from error
    except OSError as error:
        raise click.UsageError(f"{path} cannot be written: {error.strerror}.") from error
