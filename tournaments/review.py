"""The decisions in a record, and where they differ from `shark`'s. It reads no database."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine import Rules, verify, visible
from engine.language import gettext as _
from engine.rules import known_options
from engine.shark import move_values
from engine.verifier import CHECKED, Replay
from tournaments.errors import Refused
from tournaments.turns import Json

_MOVES = ("open", "play", "hit", "pass", "accept", "challenge")


@dataclass(frozen=True)
class Decision:
    """A seat's turn. Games, and the moves of all seats within a game, count from 1.

    `event` is the index of the move in the record, and `made` its entry of `legal`. A seat that
    forfeited by its `fault` made none. `seed` is the randomness that a bot got.
    """

    game: int
    move: int
    event: int
    seat: int
    view: Json
    legal: list[Json]
    seed: int
    made: Json | None
    fault: str | None


@dataclass(frozen=True)
class Difference:
    """`chance` is shark's estimate for its own move, and `cost` how much less it gives `made`."""

    game: int
    move: int
    event: int
    seat: int
    made: Json
    shark: Json
    chance: float
    cost: float


@dataclass(frozen=True)
class Review:
    """`choices` counts each seat's turns that had more than one legal move."""

    choices: list[int]
    differences: list[Difference]


def check_record(record: Any) -> None:
    """Refuse a record whose positions cannot be known."""
    verdict = verify(record)
    if not verdict.ok:
        if verdict.event is None:
            raise Refused(verdict.reason)
        raise Refused(
            _("The record fails at event %(event)s: %(reason)s")
            % {"event": verdict.event, "reason": verdict.reason}
        )
    if verdict.checked == "scores":
        raise Refused(_("This table played with real cards, so its hands are not known."))


def decisions(record: Json, game: int | None = None) -> Iterator[Decision]:
    """Those of a checked record, or of one of its games."""
    replay = Replay(Rules(known_options(record["rules"])), len(record["seats"]), record.get("seed"))
    match, fault = replay.match, None
    for index, event in enumerate(record["events"]):
        kind, seat = event["type"], match.seat
        if game and match.game_number > game:
            return
        on_turn = not replay.expected and seat is not None and event.get("seat") == seat
        if on_turn and kind == "fault":
            fault = event["cause"]
        elif seat is not None and on_turn and (kind in _MOVES or (kind == "forfeit" and fault)):
            if game in (None, match.game_number):
                legal = match.legal_moves()
                yield Decision(
                    game=match.game_number,
                    move=match.state.decisions + 1,
                    event=index,
                    seat=seat,
                    view=match.view(seat),
                    legal=legal,
                    seed=match.bot_seed(seat),
                    made=entry_of(event | {"do": kind}, legal),
                    fault=fault,
                )
            fault = None
        replay.check(event)


def entry_of(move: Json, legal: list[Json]) -> Json | None:
    """A missed call of UNO and the slot of a hit make it no other entry."""
    made = {"top": move.get("card")} | move
    fitting = (
        entry
        for entry in legal
        if all(made.get(key) == entry[key] for key in entry if key not in ("uno", "slot"))
    )
    return max(fitting, key=len, default=None)


def events_before(record: Json, decision: Decision) -> list[Json]:
    """Those of its game so far, as its seat saw them."""
    events = [event for event in record["events"][: decision.event] if event["type"] in CHECKED]
    # The reshuffle for its hit and its fault come before a move, but the seat saw neither.
    while events[-1]["type"] == "reshuffle":
        events.pop()
    if decision.fault:
        events.pop()
    dealt = max(index for index, event in enumerate(events) if event["type"] == "deal")
    return [visible(event, decision.seat) for event in events[dealt:]]


def review(record: Json, game: int | None = None) -> Review:
    """Of a checked record. Shark judges each turn by what that seat could see."""
    choices, differences = [0] * len(record["seats"]), []
    for turn in decisions(record, game):
        if turn.made is None or len(turn.legal) < 2:
            continue
        choices[turn.seat] += 1
        values = move_values(turn.view, turn.legal)
        best = max(values)
        shark = turn.legal[values.index(best)]
        if shark != turn.made:
            figures = round(best, 5), round(best - values[turn.legal.index(turn.made)], 5)
            where = turn.game, turn.move, turn.event, turn.seat
            differences.append(Difference(*where, turn.made, shark, *figures))
    return Review(choices, differences)
