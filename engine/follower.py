"""A game with real cards, followed from what an operator enters."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from . import chance, dealing, dispensers, fields, legality, turns, views
from .cards import HAND_SIZE, SHUFFLE, TRADE, UNSEEN
from .corrections import correct
from .decks import check_cards
from .errors import IllegalMove, MalformedMove
from .holding import Hand, face_down
from .language import gettext, gettext_noop, ngettext
from .leftovers import Leftovers
from .moves import CHALLENGE, PASS, card_of, read_move, write_moves
from .profiles import MAX_SHOT
from .rules import Rules
from .scoreboard import Scoreboard
from .snapshots import copy_state
from .spelling import unknown
from .state import NONE, State
from .titles import mention

# What each kind of entry answers. Those with `None` may come at any time during play.
_ANSWERS: Final[dict[str, str | None]] = {
    "deal": "deal",
    "open": "open",
    "play": "move",
    "hit": "move",
    "pass": "move",
    "accept": "move",
    "challenge": "move",
    "verdict": "verdict",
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
    "deal": gettext_noop("Enter the deal first."),
    "open": gettext_noop("Enter the colour for the turned-up wild first."),
    "move": gettext_noop("Enter the next move first."),
    "verdict": gettext_noop("Enter whether the challenged card was a bluff first."),
    "count": gettext_noop("Enter how many cards the hit gave first."),
    "cards": gettext_noop("Enter the cards that the bot received first."),
    "left": gettext_noop("Enter what is left in the hands first."),
}


class Follower:
    """One game. `seat` is the bot's, whose cards are known, or `None` if no hand is.

    It is a function of its arguments: store the entries, and undo by passing fewer.
    `scoreboard` is the match before this game, and is not changed.
    """

    _asks_for_draws = False  # A draw from the pile is one card, so nobody needs to count it.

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
        for gone in board.absent:
            self._state.leave(gone)
        self._box = rules.box
        self._challenged = False  # A person's card, whose verdict is still to be entered.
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
            why = "hit" if self._blank_hits() else "trade"
            return {"need": "cards", "seat": self.seat, "count": missing, "why": why}
        if state.over:
            seats = self._leftovers.missing(state)
            return {"need": "left", "seat": seats[0], "seats": seats}
        if state.owed:
            hit = state.owed[0]
            slot = int(dispensers.slot_of(state, hit)) if self.rules.has_blaster else None
            seat, why = dispensers.seat_of(hit), dispensers.why_of(hit)
            return {"need": "count", "seat": seat, "why": why, "slot": slot}
        if state.stack is not None and self._challenged:
            whose = {"seat": state.turn, "target": state.stack.last}
            return {"need": "verdict", **whose, "count": len(state.stack.hand)}
        need = {"need": "open" if state.color == NONE else "move", "seat": state.turn}
        if state.stack is not None:
            others = ["challenge", "accept"] if legality.may_challenge(state) else ["accept"]
            return need | {"replies": others, "owed": state.stack.hits}
        return need if state.drawn == NONE else need | {"replies": ["pass"]}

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
            raise IllegalMove(gettext("Enter the deal first."))
        return views.view(self._state, self.seat, self.scoreboard.totals)

    def exposed(self) -> dict[str, Any] | None:
        """While the bot's card may be challenged: the `hand` to show, and if it was a `bluff`."""
        stack = self._state.stack
        if stack is None or stack.last != self.seat or not legality.may_challenge(self._state):
            return None
        return {"hand": self._box.names_of(stack.hand), "bluff": stack.bluff}

    def legal_moves(self) -> list[dict[str, Any]]:
        """The bot's moves, when it is to move."""
        moves = legality.legal_moves(self._state) if self.bot_to_move else []
        return write_moves(moves, self.rules)

    @property
    def decisions(self) -> int:
        """How many moves all seats have made in this game."""
        return int(self._state.decisions)

    def bot_seed(self, seed: str) -> int:
        state = self._state
        return chance.bot_seed(chance.bot_keys(seed), self.seat or 0, state.number, state.decisions)

    def unseen(self) -> dict[str, int]:
        """How many of each card are neither among the discards nor in the bot's hand."""
        counts = dict(self._box.counts)
        for card in self._state.discards + (self._bot_hand() or []):
            if card != UNSEEN:
                counts[self._box.names[card]] -= 1
        return {name: count for name, count in counts.items() if count > 0}

    def playable(self) -> list[str]:
        """The cards to offer: those that may open the game, or that the seat on turn may play."""
        state, box, need = self._state, self._box, self.need
        if need is None or need["need"] not in ("deal", "move"):
            return []
        if need["need"] == "deal":
            return [name for name in box.counts if box.ids[name] not in box.put_back]
        if self.bot_to_move:
            return list(dict.fromkeys(m["card"] for m in self.legal_moves() if "card" in m))
        last = state.hands[state.turn].size == 1
        fitting = [card for card in box.ids_of(list(self.unseen())) if state.fits(card)]
        return box.names_of([c for c in fitting if not (last and state.effect(c) == TRADE)])

    def enter(self, entry: object) -> list[dict[str, Any]]:
        """Take one entry and return the events that it completes. A refused one changes nothing."""
        if not isinstance(entry, dict):
            raise MalformedMove('An entry must be an object, such as {"do": "hit"}.')
        action, need = entry.get("do"), self.need
        if not isinstance(action, str) or action not in _ANSWERS:
            raise MalformedMove(unknown('"do"', action, _ANSWERS))
        if need is None:
            raise IllegalMove(gettext("The game is over."))
        any_time = _ANSWERS[action] is None and need["need"] not in ("deal", "cards", "verdict")
        # The bot's new cards are often the first sign that the table refilled its machine.
        any_time = any_time or (action == "reshuffle" and need["need"] == "cards")
        if _ANSWERS[action] != need["need"] and not any_time:
            raise IllegalMove(gettext(_ASKS[need["need"]]))
        state = copy_state(self._state)
        events: list[dict[str, Any]] = []
        state.events = events
        self._take(state, action, entry)
        while state.owed and self.rules.has_pile and not self._asks_for_draws:
            turns.resolve_hit(state, None, None, [UNSEEN])
        self._state = state
        for seat, hand in enumerate(state.hands):
            if seat != self.seat:
                state.hands[seat] = face_down(hand.size)
        # Only a reshuffle can come while events wait, and it belongs before the bot's hits.
        at = self._waiting.index(blank[0]) if (blank := self._blank_hits()) else 0
        self._waiting[at:at] = events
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
        elif _ANSWERS[action] in ("open", "move"):
            self._move(state, entry)
        elif action == "verdict":
            self._judge(state, entry)
        elif action == "count":
            source = entry.get("source")
            label = source if isinstance(source, str) else None
            turns.resolve_hit(state, fields.number(entry, "count"), label, [UNSEEN] * MAX_SHOT)
        elif action == "cards":
            self._reveal(state, fields.cards(entry.get("cards"), "cards", self._box))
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
            raise IllegalMove(gettext("Score the game first."))
        else:
            self.scoreboard.forfeit(fields.number(entry, "seat"))
            turns.forfeit(state, entry["seat"])
            self.over = self.scoreboard.over

    def _deal(self, state: State, entry: dict[str, Any]) -> None:
        turns.check_seat(state, fields.number(entry, "dealer"))
        state.dealer = entry["dealer"]
        top = fields.card(entry.get("top"), "top", self._box)
        size = HAND_SIZE
        hands = [[UNSEEN] * (size if state.is_in(seat) else 0) for seat in range(state.players)]
        hand: list[int] = []
        if self.seat is not None and state.is_in(self.seat):
            hand = hands[self.seat] = fields.cards(entry.get("hand"), "hand", self._box)
            if len(hand) != size:
                raise IllegalMove(
                    gettext("The bot is dealt %(size)s cards, not %(given)s.")
                    % {"size": size, "given": len(hand)}
                )
        check_cards(self._box.names_of([top, *hand]), self._box)
        dealing.lay_out(state, hands, top)

    def _move(self, state: State, entry: dict[str, Any]) -> None:
        move, seat = read_move(entry, self.rules), int(state.turn)
        if entry.get("seat") not in (None, seat):
            raise IllegalMove(gettext("It is the turn of seat %(seat)s.") % {"seat": seat})
        card: int = card_of(move)
        if seat != self.seat and card < PASS:
            self._show_into_hand(state, card, entry)
        legality.check_move(state, move)
        if card == CHALLENGE and state.stack is not None and state.stack.last != self.seat:
            if entry.get("won") is None:
                self._challenged = True
            else:
                self._judge(state, entry)
            return
        turns.make_move(state, move)
        if card < PASS and state.effect(card) == SHUFFLE and state.hands[seat].size:
            state.hands = [face_down(hand.size) for hand in state.hands]

    def _show_into_hand(self, state: State, card: int, entry: dict[str, Any]) -> None:
        """Put the cards that a person plays into their hand, so that the usual rules apply."""
        seat, sheds = state.turn, legality.sheds_color(state.effect(card))
        shed = fields.cards(entry.get("with", []), "with", self._box) if sheds else []
        if any(other >> 4 != card >> 4 for other in shed):
            raise IllegalMove(
                gettext("Only cards of its own colour go under %(card)s.")
                % {"card": mention(state.name(card), state.rules.box)}
            )
        rest = state.hands[seat].size - len(shed) - 1
        if rest < 0:
            raise IllegalMove(
                ngettext(
                    "Seat %(seat)s holds only %(count)s card.",
                    "Seat %(seat)s holds only %(count)s cards.",
                    state.hands[seat].size,
                )
                % {"seat": seat, "count": state.hands[seat].size}
            )
        self._check_unseen([card, *shed])
        state.hands[seat] = Hand([card, *shed] + [UNSEEN] * rest)
        if state.drawn != NONE:
            state.drawn = card

    def _judge(self, state: State, entry: dict[str, Any]) -> None:
        """Make the challenge of a person's card, whose hand only the table can see."""
        assert state.stack is not None
        stack = state.stack = state.stack.copy()
        if not isinstance(entry.get("won"), bool):
            raise MalformedMove('"won" must be true if the card was a bluff, and else false.')
        stack.bluff = entry["won"]
        if isinstance(entry.get("hand"), list):
            shown = fields.cards(entry["hand"], "hand", self._box)
            if len(shown) != len(stack.hand):
                raise IllegalMove(
                    ngettext(
                        "That hand had %(count)s card, not %(given)s.",
                        "That hand had %(count)s cards, not %(given)s.",
                        len(stack.hand),
                    )
                    % {"count": len(stack.hand), "given": len(shown)}
                )
            check_cards(entry["hand"], self._box)
            stack.witness(sorted(shown))
            if stack.bluff != entry["won"]:
                raise IllegalMove(
                    gettext("That hand makes it a bluff.")
                    if stack.bluff
                    else gettext("That hand makes it no bluff.")
                )
        turns.make_move(state, CHALLENGE)
        self._challenged = False
        for event in state.events or []:
            if event["type"] == "challenge" and UNSEEN in stack.hand:
                event["hand"] = len(stack.hand)

    def _blank_hits(self) -> list[dict[str, Any]]:
        """The bot's hits whose cards are still to be entered."""
        hits = [event for event in self._waiting if event["type"] == "hit"]
        return [hit for hit in hits if hit["seat"] == self.seat and hit["cards"]]

    def _reveal(self, state: State, cards: list[int]) -> None:
        assert self.seat is not None
        hand = state.hands[self.seat].cards()
        received = hand.count(UNSEEN)
        if len(cards) != received:
            raise IllegalMove(
                ngettext(
                    "The bot received %(count)s card, not %(given)s.",
                    "The bot received %(count)s cards, not %(given)s.",
                    received,
                )
                % {"count": received, "given": len(cards)}
            )
        self._check_unseen(cards)
        state.hands[self.seat] = Hand([card for card in hand if card != UNSEEN] + cards)
        if state.drawn != NONE:
            state.drawn = cards[0]
        names = iter(self._box.names_of(cards))
        for hit in self._blank_hits():
            hit["cards"] = [next(names) for _ in hit["cards"]]
        if not self._blank_hits():
            self._waiting[-1]["hands"] = state.named_hands()

    def _score_if_known(self) -> list[dict[str, Any]]:
        state = self._state
        if self.over or not state.over or self._leftovers.missing(state):
            return []
        left = self._leftovers.points(state)
        if state.blocked:
            state.winner = turns.lowest_hand(state, left)
        self.over, self.winner, self.left = True, int(state.winner), left
        points = self.scoreboard.add_game(state.winner, left)
        event = turns.end_event(state, points, self.scoreboard)
        event["hands"] = self._leftovers.named(state)
        return [event]

    def _bot_hand(self) -> list[int] | None:
        seat = self.seat
        return (
            None if seat is None or not self._state.is_in(seat) else self._state.hands[seat].cards()
        )

    def _check_unseen(self, cards: list[int]) -> None:
        check_cards(self._box.names_of(cards), self._box)
        unseen = self.unseen()
        for card in cards:
            if cards.count(card) > unseen.get(self._box.names[card], 0):
                raise IllegalMove(
                    gettext(
                        "Every %(card)s is already among the discards or in the bot's hand. If the "
                        "discards were shuffled in, enter that first."
                    )
                    % {"card": mention(self._box.names[card], self._box)}
                )
