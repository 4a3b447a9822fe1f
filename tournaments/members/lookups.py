"""Finds clubs, their seasons and their members."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.models import User
from tournaments.errors import NotFound
from tournaments.members.models import Alias, Club, Member, Season


def lock_club(club_id: str) -> Club:
    """Lock a club until the transaction ends, and read it afresh. Lock tournaments before it."""
    if found := Club.objects.select_for_update(no_key=True).filter(id=club_id).first():
        return found
    raise NotFound(_("There is no such club."))


def find_club(club_id: str) -> Club:
    if club_id.isalnum() and (found := Club.objects.filter(id=club_id).first()):
        return found
    raise NotFound(_("There is no such club."))


def find_season(season_id: str) -> Season:
    seasons = Season.objects.select_related("club")
    if season_id.isalnum() and (found := seasons.filter(id=season_id).first()):
        return found
    raise NotFound(_("There is no such season."))


def members_of(club: Club) -> QuerySet[Member]:
    return club.members.filter(erased=False)


def find_member(club: Club, member_id: str, *, key: str = "") -> Member:
    """`key` is the field that named them."""
    if member_id.isalnum() and (found := members_of(club).filter(id=member_id).first()):
        return found
    raise NotFound(_("There is no such member. They may have been merged with another."), key=key)


def holder_of(key: str) -> Member | None:
    """The member whom a private link belongs to."""
    if not key.isalnum():
        return None
    theirs = Q(key=key) | Q(id__in=Alias.objects.filter(key=key).values("member"))
    return Member.objects.select_related("club").filter(theirs, erased=False).first()


def member_for(key: str) -> Member:
    if found := holder_of(key):
        return found
    raise NotFound(
        _("This link opens nothing, and may have been replaced. Ask your club for yours.")
    )


def is_staff(user: User | None, club_id: str | None) -> bool:
    return bool(user and club_id and user.club_roles.filter(club=club_id).exists())


def own_clubs(user: User) -> QuerySet[Club]:
    return Club.objects.filter(id__in=user.club_roles.values("club"))


def listed_clubs(user: User | None) -> QuerySet[Club]:
    listed = Club.objects.filter(visibility=Club.Visibility.PUBLIC)
    return listed | own_clubs(user) if user else listed
