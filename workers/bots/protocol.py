"""The messages of the bot protocol, for a program in the sandbox or outside it."""

import orjson

from engine import Game, Rules
from engine.language import gettext_noop
from tournaments.turns import PROTOCOL

from .types import Fault, Json, Turn

NO_FLUSH = gettext_noop("An answer must end in a newline and be flushed.")
#: What `read_answer` gives for a line that is to be skipped.
STALE = object()
# A seed has to survive as a JSON number in JavaScript.
_SEED_MASK = (1 << 53) - 1


class Unheard:
    """The events that a bot has yet to get. One that has just started gets the whole game's."""

    def __init__(self) -> None:
        self._game: list[Json] = []
        self._unsent: list[Json] = []

    def add(self, events: list[Json]) -> None:
        for event in events:
            if event["type"] == "deal":
                self._game = []
            self._game.append(event)
        self._unsent += events

    def restart(self) -> None:
        self._unsent = list(self._game)

    def take(self) -> list[Json]:
        events, self._unsent = self._unsent, []
        return events


def start(view: Json) -> Json:
    return {
        "type": "start",
        "protocol": PROTOCOL,
        "seat": view["seat"],
        "players": len(view["counts"]),
        "rules": view["rules"],
    }


def example_view() -> Json:
    """For starting a bot with no match at hand."""
    return Game.deal(Rules(), 2, 0).view(0)


def turn(number: int, asked: Turn, events: list[Json]) -> Json:
    return {
        "type": "turn",
        "id": number,
        "ms": asked.ms,
        "view": asked.view,
        "events": events,
        "legal": asked.legal,
        "seed": asked.seed & _SEED_MASK,
    }


def read_answer(line: bytes, expected: int) -> object:
    """The move in a line, not yet checked, or STALE. Raises Fault for junk."""
    try:
        answer = orjson.loads(line.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError:
        answer = None
    number = answer.get("id") if isinstance(answer, dict) else None
    if number == expected and "move" in answer:
        return answer["move"]
    if (type(number) is int and number < expected) or not line.strip():
        return STALE
    shown = line[:120].decode(errors="replace").strip()
    raise Fault(
        "illegal",
        gettext_noop(
            'Expected {"id": %(id)s, "move": ...} but got %(shown)s. Debugging text belongs '
            "on standard error."
        )
        % {"id": expected, "shown": f"{shown!r}"},
    )
