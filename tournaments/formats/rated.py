"""The format `ranking`: bots whose places are still open play duplicate deals."""

import math
from collections import Counter
from random import Random

from tournaments.formats.ratings import finished_tables, rate
from tournaments.formats.seating.tables import in_order
from tournaments.formats.types import Draw, StagePlan, StageState, round_title

MOST_PLAYERS = 500
MOST_MATCHES = 100_000
MOST_DEALS = 100
MATCHES_PER_PLAYER = 120
_FEWEST_BY_DEFAULT = 2000
# Each round reads all results so far and waits for its last match, so there are few of them.
_ROUNDS = 60
# Early rounds are short, so that a plain order costs few matches.
_GROWTH = 1.3


def budget(plan: StagePlan, players: int) -> int:
    return plan.matches or max(_FEWEST_BY_DEFAULT, MATCHES_PER_PLAYER * players)


def fewest_matches(plan: StagePlan, players: int) -> int:
    """What it takes for everybody to play one deal."""
    seats = min(plan.table, players)
    return math.ceil(players / seats) * seats


def matches_played(state: StageState) -> int:
    return sum(len(table.matches) for table in finished_tables(state))


def draw(state: StageState, rng: Random) -> Draw | None:
    """None once the order of those present is clear, or the budget allows no further deal."""
    present, number = state.present, len(state.rounds) + 1
    seats = min(state.plan.table, len(present))
    most = budget(state.plan, len(state.players))
    left = most - matches_played(state)
    ratings = rate(state)
    unsettled = [player for player in present if not ratings.rivals[player].isdisjoint(present)]
    if not unsettled or left < seats:
        return None

    # A rating is blurred by its margin, so that bots meet all whom they may be level with.
    estimates = ratings.estimates
    guess = {p: rng.gauss(e.rating, (e.high - e.low) / 2) for p, e in estimates.items()}
    played = Counter(
        seat.player for each in state.rounds for table in each.tables for seat in table.seats
    )
    rng.shuffle(unsettled)
    unsettled.sort(key=played.__getitem__)
    # Settled bots fill up a table, the nearest first.
    settled = sorted(
        (player for player in present if player not in unsettled),
        key=lambda player: min(abs(guess[player] - guess[other]) for other in unsettled),
    )
    count = min(math.ceil(len(unsettled) / seats), len(present) // seats, left // seats)
    chosen = sorted([*unsettled, *settled][: count * seats], key=guess.__getitem__, reverse=True)
    tables = tuple(tuple(rng.sample(table, seats)) for table in in_order(chosen, [seats] * count))
    byes = tuple(player for player in present if player not in chosen)
    deals = _deals(number, len(chosen), most, left)
    return Draw(round_title(number), tables, ("",) * count, byes, deals)


def _deals(number: int, seated: int, most: int, left: int) -> int:
    """One deal at every table takes as many matches as there are bots seated."""
    grown = math.ceil(_GROWTH ** min(number - 1, _ROUNDS))
    return min(grown, math.ceil(most / _ROUNDS / seated), left // seated, MOST_DEALS)


def expected(plan: StagePlan, players: int) -> list[list[int]]:
    """The table sizes of each round, if no place becomes clear."""
    seats, rounds = min(plan.table, players), list[list[int]]()
    left = most = budget(plan, players)
    while count := min(players, left) // seats:
        rounds.append([seats] * count)
        left -= count * seats * _deals(len(rounds), count * seats, most, left)
    return rounds
