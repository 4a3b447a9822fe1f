"""Games at one table until the scoreboard says that it is over."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from . import chance, dealing, dispensers, legality, snapshots, turns, views
from .errors import IllegalMove
from .language import gettext
from .moves import read_move, write_moves
from .rules import Rules
from .scoreboard import Scoreboard
from .spelling import unknown
from .state import NONE, State

if TYPE_CHECKING:
    from mypy_extensions import i64

FAULTS: Final = ["timeout", "crash", "illegal", "memory", "disconnect"]
_SAVE_FORMAT: Final = "hitfire-match/1"


class Owed(NamedTuple):
    """A hit that waits for its count. `slot` is `None` but for a blaster."""

    id: int
    seat: int
    why: str
    slot: int | None


class Match:
    """`events=False` skips the record, `external_hits` stops before each hit, and `hold` waits
    for `next_game` after each game. `bot_salt` changes the bots' randomness and not the deal."""

    def __init__(
        self,
        rules: Rules,
        names: Sequence[str],
        seed: str,
        *,
        events: bool = True,
        external_hits: bool = False,
        hold: bool = False,
        bot_salt: str = "",
        _resume: State | None = None,
    ) -> None:
        self.rules = rules
        self.names = list(names)
        self.seed = seed
        self.hold = hold
        self.bot_salt = bot_salt
        self.scoreboard = Scoreboard(rules, len(self.names))
        self._earlier_decisions: i64 = 0
        self._earlier_hits: i64 = 0
        self._keys: bytes | None = None
        self.state: State = State(rules, len(self.names), seed, 1) if _resume is None else _resume
        self.state.events = [] if events else None
        self.state.external_hits = external_hits
        if _resume is None:
            dealing.deal(self.state)

    @property
    def over(self) -> bool:
        return self.scoreboard.over

    @property
    def between_games(self) -> bool:
        return self.state.over and not self.scoreboard.over

    @property
    def game_number(self) -> int:
        return self.state.number

    @property
    def seat(self) -> int | None:
        """Who decides next: nobody while a hit is owed, between games and at the end."""
        seat = self.state.decider()
        return None if seat == NONE else int(seat)

    @property
    def decisions(self) -> int:
        return self._earlier_decisions + self.state.decisions

    @property
    def lapsed(self) -> int | None:
        """Who missed an UNO call. They can be caught once no hit is owed."""
        return None if self.state.lapsed == NONE else int(self.state.lapsed)

    @property
    def lapse_id(self) -> int:
        # A lapse opens with one decision and closes by the next.
        return self.decisions

    @property
    def owed(self) -> Owed | None:
        state = self.state
        if len(state.owed) == 0:
            return None
        hit = state.owed[0]
        return Owed(
            self._earlier_hits + state.hits + 1,
            dispensers.seat_of(hit),
            dispensers.why_of(hit),
            int(dispensers.slot_of(state, hit)) if self.rules.has_blaster else None,
        )

    @property
    def external_hits(self) -> bool:
        return self.state.external_hits

    @external_hits.setter
    def external_hits(self, external: bool) -> None:
        """Switching it off makes the hits that are owed with the simulated dispenser."""
        self.state.external_hits = external
        while not external and len(self.state.owed) > 0:
            self.resolve_hit(None)

    def view(self, seat: int | None) -> dict[str, Any]:
        return views.view(self.state, seat, self.scoreboard.totals)

    def legal_moves(self) -> list[dict[str, Any]]:
        return write_moves(legality.legal_moves(self.state), self.rules)

    def bot_seed(self, seat: int) -> int:
        """Randomness for the seat's next decision, the same however often it is asked."""
        return chance.bot_seed(self.bot_keys(), seat, self.state.number, self.state.decisions)

    def bot_keys(self) -> bytes:
        if self._keys is None:
            self._keys = chance.bot_keys(self.seed + self.bot_salt)
        return self._keys

    def apply(self, move: object) -> None:
        code = read_move(move, self.rules)
        legality.check_move(self.state, code)
        turns.make_move(self.state, code)
        self.score_if_over()

    def resolve_hit(self, count: int | None, *, source: str | None = None) -> None:
        """Make the owed hit with a real count, or with the simulated dispenser for `None`.

        A real count marks its event with `source`, which tells `verify` that the seed did not
        decide it. For a blaster any count above 0 means that it fired, and a pile gives one card
        whatever the count.
        """
        turns.resolve_hit(self.state, count, source or "external")
        self.score_if_over()

    def call_uno(self, seat: int) -> None:
        turns.call_uno(self.state, seat)

    def catch(self, seat: int, target: int) -> None:
        turns.catch(self.state, seat, target)

    def fault(self, seat: int, cause: str) -> None:
        """Note a bot's fault. The caller makes the fallback move."""
        self._check_playing(seat)
        if cause not in FAULTS:
            raise IllegalMove(unknown("cause", cause, FAULTS))
        self.state.emit({"type": "fault", "seat": seat, "cause": cause})

    def forfeit(self, seat: int) -> None:
        self._check_playing(seat)
        scored = self.state.over
        self.scoreboard.forfeit(seat)
        turns.forfeit(self.state, seat)
        if self.over:
            self._announce_end()
        elif not scored:
            self.score_if_over()

    def stop(self) -> None:
        """Time is up: the game that is running, or else the next one, is the last."""
        if not self.over and not self.scoreboard.stopped:
            self.scoreboard.stop()
            self.state.emit({"type": "time_up"})

    def next_game(self) -> None:
        dealing.deal(self.clear_table())

    def clear_table(self) -> State:
        """Pass the deal on, and return the next game with no cards in it yet."""
        if not self.between_games:
            raise IllegalMove(
                gettext("The match is over.")
                if self.over
                else gettext("The game is still running.")
            )
        last = self.state
        state = State(self.rules, last.players, self.seed, last.number + 1)
        state.gone, state.still_in = last.gone, last.still_in
        for seat in self.scoreboard.just_out:
            state.leave(seat)
        state.events, state.external_hits = last.events, last.external_hits
        state.dealer = state.neighbor(last.dealer, 1)
        self._earlier_decisions += last.decisions
        self._earlier_hits += last.hits
        self.state = state
        return state

    def score_if_over(self) -> None:
        """Follows every step that can end the running game."""
        state = self.state
        if not state.over:
            return
        points = self.scoreboard.add_game(state.winner, state.left())
        if state.events is not None:
            state.emit(turns.end_event(state, points, self.scoreboard))
        if self.over:
            self._announce_end()
        elif not self.hold:
            self.next_game()

    def _announce_end(self) -> None:
        if self.state.events is not None:
            totals, places = self.scoreboard.totals.copy(), self.scoreboard.places()
            self.state.emit({"type": "match_end", "totals": totals, "places": places})

    def _check_playing(self, seat: int) -> None:
        if self.over:
            raise IllegalMove(gettext("The match is over."))
        turns.check_seat(self.state, seat)

    def take_events(self) -> list[dict[str, Any]]:
        """The events since the last call, with every card visible."""
        events = self.state.events
        if events is None:
            return []
        self.state.events = []
        return events

    def copy(self) -> Match:
        """An independent match at the same point, with no events waiting."""
        return _resume(snapshots.copy_state(self.state), self._save_table())

    def save(self) -> dict[str, Any]:
        """The match as JSON. It holds the seed and every hand, so it is secret."""
        return self._save_table() | {"game": snapshots.save_state(self.state)}

    @staticmethod
    def load(saved: Mapping[str, Any]) -> Match:
        return _load(saved)

    def __reduce__(self) -> tuple[Any, ...]:
        return (_load, (self.save(),))

    def _save_table(self) -> dict[str, Any]:
        return {
            "format": _SAVE_FORMAT,
            "names": self.names.copy(),
            "events": self.state.events is not None,
            "hold": self.hold,
            "bot_salt": self.bot_salt,
            "scoreboard": self.scoreboard.save(),
            "earlier": [self._earlier_decisions, self._earlier_hits],
        }


def _load(saved: Mapping[str, Any]) -> Match:
    if saved.get("format") != _SAVE_FORMAT:
        raise ValueError(f"This is not a match that was saved as {_SAVE_FORMAT}.")
    return _resume(snapshots.load_state(saved["game"]), saved)


def _resume(state: State, saved: Mapping[str, Any]) -> Match:
    match = Match(
        state.rules,
        saved["names"],
        state.deck_chance.seed,
        events=saved["events"],
        external_hits=state.external_hits,
        hold=saved["hold"],
        bot_salt=saved.get("bot_salt", ""),
        _resume=state,
    )
    match.scoreboard = Scoreboard.load(state.rules, saved["scoreboard"])
    match._earlier_decisions, match._earlier_hits = saved["earlier"]
    return match
