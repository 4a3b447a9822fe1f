"""Measures shark, on deals that it was not trained on, and prints the tables of docs/figures.md."""

import statistics
import sys
import time
from pathlib import Path

import click

from engine import HOUSE_BOTS, Game, Match, Rules, play_house
from engine.editions import BUILT_IN, EDITIONS
from hitfire.local import arena
from hitfire.local.duplicate import Plan
from hitfire.local.statistics import win_rate
from workers.bots import BotSpec, Limits

SEED = "held out"
#: A `cmd:` bot that plays as the shark of the engine in the folder that it is given.
RELEASED = """
import json, sys
sys.path.insert(0, sys.argv[1])
from engine import HOUSE_BOTS
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        move = HOUSE_BOTS["shark"](turn["view"], turn["legal"], 0)
        print(json.dumps({"id": turn["id"], "move": move}), flush=True)
"""
jobs_option = click.option("--jobs", default=arena.cores())


def editions_option(names):
    return click.option("--edition", "editions", multiple=True, default=list(names))


def share(specs: list[BotSpec], edition: str, count: int, matches: bool, jobs: int) -> str:
    """The first bot's share of so many games or matches, with its 95% interval."""
    rules, limits = Rules({"edition": edition}), Limits()
    plan = Plan(tuple(specs), rules, limits, SEED, count // len(specs), matches)
    *_, tally = arena.run(plan, jobs)
    if tally.faults.total():
        raise click.ClickException("A bot made faults, so the figure would be wrong.")
    rate = win_rate(tally.outcomes, 0)
    return f"{rate.mean:.1%} ({100 * rate.low:.1f}–{100 * rate.high:.1f})"


@click.group(help=__doc__, context_settings={"show_default": True})
def main() -> None:
    pass


@main.command(help="Its share of matches to 500 against the shark in FOLDER, a copy of a release.")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--matches", default=1000, help="For each figure.")
@click.option("--players", default=2)
@editions_option(EDITIONS)
@jobs_option
def released(folder: Path, matches: int, players: int, editions: list[str], jobs: int) -> None:
    if not (folder / "engine" / "shark.py").is_file():
        raise click.UsageError(f"{folder} has no engine/shark.py.")
    rival = BotSpec.command([sys.executable, "-S", "-c", RELEASED, str(folder.resolve())])
    specs = [BotSpec.house("shark"), *[rival] * (players - 1)]
    for edition in editions:
        print(f"| `{edition}` | {share(specs, edition, matches, True, jobs)} |", flush=True)


@main.command(help="The share of single games that BOT wins against each of the RIVALS.")
@click.argument("bot", type=click.Choice(list(HOUSE_BOTS)))
@click.argument("rivals", type=click.Choice(list(HOUSE_BOTS)), nargs=-1, required=True)
@click.option("--games", default=4000, help="For each figure.")
@editions_option(BUILT_IN)
@jobs_option
def strength(bot: str, rivals: list[str], games: int, editions: list[str], jobs: int) -> None:
    for edition in editions:
        pairs = [[BotSpec.house(bot), BotSpec.house(rival)] for rival in rivals]
        cells = [share(pair, edition, games, False, jobs) for pair in pairs]
        print(f"| `{edition}` |", " | ".join(cells), "|", flush=True)


@main.command(help="Turns a game (mean, longest) and games a match, against itself.")
@click.option("--matches", default=20)
@editions_option(BUILT_IN)
def length(matches: int, editions: list[str]) -> None:
    for edition in editions:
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
@editions_option(BUILT_IN)
def speed(games: int, editions: list[str]) -> None:
    times = []
    for edition in editions:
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
