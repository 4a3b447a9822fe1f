"""The bots that a visitor can play against: which one is each level, and what it is called."""

from collections.abc import Collection
from typing import NamedTuple

from engine import HOUSE_BOTS
from engine.spelling import unknown
from tournaments.errors import Refused


class Level(NamedTuple):
    bot: str
    # One for each seat that a bot can have.
    names: str


LEVELS = {
    "easy": Level("random", "Puffin Panda Koala Penguin Rabbit Turtle Llama Wombat Duckling"),
    "medium": Level("offensive", "Heron Otter Badger Beaver Magpie Gecko Moose Walrus Bison"),
    "hard": Level("shark", "Shark Falcon Tiger Cobra Orca Panther Lynx Viper Jaguar"),
}


def check(choices: Collection[str], key: str) -> None:
    """Each choice is a level or a house bot."""
    known = [*HOUSE_BOTS, *LEVELS]
    if wrong := [choice for choice in choices if choice not in known]:
        raise Refused(unknown("house bot", wrong[0], known), key=key)


def opponent(choice: str, taken: Collection[str]) -> tuple[str, str]:
    """A name and a house bot. One that was asked for by its own name keeps that."""
    if choice not in LEVELS:
        return choice.title(), choice
    names = LEVELS[choice].names.split()
    return next((name for name in names if name not in taken), names[0]), LEVELS[choice].bot
