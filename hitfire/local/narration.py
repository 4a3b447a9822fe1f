"""Tells a match in words, event by event."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from engine import Rules, visible
from engine.cards import ROTATE, SHUFFLE
from hitfire.terminal import counted
from workers.bots.types import Json

_STYLES = {"red": "red", "yellow": "yellow", "green": "green", "blue": "bright_blue"}
_FAULTS = {
    "timeout": "ran out of time",
    "crash": "crashed",
    "illegal": "gave an illegal answer",
    "memory": "ran out of memory",
}


def painted(name: str) -> Text:
    """A card or a colour, in its colour."""
    return Text(name, f"bold {_STYLES.get(name.partition('-')[0], 'magenta')}")


def card_list(cards: Iterable[str]) -> Text:
    return Text(" ").join(painted(card) for card in sorted(cards, key=card_order))


def card_order(card: str) -> tuple[bool, str]:
    return card.startswith("wild"), card


class Narrator:
    """With a `seat`, it tells only what that seat may see, and calls that seat "you"."""

    def __init__(self, out: Console, rules: Rules, names: Sequence[str], seat: int | None) -> None:
        self._out = out
        self._rules = rules
        self._blaster = rules.dispenser == "blaster"
        self._names = ["you" if n == seat else name for n, name in enumerate(names)]
        self._seat = seat
        self._counts: list[int] = []

    def tell(self, events: Iterable[Json]) -> None:
        for event in _draws_joined(events) if self._rules.has_pile else events:
            shown = event if self._seat is None else visible(event, self._seat)
            if teller := getattr(self, f"_{event['type']}", None):
                teller(shown)

    def _say(self, seat: int, verb: str, *rest: str | Text) -> None:
        """`verb` is in the third person, with a bar before the ending that "you" drops."""
        stem, _, ending = verb.partition("|")
        subject, verb = ("You", stem) if seat == self._seat else (self._names[seat], stem + ending)
        self._out.print(Text.assemble("  ", (subject, "bold"), " ", verb, *rest))

    def _deal(self, event: Json) -> None:
        self._counts = [_size(hand) for hand in event["hands"]]
        self._out.print()
        self._out.rule(Text(f"Game {event['game']}", "bold"), align="left", style="dim")
        if self._seat is None:
            for seat, hand in enumerate(event["hands"]):
                if hand:
                    self._say(seat, "get|s ", card_list(hand))
        dealer = event["dealer"]
        self._say(dealer, "deal|s", ". The first card is ", painted(event["top"]), ".")

    def _open(self, event: Json) -> None:
        aim = f", aiming at {self._names[event['target']]}" if "target" in event else ""
        self._say(event["seat"], "name|s", " ", painted(event["color"]), aim, ".")

    def _play(self, event: Json) -> None:
        seat, shed = event["seat"], event.get("with", [])
        self._counts[seat] -= 1 + len(shed)
        parts: list[str | Text] = [" ", painted(event["card"])]
        if shed:
            parts += [" with ", card_list(shed)]
        if event.get("top", event["card"]) != event["card"]:
            parts += [", ", painted(event["top"]), " on top"]
        if "hands" in event:
            self._counts = [_size(hand) for hand in event["hands"]]
            parts.append(self._moving_hands(event))
        elif "target" in event:
            parts.append(f" at {self._names[event['target']]}")
        if "color" in event:
            parts += [", naming ", painted(event["color"])]
        parts.append(".")
        if event.get("uno"):
            parts.append(Text(" UNO!", "bold"))
        self._say(seat, "play|s", *parts, Text(f"  ({self._counts[seat]} left)", "dim"))

    def _moving_hands(self, event: Json) -> str:
        effect = self._rules.effects[self._rules.box.ids[event["card"]]]
        if effect == SHUFFLE:
            return ", shuffling all hands together"
        if effect == ROTATE:
            return ", passing every hand on"
        return f", swapping hands with {self._names[event['target']]}"

    def _pass(self, event: Json) -> None:
        self._say(event["seat"], "pass|es", ".")

    def _accept(self, event: Json) -> None:
        self._say(event["seat"], "accept|s", ".")

    def _challenge(self, event: Json) -> None:
        verdict = "it was a bluff!" if event["won"] else "it was no bluff."
        parts: list[str | Text] = [f" {self._names[event['target']]}: {verdict}"]
        if isinstance(event["hand"], list):
            parts += [" The hand was ", card_list(event["hand"]), "."]
        self._say(event["seat"], "challenge|s", *parts)

    def _drawn(self, event: Json) -> None:
        seat, cards = event["seat"], event["cards"]
        if not cards:
            self._say(seat, "find|s", " no card left to draw.")
            return
        parts: list[str | Text] = [f" {counted(_size(cards), 'card')}"]
        parts += [": ", card_list(cards)] if isinstance(cards, list) else ["."]
        parts.append(Text(f"  ({self._counts[seat]} in hand)", "dim"))
        self._say(seat, "draw|s" if event["why"] == "turn" else "must draw", *parts)

    def _hit(self, event: Json) -> None:
        seat, cards = event["seat"], event["cards"]
        self._counts[seat] += _size(cards)
        if self._rules.has_pile:
            self._drawn(event)
            return
        stem, ending = ("load", "s") if self._blaster else ("press", "es")
        verb = f"{stem}|{ending}" if event["why"] == "turn" else f"must {stem}"
        parts: list[str | Text] = [" the blaster" if self._blaster else " the launcher"]
        if not cards:
            parts.append(", and no cards come out.")
        else:
            comes = "comes" if _size(cards) == 1 else "come"
            parts += [", and ", Text(counted(_size(cards), "card"), "bold"), f" {comes} out!"]
            if isinstance(cards, list):
                parts += [" ", card_list(cards)]
            parts.append(Text(f"  ({self._counts[seat]} in hand)", "dim"))
        self._say(seat, verb, *parts)

    def _reshuffle(self, event: Json) -> None:
        self._out.print("  The discards are shuffled back in.", style="dim")

    def _uno(self, event: Json) -> None:
        self._say(event["seat"], "call|s", " UNO, just in time.")

    def _catch(self, event: Json) -> None:
        self._say(
            event["seat"], "catch|es", f" {self._names[event['target']]} without an UNO call!"
        )

    def _fault(self, event: Json) -> None:
        self._say(event["seat"], "", Text(f"{_FAULTS.get(event['cause'], event['cause'])}.", "red"))

    def _forfeit(self, event: Json) -> None:
        self._say(event["seat"], "forfeit|s", " the match.")

    def _game_end(self, event: Json) -> None:
        self._out.print()
        blocked = ", which was blocked, with the lowest hand" if event.get("blocked") else ""
        self._say(event["winner"], "win|s", f" the game{blocked}.")
        table = _table(("", "left"), ("points", "right"), ("total", "right"), ("left with", "left"))
        for seat, hand in enumerate(event["hands"]):
            points, total = event["points"][seat], event["totals"][seat]
            table.add_row(
                self._names[seat], f"+{points}" * bool(points), str(total), card_list(hand)
            )
        self._out.print(table)
        for seat in event.get("out", []):
            self._say(seat, "reach|es", f" {self._rules.target}: out of the match.")

    def _match_end(self, event: Json) -> None:
        places = event["places"]
        self._out.print()
        self._out.rule(Text("Result", "bold"), align="left", style="dim")
        self._say(places.index(1), "win|s", " the match.")
        table = _table(("place", "right"), ("", "left"), ("total", "right"))
        for seat in sorted(range(len(places)), key=places.__getitem__):
            table.add_row(str(places[seat]), self._names[seat], str(event["totals"][seat]))
        self._out.print(table)


def _draws_joined(events: Iterable[Json]) -> list[Json]:
    """A run of draws as one event, to be told in one line."""
    joined: list[Json] = []
    for event in events:
        last = joined[-1] if joined else {}
        if event["type"] == "hit" and all(last.get(k) == event[k] for k in ("type", "seat", "why")):
            joined[-1] = last | {"cards": last["cards"] + event["cards"]}
        else:
            joined.append(event)
    return joined


def _table(*columns: tuple[str, Any]) -> Table:
    table = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
    for title, justify in columns:
        table.add_column(title, justify=justify, no_wrap=title != "left with")
    return table


def _size(cards: list[str] | int) -> int:
    return cards if isinstance(cards, int) else len(cards)
