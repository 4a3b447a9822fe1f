"""Declares a competition's inputs once, for its form and its routes."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine import Rules
from tournaments.competitions.models import Competition
from tournaments.core.inputs import Flag, Input, Moment, Text
from tournaments.core.models import Stage
from tournaments.core.spec import STAGE, check_stages
from tournaments.errors import Refused
from tournaments.formats.types import RANKING, StagePlan

# fmt: off
COMPETITION: dict[str, Input] = {
    "name": Text(_("Name"), longest=100, required=True),
    "deadline": Moment(_("Deadline"),
        _("Then each entrant’s last good version is frozen, and the final starts by itself."),
        required=True),
    "house_code": Flag(_("Bots may call the house bots’ code"),
        _("If they may, two lines that call shark make a very strong entry.")),
    "table": replace(STAGE["table"], label=_("Seats at a table in the final"), default=None),
    "matches": replace(STAGE["matches"], label=_("Most matches in the final"), column=""),
}
COMPETITOR: dict[str, Input] = {
    "name": Text(_("Your name"), _("As it should stand in the marks. Only the organizer sees it."),
        longest=80, required=True),
}
# fmt: on


def final_plan(table: int, matches: int | None) -> StagePlan:
    columns: dict[str, Any] = {"format": RANKING, "table": table, "match_count": matches}
    return Stage(**columns).plan


def check_final(competition: Competition) -> None:
    try:
        plan = final_plan(competition.table, competition.matches)
        check_stages([plan], None, Rules.from_dict(competition.rules))
    except Refused as error:
        key = error.key.rpartition(".")[2]
        raise Refused(key + str(error).removeprefix(error.key), key=key) from error
