"""A club's staff, who are organizers of all its tournaments, and the link that invites them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_with_tournaments
from tournaments.core.models import Role
from tournaments.errors import Conflict, NotFound
from tournaments.keyring.clubs import shut_out
from tournaments.keys import new_key
from tournaments.members.lookups import lock_club
from tournaments.members.models import Club, ClubRole
from tournaments.staff.roles import INVITATION_LIFETIME, remove_role


def staff_of(club: Club) -> QuerySet[ClubRole]:
    return club.roles.select_related("user").order_by("user__username")


@transaction.atomic
def invite(*, club: Club) -> Club:
    """Asking again keeps the link, with a new week to run."""
    club = lock_club(club.id)
    club.invitation_key = club.invitation_key if club.invitation_path else new_key()
    club.invitation_expires_at = timezone.now() + INVITATION_LIFETIME
    club.save(update_fields=["invitation_key", "invitation_expires_at"])
    return club


def revoke_invitation(*, club: Club) -> None:
    Club.objects.filter(id=club.id).update(invitation_key="")


def inviting(key: str) -> Club:
    club = Club.objects.filter(invitation_key=key).first() if key.isalnum() else None
    if club and club.invitation_path:
        return club
    raise NotFound(_("This invitation has expired or was revoked. Ask the club for a new link."))


@transaction.atomic
def accept(*, key: str, user: User) -> ClubRole:
    """Accepting again changes nothing."""
    club, tournaments = lock_with_tournaments(inviting(key))
    # Whoever held the lock before may have revoked it.
    inviting(key)
    for tournament in tournaments:
        _unused, new = tournament.roles.get_or_create(user=user, kind=Role.Kind.ORGANIZER)
        if new:
            note(
                tournament,
                user,
                "role",
                gettext_noop("Joined the club's staff, and so is an organizer."),
            )
    return ClubRole.objects.get_or_create(club=club, user=user)[0]


@transaction.atomic
def remove_staff(*, club: Club, number: int, by: User) -> None:
    """They lose every role in the club's tournaments, and every key that they were shown ends."""
    club, tournaments = lock_with_tournaments(club)
    role = club.roles.filter(id=number).first()
    if role is None:
        raise NotFound(_("There is no such role."))
    if club.roles.count() == 1:
        raise Conflict(_("A club needs somebody on its staff. Invite another person first."))
    role.delete()
    for held in Role.objects.filter(tournament__in=tournaments, user=role.user_id):
        remove_role(tournament=held.tournament, number=held.id, by=by)
    shut_out(club)
