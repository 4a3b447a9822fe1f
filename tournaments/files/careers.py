"""A player's results across tournaments."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.access import listed_tournaments
from tournaments.accounts.models import User
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import NotFound
from tournaments.matches.models import Match, Seat
from tournaments.results.standings import ranked


@dataclass(frozen=True)
class Appearance:
    tournament: Tournament
    name: str
    club: str
    place: int | None
    field: int
    played: int
    wins: int


def entries_of(player_id: str, viewer: User | None) -> QuerySet[Entrant]:
    """Newest first. A viewer sees those in public tournaments and in their own."""
    listed = listed_tournaments(viewer).order_by()
    entries = Entrant.objects.filter(tournament__in=listed).select_related("tournament")
    if not player_id.isalnum() or not (entries := entries.filter(player=player_id)).exists():
        raise NotFound(_("This player has no results that you can see."))
    return entries.order_by("-tournament__created_at", "id")


def appearance(entrant: Entrant) -> Appearance:
    field = ranked(entrant.tournament)
    row = field.row_of(entrant.number)
    # Before their first result, a row's place is only its seed or its lot.
    place = row.place if row and (row.played or entrant.tournament.finished_at) else None
    seats = Seat.objects.filter(entrant=entrant, match__state=Match.State.FINISHED)
    places = [
        result["places"][seat] for seat, result in seats.values_list("index", "match__result")
    ]
    facts = (
        entrant.name,
        entrant.club,
        place,
        len(field.standings.places),
        len(places),
        places.count(1),
    )
    return Appearance(entrant.tournament, *facts)
