"""What the rest of `tournaments` tells the hall. The caller holds the tournament's lock."""

from collections.abc import Sequence

from tournaments.events.models import Tournament
from tournaments.matches.models import Match


def round_published(tournament: Tournament, matches: Sequence[Match]) -> None:
    """A round's tables are now known."""


def may_start(tournament: Tournament, matches: Sequence[Match]) -> list[Match]:
    """Those of a starting round's tables that need not wait for a unit."""
    return list(matches)


def matches_ended(tournament: Tournament, matches: Sequence[Match]) -> None:
    """These tables have finished, or are about to be deleted."""


def matches_reopened(tournament: Tournament, matches: Sequence[Match]) -> None:
    """These tables play on, because the game that ended them was undone."""
