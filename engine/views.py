"""What a seat or a spectator may see. Both functions list what is shown; the rest stays hidden."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from .cards import COLORS, NAMES, names_of
from .state import NONE, State

_PUBLIC: Final[dict[str, list[str]]] = {
    "deal": ["game", "dealer", "top"],
    "open": ["seat", "color", "target"],
    "play": ["seat", "card", "color", "target", "top", "uno", "with"],
    "hit": ["seat", "why", "slot", "source", "shot"],
    "uno": ["seat"],
    "catch": ["seat", "target"],
    "fault": ["seat", "cause"],
    "forfeit": ["seat"],
    "game_end": ["winner", "hands", "points", "totals", "blocked"],
    "match_end": ["totals", "places"],
    # The service adds these to a match's stream.
    "stand_in": ["seat"],
    "return": ["seat"],
    "prompt": ["seat", "id", "kind", "ms"],
    "score": ["game", "winner", "left", "points", "totals"],
    "undo": ["game", "to", "totals"],
    "correction": [
        *("game", "winner", "left", "points", "totals"),
        *("top", "color", "seat", "counts", "direction"),
    ],
}
_ALLOWED: Final[dict[str, frozenset[str]]] = {
    kind: frozenset(["type", "seq", "at", *fields]) for kind, fields in _PUBLIC.items()
}
_ENVELOPE: Final = frozenset(["type", "seq", "at"])


def visible(event: Mapping[str, Any], seat: int | None) -> dict[str, Any]:
    """The event as `seat` may see it; `None` is a spectator. Hidden cards become their count."""
    kind = event["type"]
    allowed = _ALLOWED.get(kind, _ENVELOPE)
    shown = {field: value for field, value in event.items() if field in allowed}
    if kind == "hit":
        shown["cards"] = _own(event["cards"], event["seat"] == seat)
    elif kind in ("deal", "play", "correction") and "hands" in event:
        shown["hands"] = [_own(hand, owner == seat) for owner, hand in enumerate(event["hands"])]
    return shown


def _own(cards: Any, mine: bool) -> Any:
    return cards if mine or isinstance(cards, int) else len(cards)


def view(state: State, seat: int | None, totals: list[int]) -> dict[str, Any]:
    if seat is not None and not 0 <= seat < len(state.hands):
        raise ValueError(f"There is no seat {seat} at this table.")
    shown: dict[str, Any] = {
        "rules": state.rules.to_dict(),
        "seat": seat,
        "top": NAMES[state.top],
        "color": None if state.color == NONE else COLORS[state.color],
        "direction": state.direction,
        "counts": [len(hand) for hand in state.hands],
        "totals": totals.copy(),
        "discards": names_of(state.discards),
        "pile": len(state.pile),
        "turn": None if state.decider() == NONE else state.turn,
        "lapsed": None if state.lapsed == NONE else state.lapsed,
    }
    if seat is not None:
        shown["hand"] = names_of(state.hands[seat])
    if state.rules.has_blaster:
        shown["slots"] = [card != NONE for card in state.slots]
    else:
        shown["presses"] = state.presses
    return shown
