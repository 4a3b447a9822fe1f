"""Gives and takes roles."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from launcher.models import Venue
from launcher.registry import lock_venue
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Role, Tournament
from tournaments.errors import Conflict, NotFound
from tournaments.keyring import labels, links
from tournaments.members.lookups import is_staff
from tournaments.staff.models import Invitation

INVITATION_LIFETIME = timedelta(days=7)
_ROLES: dict[str, str] = {
    # Translators: these three follow "as", as in "Joined as organizer."
    Role.Kind.ORGANIZER: gettext_noop("organizer"),
    Role.Kind.SCOREKEEPER: gettext_noop("scorekeeper"),
    Role.Kind.STAFF: gettext_noop("venue staff"),
}


def staff_of(tournament: Tournament) -> QuerySet[Role]:
    return tournament.roles.select_related("user").order_by("kind", "user__username")


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


@transaction.atomic
def invite(*, tournament: Tournament, kind: str, by: User) -> Invitation:
    """The link for a role. Asking again gives the same one, with a new week to run."""
    lock_tournament(tournament.id)
    invitation = open_invitations().filter(tournament=tournament, kind=kind).first()
    invitation = invitation or Invitation(tournament=tournament, kind=kind)
    invitation.expires_at = timezone.now() + INVITATION_LIFETIME
    invitation.save()
    note(
        tournament,
        by,
        "invitation",
        gettext_noop("Made a link that invites as %(role_words)s.") % {"role_words": _ROLES[kind]},
    )
    return invitation


@transaction.atomic
def revoke_invitation(*, tournament: Tournament, number: int, by: User) -> None:
    lock_tournament(tournament.id)
    invitation = tournament.invitations.filter(id=number).first()
    if invitation is None:
        raise NotFound(_("There is no such invitation."))
    invitation.delete()
    note(
        tournament,
        by,
        "invitation",
        gettext_noop("Revoked the link that invites as %(role_words)s.")
        % {"role_words": _ROLES[invitation.kind]},
    )


def find_invitation(key: str) -> Invitation:
    if key.isalnum() and (found := open_invitations().filter(key=key).first()):
        return found
    raise NotFound(
        _("This invitation has expired or was revoked. Ask the organizer for a new link.")
    )


@transaction.atomic
def accept(*, key: str, user: User) -> Role:
    """Accepting again changes nothing."""
    tournament = lock_tournament(find_invitation(key).tournament_id)
    # Whoever held the lock before may have revoked it.
    invitation = find_invitation(key)
    role, new = Role.objects.get_or_create(tournament=tournament, user=user, kind=invitation.kind)
    if new:
        note(
            tournament,
            user,
            "role",
            gettext_noop("Joined as %(role_words)s.") % {"role_words": _ROLES[role.kind]},
        )
    return role


@transaction.atomic
def remove_role(*, tournament: Tournament, number: int, by: User) -> None:
    """This ends the role's invitation too, and every key that its holder was shown."""
    tournament = lock_tournament(tournament.id)
    role = staff_of(tournament).filter(id=number).first()
    if role is None:
        raise NotFound(_("There is no such role."))
    if role.kind == Role.Kind.ORGANIZER and tournament.roles.filter(kind=role.kind).count() == 1:
        raise Conflict(_("A tournament needs an organizer. Invite another one first."))
    if role.kind == Role.Kind.ORGANIZER and is_staff(role.user, tournament.club_id):
        raise Conflict(
            _("%(name)s is on the club's staff. Remove them there.") % {"name": role.user.username}
        )
    role.delete()
    links.shut_out(tournament=tournament, user=role.user, role=role.kind, by=by)
    note(
        tournament,
        by,
        "role",
        gettext_noop("Removed %(name)s as %(role_words)s.")
        % {"name": role.user.username, "role_words": _ROLES[role.kind]},
    )


@transaction.atomic
def remove_keeper(*, venue: Venue, username: str, by: User) -> None:
    """Take somebody off a venue's own staff, and end every key that they could have kept."""
    keepers = list(lock_venue(venue.pk).keepers.select_related("user"))
    for keeper in keepers:
        if keeper.user.username.casefold() == username.casefold():
            if len(keepers) == 1:
                raise Conflict(_("A venue needs somebody on its staff. Add another person first."))
            keeper.delete()
            labels.shut_out(venue=venue, user=keeper.user, by=by)
