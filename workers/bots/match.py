"""Plays a match's bots: the one driver behind `play`, `arena` and the server."""

from collections.abc import Sequence
from typing import Self

from engine import HOUSE_BOTS, Match, play_house, visible
from tournaments.turns import Answer

from .seat import Seat
from .types import DEFAULT_LIMITS, BotSpec, Fault, Json, Limits


class BotMatch:
    """The bots of one match. A seat whose spec is None is a person's, and the caller moves for it.

    `state` resumes a match at the start of a game. The result is the same as without the break
    unless a bot plays from what it remembers of earlier games, which `fresh_each_game` rules out.
    """

    def __init__(
        self,
        match: Match,
        specs: Sequence[BotSpec | None],
        limits: Limits = DEFAULT_LIMITS,
        *,
        fresh_each_game: bool = False,
        state: Json | None = None,
    ) -> None:
        saved = state["seats"] if state else [None] * len(specs)
        self.match = match
        self._players = len(specs)
        self._fresh_each_game = fresh_each_game
        self._seats = {n: Seat(spec, limits, saved[n]) for n, spec in enumerate(specs) if spec}
        self._house = [spec.name for spec in specs if spec and spec.kind == "house"]
        self._house_bots = {
            number: HOUSE_BOTS[seat.spec.name]
            for number, seat in self._seats.items()
            if seat.spec.kind == "house"
        }
        self._events: list[Json] = []
        self._game = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        for seat in self._seats.values():
            seat.player.stop()

    def play_game(self) -> list[Json]:
        """Play to the end of the running game, and return the events not yet handed out."""
        match = self.match
        if match.between_games and not match.over:
            match.next_game()
        if len(self._house) == self._players:
            play_house(match, self._house, games=1)
        else:
            games = match.scoreboard.games
            while not match.over and match.scoreboard.games == games:
                number = match.seat
                if number is not None and (bot := self._house_bots.get(number)):
                    # A house bot has no faults, time or log to account for.
                    view, legal = match.view(number), match.legal_moves()
                    match.apply(bot(view, legal, match.bot_seed(number)))
                else:
                    self.step()
                self.catch_lapse()
        return self.take_events()

    def step(self) -> Answer:
        """Have the bot on turn decide, and apply its move, its fallback move or its forfeit."""
        match, number = self.match, self.match.seat
        if number is None or number not in self._seats:
            raise ValueError("No bot is on turn.")
        self._collect()
        if self._fresh_each_game and self._game != match.game_number:
            self._game = match.game_number
            for other in self._seats.values():
                other.restart()
        seat = self._seats[number]
        view, legal = match.view(number), match.legal_moves()
        seat.log.at = match.game_number, match.state.decisions + 1
        answer = seat.decide(view, legal, match.bot_seed(number))
        if answer.fault:
            match.fault(number, answer.fault)
        if answer.forfeits:
            match.forfeit(number)
            self._collect()
            seat.player.stop()
        else:
            match.apply(answer.move)
        return answer

    def catch_lapse(self) -> None:
        """If somebody has not called UNO, the next bot in the order of play catches them."""
        match, lapsed = self.match, self.match.lapsed
        if lapsed is None:
            return
        direction = match.view(None)["direction"]
        for distance in range(1, self._players):
            number = (lapsed + distance * direction) % self._players
            if number in self._seats and number not in match.scoreboard.absent:
                match.catch(number, lapsed)
                return

    def take_events(self) -> list[Json]:
        self._collect()
        events, self._events = self._events, []
        if self.match.over:
            # Bots hear of the end now, so that their last words are in the logs.
            self.close()
        return events

    def take_logs(self) -> dict[int, str]:
        """What each bot logged since the last call. The cap holds for the match as a whole."""
        return {n: text for n, seat in self._seats.items() if (text := seat.log.take())}

    def faults(self) -> list[int]:
        return [self._seats[n].bank.faults if n in self._seats else 0 for n in range(self._players)]

    def first_faults(self) -> dict[int, Fault]:
        return {n: seat.first_fault for n, seat in self._seats.items() if seat.first_fault}

    def state(self) -> Json:
        seats = self._seats
        return {"seats": [seats[n].state() if n in seats else None for n in range(self._players)]}

    def _collect(self) -> None:
        if events := self.match.take_events():
            self._events += events
            for number, seat in self._seats.items():
                if seat.player.listens:
                    seat.player.tell([visible(event, number) for event in events])
