"""A followed table as it stands: the score sheet, and the running game from its steps.

The sheet is the truth about scores and forfeits, so the running game is always the sheet's next.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from engine import Follower, Scoreboard
from engine.chance import derive
from tournaments.matches.models import Match
from tournaments.operated.models import FollowedGame, Operation
from tournaments.sheet.sheet import Sheet

Json = dict[str, Any]

# The sheet tells the stream of these.
_SHEETS_OWN = ("forfeit", "game_end")


class OperatedMatch:
    """A step is a follower's entry, and may have four more fields.

    `out`, on the deal, has the seats that were out. `fault` is what the bot did instead of moving.
    `gone` marks a step that stands for that seat's forfeit on the sheet. `in_time` marks the end of
    a game that had been scored before the time limit.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        # Read first, so that with no lock its version is never newer than the steps.
        self.row = Operation.objects.filter(match=match).first() or Operation(match=match)
        self.sheet = Sheet(match)
        self.board, self.counted = self.sheet.count()
        self.bot = match.seats.exclude(bot="").select_related("version__bot").first()
        self.running = match.state == Match.State.RUNNING
        self.number = self.board.games + 1
        steps = self.steps_of(self.number) if self.running else []
        still = [step for step in steps if "gone" not in step or self._has_left(step["gone"])]
        # If play went on without somebody who is now back, they sit out the rest of this game.
        if not self.replay(still) and still != steps:
            self.replay(steps)

    def steps_of(self, number: int) -> list[Json]:
        game = FollowedGame.objects.filter(match=self.match, number=number).first()
        return game.steps if game else []

    def replay(self, steps: Sequence[Json]) -> bool:
        """Start the game again from these steps, and say if all fit: another box may end them."""
        out = steps[0]["out"] if steps else self.board.absent
        # For one game it is all the same why a seat is empty.
        gone = {"forfeited": out, "departures": [[seat] for seat in out]}
        saved = {**self.board.save(), **gone, "over": False}
        board = Scoreboard.load(self.board.rules, saved)
        seat = self.bot.index if self.bot else None
        self.follower = Follower(board.rules, board.players, seat, scoreboard=board)
        self.steps: list[Json] = []
        self.events: list[Json] = []
        with suppress(ValueError):
            for step in steps:
                self._take(step)
        whole = len(self.steps) == len(steps)
        if steps and not self.steps:
            self.replay([])
        self._mind_forfeits()
        return whole

    def add(self, step: Json) -> None:
        """Raises the engine's `ValueError`, and then changes nothing."""
        self._take(step)
        self._mind_forfeits()

    def _take(self, step: Json) -> None:
        events = self.follower.enter(step)
        if "fault" in step:
            self.events.append({"type": "fault", "seat": step["seat"], "cause": step["fault"]})
        self.events += [event for event in events if event["type"] not in _SHEETS_OWN]
        self.steps.append(step)

    def _mind_forfeits(self) -> None:
        for seat in self.board.absent:
            need = self.follower.need
            if need is None or need["need"] in ("deal", "cards") or seat in self.out:
                continue
            if need["need"] != "left":
                self._take({"do": "forfeit", "seat": seat, "gone": seat})
            elif seat in need["seats"]:
                # Their hand counts for nobody, whatever the follower is told that it is worth.
                least = min(kind.points for kind in self.board.rules.box.kinds.values())
                self._take({"do": "left", "seat": seat, "points": least, "gone": seat})
        if self.follower.over and self.follower.winner is None:
            # The match goes on only because somebody is back who sat this game out.
            self.replay([])

    def _has_left(self, seat: int) -> bool:
        return seat in self.board.absent

    @property
    def out(self) -> list[int]:
        """The seats that take no part in the running game."""
        return self.follower.scoreboard.forfeited

    @property
    def need(self) -> Json:
        """The follower's need, or one of: start, over, score, call and bot."""
        follower, need = self.follower, self.follower.need
        if not self.running:
            return {"need": "over" if self.board.over else "start"}
        if need is None:
            return {"need": "score", "seat": follower.winner}
        bot_is_in = follower.seat is not None and follower.seat not in self.out
        # A bot catches every lapse, so play cannot go on past one.
        if need["need"] == "move" and bot_is_in and follower.lapsed not in (None, follower.seat):
            return {"need": "call", "seat": follower.lapsed}
        return {"need": "bot", "seat": follower.seat} if follower.bot_to_move else need

    @property
    def seed(self) -> int:
        return self.follower.bot_seed(self.match.secret)

    @property
    def position(self) -> str:
        """Names the decision that the bot faces, or is "" if it faces none."""
        if self.need["need"] != "bot":
            return ""
        return derive(str(self.seed), repr({**self.follower.view(), "totals": None}))[:16]

    @property
    def answer(self) -> Json | None:
        """What the bot has decided and the operator has yet to carry out."""
        answer: Json | None = self.row.answers.get(self.position)
        return answer

    @property
    def hands_left(self) -> list[list[str] | int]:
        """Of a game that is over: each seat's cards, or its points where only those are known."""
        ended = zip(self.follower.events[-1]["hands"], self.follower.left or [], strict=True)
        # A hand that was entered counts, even if its holder has left since.
        unasked = {*self.out, *(step["gone"] for step in self.steps if "gone" in step)}
        return [
            0 if seat in unasked else cards if isinstance(cards, list) else points
            for seat, (cards, points) in enumerate(ended)
        ]

    @property
    def ended_in_time(self) -> bool:
        return self.need["need"] in ("left", "score") and any("in_time" in s for s in self.steps)

    @property
    def interrupted(self) -> int | None:
        """The game that was being followed when the sheet moved on to another."""
        number = self.row.following
        moved = self.running and number is not None and number != self.number
        return number if moved and number and self.steps_of(number) else None

    @property
    def own_steps(self) -> list[int]:
        """The indexes of the steps that the operator can take back."""
        return [
            at for at, step in enumerate(self.steps) if not self._has_left(step.get("gone", -1))
        ]

    @property
    def may_undo_score(self) -> bool:
        if self.board.over:
            return self.counted[-1]["type"] == "score"
        return self.board.games > 0 and not self.steps
