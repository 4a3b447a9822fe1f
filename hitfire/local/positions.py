"""One position of a record: finding it, putting it into words, and asking a bot about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

from hitfire.local.entrants import platform_errors, read_bots
from hitfire.terminal import counted
from tournaments.review import Decision, decisions, entry_of, events_before
from workers.bots import Answer, Limits, ask, protocol
from workers.bots.types import Json, Turn


@dataclass(frozen=True)
class Position:
    """All that a bot is given on a turn."""

    view: Json
    legal: list[Json]
    events: list[Json]
    seed: int

    @classmethod
    def of(cls, record: Json, decision: Decision) -> "Position":
        return cls(decision.view, decision.legal, events_before(record, decision), decision.seed)

    def ask(self, bot: str, *, sandbox: bool = False) -> Answer:
        """What a fresh instance of a BOT answers."""
        with platform_errors():
            (spec,) = read_bots([bot], Limits(), sandbox=sandbox)
            return ask(spec, **vars(self))

    def entry(self, answer: Answer) -> Json:
        """The entry of `legal` that an answer with no fault stands for."""
        entry = entry_of(answer.move, self.legal)
        assert entry is not None
        return entry

    def messages(self) -> list[Json]:
        """What a program that speaks the bot protocol reads."""
        asked = Turn(self.view, self.legal, self.seed, Limits().ms)
        end = {"type": "end", "events": []}
        return [protocol.start(self.view), protocol.turn(1, asked, self.events), end]


def check_game(record: Json, game: int | None) -> int:
    """Refuse a game that the match does not have, and say how many it has."""
    games = sum(event["type"] == "deal" for event in record["events"])
    if game and game > games:
        raise click.UsageError(f"This match has {counted(games, 'game')}, and no game {game}.")
    return games


def find_decision(record: Json, game: int | None, move: int | None) -> Decision:
    """With no move, the first fault of that game or of the match."""
    games = check_game(record, game)
    if move is None:
        if faulty := next((each for each in decisions(record, game) if each.fault), None):
            return faulty
        raise click.UsageError("No bot made a fault there: give a position as --game and --move.")
    if game is None and games > 1:
        raise click.UsageError(f"This match has {games} games: say which with --game.")
    found = list(decisions(record, game))
    if chosen := [each for each in found if each.move == move]:
        return chosen[-1]
    last = counted(found[-1].move if found else 0, "move")
    raise click.UsageError(f"Game {game or 1} has {last}, and no move {move}.")


def seat_names(record: Json) -> list[str]:
    """A record from elsewhere may name its seats in any way, or not at all."""
    names = [seat.get("name") if isinstance(seat, dict) else None for seat in record["seats"]]
    return [_shown(name) or f"seat {number}" for number, name in enumerate(names, 1)]


def _shown(name: Any) -> str:
    return "".join(filter(str.isprintable, name[:80])) if isinstance(name, str) else ""


def move_words(move: Json, names: Sequence[str]) -> str:
    words = [move.get("card") or move["do"]]
    if move.get("top", move.get("card")) != move.get("card"):
        words.append(f"{move['top']} on top")
    if "color" in move:
        words.append(move["color"])
    if "target" in move:
        words.append(f"at {names[move['target']]}")
    return ", ".join(words)
