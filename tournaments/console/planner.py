"""Shows how long a tournament that is not set up yet would take in each format."""

import heapq
import random
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from engine import Rules, RulesError
from launcher.models import Venue
from launcher.state import models_for
from tournaments.console.rehearsal import BREAK_SECONDS
from tournaments.errors import Refused
from tournaments.formats import FORMATS, PlanError, StagePlan, check_plan, expected_tables
from tournaments.formats.types import RANKING
from tournaments.venues.lengths import Pace, pace_at, spread

MAX_PLAYERS = 500
HOUSE_RULES = ("stacking", "seven_zero", "bluffing")
PLANS_PER_MINUTE = 20
_MOST_TABLES = 1500
# A tournament of many tables evens itself out, so that fewer trials of it give as steady a range.
_TABLES_PER_ROW = 4000


@dataclass(frozen=True)
class Question:
    """A venue lends its turnaround and, unless they are given, its units, spares and pace.

    `rounds` is for Swiss alone, and `minutes` is each match's time limit. A house rule that is
    None is as the edition has it.
    """

    players: int
    units: int | None
    hours: float
    edition: str = "attack"
    table: int = 4
    target: int | None = None
    seconds_per_turn: float | None = None
    venue: Venue | None = None
    spares: int | None = None
    rounds: int | None = None
    minutes: int | None = None
    scoring: str = "winner"
    stacking: bool | None = None
    seven_zero: bool | None = None
    bluffing: bool | None = None

    def rules(self, target: int | None = None) -> Rules:
        """Of a match to `target`, or else of a single game."""
        house = {key: on for key in HOUSE_RULES if (on := getattr(self, key)) is not None}
        goal = {"target": target or 500, "max_games": None if target else 1}
        try:
            return Rules({"edition": self.edition, "scoring": self.scoring, **house, **goal})
        except RulesError as error:
            raise Refused(str(error), key=error.key) from error

    @property
    def turnaround(self) -> int:
        return (self.venue or Venue()).turnaround_seconds


@dataclass(frozen=True)
class Option:
    """One way to run the tournament. A `target` of None is a single game.

    Eight trials in ten took from `low` to `high` minutes. `units_needed` is the fewest with which
    `high` fits the time, if any number does. Both counts of units include the spares, and
    are 0 for ordinary UNO.
    """

    format: str
    target: int | None
    rounds: int
    minutes: int
    low: int
    high: int
    fits: bool
    units_needed: int | None
    units_without_queue: int


@dataclass(frozen=True)
class Plan:
    pace: Pace
    options: list[Option]
    units: int
    spares: int


def plan(question: Question) -> Plan:
    """Every format that can seat the field in a sane number of tables, with every target."""
    given = question.seconds_per_turn
    pace = Pace(given) if given else pace_at(question.venue)
    most = question.rules().max_players
    if not 2 <= question.table <= most:
        raise Refused(
            _('A table of "%(edition)s" seats 2 to %(most)s players.')
            % {"edition": question.edition, "most": most},
            key="table",
        )
    units, spares = _pool(question)
    question = replace(question, units=units, spares=spares)
    targets = [None, *sorted({200, 500, question.target or 500})]
    options, refusal = [], ""
    for name in (name for name in FORMATS if name != RANKING):
        stage = StagePlan(name, question.table, question.rounds if name == "swiss" else None)
        try:
            check_plan([stage], question.players, most)
        except PlanError as error:
            refusal = str(error)
            continue
        rounds = expected_tables(stage, question.players)
        if sum(map(len, rounds)) <= _MOST_TABLES:
            options += [_option(question, pace, name, target, rounds) for target in targets]
    if not options:
        raise Refused(refusal, key="table")
    return Plan(pace, options, units, spares)


def _pool(question: Question) -> tuple[int, int]:
    """The units and the spares. Of a venue's units, only those that suit the edition count."""
    venue, units, spares = question.venue, question.units, question.spares
    if not models_for(question.edition):
        return 0, 0
    if venue and not units:
        units = venue.units.filter(retired=False, model__in=models_for(question.edition)).count()
    if not units:
        if venue:
            raise Refused(
                _("This venue has no unit for that edition. Say how many units there are."),
                key="units",
            )
        raise Refused(_("Say how many units there are."), key="units")
    return units, (venue.spares if venue else 0) if spares is None else spares


def round_seconds(matches: Sequence[float], units: int, turnaround: float) -> float:
    """When the last table ends, if each starts as soon as a unit is free."""
    ends = sorted(matches[:units])
    for seconds in matches[units:]:
        heapq.heapreplace(ends, ends[0] + turnaround + seconds)
    return max(ends)


def _option(
    question: Question, pace: Pace, name: str, target: int | None, rounds: list[list[int]]
) -> Option:
    rules = question.rules(target)
    spares, limit = question.spares or 0, question.minutes and question.minutes * 60
    lengths = {
        size: spread(rules, size, pace) for size in {size for sizes in rounds for size in sizes}
    }
    luck = random.Random(0)
    count = min(max(_TABLES_PER_ROW // sum(map(len, rounds)), 10), 200)
    trials = [
        [[luck.choice(lengths[size]).within(limit, luck) for size in sizes] for sizes in rounds]
        for _trial in range(count)
    ]

    def minutes(units: int) -> list[int]:
        playing = max(units - spares, 1)
        totals = sorted(
            sum(round_seconds(matches, playing, question.turnaround) for matches in trial)
            + BREAK_SECONDS * (len(rounds) - 1)
            for trial in trials
        )
        return [round(totals[int(count * share)] / 60) for share in (0.1, 0.5, 0.9)]

    def fits(units: int) -> bool:
        return minutes(units)[2] <= question.hours * 60

    fewest, enough = 1 + spares, max(map(len, rounds)) + spares
    if rules.has_pile:
        low, middle, high = minutes(enough)
        in_time = fits(enough)
        return Option(
            name, target, len(rounds), middle, low, high, in_time, 0 if in_time else None, 0
        )
    low, middle, high = minutes(question.units or 1)
    needed = fewest + bisect_left(range(fewest, enough), True, key=fits) if fits(enough) else None
    in_time = high <= question.hours * 60
    return Option(name, target, len(rounds), middle, low, high, in_time, needed, enough)
