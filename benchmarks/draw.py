"""Times Swiss draws and standings: python benchmarks/draw.py [PLAYERS [ROUNDS [TABLE...]]]

Results are random, and players belong to 50 clubs. Times are processor time.
"""

import sys
from dataclasses import replace
from random import Random
from time import process_time

from tournaments.formats import StagePlan, draw_round
from tournaments.formats.seating.schedule import count_repeats
from tournaments.formats.types import RoundResult, SeatResult, StageState, TableResult
from tournaments.standings import standings


def random_result(table: tuple[int, ...], rng: Random) -> TableResult:
    totals = sorted(rng.sample(range(600), len(table)), reverse=True)
    places = rng.sample(range(len(table)), len(table))
    seats = (
        SeatResult(p, place + 1, totals[place]) for p, place in zip(table, places, strict=True)
    )
    return TableResult(tuple(seats), games=5)


def measure(players: int, rounds: int, table: int) -> str:
    rng = Random(table)
    clubs = {player: f"Club {rng.randrange(50)}" for player in range(players)}
    state = StageState(StagePlan("swiss", table, rounds), tuple(range(players)), clubs=clubs)
    slowest, drawn = 0.0, []
    for _ in range(rounds):
        start = process_time()
        draw = draw_round(state, "benchmark")
        slowest = max(slowest, process_time() - start)
        assert draw is not None
        drawn.append([list(seated) for seated in draw.tables])
        played = RoundResult(tuple(random_result(seated, rng) for seated in draw.tables), draw.byes)
        state = replace(state, rounds=(*state.rounds, played))
    start = process_time()
    standings([state])
    ranking = process_time() - start
    return f"{table:5} {slowest:12.2f} s {count_repeats(drawn):8} {ranking * 1000:7.0f} ms"


def main(players: int = 1000, rounds: int = 10, *tables: int) -> None:
    print(f"{players} players, {rounds} Swiss rounds\ntable   slowest draw  repeats  standings")
    for table in tables or range(2, 11):
        print(measure(players, rounds, table), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
