"""Decisions a second, beside OpenSpiel's crazy_eights and RLCard's UNO.

    python -m venv .cache/bench && .cache/bench/bin/pip install ".[rl]" open_spiel rlcard
    .cache/bench/bin/python benchmarks/engine_speed.py

An editable install is not compiled, hence the fresh one. Each measurement is a process of its own
and counts CPU time; the contenders take turns, and each one's median is reported. All play
two-seat games at random. Dealing and picking the move are part of the time. Against RLCard, the
edition is `classic`. Exits 1 if a target is missed.
"""

import argparse
import contextlib
import importlib
import io
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

# A contender sets itself up, and gives a function that plays a batch of games. That one gives a
# function that counts their decisions, which is not timed.
Batch = Callable[[int], Callable[[], int]]


def hitfire_arena() -> Batch:
    cli = importlib.import_module("hitfire.cli")

    def batch(seed: int) -> Callable[[], int]:
        output = io.TextIOWrapper(io.BytesIO())
        with contextlib.redirect_stdout(output), contextlib.suppress(SystemExit):
            cli.main(f"arena random random --jobs 1 --games 20000 --seed {seed} --json".split())
        output.seek(0)
        return lambda: json.load(output)["decisions"]

    return batch


def open_spiel() -> Batch:
    pyspiel = importlib.import_module("pyspiel")
    game = pyspiel.load_game("crazy_eights", {"players": 2})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def batch(seed: int) -> Callable[[], int]:
        states = [game.new_initial_state() for _ in range(200)]
        for number, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed * 200 + number)
        return lambda: sum(step.player >= 0 for state in states for step in state.full_history())

    return batch


def hitfire_env() -> Batch:
    env = importlib.import_module("hitfire.rl").env(edition="classic")

    def batch(seed: int) -> Callable[[], int]:
        luck, decisions = random.Random(seed).random, 0
        for _ in range(20):
            env.reset(seed=seed if decisions == 0 else None)
            for _ in env.agent_iter():
                seen, _, over, _, _ = env.last()
                legal = seen["action_mask"].nonzero()[0]
                env.step(None if over else legal[int(luck() * len(legal))])
                decisions += not over
        return lambda: decisions

    return batch


def hitfire_batch() -> Batch:
    numpy = importlib.import_module("numpy")
    tables = importlib.import_module("hitfire.rl").batch(1024, edition="classic", seed=0)
    masks, luck = tables.reset()[1], numpy.random.default_rng(0)

    def batch(seed: int) -> Callable[[], int]:
        nonlocal masks
        for _ in range(200):
            # The legal actions of all rows stand in one list, and each row takes one of its own.
            rows, actions = numpy.divmod(numpy.flatnonzero(masks.view(bool)), masks.shape[1])
            counts = numpy.bincount(rows)
            chosen = counts.cumsum() - 1 - (luck.random(1024) * counts).astype(int)
            masks = tables.step(actions[chosen])[1]
        return lambda: 200 * 1024

    return batch


def rlcard() -> Batch:
    env = importlib.import_module("rlcard").make("uno", {"seed": 0})

    def batch(seed: int) -> Callable[[], int]:
        luck, decisions = random.Random(seed).random, 0
        for _ in range(50):
            state, _ = env.reset()
            while not env.is_over():
                legal = list(state["legal_actions"])
                state, _ = env.step(legal[int(luck() * len(legal))])
                decisions += 1
        return lambda: decisions

    return batch


CONTENDERS = {
    each.__name__: each for each in (hitfire_arena, open_spiel, hitfire_env, hitfire_batch, rlcard)
}
RACES = [
    ("Whole games", "hitfire_arena", "open_spiel", 2),
    ("The PettingZoo environment, with observations and masks", "hitfire_env", "rlcard", 2),
    ("A batch of 1,024, with observations and masks", "hitfire_batch", "rlcard", 20),
]


def measure(name: str, seconds: float) -> float:
    batch = CONTENDERS[name]()
    batch(0)
    spent, decisions, seed = 0.0, 0, 0
    while spent < seconds:
        seed += 1
        began = time.process_time()
        count = batch(seed)
        spent += time.process_time() - began
        decisions += count()
    return decisions / spent


def measure_apart(name: str, seconds: float) -> float:
    command = [sys.executable, __file__, "--only", name, "--seconds", str(seconds)]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{name} ended with code {done.returncode}. Install it as --help says.")
    return float(done.stdout.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=2, help="for one measurement")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", choices=CONTENDERS, help="measure one, in this process")
    args = parser.parse_args()
    if args.only:
        print(measure(args.only, args.seconds))
        return
    subprocess.run([sys.executable, "-P", "-m", "hitfire", "--version"], check=True)
    missed = False
    for title, ours, peer, target in RACES:
        rounds = [
            [measure_apart(n, args.seconds) for n in (ours, peer)] for _ in range(args.repeats)
        ]
        print(title)
        medians = []
        for name, rates in zip((ours, peer), zip(*rounds, strict=True), strict=True):
            medians.append(statistics.median(rates))
            print(f"  {name:<16}{medians[-1]:>11,.0f}  ({min(rates):,.0f} to {max(rates):,.0f})")
        print(f"  {medians[0] / medians[1]:.1f} times as fast; the target is {target}", flush=True)
        missed |= medians[0] < target * medians[1]
    sys.exit(missed)


if __name__ == "__main__":
    main()
