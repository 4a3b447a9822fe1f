"""Keeps a followed table's stream in step with its running game.

The score sheet writes to the same stream, and an `undo` from either side takes back the other's
events too. So nothing is assumed to be told: the stream is compared with what should stand in it.
"""

from collections.abc import Sequence

from tournaments.feeds.store import Event
from tournaments.operated.match import OperatedMatch
from tournaments.sheet.transcript import catch_up
from tournaments.turns import Json

_PLAY = (
    *("deal", "open", "play", "hit", "pass", "accept", "challenge"),
    *("reshuffle", "uno", "catch", "fault"),
)


def news_for(stream: Sequence[Event], table: OperatedMatch) -> list[Event]:
    """The events that make a stream show the table as it is."""
    news: list[Event] = []
    told = _plays(stream)
    pairs = enumerate(zip(told, table.events, strict=False))
    same = next((at for at, ((_, old), new) in pairs if old != new), len(table.events))
    if same < len(told):
        news.append({"type": "undo", "to": told[same][0] - 1})
        news += catch_up([*stream, *news], _counted(table))
        told = _plays([*stream, *news])
    return news + table.events[len(told) :]


def running_game(stream: Sequence[Event]) -> list[tuple[int, Event]]:
    """What still stands after the last score, each event with its `seq`."""
    standing: list[tuple[int, Event]] = []
    for seq, event in enumerate(stream, 1):
        if event["type"] == "undo":
            standing = [(at, old) for at, old in standing if at <= event["to"]]
        else:
            standing.append((seq, event))
    scores = [index for index, (_, event) in enumerate(standing, 1) if event["type"] == "score"]
    return standing[max(scores, default=0) :]


def is_play(event: Event) -> bool:
    return event["type"] in _PLAY or (event["type"] == "correction" and "left" not in event)


def _plays(stream: Sequence[Event]) -> list[tuple[int, Event]]:
    return [(seq, event) for seq, event in running_game(stream) if is_play(event)]


def _counted(table: OperatedMatch) -> list[Event]:
    told = [table.sheet.hands_to_tell(game) for game in table.sheet.games]
    return [
        {**event, "left": told[event["game"] - 1]} if event["type"] == "score" else event
        for event in table.counted
    ]


def events_for_bot(stream: list[Event], after: int | None) -> list[Json]:
    """The stream is already as the bot's seat sees it. Bots know no undo, and get the game anew."""
    events = stream[after or 0 :]
    if after is None or any(event["type"] == "undo" for event in events):
        events = [event for _, event in running_game(stream)]
    return [told for event in events if (told := _for_bot(event))]


def _for_bot(event: Json) -> Json | None:
    if event["type"] == "score":
        hands = [hand if isinstance(hand, list) else [] for hand in event["left"]]
        fields: list[str] = ["winner", "points", "totals", "out"]
        scores = {field: event[field] for field in fields if field in event}
        return {"type": "game_end", "hands": hands, **scores}
    return event if is_play(event) or event["type"] in ("forfeit", "match_end") else None
