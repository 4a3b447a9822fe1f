"""Tunes shark's network by play, and writes engine/shark_weights.py. It needs numpy.

    python benchmarks/tune_shark.py --games 1000000

The network learns the chance of winning from the position that a move leaves, by TD(lambda).
"""

import random
from collections import deque
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from engine import Game, Rules, bots, legality, turns
from engine.shark import UNITS, ZERO, Network, considered
from engine.shark_features import FEATURES, describe
from engine.shark_sight import from_state
from hitfire.cli.output import progress_bar

Array = NDArray[np.float32]

# Edition, players, and how often that table is played.
TABLES = [
    *(("attack", 2, 40), ("attack-original", 2, 15), ("blast", 2, 15)),
    *(
        (edition, players, weight)
        for edition in ("attack", "attack-original", "blast")
        for players, weight in ((3, 3), (4, 5), (6, 2))
    ),
]
RULES = {edition: Rules.from_dict({"edition": edition}) for edition, _, _ in TABLES}
ITSELF = -1
OPPONENTS = [bots.OFFENSIVE, bots.DEFENSIVE, ITSELF]
LAMBDA = 0.6
EXPLORE = 0.04
# A later win counts for a little less, which keeps the bot from stalling.
DISCOUNT = 0.999
GAMES_PER_STEP = 32
REMEMBERED_STEPS = 300
SCALE = 512
STARTS = np.cumsum([0, *FEATURES.values()])


class Learner:
    """The network in floating point, trained with Adam."""

    def __init__(self, seed: int) -> None:
        noise = np.random.default_rng(seed)
        self.rows = noise.normal(0, 0.08, (STARTS[-1], UNITS)).astype(np.float32)
        self.outputs = np.resize(np.float32([0.2, -0.2]), UNITS)
        self._moments = [(np.zeros_like(p), np.zeros_like(p)) for p in (self.rows, self.outputs)]
        self._steps = 0

    def learn(self, levels: NDArray[np.uint8], targets: Array, rate: float) -> None:
        chosen = np.zeros((len(levels), STARTS[-1]), np.float32)
        np.put_along_axis(chosen, levels + STARTS[:-1], 1, axis=1)
        hidden = np.maximum(chosen @ self.rows, 0)
        error = (1 / (1 + np.exp(-hidden @ self.outputs)) - targets) / len(levels)
        slopes = chosen.T @ (np.outer(error, self.outputs) * (hidden > 0)), error @ hidden
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weights, slope, (mean, square) in zip(
            (self.rows, self.outputs), slopes, self._moments, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.02 * weights)
        np.clip(self.rows, -ZERO / SCALE, ZERO / SCALE, out=self.rows)

    def rounded(self) -> tuple[list[int], list[int]]:
        rows = np.rint(self.rows * SCALE + ZERO).astype(">u2")
        outputs = [round(float(output) * SCALE) for output in self.outputs]
        return [int.from_bytes(row.tobytes()) for row in rows], outputs


def play(network: Network, dice: random.Random, seed: str) -> list[tuple[bytes, float]]:
    """One game. Returns each position that the learner left, with what it proved to be worth."""
    edition, players, _ = dice.choices(TABLES, [weight for _, _, weight in TABLES])[0]
    styles = [ITSELF, *dice.choices(OPPONENTS, k=players - 1)]
    state = Game.deal(RULES[edition], players, seed).state
    steps: list[list[tuple[list[int], int, bool]]] = [[] for _ in styles]
    while not state.over:
        seat = state.turn
        if styles[seat] != ITSELF:
            turns.make_move(state, bots.choose(state, styles[seat], 0))
            continue
        sight = from_state(state)
        moves = considered(legality.legal_moves(state), state.rules.has_blaster)
        positions = [describe(sight, move) for move in moves]
        ratings = [network.rate(position) for position in positions]
        best = max(ratings)
        index = dice.randrange(len(moves)) if dice.random() < EXPLORE else ratings.index(best)
        steps[seat].append((positions[index], best, ratings[index] == best))
        turns.make_move(state, moves[index])

    lessons = []
    for seat, taken in enumerate(steps):
        worth = float(seat == state.winner)
        for position, best, greedy in reversed(taken):
            if position:
                lessons.append((bytes(position), worth))
            hoped = 1 / (1 + 2.718281828 ** -max(best / SCALE**2, -30))
            # What follows a move that was only tried out says nothing about the moves before it.
            worth = DISCOUNT * (hoped + (worth - hoped) * LAMBDA * greedy)
    return lessons


def write(learner: Learner, path: Path) -> None:
    rows, outputs = learner.rounded()
    halves = [", ".join(map(str, half)) for half in (outputs[: UNITS // 2], outputs[UNITS // 2 :])]
    lines = [
        '"""The weights of shark\'s network, written by benchmarks/tune_shark.py."""\n',
        f"OUTPUTS = [\n    *({halves[0]}),\n    *({halves[1]}),\n]",
        'ROWS = """',
        *(f"{row:0{4 * UNITS}x}" for row in rows),
        '"""\n',
    ]
    path.write_text("\n".join(lines))


@click.command(help=__doc__)
@click.option("--games", default=1_000_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=Path, default=Path(__file__).parents[1] / "engine/shark_weights.py")
def main(games: int, seed: int, out: Path) -> None:
    learner, dice = Learner(seed), random.Random(seed)
    memory: deque[tuple[NDArray[np.uint8], Array]] = deque(maxlen=REMEMBERED_STEPS)
    with progress_bar() as bar:
        for done in bar.track(range(0, games, GAMES_PER_STEP), description="Tuning"):
            network = Network(*learner.rounded())
            numbers = range(done, done + GAMES_PER_STEP)
            lessons = [each for n in numbers for each in play(network, dice, f"tune {seed} {n}")]
            levels = np.frombuffer(b"".join(position for position, _ in lessons), np.uint8)
            targets = np.array([worth for _, worth in lessons], np.float32)
            memory.append((levels.reshape(-1, len(FEATURES)), targets))
            for batch in (dice.choice(memory), memory[-1]):
                learner.learn(*batch, rate=0.004 * (1 - done / games) ** 2 + 0.00005)
    write(learner, out)


if __name__ == "__main__":
    main()
