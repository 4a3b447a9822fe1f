"""Keeps the stream of a table with real cards in step with its score sheet.

A stream only grows. So a change to the past is a `correction` of one game, or else an `undo` back
to the last event that still holds, followed by everything that counts after it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.feeds.store import Event

_COUNTED = ("score", "forfeit", "time_up")
_COMPARED = ("type", "game", "winner", "left", "points", "out", "seat")


@dataclass
class _Told:
    """An event that still counts, with its `seq` and that of its last correction."""

    event: Event
    seq: int
    corrected: int


def catch_up(stream: Sequence[Event], wanted: Sequence[Event]) -> list[Event]:
    """The events that make a stream count exactly the `wanted` scores, forfeits and time."""
    told = _still_counting(stream)
    pairs = enumerate(zip(told, wanted, strict=False))
    changed = [index for index, (old, new) in pairs if not _same(old.event, new)]
    if len(changed) == 1 and len(told) == len(wanted):
        old, new = told[changed[0]].event, wanted[changed[0]]
        if old["type"] == new["type"] == "score":
            return [{**new, "type": "correction", "totals": _totals(wanted)}]
    keep = changed[0] if changed else min(len(told), len(wanted))
    if keep == len(told):
        return list(wanted[keep:])
    # Going back past a correction takes it back too, so its game must be told again.
    while any(step.corrected > told[keep].seq for step in told[:keep]):
        keep -= 1
    undo: Event = {"type": "undo", "to": told[keep].seq - 1}
    if games := [step.event["game"] for step in told[keep:] if "game" in step.event]:
        undo["game"] = games[0]
    if totals := _totals(wanted[:keep]):
        undo["totals"] = totals
    return [undo, *wanted[keep:]]


def _still_counting(stream: Sequence[Event]) -> list[_Told]:
    told: list[_Told] = []
    for seq, event in enumerate(stream, 1):
        if event["type"] in _COUNTED:
            told.append(_Told(event, seq, seq))
        elif event["type"] == "undo" and event.get("to") is not None:
            told = [step for step in told if step.corrected <= event["to"]]
        elif event["type"] == "correction" and "left" in event:
            for step in told:
                if step.event.get("game") == event["game"]:
                    step.event, step.corrected = {**event, "type": "score"}, seq
    return told


def _same(one: Event, other: Event) -> bool:
    return all(one.get(field) == other.get(field) for field in _COMPARED)


def _totals(events: Sequence[Event]) -> list[int] | None:
    return next((event["totals"] for event in reversed(events) if "totals" in event), None)
