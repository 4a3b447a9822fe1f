"""Finds entries of the audit log, newest first."""

from django.db.models import Q, QuerySet

from tournaments.audit.models import Entry
from tournaments.events.models import Tournament
from tournaments.events.reading import tidy


def entries(tournament: Tournament, *, text: str = "", action: str = "") -> QuerySet[Entry]:
    """`text` is looked for in who did it and in what they did."""
    found = tournament.audit.all()
    if action := tidy(action[:100]):
        found = found.filter(action=action)
    if text := tidy(text[:200]):
        found = found.filter(Q(who__icontains=text) | Q(what__icontains=text))
    return found


def actions(tournament: Tournament) -> list[str]:
    """The kinds of entry that a tournament's log has."""
    return list(tournament.audit.order_by("action").values_list("action", flat=True).distinct())
