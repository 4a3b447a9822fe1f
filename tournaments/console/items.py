"""One line of the console, and the names that such lines give to tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from launcher.models import Unit
from tournaments.matches.models import Match

# Play goes on, or can, in spite of these.
_MILD = {"battery", "fairness", "held", "lend", "overrun"}


@dataclass(frozen=True)
class Item:
    """`spare` is a unit to give the table, and `holds` has the ids of the holds to lift."""

    kind: str
    text: str
    match: Match | None = None
    unit: Unit | None = None
    spare: Unit | None = None
    holds: str = ""

    @property
    def mild(self) -> bool:
        return self.kind in _MILD


@dataclass(frozen=True)
class Names:
    """With `several` tournaments in the hall, a table's name says whose it is."""

    several: bool

    def name(self, match: Match) -> str:
        if self.several and match.tournament:
            text = _("table %(number)s of %(tournament)s")
            return text % {"number": match.table, "tournament": match.tournament.name}
        return _("table %(number)s") % {"number": match.table}

    def title(self, match: Match) -> str:
        return str(capfirst(self.name(match)))

    def titles(self, matches: Sequence[Match]) -> str:
        """These tables as the subject of a sentence."""
        first, others = self.title(matches[0]), len(matches) - 1
        if not others:
            return first
        # Translators: first is such as "Table 3".
        return ngettext(
            "%(first)s and %(count)s other table", "%(first)s and %(count)s other tables", others
        ) % {"count": others, "first": first}
