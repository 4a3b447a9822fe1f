"""Trains one of shark's networks by self-play, and writes it to engine/shark_weights.json.

It needs numpy and a C compiler. docs/shark.md has the method.
"""

import json
import random
from ctypes import byref
from pathlib import Path
from time import process_time

import click
import numpy as np
from shark_tuning import simulator
from shark_tuning.learner import FEATURE, HIGH, INPUTS, LOW, Learner
from shark_tuning.tables import PLAYERS, draw_table

from engine.shark_weights import PATH

POSITIVE = click.FloatRange(0, min_open=True)
METHOD = {
    # TD's lambda: how far a decision is judged by the game's end, and not by the next decision.
    "decay": 0.7,
    # How much more it counts to get the differences between moves right than their level.
    "contrast": 4,
    # What a card that is taken or kept by choice costs, so that games do not drag on for nothing.
    "stalling": 0.004,
    # The share of the moves that are drawn blindly, so that bad moves get their ratings too.
    "blind": 0.01,
    # The share of the moves without a choice that it learns from.
    "forced": 0.4,
}
GAMES_A_STEP = {"duel": 64, "group": 32}
STEPS_A_NEW_TABLE = 4
SAMPLES = 20_000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("size", type=click.Choice(list(PLAYERS)))
@click.option("--start", type=click.Choice(list(PLAYERS)), help="A network to go on from.")
@click.option("--minutes", type=POSITIVE, default=20.0, help="Of processor time.")
@click.option("--rate", type=POSITIVE, nargs=2, default=(1e-3, 3e-5), help="First and last.")
@click.option(
    "--heat",
    type=POSITIVE,
    nargs=2,
    default=(0.04, 0.015),
    help="First and last. Moves that are rated within about this of the best are tried too.",
)
@click.option("--tables", type=click.IntRange(1), default=800, help="To choose from at a time.")
@click.option("--weights", type=click.Path(dir_okay=False, path_type=Path), default=PATH)
def main(
    size: str,
    start: str | None,
    minutes: float,
    rate: tuple[float, float],
    heat: tuple[float, float],
    tables: int,
    weights: Path,
) -> None:
    stored = json.loads(weights.read_text()) if weights.exists() else {}
    if start is not None and start not in stored:
        raise click.UsageError(f"{weights} has no {start} network to start from.")
    games = stored[start]["games"] if start else 0
    learner, dice = Learner(stored[start]["layers"] if start else None), random.Random(games)
    pool = (simulator.CTable * tables)(
        *[simulator.packed(draw_table(dice, size)) for _ in range(tables)]
    )
    samples = np.zeros((SAMPLES, INPUTS), np.uint8)
    arrays = (learner.playing, learner.slopes, FEATURE, LOW, HIGH, samples)
    addresses = [array.ctypes.data for array in arrays]
    course = simulator.Course(*addresses, dice.getrandbits(64), SAMPLES, heat[0], **METHOD)
    play = simulator.build().play
    while course.room:
        play(byref(course), pool, tables, 1)
    learner.whiten(samples)
    learner.slopes[:] = 0

    began, spent, steps, last = process_time(), 0.0, 0, games
    course.decisions = course.squares = 0
    while spent < 1:
        course.heat = _along(heat, spent)
        play(byref(course), pool, tables, GAMES_A_STEP[size])
        learner.climb(_along(rate, spent))
        games, steps = games + GAMES_A_STEP[size], steps + 1
        if steps % STEPS_A_NEW_TABLE == 0:
            pool[dice.randrange(tables)] = simulator.packed(draw_table(dice, size))
        told, spent = spent, (process_time() - began) / (60 * minutes)
        if int(10 * spent) > int(10 * told):
            length, error = course.decisions / (games - last), course.squares / course.decisions
            click.echo(f"{games:,} games, of {length:.0f} decisions; square error {error:.4f}")
            course.decisions, course.squares, last = 0, 0, games
            stored[size] = {"games": games, "layers": learner.save()}
            weights.write_text(json.dumps(stored, indent=1) + "\n")


def _along(ends: tuple[float, float], share: float) -> float:
    return ends[0] + share * (ends[1] - ends[0])


if __name__ == "__main__":
    main()
