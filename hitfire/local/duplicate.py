"""Plays duplicate deals: the same cards once for each rotation of the seats."""

import dataclasses
import functools
import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field

from engine import Match, Rules, derive, play_house
from workers.bots import BotSpec, Limits, Table

#: Single games are played this many to a match, so that a bot is not started for each one. It is
#: started again for every copy, and so never meets a deal twice.
GAMES_PER_SITTING = 25
_GAMES_PER_BANK = 10
_UNREACHABLE_TARGET = 100_000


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
    def table_rules(self) -> Rules:
        if self.whole_matches:
            return self.rules
        endless = {"target": _UNREACHABLE_TARGET, "max_games": GAMES_PER_SITTING}
        return Rules.from_dict(self.rules.to_dict() | endless)

    @functools.cached_property
    def table_limits(self) -> Limits:
        games = _GAMES_PER_BANK if self.whole_matches else GAMES_PER_SITTING
        bank_ms = self.limits.bank_ms * games // _GAMES_PER_BANK
        return dataclasses.replace(self.limits, bank_ms=bank_ms, faults_to_forfeit=None)


@dataclass
class Copy:
    """What came of one sitting in one rotation. Bots go by their place on the command line."""

    winners: list[int]
    games: int
    decisions: int
    faults: dict[int, int] = field(default_factory=dict)
    first_faults: dict[int, str] = field(default_factory=dict)


def play_copy(plan: Plan, number: int, cancelled: Callable[[], bool] = bool) -> Copy:
    sitting, rotation = divmod(number, len(plan.specs))
    order = _order(len(plan.specs), sitting)
    bots = order[rotation:] + order[:rotation]
    specs = [plan.specs[bot] for bot in bots]
    match = Match(
        plan.table_rules,
        [str(bot) for bot in bots],
        derive(plan.seed, "arena", sitting),
        events=any(spec.kind == "command" for spec in specs),
        hold=not plan.all_house,
    )
    games = min(GAMES_PER_SITTING, plan.deals - sitting * GAMES_PER_SITTING)

    def result(play_game: Callable[[], object]) -> Copy:
        if plan.whole_matches:
            while not match.over and not cancelled():
                play_game()
            seats = [match.scoreboard.places().index(1)]
        else:
            seats = _play_games(match, games, play_game, cancelled)
        return Copy([bots[seat] for seat in seats], match.scoreboard.games, match.decisions)

    if plan.all_house:
        cancelled = bool
        return result(functools.partial(play_house, match, [s.name for s in specs], games=1))
    with Table(match, specs, plan.table_limits) as table:
        copy = result(table.play_game)
        copy.faults = dict(zip(bots, table.faults(), strict=True))
        copy.first_faults = {bots[n]: str(fault) for n, fault in table.first_faults().items()}
    return copy


def _play_games(
    match: Match, games: int, play_game: Callable[[], object], cancelled: Callable[[], bool]
) -> list[int]:
    winners: list[int] = []
    known = list(match.scoreboard.games_won)
    while len(winners) < games and not cancelled():
        play_game()
        won, seat = match.scoreboard.games_won, 0
        while won[seat] == known[seat]:
            seat += 1
        known[seat] += 1
        winners.append(seat)
    return winners


def _order(bots: int, sitting: int) -> list[int]:
    """Rotating never changes who follows whom, which matters here, so each sitting does."""
    others = list(range(1, bots))
    if bots > 5:
        return [0, *random.Random(sitting).sample(others, len(others))]
    nth = sitting % math.factorial(len(others))
    return [0, *next(itertools.islice(itertools.permutations(others), nth, None))]
