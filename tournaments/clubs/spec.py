"""Declares each input of a club, a season and a member once, for the API and the forms."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from engine.language import numeral
from tournaments.core.inputs import Choice, Flag, Input, Points, Prose, Text, Whole
from tournaments.core.sections import Section
from tournaments.core.spec import MAX_ENTRANTS, PERSON
from tournaments.errors import Refused

_MOST_BONUS = 10_000


class Bonus(Points):
    def read(self, section: Section, key: str) -> list[int]:
        if section.data.get(key) in (None, "", []):
            return []
        try:
            points = super().read(section, key)
        except Refused:
            points = ""
        if isinstance(points, str) or not all(0 <= one <= _MOST_BONUS for one in points):
            raise section.error(
                key,
                _("Give up to 10 places whole points from 0 to %(most)s, as in 5-3-1.")
                % {"most": numeral(_MOST_BONUS)},
            )
        return points


# fmt: off
CLUB: dict[str, Input] = {
    "name": Text(_("Name"), longest=120, required=True),
    "visibility": Choice(_("Who sees its page and its seasons"), choices={
        "public": _("Public: listed for everybody"),
        "unlisted": _("Unlisted: for whoever has the link"),
        "private": _("Private: for its members and staff"),
    }),
    "about": Prose(_("About"), _("When and where you meet, and who may come."),
        longest=2000, blank=True),
    "notice": Prose(_("Privacy notice"),
        _("Shown to whoever registers: what you keep about them, why, and whom to ask."),
        longest=4000, blank=True),
}
SEASON: dict[str, Input] = {
    "name": Text(_("Name"), longest=120, required=True),
    "best": Whole(_("Results that count"), _("Each member's best ones. Empty: all."),
        low=1, high=1000, blank=True),
    "bonus": Bonus(_("Bonus for the first places"), _("Such as 5-3-1. Empty: none."), blank=True),
}
MEMBER: dict[str, Input] = {
    "name": PERSON["name"],
    "email": replace(PERSON["email"], help=_("Optional. Only the club's staff see it.")),
}
RERUN: dict[str, Input] = {
    "name": Text(_("Name"), _("Empty: the old name, with the next number."),
        longest=120, blank=True),
    "entrants": Flag(_("The players come too"), default=False),
    "checked_in": Flag(_("They are checked in already"), default=True),
}
FINAL: dict[str, Input] = {
    "players": Whole(_("Players in the final"), low=2, high=MAX_ENTRANTS, default=8),
}
# fmt: on
