"""A unit's state, worked out from what is known of it, so that the two can never disagree."""

from dataclasses import dataclass
from enum import StrEnum

from engine.definitions import read_edition

MODELS = {"original": "Original launcher", "modern": "Modern launcher", "blaster": "Blaster"}
_LAUNCHERS = ("original", "modern")
LOW_BATTERY = 20
FLAT_BATTERY = 5


def models_for(edition: object) -> tuple[str, ...]:
    """The models that suit an edition, the one that was sold with it first. A pile needs none."""
    box = read_edition(edition)
    if box.dispenser == "launcher":
        return tuple(sorted(_LAUNCHERS, key=lambda model: model != box.profile))
    return ("blaster",) if box.dispenser == "blaster" else ()


def is_flat(battery: int | None) -> bool:
    return battery is not None and battery <= FLAT_BATTERY


class State(StrEnum):
    READY = "ready"
    IN_USE = "in-use"
    TURNAROUND = "turnaround"
    NEEDS_ATTENTION = "needs-attention"
    RETIRED = "retired"

    @property
    def label(self) -> str:
        if self is State.TURNAROUND:
            return "To be emptied"
        return self.value.replace("-", " ").capitalize()


@dataclass(frozen=True)
class Condition:
    """Each of `problems` is "jam", "empty" or "". `flag` is why staff set it aside."""

    retired: bool = False
    problems: tuple[str, ...] = ()
    flag: str = ""
    silent: bool = False
    battery: int | None = None
    booked: bool = False
    turning: bool = False

    @property
    def faults(self) -> dict[str, str]:
        """Every reason why the unit cannot shoot, by kind, as words that follow "is"."""
        found = {}
        if self.retired:
            found["retired"] = "retired"
        if self.silent and not self.retired:
            found["silent"] = "offline"
        for problem in filter(None, self.problems):
            found[problem] = "jammed" if problem == "jam" else "out of cards"
        if is_flat(self.battery):
            found["flat"] = f"out of battery ({self.battery}%)"
        if self.flag:
            found["flag"] = f"set aside ({self.flag})"
        return found

    @property
    def low_battery(self) -> bool:
        return self.battery is not None and self.battery <= LOW_BATTERY

    @property
    def state(self) -> State:
        if self.retired:
            return State.RETIRED
        if self.faults:
            return State.NEEDS_ATTENTION
        if self.booked:
            return State.IN_USE
        return State.TURNAROUND if self.turning else State.READY
