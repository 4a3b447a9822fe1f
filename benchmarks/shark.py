"""Measures shark, on deals that it was not tuned on, and prints the tables of docs/shark.md."""

import statistics
import time

import click

from engine import HOUSE_BOTS, Game, Match, Rules, play_house
from hitfire.local import arena
from hitfire.local.duplicate import Plan
from hitfire.local.statistics import win_rate
from workers.bots import BotSpec, Limits

EDITIONS = ("attack", "attack-original", "blast")
RIVALS = (("offensive",), ("defensive",), ("random",), ("offensive", "defensive", "offensive"))
SEED = "held out"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command(help="Its share of the wins, with the 95% interval.")
@click.option("--games", default=4000, help="For each figure; five times as many for the aim.")
@click.option("--jobs", default=arena.cores())
def strength(games: int, jobs: int) -> None:
    for edition in EDITIONS:
        cells = []
        for rivals in RIVALS:
            specs = tuple(map(BotSpec.house, ("shark", *rivals)))
            aim = edition == "attack" and rivals in RIVALS[:2]
            deals = games * (5 if aim else 1) // len(specs)
            plan = Plan(specs, Rules({"edition": edition}), Limits(), SEED, deals, False)
            *_, tally = arena.run(plan, jobs)
            rate = win_rate(tally.outcomes, 0)
            cells.append(f"{rate.mean:.1%} ({100 * rate.low:.1f}–{100 * rate.high:.1f})")
        print(f"| `{edition}` |", " | ".join(cells), "|", flush=True)


@main.command(help="Turns a game (mean, longest) and games a match, against itself.")
@click.option("--matches", default=50)
def length(matches: int) -> None:
    for edition in EDITIONS:
        cells = []
        for players in (2, 4):
            turns = []
            for number in range(matches):
                seats, seed = ["shark"] * players, f"{SEED} {number}"
                match = Match(Rules({"edition": edition}), seats, seed, events=False, hold=True)
                while not match.over:
                    play_house(match, seats, games=1)
                    turns.append(match.state.turns)
            cells += [f"{statistics.mean(turns):.0f} ({max(turns)})", f"{len(turns) / matches:.1f}"]
        print(f"| `{edition}` |", " | ".join(cells), "|", flush=True)


@main.command(help="Processor time for a move from a view, at the smallest and largest tables.")
@click.option("--games", default=20)
def speed(games: int) -> None:
    times = []
    for edition in EDITIONS:
        rules = Rules({"edition": edition})
        for players in (2, rules.max_players):
            for number in range(games):
                game = Game.deal(rules, players, f"{SEED} {number}")
                while not game.over:
                    view, legal = game.view(game.seat), game.legal_moves()
                    began = time.thread_time()
                    move = HOUSE_BOTS["shark"](view, legal, 0)
                    times.append(1000 * (time.thread_time() - began))
                    game.apply(move)
    print(f"{len(times):,} moves: mean {statistics.mean(times):.2f} ms, most {max(times):.1f} ms")


if __name__ == "__main__":
    main()
