"""The score of a match, with no cards in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .errors import IllegalMove
from .language import gettext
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
        # Who left the table, in order: a seat that forfeited, or all whom one game eliminated.
        self._departures: list[list[int]] = []
        self.just_out: list[int] = []  # Those whom the last game eliminated.
        self.out_after = [0] * players  # The game that eliminated each seat, or 0.
        self.stopped = False
        self.over = False

    @property
    def absent(self) -> list[int]:
        """The seats that play no more games: they forfeited, or sit out under elimination."""
        return [seat for seats in self._departures for seat in seats]

    def add_game(self, winner: int, left: Sequence[int]) -> list[int]:
        """Score a game from the points left in each hand, and return what each seat adds."""
        self._check_playing(winner)
        if len(left) != self.players:
            raise IllegalMove(
                gettext("A game's score needs %(players)s hands, not %(given)s.")
                % {"players": self.players, "given": len(left)}
            )
        absent = self.absent
        held = [0 if seat in absent else left[seat] for seat in range(self.players)]
        points = [0] * self.players
        for seat, value in enumerate(held):
            if value < 0:
                raise IllegalMove(gettext("A hand cannot be worth less than 0 points."))
            if self.rules.scoring != "winner":
                points[seat] = value
            elif seat != winner:
                points[winner] += value
        self.games += 1
        self.totals = [total + points[seat] for seat, total in enumerate(self.totals)]
        self.left = [total + held[seat] for seat, total in enumerate(self.left)]
        self.games_won = self.games_won.copy()
        self.games_won[winner] += 1
        if self.rules.scoring == "elimination":
            self._eliminate()
        self.over = self._one_is_left() or (self._end_is_due() and not self._lead_is_shared())
        return points

    def _eliminate(self) -> None:
        """If everybody reaches the target at once, as a blocked game allows, the lowest stay in."""
        playing = self._playing()
        limit = max(self.rules.target, min([self.totals[seat] for seat in playing]) + 1)
        self.just_out = [seat for seat in playing if self.totals[seat] >= limit]
        if self.just_out:
            self._departures = [*self._departures, self.just_out]
            self.out_after = self.out_after.copy()
            for seat in self.just_out:
                self.out_after[seat] = self.games

    def _playing(self) -> list[int]:
        absent = self.absent
        return [seat for seat in range(self.players) if seat not in absent]

    def _one_is_left(self) -> bool:
        return len(self._departures) > 0 and len(self.absent) == self.players - 1

    def forfeit(self, seat: int) -> None:
        """The last seat can forfeit too if no game was played. Then all share the last place."""
        if seat != self.walkover():
            self._check_playing(seat)
        self.forfeited = [*self.forfeited, seat]
        self._departures = [*self._departures, [seat]]
        self.over = self.over or self._one_is_left()

    def walkover(self) -> int | None:
        """The seat that has won without a game, as all the others forfeited."""
        staying = [seat for seat in range(self.players) if seat not in self.forfeited]
        return staying[0] if len(staying) == 1 and not self.games else None

    def stop(self) -> None:
        """Time is up: the next game to be added is the last, unless it leaves the lead shared."""
        self.stopped = True

    def places(self) -> list[int]:
        """Each seat's place, from 1. Provisional until the match is over."""
        if len(self.forfeited) == self.players:
            return [self.players] * self.players
        ranks = [self._rank(seat) for seat in range(self.players)]
        return [1 + sum([other < rank for other in ranks]) for rank in ranks]

    def _rank(self, seat: int) -> list[int]:
        early = 0
        for order, seats in enumerate(self._departures):
            if seat in seats:
                early = self.players - order
        return [early, self._behind(seat), -self.games_won[seat], self.left[seat]]

    def _behind(self, seat: int) -> int:
        return -self.totals[seat] if self.rules.scoring == "winner" else self.totals[seat]

    def _end_is_due(self) -> bool:
        limit = self.rules.max_games
        if self.stopped or (limit is not None and self.games >= limit):
            return True
        if self.rules.scoring == "elimination":
            return False
        return any(total >= self.rules.target for total in self.totals)

    def _lead_is_shared(self) -> bool:
        behind = [self._behind(seat) for seat in self._playing()]
        behind.sort()
        return behind[0] == behind[1]

    def _check_playing(self, seat: int) -> None:
        if self.over:
            raise IllegalMove(gettext("The match is over."))
        if not 0 <= seat < self.players:
            raise IllegalMove(gettext("There is no seat %(seat)s at this table.") % {"seat": seat})
        if seat in self.forfeited:
            raise IllegalMove(gettext("Seat %(seat)s has forfeited.") % {"seat": seat})
        if len(self._departures) > 0 and seat in self.absent:
            raise IllegalMove(
                gettext("Seat %(seat)s has reached the target, and sits out.") % {"seat": seat}
            )

    def save(self) -> dict[str, Any]:
        saved: dict[str, Any] = {
            "games": self.games,
            "totals": self.totals.copy(),
            "games_won": self.games_won.copy(),
            "left": self.left.copy(),
            "forfeited": self.forfeited.copy(),
            "stopped": self.stopped,
            "over": self.over,
        }
        if self.rules.scoring == "elimination":
            saved["departures"] = [seats.copy() for seats in self._departures]
            saved["just_out"] = self.just_out.copy()
            saved["out_after"] = self.out_after.copy()
        return saved

    @staticmethod
    def load(rules: Rules, saved: Mapping[str, Any]) -> Scoreboard:
        board = Scoreboard(rules, len(saved["totals"]))
        board.games = saved["games"]
        board.totals = list(saved["totals"])
        board.games_won = list(saved["games_won"])
        board.left = list(saved["left"])
        board.forfeited = list(saved["forfeited"])
        departures = saved.get("departures", [[seat] for seat in board.forfeited])
        board._departures = [list(seats) for seats in departures]
        board.just_out = list(saved.get("just_out", []))
        board.out_after = list(saved.get("out_after", board.out_after))
        board.stopped = saved["stopped"]
        board.over = saved["over"]
        return board
