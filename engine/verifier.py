"""Playing a record again, to see that it keeps to the rules and to its seed."""

from __future__ import annotations

from collections import deque
from typing import Any, Final, NamedTuple

from . import dealing, fields, turns
from .cards import HAND_SIZE, SHUFFLE
from .chance import seed_hash
from .decks import check_cards
from .errors import IllegalMove
from .match import Match
from .profiles import MAX_SHOT
from .records import FORMAT
from .rules import Rules, known_options
from .scoresheet import Scoresheet
from .state import State

CHECKED: Final = frozenset(
    [
        *("deal", "open", "play", "hit", "reshuffle", "uno", "catch", "fault", "forfeit"),
        *("pass", "accept", "challenge", "game_end", "match_end", "time_up"),
    ]
)
# The order of cards in a hand or a shot is not part of the rules.
_CARD_LISTS: Final = ["hands", "hand", "cards", "with"]
_UNCHECKED_FIELDS: Final = ["source", "shot", "uno"]


class Verdict(NamedTuple):
    """`event` is the index of the first wrong or missing event, or `None` if the record's head
    is at fault. `checked` says against what: "seed", "rules", or "scores" for real cards."""

    ok: bool
    event: int | None = None
    reason: str = ""
    checked: str = ""
    real_hits: int = 0


