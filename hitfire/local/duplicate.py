"""Plays duplicate deals: the same cards once for each rotation of the seats."""

import dataclasses
import functools
import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field

from engine import Match, Rules, play_house
from engine.shark_stakes import OUT_OF_REACH
from workers.bots import BotMatch, BotSpec, Limits

#: Single games are played this many to a match, so that a bot is not started for each one. It is
#: started again for every copy, and so never meets a deal twice.
GAMES_PER_SITTING = 25
_GAMES_PER_BANK = 10


@dataclass(frozen=True)
class Plan:
    """`deals` are single games, or whole matches."""

    specs: tuple[BotSpec, ...]
    rules: Rules
    limits: Limits
    seed: str
    deals: int
    whole_matches: bool

    @property
    def sittings(self) -> int:
        return self.deals if self.whole_matches else -(-self.deals // GAMES_PER_SITTING)

    @functools.cached_property
    def all_house(self) -> bool:
        return all(spec.kind == "house" for spec in self.specs)

    @functools.cached_property
    def needs_events(self) -> bool:
        return any(spec.listens for spec in self.specs)

    @functools.cached_property
    def table_rules(self) -> Rules:
        if self.whole_matches:
            return self.rules
        endless = {"target": OUT_OF_REACH, "max_games": GAMES_PER_SITTING}
        return Rules.from_dict(self.rules.to_dict() | endless)

    @functools.cached_property
    def table_limits(self) -> Limits:
        games = _GAMES_PER_BANK if self.whole_matches else GAMES_PER_SITTING
        bank_ms = self.limits.bank_ms * games // _GAMES_PER_BANK
        return dataclasses.replace(self.limits, bank_ms=bank_ms, faults_to_forfeit=None)


@dataclass
class Copy:
    """What came of one sitting in one rotation. Bots go by their place on the command line."""

    winners: list[int] = field(default_factory=list)
    games: int = 0
    decisions: int = 0
    faults: dict[int, int] = field(default_factory=dict)
    first_faults: dict[int, str] = field(default_factory=dict)


def play_copy(plan: Plan, number: int, cancelled: Callable[[], bool] = bool) -> Copy:
    sitting, rotation = divmod(number, len(plan.specs))
    order = _order(len(plan.specs), sitting)
    bots = order[rotation:] + order[:rotation]
    specs = [plan.specs[bot] for bot in bots]
    names = [spec.name for spec in specs]
    match = Match(
        plan.table_rules,
        names,
        f"{plan.seed}/{sitting}",
        events=plan.needs_events,
        hold=True,
        bot_salt=str(rotation),
    )
    left = plan.deals - sitting * GAMES_PER_SITTING
    games = None if plan.whole_matches else min(GAMES_PER_SITTING, left)
    copy = Copy()
    if plan.all_house:
        winners = play_house(match, names, games=games)
    else:
        with BotMatch(match, specs, plan.table_limits) as table:
            winners = _play_games(table, games, cancelled)
        copy.faults = dict(zip(bots, table.faults(), strict=True))
        copy.first_faults = {
            bots[seat]: f"{fault}\n{fault.output}".strip()
            for seat, fault in table.first_faults().items()
        }
    if plan.whole_matches:
        winners = [match.scoreboard.places().index(1)]
    copy.winners = [bots[seat] for seat in winners]
    copy.games, copy.decisions = match.scoreboard.games, match.decisions
    return copy


def _play_games(table: BotMatch, games: int | None, cancelled: Callable[[], bool]) -> list[int]:
    board = table.match.scoreboard
    winners: list[int] = []
    while len(winners) != games and not board.over and not cancelled():
        before = board.games_won
        table.play_game()
        winners += [seat for seat, won in enumerate(board.games_won) if won > before[seat]]
    return winners


def _order(bots: int, sitting: int) -> list[int]:
    """Rotating never changes who follows whom, which matters here, so each sitting does."""
    others = list(range(1, bots))
    if bots == 2:
        return [0, 1]
    if bots > 5:
        return [0, *random.Random(sitting).sample(others, len(others))]
    nth = sitting % math.factorial(len(others))
    return [0, *next(itertools.islice(itertools.permutations(others), nth, None))]
