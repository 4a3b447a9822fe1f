"""How long matches take: turns from the engine, and seconds a turn from the venue's own tables."""

import random
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean, median

from engine import Match as EngineMatch
from engine import Rules, play_house
from launcher.models import Venue
from tournaments.core.models import Tournament
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort

# Assumptions, until a venue has times of its own.
SECONDS_PER_TURN = 6.0
SECONDS_PER_DEAL = 60.0
TABLES_TO_MEASURE = 5
_RECENT_TABLES = 200
# A table outside this was not scored as it played, and says nothing about the pace.
_PLAUSIBLE = (1, 60)
# Enough for a queue's estimates, and quick enough to run while a round is published.
_QUICK_SAMPLE = 8
_QUICK_TARGET = 500
# A plan takes more matches. One to a higher target is taken to be that much longer.
_PLAN_SAMPLE = 40
MAX_TARGET = 1000


@dataclass(frozen=True)
class Pace:
    """`tables` is how many were measured: none if the pace is assumed."""

    seconds_per_turn: float = SECONDS_PER_TURN
    tables: int = 0

    def seconds(self, turns: float, games: float) -> float:
        return turns * self.seconds_per_turn + games * SECONDS_PER_DEAL


@dataclass(frozen=True)
class Length:
    """The seconds of one match with no time limit, and of each of its games."""

    whole: float
    game: float

    def within(self, limit: float | None, luck: random.Random) -> float:
        """At a time limit the running game is played to its end."""
        if limit is None or self.whole <= limit:
            return self.whole
        return min(self.whole, limit + luck.random() * self.game)


@lru_cache(maxsize=256)
def sample(rules: Rules, players: int, count: int) -> tuple[tuple[int, int], ...]:
    """The turns and games of some matches between house bots, the same ones every time."""
    bots = [("offensive", "defensive")[seat % 2] for seat in range(players)]
    found = []
    for number in range(count):
        match = EngineMatch(rules, bots, f"length/{number}", events=False, hold=True)
        turns = 0
        while play_house(match, bots, games=1):
            # To draw, and then to play that card or pass, is two decisions and one turn.
            turns += match.state.turns if rules.has_pile else match.state.decisions
        found.append((turns, match.scoreboard.games))
    return tuple(found)


def _varied(rules: Rules, **options: int | None) -> Rules:
    """A simulated launcher's odds say nothing of a real one's, so they are left out."""
    return Rules(rules.to_dict() | {"profile": None} | options)


def spread(rules: Rules, players: int, pace: Pace) -> list[Length]:
    """The lengths of some matches by these rules, to draw from."""
    target = min(rules.target, MAX_TARGET)
    played = sample(_varied(rules, target=target), players, _PLAN_SAMPLE)
    found = []
    for turns, games in played:
        game = pace.seconds(turns, games) / games
        found.append(
            Length(game * min(games * rules.target / target, rules.max_games or 1000), game)
        )
    return found


def expected_seconds(rules: Rules, players: int, pace: Pace, minutes: int | None = None) -> float:
    target = min(rules.target, _QUICK_TARGET)
    played = sample(_varied(rules, target=target, max_games=None), players, _QUICK_SAMPLE)
    games = fmean(games for _, games in played)
    per_game = pace.seconds(fmean(turns for turns, _ in played), games) / games
    games = min(games * rules.target / target, rules.max_games or 1000)
    # At a time limit the running game is played to its end.
    return min(games * per_game, (minutes or 24 * 60) * 60 + per_game / 2)


def pace_at(place: Venue | Tournament | None, *, real_cards: bool = True) -> Pace:
    """The median pace of a venue's or a tournament's recent tables, by the engine's turns."""
    if place is None:
        return Pace()
    there = {"hall_table__venue" if isinstance(place, Venue) else "tournament": place}
    finished = Match.objects.filter(
        of_sort(real_cards=real_cards, attended=True), state=Match.State.FINISHED, **there
    )
    rows = finished.filter(forfeits=[]).values_list(
        "rules", "result", "started_at", "finished_at", "paused_seconds"
    )
    paces = []
    for rules, result, start, end, held in rows.order_by("-finished_at")[:_RECENT_TABLES]:
        if start and end and result.get("games"):
            per_game = ((end - start).total_seconds() - held) / result["games"] - SECONDS_PER_DEAL
            pace = per_game / turns_per_game(Rules(rules), len(result["totals"]))
            if _PLAUSIBLE[0] <= pace <= _PLAUSIBLE[1]:
                paces.append(pace)
    return Pace(median(paces), len(paces)) if len(paces) >= TABLES_TO_MEASURE else Pace()


def turns_per_game(rules: Rules, players: int) -> float:
    played = sample(_varied(rules, target=_QUICK_TARGET, max_games=None), players, _QUICK_SAMPLE)
    return sum(turns for turns, _ in played) / sum(games for _, games in played)