def verify(record: object) -> Verdict:
    """Check one record. Nothing that JSON can hold makes this raise."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        return Verdict(False, None, f'This is not a record: its "format" must be "{FORMAT}".')
    try:
        rules, players, seed, events = _read_head(record)
    except ValueError as error:
        return Verdict(False, None, str(error))
    if seed is not None and record.get("seed_hash") not in (None, seed_hash(seed)):
        return Verdict(False, 0, 'The "seed" does not have the published "seed_hash".', "seed")
    replay: Replay | Scoresheet
    if record.get("real_cards") is True:
        replay, checked = Scoresheet(rules, players), "scores"
    else:
        replay, checked = Replay(rules, players, seed), "rules" if seed is None else "seed"
    for index, event in enumerate(events):
        try:
            if not isinstance(event, dict) or not isinstance(event.get("type"), str):
                raise IllegalMove('An event must be an object with a "type".')
            replay.check(event)
        except _EarlierFault as fault:
            return Verdict(False, _last_reshuffle(events, index), str(fault), checked)
        except ValueError as error:
            return Verdict(False, index, str(error), checked)
    if not replay.finished():
        return Verdict(False, len(events), "The record stops before the match ends.", checked)
    return Verdict(True, None, "", checked, replay.real_hits if isinstance(replay, Replay) else 0)


def _read_head(record: dict[Any, Any]) -> tuple[Rules, int, str | None, list[Any]]:
    options, seats = record.get("rules"), record.get("seats")
    seed, events = record.get("seed"), record.get("events")
    if not isinstance(options, dict):
        raise ValueError('A record needs its "rules", as an object.')
    if not isinstance(seats, list) or not isinstance(events, list):
        raise ValueError('A record needs its "seats" and its "events", as lists.')
    if seed is not None and not isinstance(seed, str):
        raise ValueError('A record\'s "seed" must be a string.')
    rules = Rules(known_options(options))
    rules.check_players(len(seats))
    return rules, len(seats), seed, events


def _last_reshuffle(events: list[Any], before: int) -> int:
    return max([index for index in range(before) if events[index]["type"] == "reshuffle"])


class _EarlierFault(Exception):
    """A reshuffle turns out to be wrong only at the event after it."""


class Replay:
    """Gives a match each event's input, and compares the events that the match answers with."""

    def __init__(self, rules: Rules, players: int, seed: str | None) -> None:
        self.seeded = seed is not None
        self.box = rules.box
        blank = State(rules, players, "", 1) if seed is None else None
        self.match = Match(
            rules, [""] * players, seed or "", external_hits=True, hold=True, _resume=blank
        )
        self.expected: deque[dict[str, Any]] = deque(self.match.take_events())
        self.dealt = self.seeded
        self.reshuffled = False
        self.real_hits = 0
        # With no seed, the pile is known only as layers of cards in no order, the top one first.
        self.layers: list[list[int]] = []

    def finished(self) -> bool:
        return self.match.over and not self.expected

    def check(self, event: dict[str, Any]) -> None:
        kind: str = event["type"]
        if kind not in CHECKED:
            return
        if self.reshuffled and kind != "hit":
            raise _EarlierFault("A reshuffle must come right before a hit.")
        if not self.expected:
            if self.match.over:
                raise IllegalMove("The match is already over.")
            if kind == "reshuffle":
                self.reshuffled = True
                return
            self._feed(kind, event)
            self.expected.extend(self.match.take_events())
            self._check_reshuffle()
            if kind == "play" and not self.seeded:
                self._follow_shuffle(event)
        if not self.expected:
            raise IllegalMove("Time was already up.")
        _compare(event, self.expected.popleft())

    def _check_reshuffle(self) -> None:
        needed = bool(self.expected) and self.expected[0]["type"] == "reshuffle"
        if self.reshuffled and not needed:
            raise _EarlierFault("The pile had enough cards, so there was no reshuffle.")
        if self.reshuffled:
            self.expected.popleft()
        self.reshuffled = False

    def _follow_shuffle(self, event: dict[str, Any]) -> None:
        """With no seed, a shuffle may deal the same cards in any way, to the right counts."""
        state, expected = self.match.state, self.expected[0]
        if "hands" not in expected or state.effect(state.top) != SHUFFLE:
            return
        hands = self._hands(event)
        pooled = sorted(card for hand in state.hands for card in hand.cards())
        if [len(hand) for hand in hands] != state.counts():
            raise IllegalMove(f"The shuffle must deal hands of {state.counts()} cards.")
        if sorted(card for hand in hands for card in hand) != pooled:
            raise IllegalMove("The shuffle must deal the cards that were in the hands.")
        state.set_hands(hands)
        expected["hands"] = state.named_hands()

    def _hands(self, event: dict[str, Any]) -> list[list[int]]:
        given = fields.per_seat(event, "hands", len(self.match.names))
        return [fields.cards(hand, "hands", self.box) for hand in given]

    def _feed(self, kind: str, event: dict[str, Any]) -> None:
        match = self.match
        if kind == "deal":
            self._deal(event)
        elif not self.dealt:
            raise IllegalMove('A record starts with a "deal".')
        elif kind == "time_up":
            match.stop()
        elif kind in ("game_end", "match_end"):
            raise IllegalMove(f"The {kind.partition('_')[0]} is not over yet.")
        elif kind == "hit":
            self._hit(event)
        elif kind in ("open", "play", "pass", "accept", "challenge"):
            self._check_turn(event)
            match.apply(event | {"do": kind})
        elif kind == "uno":
            match.call_uno(fields.number(event, "seat"))
        elif kind == "catch":
            match.catch(fields.number(event, "seat"), fields.number(event, "target"))
        elif kind == "fault":
            cause = event.get("cause")
            match.fault(fields.number(event, "seat"), cause if isinstance(cause, str) else "")
        else:
            hands = match.state.hands.copy()
            match.forfeit(fields.number(event, "seat"))
            self.layers.append(hands[event["seat"]].cards())

    def _check_turn(self, event: dict[str, Any]) -> None:
        seat, owed = self.match.seat, self.match.owed
        if owed is not None:
            raise IllegalMove(f"A hit by seat {owed.seat} is missing.")
        if seat is not None and fields.number(event, "seat") != seat:
            raise IllegalMove(f"It is the turn of seat {seat}, not of seat {event['seat']}.")

    def _deal(self, event: dict[str, Any]) -> None:
        if self.seeded:
            self.match.next_game()
            return
        state = self.match.clear_table() if self.dealt else self.match.state
        if not self.dealt:
            turns.check_seat(state, fields.number(event, "dealer"))
            state.dealer = event["dealer"]
        hands = self._hands(event)
        top = fields.card(event.get("top"), "top", self.box)
        for seat, hand in enumerate(hands):
            size = HAND_SIZE if state.is_in(seat) else 0
            if len(hand) != size:
                raise IllegalMove(f"Seat {seat} must be dealt {size} cards, not {len(hand)}.")
        dealt = [top, *(card for hand in hands for card in hand)]
        check_cards(self.box.names_of(dealt), self.box)
        dealing.lay_out(state, hands, top)
        self.layers = [state.rules.box.cards.copy()]
        self._take_from_pile(dealt)
        self.dealt = True

    def _hit(self, event: dict[str, Any]) -> None:
        match, state = self.match, self.match.state
        blaster = state.rules.has_blaster
        if match.owed is None:
            self._check_turn(event)
            if state.stack is not None:
                raise IllegalMove(f"The answer of seat {match.seat} is missing before this hit.")
            if event.get("why") != "turn":
                raise IllegalMove("No card or catch forces a hit here.")
            match.apply({"do": "hit", "slot": event.get("slot") if blaster else None})
        received = fields.cards(event.get("cards"), "cards", self.box)
        count = fields.number(event, "shot") if "shot" in event else len(received)
        real = event.get("source") is not None and not state.rules.has_pile
        self.real_hits += real
        if self.seeded:
            match.resolve_hit(count if real else None)
            return
        if len(received) > MAX_SHOT:
            raise IllegalMove(f"A hit gives 0 to {MAX_SHOT} cards, not {len(received)}.")
        drawn = received
        if blaster:
            inserted = event.get("inserted")
            drawn = [] if inserted is None else [fields.card(inserted, "inserted", self.box)]
        if self.reshuffled:
            self.layers.append(state.discards[:-1])
        self._take_from_pile(drawn)
        supply = len(state.pile) + len(state.discards) - 1
        if len(drawn) != min(count if state.rules.dispenser == "launcher" else 1, supply):
            raise IllegalMove("The pile did not give as many cards as the hit took.")
        turns.resolve_hit(state, count, None, drawn)
        match.score_if_over()

    def _take_from_pile(self, cards: list[int]) -> None:
        wanted = cards.copy()
        for layer in self.layers:
            for card in wanted.copy():
                if card in layer:
                    layer.remove(card)
                    wanted.remove(card)
            if layer:
                break
        if wanted:
            raise IllegalMove(f"{self.box.names[wanted[0]]} cannot have come off the pile.")


def _compare(event: dict[str, Any], expected: dict[str, Any]) -> None:
    kind = expected["type"]
    if event["type"] != kind:
        raise IllegalMove(f'A "{kind}" event is missing before this "{event["type"]}".')
    if kind == "game_end" and event.get("blocked") and "blocked" not in expected:
        raise IllegalMove("The game was not blocked.")
    for field, value in expected.items():
        given = event.get(field)
        # A play may leave out a `top` that is the card itself, and an empty `with`.
        implied = kind == "play" and given is None and (field == "top" or value == [])
        if not implied and field not in _UNCHECKED_FIELDS:
            fields.expect(kind, field, given, value, any_order=field in _CARD_LISTS)
