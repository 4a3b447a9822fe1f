"""The keywords that the environment and a batch share."""

from collections.abc import Mapping
from operator import index
from typing import Any

import numpy as np

from engine import Rules
from engine.spelling import unknown

_REWARDS = ("win", "points")
#: With these rules `shark` plays to win the game, and not for the points of a match.
ONE_GAME = {"max_games": 1}


def pays_points(reward: str) -> bool:
    if reward not in _REWARDS:
        raise ValueError(unknown("reward", reward, _REWARDS))
    return reward == "points"


def read_rules(options: Mapping[str, Any]) -> Rules:
    """A sweep over options gives numpy's numbers, which the engine does not know."""
    plain = {key: value.item() for key, value in options.items() if isinstance(value, np.generic)}
    return Rules.from_dict({**options, **plain})


def whole(name: str, number: Any) -> int:
    try:
        return index(number)
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {number!r}.") from None
