"""Trains a policy by self-play, with numpy alone, and packs it as an upload.

    python examples/self_play/train.py
    hitfire arena policy.zip offensive --games 2000

One network plays both seats. It gives each action a score, and says how good the position is for
the seat on turn. A move is made more likely if the game went better after it than the network had
expected (advantage actor-critic).
"""

import argparse
import json
import os
import time
import zipfile
from pathlib import Path

# With a network this small, more threads only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np

from hitfire import rl
from hitfire.sdk import Rules

GAMES, STEPS = 256, 16  # One update learns from this many steps of this many games.
HIDDEN = 32
RATE = 0.01
LOOK_AHEAD = 0.95  # How much of a later surprise is put down to the move before it.
CURIOSITY = 0.01  # The reward for keeping several moves likely.
COLORS = ["red", "yellow", "green", "blue"]


def split(card):
    """A card's colour and its kind. All numbers are one kind."""
    color, _, kind = card.partition("-")
    return (color, "number" if kind.isdecimal() else kind) if color in COLORS else (None, card)


def summing(groups):
    """A matrix that adds up, for each colour, the places whose `groups` have the same name."""
    names = sorted({name for row in groups for name in row if name})
    table = [[name == other for name in row for other in names] for row in groups]
    return np.array(table, np.float32)


def input_groups(encoding):
    """What each place of an observation means to each colour. `None` leaves it out."""
    for field, places in encoding.fields.items():
        for place in range(places.stop - places.start):
            if field in ("hand", "drawn"):
                color, kind = split(encoding.cards[place])
                yield [f"{field} {kind} {color == own}" for own in COLORS]
            elif field == "color":
                yield [f"color {COLORS[place] == own}" for own in COLORS]
            else:
                kept = field in ("counts", "presses", "slots", "owed")
                yield [f"{field} {place}" if kept else None] * 4


def action_groups(encoding):
    """Each colour scores the moves that play or name it, and all four score the others."""
    for move in encoding.actions:
        color, kind = split(move.get("card", move["do"]))
        color = move.get("color", color)
        yield [kind if color in (own, None) else None for own in COLORS]


class Network:
    """One hidden layer, which looks at the table four times: once for each colour.

    What it learns about red thus holds for blue too, and that is why a minute is enough. Its last
    output is the value.
    """

    def __init__(self, encoding, luck):
        self.inputs = summing(list(input_groups(encoding))) * np.float32(0.3)
        self.outputs = summing([*action_groups(encoding), ["value"] * 4]).T.copy()
        inputs, outputs = self.inputs.shape[1] // 4, len(self.outputs) // 4
        shapes = [(inputs, HIDDEN), HIDDEN, (HIDDEN, outputs)]
        self.weights = [
            luck.normal(0, size, shape).astype(np.float32)
            for shape, size in zip(shapes, [0.4, 0.4, 0.01], strict=True)
        ]
        self.means = [np.zeros_like(weights) for weights in self.weights]
        self.squares = [np.zeros_like(weights) for weights in self.weights]

    def look(self, observations, masks):
        """The inputs, the hidden layer, each action's chance and the value."""
        first, bias, second = self.weights
        inputs = (observations @ self.inputs).reshape(-1, len(first))
        hidden = np.maximum(inputs @ first + bias, 0)
        outputs = (hidden @ second).reshape(len(masks), -1) @ self.outputs
        chances = np.exp(outputs[:, :-1].clip(-30, 30)) * masks
        return inputs, hidden, chances / chances.sum(axis=1, keepdims=True), outputs[:, -1]

    def learn(self, inputs, hidden, wishes, rate):
        """Move the outputs in the direction of `wishes`, by one step of Adam."""
        wishes = (wishes @ self.outputs.T).reshape(len(hidden), -1)
        back = (wishes @ self.weights[2].T) * (hidden > 0)
        slopes = [inputs.T @ back, back.sum(axis=0), hidden.T @ wishes]
        parts = zip(self.weights, self.means, self.squares, slopes, strict=True)
        for weights, mean, square, slope in parts:
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights += rate * mean / (np.sqrt(square) + 1e-6)

    def written_out(self):
        """The same network as two plain layers, from an observation to each action's score."""
        first, bias, second = self.weights
        return {
            "hidden": self.inputs @ np.kron(np.eye(4), first),
            "bias": np.tile(bias, 4),
            "scores": (np.kron(np.eye(4), second) @ self.outputs).T,
        }


def sample(chances, luck):
    sums = chances.cumsum(axis=1)
    return (sums > luck.random((len(sums), 1)) * sums[:, -1:]).argmax(axis=1)


def train(network, edition, updates, luck):
    batch, rows = rl.batch(GAMES, edition=edition, seed=int(luck.integers(2**32))), np.arange(GAMES)
    observations, masks, seats = batch.reset()
    for update in range(updates):
        steps = []
        for _ in range(STEPS):
            seen, side = network.look(observations, masks), 1 - 2 * seats
            actions = sample(seen[2], luck)
            observations, masks, seats, rewards, done = batch.step(actions)
            steps.append((*seen, side, actions, rewards[:, 0], done))
        # What one seat wins the other loses, so all is counted for seat 0, and `side` turns it.
        outlook = network.look(observations, masks)[3] * (1 - 2 * seats)
        lessons = []
        for inputs, hidden, chances, values, side, actions, rewards, done in reversed(steps):
            outlook = np.where(done, rewards, outlook)
            surprise = (outlook * side - values).astype(np.float32)
            outlook += (1 - LOOK_AHEAD) * (values * side - outlook)
            logs = np.log(chances + 1e-12)
            logs -= (chances * logs).sum(axis=1, keepdims=True)
            wishes = -chances * (surprise[:, None] + CURIOSITY * logs)
            wishes[rows, actions] += surprise
            lessons.append((inputs, hidden, np.c_[wishes, 0.1 * surprise]))
        rate = RATE * (1 - update / updates)
        network.learn(*map(np.concatenate, zip(*lessons, strict=True)), rate)
        yield update + 1


def win_rate(network, edition, games):
    """Against `offensive`. Each table counts its first game only, so short games weigh no more."""
    batch = rl.batch(games, edition=edition, opponents="offensive", seed=2**32)
    observations, masks, _ = batch.reset()
    results = np.zeros(games)
    while not results.all():
        actions = network.look(observations, masks)[2].argmax(axis=1)
        observations, masks, _, rewards, _ = batch.step(actions)
        results = np.where(results == 0, rewards[:, 0], results)
    return (results > 0).mean()


def pack(network, edition, path):
    arrays = network.written_out()
    policy = {name: array.astype(float).round(4).tolist() for name, array in arrays.items()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as upload:
        upload.write(Path(__file__).with_name("bot.py"), "bot.py")
        upload.writestr("policy.json", json.dumps({"edition": edition, "players": 2, **policy}))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--edition", default="attack")
    parser.add_argument("--updates", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default="policy.zip")
    args = parser.parse_args()
    try:
        encoding = rl.Encoding(Rules.from_dict({"edition": args.edition}), 2)
    except ValueError as error:
        parser.error(str(error))
    luck, began = np.random.default_rng(args.seed), time.monotonic()
    network = Network(encoding, luck)
    for update in train(network, args.edition, args.updates, luck):
        if update % 300 == 0 or update == args.updates:
            rate, seconds = win_rate(network, args.edition, 2000), time.monotonic() - began
            print(f"After {seconds:.0f} s it wins {rate:.1%} against offensive.", flush=True)
    pack(network, args.edition, args.out)
    print(f"Wrote {args.out}.")


if __name__ == "__main__":
    main()
