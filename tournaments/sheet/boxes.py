"""The boxes that a table with real cards may play with."""

from typing import Any

from engine import Rules
from engine.catalog import describe_edition
from engine.editions import BUILT_IN
from engine.options import carried_over
from tournaments.matches.models import Match

# These stay with any box, so that the games so far add up as they did.
_OF_THE_SCORE = ("scoring", "target", "max_games")


def rules_by_box(match: Match) -> dict[str, Rules]:
    """What the table would play by: with a built-in box, its tournament's, or the one it has."""
    now = Rules(match.rules)
    usual = Rules(match.tournament.rules) if match.tournament else now
    options = {name: carried_over(usual, name) for name in BUILT_IN}
    options[usual.edition] = usual.to_dict()
    score = {key: match.rules[key] for key in _OF_THE_SCORE}
    return {name: Rules(chosen | score) for name, chosen in options.items()} | {now.edition: now}


def describe_boxes(match: Match) -> dict[str, dict[str, Any]]:
    return {name: describe_edition(rules) for name, rules in rules_by_box(match).items()}
