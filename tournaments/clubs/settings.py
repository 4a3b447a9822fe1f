"""Makes, changes and deletes a club, and brings tournaments into it."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from launcher.models import Venue
from tournaments.accounts.models import User
from tournaments.clubs.spec import CLUB
from tournaments.core.changes import announce, lock_tournament, lock_with_tournaments
from tournaments.core.inputs import read_inputs
from tournaments.core.models import Role, Tournament
from tournaments.core.sections import Section
from tournaments.errors import NotFound, Refused
from tournaments.ledger.affiliation import affiliate, disaffiliate, own_season
from tournaments.members.lookups import lock_club
from tournaments.members.models import Club, ClubRole
from tournaments.venues.access import kept_by

_KEYS = (*CLUB, "venue")


@transaction.atomic
def create_club(*, data: Any, by: User) -> Club:
    section = Section(data, _KEYS)
    club = Club(**read_inputs(section, CLUB))
    club.venue = _venue(section, club, by)
    club.save()
    ClubRole.objects.create(club=club, user=by)
    return club


@transaction.atomic
def change_club(*, club: Club, changes: Any, by: User) -> Club:
    club, section = lock_club(club.id), Section(changes, _KEYS)
    for column, value in read_inputs(section, CLUB, partial=True).items():
        setattr(club, column, value)
    if "venue" in section.data:
        club.venue = _venue(section, club, by)
    club.save()
    return club


@transaction.atomic
def delete_club(*, club: Club) -> None:
    """Its members, seasons and ratings go. Its tournaments stay, with their organizers."""
    club, tournaments = lock_with_tournaments(club)
    club.delete()
    for tournament in tournaments:
        announce(tournament, {"type": "settings_changed"})


def venues_for(user: User, club: Club) -> QuerySet[Venue]:
    """What somebody may make a club's home: a venue of their own, or the one that it has."""
    return Venue.objects.filter(Q(id__in=kept_by(user)) | Q(id=club.venue_id or 0))


def organized_by(user: User) -> QuerySet[Tournament]:
    theirs = Tournament.objects.filter(roles__user=user, roles__kind=Role.Kind.ORGANIZER)
    return theirs.order_by("-created_at", "id")


@transaction.atomic
def bring_in(*, club: Club, tournament_id: str, season_id: str = "", by: User) -> Tournament:
    """Make a tournament that `by` organizes the club's, or move one of the club's own."""
    if not (tournament_id.isalnum() and organized_by(by).filter(id=tournament_id).exists()):
        raise NotFound(_("You organize no such tournament."), key="tournament")
    tournament = lock_tournament(tournament_id)
    affiliate(tournament, club, own_season(season_id, by) if season_id else None, by)
    return tournament


@transaction.atomic
def take_out(*, club: Club, tournament_id: str, by: User) -> None:
    if not (tournament_id.isalnum() and club.tournaments.filter(id=tournament_id).exists()):
        raise NotFound(_("The club has no such tournament."))
    disaffiliate(lock_tournament(tournament_id), by)


def _venue(section: Section, club: Club, by: User) -> Venue | None:
    number = section.whole("venue", 1, 2**31 - 1)
    venue = venues_for(by, club).filter(id=number).first() if number else None
    if number and venue is None:
        raise Refused(
            "venue: " + _("There is no such venue, or you are not on its staff."), key="venue"
        )
    return venue
