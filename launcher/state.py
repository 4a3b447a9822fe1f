"""A unit's state, worked out from what is known of it, so that the two can never disagree."""

from dataclasses import dataclass
from enum import StrEnum

from engine.editions import EDITIONS

MODELS = {"original": "Original launcher", "modern": "Modern launcher", "blaster": "Blaster"}
_LAUNCHERS = ("original", "modern")
# Either launcher takes any launcher's deck. The one that was sold with the edition comes first.
SUITS = {
    name: ("blaster",)
    if box.dispenser == "blaster"
    else tuple(sorted(_LAUNCHERS, key=lambda model: model != box.profile))
    for name, box in EDITIONS.items()
}
LOW_BATTERY = 20
FLAT_BATTERY = 5


class State(StrEnum):
    READY = "ready"
    IN_USE = "in-use"
    TURNAROUND = "turnaround"
    NEEDS_ATTENTION = "needs-attention"
    RETIRED = "retired"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()


@dataclass(frozen=True)
class Condition:
    """`problem` is "jam", "empty" or "", and `flag` is what staff wrote when they set it aside."""

    retired: bool = False
    problem: str = ""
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
            found["silent"] = "silent"
        if self.problem:
            found[self.problem] = "jammed" if self.problem == "jam" else "out of cards"
        if self.battery is not None and self.battery <= FLAT_BATTERY:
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
