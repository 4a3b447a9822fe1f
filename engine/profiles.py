"""How a simulated launcher behaves."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Final

from .chance import WORD
from .errors import RulesError
from .language import gettext
from .spelling import unknown

MAX_SHOT: Final = 12
_MAX_PRESSES: Final = 32


class Profile:
    """`fire`: the chance that the 1st, 2nd… press since the last shot fires; the last one holds
    for every later press. `weights`: how often a shot has 1 to 12 cards."""

    def __init__(self, name: str, fire: Sequence[float], weights: Sequence[float]) -> None:
        self.name: Final = name
        self.fire: Final[tuple[Any, ...]] = tuple(fire)
        self.weights: Final[tuple[Any, ...]] = tuple(weights)
        # Whole-number limits for a word of chance, so that play involves no floating point.
        sums = list(accumulate([float(weight) for weight in self.weights]))
        self.fire_limits: Final[list[int]] = [round(chance * WORD) for chance in self.fire]
        self.shot_limits: Final[list[int]] = [round(part / sums[-1] * WORD) for part in sums]
        # By a word's high byte: where to start the search of `shot_limits`.
        self.least_shots: Final = bytes(
            [bisect_right(self.shot_limits, n << 8) for n in range(256)]
        )


# Stored seeds replay against these numbers: new odds need a new name.
PROFILES: Final[dict[str, Profile]] = {
    "original": Profile(
        "original", (0.21, 0.11, 0.54, 1), (36, 44, 40, 28, 18, 12, 8, 6, 4, 2, 1, 1)
    ),
    "modern": Profile(
        "modern", (0.21, 0.11, 0.54, 1), (10, 16, 28, 32, 32, 28, 20, 14, 8, 6, 3, 3)
    ),
}


def read_profile(value: object) -> Profile:
    """A built-in profile by its name, or a fitted one written out."""
    if not isinstance(value, dict):
        word = value.strip().lower() if isinstance(value, str) else ""
        if word not in PROFILES:
            raise RulesError(unknown("profile", value, PROFILES), "profile")
        return PROFILES[word]
    name, fire, weights = value.get("name"), value.get("fire"), value.get("weights")
    if not isinstance(name, str) or not 0 < len(name) <= 200 or not name.isprintable():
        raise RulesError(
            gettext("A fitted profile needs a name of 1 to 200 printable characters."), "profile"
        )
    chances, shots = _numbers(fire, 1), _numbers(weights, 10**9)
    if not 0 < len(chances) <= _MAX_PRESSES or chances[-1] < 0.01:
        raise RulesError(
            gettext(
                'A profile\'s "fire" must list 1 to %(most)s chances from 0 to 1, the last one'
                " at least 0.01."
            )
            % {"most": _MAX_PRESSES},
            "profile",
        )
    if len(shots) != MAX_SHOT or not any(shots):
        raise RulesError(
            gettext(
                'A profile\'s "weights" must list %(most)s numbers, none negative and not all 0.'
            )
            % {"most": MAX_SHOT},
            "profile",
        )
    return Profile(name, chances, shots)


def _numbers(value: object, most: int) -> list[Any]:
    """The list if it holds only numbers from 0 to `most`, else an empty one."""
    if not isinstance(value, list | tuple):
        return []
    items: list[Any] = list(value)
    return items if all(type(x) in (int, float) and 0 <= x <= most for x in items) else []
