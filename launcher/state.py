"""A unit's state, worked out from what is known of it, so that the two can never disagree."""

from dataclasses import dataclass
from enum import StrEnum

from engine.definitions import read_edition
from engine.language import gettext_noop, pgettext

MODELS = {
    "original": gettext_noop("Original launcher"),
    "modern": gettext_noop("Modern launcher"),
    "blaster": gettext_noop("Blaster"),
}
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
        return {
            State.READY: pgettext("unit", "Ready"),
            State.IN_USE: pgettext("unit", "In use"),
            State.TURNAROUND: pgettext("unit", "To be emptied"),
            State.NEEDS_ATTENTION: pgettext("unit", "Needs attention"),
            State.RETIRED: pgettext("unit", "Retired"),
        }[self]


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
    def faults(self) -> tuple[str, ...]:
        """Each kind of reason why the unit cannot shoot. `words.fault` has a sentence for it."""
        found = {
            "retired": self.retired,
            "silent": self.silent and not self.retired,
            **dict.fromkeys(filter(None, self.problems), True),
            "flat": is_flat(self.battery),
            "flag": bool(self.flag),
        }
        return tuple(kind for kind, there in found.items() if there)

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
