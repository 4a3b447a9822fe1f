"""Finds matches for showing, in a fixed number of queries."""

from django.db.models import QuerySet

from tournaments.events.models import Tournament
from tournaments.matches.models import Match


def public_matches(tournament: Tournament) -> QuerySet[Match]:
    return (
        tournament.matches.exclude(state=Match.State.DRAFT)
        .select_related("round__stage")
        .prefetch_related("seats")
        .defer("checkpoint", "script")
        .order_by("round__stage__number", "round__number", "table", "copy")
    )
