"""Ready-made tournaments, as keys of a tournament file."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.core.inputs import Words


@dataclass(frozen=True)
class Preset:
    name: Words
    description: Words
    spec: dict[str, Any]


PRESETS = {
    "party": Preset(
        _("Party night"),
        _("Three short rounds at tables of four, to 200 points. Nobody is knocked out."),
        {
            "visibility": "unlisted",
            "registration": True,
            "rules": {"target": 200},
            "stages": [
                {
                    "format": "swiss",
                    "table": 4,
                    "rounds": 3,
                    "points": [5, 3, 2, 1],
                    "real_cards": True,
                    "minutes": 30,
                }
            ],
        },
    ),
    "club": Preset(
        _("Club Swiss with a top cut"),
        _("Three Swiss rounds to 500 points, then a final table for the best four."),
        {
            "registration": True,
            "rules": {"target": 500},
            "stages": [
                {
                    "format": "swiss",
                    "table": 4,
                    "rounds": 3,
                    "cut": 4,
                    "points": [5, 3, 2, 1],
                    "real_cards": True,
                    "minutes": 50,
                },
                {"format": "knockout", "table": 4, "real_cards": True},
            ],
        },
    ),
    "knockout": Preset(
        _("Knockout"),
        _("One against one, to 200 points. The loser is out, and the last two play a final."),
        {
            "registration": True,
            "rules": {"target": 200},
            "stages": [{"format": "knockout", "table": 2, "real_cards": True, "minutes": 20}],
        },
    ),
    "double-elimination": Preset(
        _("Double elimination"),
        _(
            "One against one, to 200 points. After one loss you play on in the losers' bracket. "
            "After two you are out."
        ),
        {
            "registration": True,
            "rules": {"target": 200},
            "stages": [
                {"format": "double-elimination", "table": 2, "real_cards": True, "minutes": 20}
            ],
        },
    ),
    "league": Preset(
        _("Bot league"),
        _("Authors enter their bots. Each meets every other, on the same deals from both seats."),
        {
            "takes_bots": True,
            "duplicate": True,
            "cap": 64,
            "rules": {"target": 500},
            "stages": [{"format": "round-robin", "table": 2, "points": [2, 0]}],
        },
    ),
}
