"""Turns the name of a bot into something that a seat can hold."""

from dataclasses import dataclass

from engine import HOUSE_BOTS
from engine.spelling import unknown
from tournaments.accounts.models import User
from tournaments.bots.models import BotVersion
from tournaments.errors import Refused


@dataclass(frozen=True)
class BotEntry:
    """A house bot, or one version of a submitted bot."""

    name: str
    version: BotVersion | None = None
    remote: bool = False


def find_bot(name: str, *, user: User | None) -> BotEntry:
    if name.lower() in HOUSE_BOTS:
        return BotEntry(name.lower())
    raise Refused(unknown("bot", name, HOUSE_BOTS))
