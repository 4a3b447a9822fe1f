"""Words for what is wrong with a unit, and for the phrases that are stored with one in English."""

import re

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from launcher.fairness import Finding
from launcher.models import Unit

# Translators: Why a unit is set aside. It stands in brackets or after a colon.
NEEDS_A_LOOK = gettext_noop("needs a look")
BENCH_TEST = gettext_noop("Bench test")
# Translators: Why a unit is set aside. place is such as "table 3 of Winter Cup".
SWAPPED_OUT = gettext_noop("swapped out at %(place)s")
PLACE = gettext_noop("table %(number)s of %(tournament)s")
# What the log says of these two reasons, so that it is translated whole.
_SET_ASIDE = (
    gettext_noop("Set aside: needs a look"),
    gettext_noop("Set aside: swapped out at %(place_words)s"),
)
# Each fault as a sentence that names the unit, and as one that stands below its name.
_FAULTS = {
    # Translators: "It" is a unit, here and in the other sentences about a fault.
    "retired": (gettext_noop("Unit %(unit)s is retired."), gettext_noop("It is retired.")),
    "silent": (gettext_noop("Unit %(unit)s is offline."), gettext_noop("It is offline.")),
    "jam": (gettext_noop("Unit %(unit)s is jammed."), gettext_noop("It is jammed.")),
    "empty": (gettext_noop("Unit %(unit)s is out of cards."), gettext_noop("It is out of cards.")),
    "flat": (
        gettext_noop("Unit %(unit)s is out of battery (%(percent)s%%)."),
        gettext_noop("It is out of battery (%(percent)s%%)."),
    ),
    "flag": (
        gettext_noop("Unit %(unit)s is set aside (%(reason)s)."),
        gettext_noop("It is set aside (%(reason)s)."),
    ),
}


def fault(unit: Unit, kind: str, *, named: bool = True) -> str:
    """A sentence for one of `Condition.faults`."""
    values = {"unit": unit.label, "percent": unit.battery, "reason": reason(unit.flag)}
    return _(_FAULTS[kind][not named]) % values


def place(stored: str) -> str:
    found = re.fullmatch(PLACE % {"number": r"(\d+)", "tournament": "(.*)"}, stored)
    return _(PLACE) % {"number": found[1], "tournament": found[2]} if found else stored


def reason(stored: str) -> str:
    """Why a unit is set aside or held. What staff typed stays as it is."""
    if found := re.fullmatch(SWAPPED_OUT % {"place": r"(table \d+ of .*)"}, stored):
        return _(SWAPPED_OUT) % {"place": place(found[1])}
    return _(stored) if stored in (NEEDS_A_LOOK, BENCH_TEST) else stored


def oddity(finding: Finding) -> str:
    if finding.press:
        # Translators: This follows a colon. Press 1 is the first press after the unit has shot.
        return _("press %(press)s after a shot fires %(seen)s%% of the time, against %(due)s%%") % {
            "press": finding.press,
            "seen": round(100 * finding.seen),
            "due": round(100 * finding.due),
        }
    seen, due = (number_format(round(size, 1), 1) for size in (finding.seen, finding.due))
    # Translators: This follows a colon.
    return _("its shots differ in size, and hold %(seen)s cards on average against %(due)s") % {
        "seen": seen,
        "due": due,
    }
