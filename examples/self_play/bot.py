"""Plays the policy that train.py packs beside this file. It needs no numpy."""

import json
from pathlib import Path

from hitfire.sdk import HOUSE_BOTS, Encoding, Rules

POLICY = json.loads(Path(__file__).with_name("policy.json").read_text())
ENCODING = Encoding(Rules.from_dict({"edition": POLICY["edition"]}), POLICY["players"])


def choose(view, legal):
    if len(legal) == 1:
        return legal[0]
    try:
        observation = ENCODING.observation(view)
    except ValueError:  # It was trained for another kind of table.
        return HOUSE_BOTS["random"](view, legal)
    hidden = POLICY["bias"]
    for value, weights in zip(observation, POLICY["hidden"], strict=True):
        if value:
            hidden = [old + value * weight for old, weight in zip(hidden, weights, strict=True)]
    active = [(unit, value) for unit, value in enumerate(hidden) if value > 0]

    def worth(move):
        weights = POLICY["scores"][ENCODING.action(view, move)]
        return sum(value * weights[unit] for unit, value in active)

    return max(legal, key=worth)
