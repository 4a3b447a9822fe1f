"""The score of a match, with no cards in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .errors import IllegalMove
from .rules import Rules


class Scoreboard:
    """Its lists are replaced, never changed, so a caller may keep one."""

    def __init__(self, rules: Rules, players: int) -> None:
        rules.check_players(players)
        self.rules = rules
        self.players = players
        self.games = 0
        self.totals = [0] * players
        self.games_won = [0] * players
        self.left = [0] * players
        self.forfeited: list[int] = []
        self.stopped = False
        self.over = False

    def add_game(self, winner: int, left: Sequence[int]) -> list[int]:
        """Score a game from the points left in each hand, and return what each seat adds."""
        self._check_playing(winner)
        if len(left) != self.players:
            raise IllegalMove(f"A game's score needs {self.players} hands, not {len(left)}.")
        held = [0 if seat in self.forfeited else left[seat] for seat in range(self.players)]
        points = [0] * self.players
        for seat, value in enumerate(held):
            if value < 0:
                raise IllegalMove("A hand cannot be worth less than 0 points.")
            if self.rules.scoring == "tally":
                points[seat] = value
            elif seat != winner:
                points[winner] += value
        self.games += 1
        self.totals = [total + points[seat] for seat, total in enumerate(self.totals)]
        self.left = [total + held[seat] for seat, total in enumerate(self.left)]
        self.games_won = self.games_won.copy()
        self.games_won[winner] += 1
        self.over = self._end_is_due() and not self._lead_is_shared()
        return points

    def forfeit(self, seat: int) -> None:
        self._check_playing(seat)
        self.forfeited = [*self.forfeited, seat]
        self.over = len(self.forfeited) == self.players - 1

    def stop(self) -> None:
        """Time is up: the next game to be added is the last, unless it leaves the lead shared."""
        self.stopped = True

    def places(self) -> list[int]:
        """Each seat's place, from 1. Provisional until the match is over."""
        ranks = [self._rank(seat) for seat in range(self.players)]
        return [1 + sum([other < rank for other in ranks]) for rank in ranks]

    def _rank(self, seat: int) -> list[int]:
        if seat in self.forfeited:
            return [self.players - self.forfeited.index(seat)]
        return [0, self._behind(seat), -self.games_won[seat], self.left[seat]]

    def _behind(self, seat: int) -> int:
        return self.totals[seat] if self.rules.scoring == "tally" else -self.totals[seat]

    def _end_is_due(self) -> bool:
        limit = self.rules.max_games
        if self.stopped or (limit is not None and self.games >= limit):
            return True
        return any(total >= self.rules.target for total in self.totals)

    def _lead_is_shared(self) -> bool:
        behind = [self._behind(seat) for seat in range(self.players) if seat not in self.forfeited]
        behind.sort()
        return behind[0] == behind[1]

    def _check_playing(self, seat: int) -> None:
        if self.over:
            raise IllegalMove("The match is over.")
        if not 0 <= seat < self.players:
            raise IllegalMove(f"There is no seat {seat} at this table.")
        if seat in self.forfeited:
            raise IllegalMove(f"Seat {seat} has forfeited.")

    def save(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "totals": self.totals.copy(),
            "games_won": self.games_won.copy(),
            "left": self.left.copy(),
            "forfeited": self.forfeited.copy(),
            "stopped": self.stopped,
            "over": self.over,
        }

    @staticmethod
    def load(rules: Rules, saved: Mapping[str, Any]) -> Scoreboard:
        board = Scoreboard(rules, len(saved["totals"]))
        board.games = saved["games"]
        board.totals = list(saved["totals"])
        board.games_won = list(saved["games_won"])
        board.left = list(saved["left"])
        board.forfeited = list(saved["forfeited"])
        board.stopped = saved["stopped"]
        board.over = saved["over"]
        return board
