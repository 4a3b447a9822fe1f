"""What a bot may be called."""

import re

from engine import HOUSE_BOTS
from engine.language import gettext as _
from tournaments.errors import Refused

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,39}")


def clean_name(given: str) -> str:
    name = "-".join(given.split())
    if not NAME.fullmatch(name):
        raise Refused(
            _(
                "A bot's name has 1 to 40 letters (A to Z), digits, dots, dashes or "
                "underscores, and starts with a letter or a digit."
            ),
            key="name",
        )
    if name.lower() in HOUSE_BOTS:
        raise Refused(
            _('"%(name)s" is a house bot. Choose another name.') % {"name": name}, key="name"
        )
    return name


def name_for_file(filename: str) -> str:
    """A valid name that is as near to a file's as can be."""
    name = re.sub(r"[^A-Za-z0-9_]+", "-", filename.rsplit(".", 1)[0]).strip("-_")[:40] or "bot"
    return f"my-{name}" if name.lower() in HOUSE_BOTS else name


def clean_filename(given: str) -> str:
    """What tracebacks call the file."""
    return re.sub(r"[^\w. -]", "_", given)[-80:] or "bot.py"
