"""A reason that keeps a unit out stands until its owner clears it, and no longer."""

from collections import defaultdict

from django.utils import timezone

from launcher.models import Unit
from tests.simulator.parts import invariant, require

_CLEARS = {"": ("staff", "flag"), "problem": ("staff",), "set-aside": ("flag",), "turnaround": ()}


class Owners:
    """What staff and each unit last said of it. Each method gives a hook for `send`."""

    def __init__(self):
        self.said = defaultdict(lambda: {"staff": "", "own": "", "flag": ""})

    def note(self, unit, owner, reason):
        return lambda answer: self.said[unit].update({owner: reason})

    def clear(self, unit, only):
        return lambda answer: self.said[unit].update(dict.fromkeys(_CLEARS[only], ""))

    def hand_over(self, unit):
        said = self.said[unit]
        return lambda answer: said.update(staff=said["staff"] or said["own"], own="")


@invariant
def only_its_owner_clears_a_reason(evening, dice):
    for unit_id, said in evening.book(Owners).said.items():
        faults = set(evening.rows(Unit)[unit_id].condition(timezone.now()).faults)
        right = {said["staff"], said["own"]} - {""}
        require(faults & {"jam", "empty"} == right, f"Unit {unit_id} is {faults}, after {said}.")
        # A swap may set a unit aside too.
        require("flag" in faults or not said["flag"], f"Unit {unit_id} is no longer set aside.")
