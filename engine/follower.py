"""A game with real cards, followed from what an operator enters."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from . import chance, dealing, dispensers, fields, legality, turns, views
from .cards import NAMES, TRADE, UNSEEN, kind_of, names_of
from .corrections import correct
from .errors import IllegalMove, MalformedMove
from .hands import check_cards
from .holding import Hand, face_down
from .leftovers import Leftovers
from .moves import HIT, OPEN, card_of, read_move, write_moves
from .profiles import MAX_SHOT
from .rules import Rules
from .scoreboard import Scoreboard
from .snapshots import copy_state
from .spelling import unknown
from .state import NONE, State

# What each kind of entry answers. Those with `None` may come at any time during play.
_ANSWERS: Final[dict[str, str | None]] = {
    "deal": "deal",
    "open": "open",
    "play": "move",
    "hit": "move",
    "count": "count",
    "cards": "cards",
    "left": "left",
    "uno": None,
    "catch": None,
    "forfeit": None,
    "reshuffle": None,
    "correct": None,
}
_ASKS: Final = {
    "deal": "the deal",
    "open": "the colour for the turned-up wild",
    "move": "a play or a hit",
    "count": "how many cards the hit gave",
    "cards": "the cards that the bot received",
    "left": "what is left in the hands",
}


class Follower:
    """One game. `seat` is the bot's, whose cards are known, or `None` if no hand is.

    It is a function of its arguments: store the entries, and undo by passing fewer.
    `scoreboard` is the match before this game, and is not changed.
    """

    def __init__(
        self,
        rules: Rules,
        players: int,
        seat: int | None = None,
        entries: Iterable[Any] = (),
        *,
        scoreboard: Scoreboard | None = None,
    ) -> None:
        board = Scoreboard.load(rules, (scoreboard or Scoreboard(rules, players)).save())
        if board.over or board.players != players:
            raise ValueError(f"That scoreboard has no game left to play for {players} seats.")
        if seat is not None and not 0 <= seat < players:
            raise ValueError(f"There is no seat {seat} at this table.")
        self.rules = rules
        self.seat = seat
        self.scoreboard = board
        self.events: list[dict[str, Any]] = []
        self.over = False
        self.winner: int | None = None
        self.left: list[int] | None = None
        self._state = State(rules, players, "", board.games + 1)
        self._state.external_hits = True
        for gone in board.forfeited:
            self._state.gone |= 1 << gone
            self._state.still_in -= 1
        self._waiting: list[dict[str, Any]] = []  # Events that lack the bot's new cards.
        self._leftovers = Leftovers()
        for entry in entries:
            self.enter(entry)

    @property
    def need(self) -> dict[str, Any] | None:
        """What to enter next, as `{"need": kind, ...}`; `None` once the game is scored."""
        state = self._state
        if self.over:
            return None
        if state.top == NONE:
            return {"need": "deal", "seat": self.seat if self._bot_hand() is not None else None}
        if missing := (self._bot_hand() or []).count(UNSEEN):
            why = "hit" if self._waiting[-1]["type"] == "hit" else "trade"
            return {"need": "cards", "seat": self.seat, "count": missing, "why": why}
        if state.over:
            seats = self._leftovers.missing(state)
            return {"need": "left", "seat": seats[0], "seats": seats}
        if state.owed:
            hit = state.owed[0]
            slot = int(dispensers.slot_of(state, hit)) if self.rules.has_blaster else None
            seat, why = dispensers.seat_of(hit), dispensers.why_of(hit)
            return {"need": "count", "seat": seat, "why": why, "slot": slot}
        return {"need": "open" if state.color == NONE else "move", "seat": state.turn}

    @property
    def bot_to_move(self) -> bool:
        need = self.need
        return need is not None and need["need"] in ("open", "move") and need["seat"] == self.seat

    @property
    def lapsed(self) -> int | None:
        return None if self._state.lapsed == NONE else int(self._state.lapsed)

    def view(self) -> dict[str, Any]:
        """The bot's view, or a spectator's. Cards that are still to be entered show as "?"."""
        if self._state.top == NONE:
            raise IllegalMove("Enter the deal first.")
        return views.view(self._state, self.seat, self.scoreboard.totals)

    def legal_moves(self) -> list[dict[str, Any]]:
        """The bot's moves, when it is to move."""
        return write_moves(legality.legal_moves(self._state)) if self.bot_to_move else []

    def bot_seed(self, seed: str) -> int:
        state = self._state
        return chance.bot_seed(chance.bot_keys(seed), self.seat or 0, state.number, state.decisions)

    def unseen(self) -> dict[str, int]:
        """How many of each card are neither among the discards nor in the bot's hand."""
        counts = dict(self.rules.box.counts)
        for card in self._state.discards + (self._bot_hand() or []):
            if card != UNSEEN:
                counts[NAMES[card]] -= 1
        return {name: count for name, count in counts.items() if count > 0}

    def playable(self) -> list[str]:
        """The cards to offer: those that may open the game, or that the seat on turn may play."""
        state, box, need = self._state, self.rules.box, self.need
        if need is None or need["need"] not in ("deal", "move"):
            return []
        if need["need"] == "deal":
            return [name for name in box.counts if fields.card(name, "top") not in box.put_back]
        hand = state.hands[state.turn].cards()
        held = hand if self.bot_to_move else fields.cards(list(self.unseen()), "card")
        fitting = [c for c in held if state.fits(c) and (kind_of(c) != TRADE or len(hand) > 1)]
        return names_of(list(dict.fromkeys(fitting)))

    def enter(self, entry: object) -> list[dict[str, Any]]:
        """Take one entry and return the events that it completes. A refused one changes nothing."""
        if not isinstance(entry, dict):
            raise MalformedMove('An entry must be an object, such as {"do": "hit"}.')
        action, need = entry.get("do"), self.need
        if not isinstance(action, str) or action not in _ANSWERS:
            raise MalformedMove(unknown('"do"', action, _ANSWERS))
        if need is None:
            raise IllegalMove("The game is over.")
        any_time = _ANSWERS[action] is None and need["need"] not in ("deal", "cards")
        # The bot's new cards are often the first sign that the table refilled its machine.
        any_time = any_time or (action == "reshuffle" and need["need"] == "cards")
        if _ANSWERS[action] != need["need"] and not any_time:
            raise IllegalMove(f"Enter {_ASKS[need['need']]} first.")
        state = copy_state(self._state)
        events: list[dict[str, Any]] = []
        state.events = events
        self._take(state, action, entry)
        self._state = state
        for seat, hand in enumerate(state.hands):
            if seat != self.seat:
                state.hands[seat] = face_down(hand.size)
        self._waiting = events + self._waiting
        if UNSEEN in (self._bot_hand() or []):
            return []
        done = [views.visible(event, self.seat) for event in self._waiting]
        done += self._score_if_known()
        self._waiting = []
        self.events += done
        return done

    def _take(self, state: State, action: str, entry: dict[str, Any]) -> None:
        if action == "deal":
            self._deal(state, entry)
        elif action in ("open", "play", "hit"):
            self._move(state, entry)
        elif action == "count":
            source = entry.get("source")
            label = source if isinstance(source, str) else None
            turns.resolve_hit(state, fields.number(entry, "count"), label, [UNSEEN] * MAX_SHOT)
        elif action == "cards":
            self._reveal(state, fields.cards(entry.get("cards"), "cards"))
        elif action == "left":
            self._leftovers.enter(state, entry)
        elif action == "uno":
            turns.call_uno(state, fields.number(entry, "seat"))
        elif action == "catch":
            turns.catch(state, fields.number(entry, "seat"), fields.number(entry, "target"))
        elif action == "reshuffle":
            dispensers.reshuffle(state)
        elif action == "correct":
            correct(state, self.seat, entry)
            self._leftovers = Leftovers()
        elif state.over:
            raise IllegalMove("Score the game first.")
        else:
            self.scoreboard.forfeit(fields.number(entry, "seat"))
            turns.forfeit(state, entry["seat"])
            self.over = self.scoreboard.over

    def _deal(self, state: State, entry: dict[str, Any]) -> None:
        turns.check_seat(state, fields.number(entry, "dealer"))
        state.dealer = entry["dealer"]
        top = fields.card(entry.get("top"), "top")
        size = dealing.HAND_SIZE
        hands = [[UNSEEN] * (size if state.is_in(seat) else 0) for seat in range(state.players)]
        hand: list[int] = []
        if self.seat is not None and state.is_in(self.seat):
            hand = hands[self.seat] = fields.cards(entry.get("hand"), "hand")
            if len(hand) != size:
                raise IllegalMove(f"The bot is dealt {size} cards, not {len(hand)}.")
        check_cards(names_of([top, *hand]), self.rules.edition)
        dealing.lay_out(state, hands, top)

    def _move(self, state: State, entry: dict[str, Any]) -> None:
        move, seat = read_move(entry), int(state.turn)
        if entry.get("seat") not in (None, seat):
            raise IllegalMove(f"It is the turn of seat {seat}.")
        card: int = card_of(move)
        if seat != self.seat and card not in (HIT, OPEN):
            # The cards are shown into the hand, and from there on the rules are the usual ones.
            shed = fields.cards(entry.get("with", []), "with") if legality.sheds_color(card) else []
            if any(other >> 4 != card >> 4 for other in shed):
                raise IllegalMove(f"Only cards of its own colour go under {NAMES[card]}.")
            rest = state.hands[seat].size - len(shed) - 1
            if rest < 0:
                raise IllegalMove(f"Seat {seat} holds only {state.hands[seat].size} cards.")
            self._check_unseen([card, *shed])
            state.hands[seat] = Hand([card, *shed] + [UNSEEN] * rest)
        legality.check_move(state, move)
        turns.make_move(state, move)

    def _reveal(self, state: State, cards: list[int]) -> None:
        assert self.seat is not None
        hand = state.hands[self.seat].cards()
        if len(cards) != hand.count(UNSEEN):
            raise IllegalMove(f"The bot received {hand.count(UNSEEN)} cards, not {len(cards)}.")
        self._check_unseen(cards)
        state.hands[self.seat] = Hand([card for card in hand if card != UNSEEN] + cards)
        event = self._waiting[-1]
        if event["type"] == "hit":
            event["cards"] = names_of(cards)
        else:
            event["hands"] = state.named_hands()

    def _score_if_known(self) -> list[dict[str, Any]]:
        state = self._state
        if self.over or not state.over or self._leftovers.missing(state):
            return []
        left = self._leftovers.points(state)
        if state.blocked:
            state.winner = turns.lowest_hand(state, left)
        self.over, self.winner, self.left = True, int(state.winner), left
        points = self.scoreboard.add_game(state.winner, left)
        event = turns.end_event(state, points, self.scoreboard.totals)
        event["hands"] = self._leftovers.named(state)
        return [event]

    def _bot_hand(self) -> list[int] | None:
        seat = self.seat
        return (
            None if seat is None or not self._state.is_in(seat) else self._state.hands[seat].cards()
        )

    def _check_unseen(self, cards: list[int]) -> None:
        check_cards(names_of(cards), self.rules.edition)
        unseen = self.unseen()
        for card in cards:
            if cards.count(card) > unseen.get(NAMES[card], 0):
                raise IllegalMove(
                    f"Every {NAMES[card]} is already among the discards or in the bot's hand. "
                    "If the discards were shuffled in, enter that first."
                )
