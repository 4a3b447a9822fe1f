"""Who may work at a venue."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from launcher.models import Unit, Venue
from tournaments.accounts.models import User
from tournaments.core.models import Role, Tournament
from tournaments.errors import Forbidden, NotFound, Refused
from tournaments.venues.models import Hosting, Keeper, Table


def kept_by(user: User) -> QuerySet[Venue]:
    return Venue.objects.filter(keepers__user=user)


def staffed_by(user: User) -> QuerySet[Venue]:
    """Somebody's own venues, and those where they run or staff an unfinished tournament."""
    roles = Role.objects.filter(user=user, kind__in=[Role.Kind.ORGANIZER, Role.Kind.STAFF])
    working = roles.exclude(tournament__state=Tournament.State.FINISHED).values("tournament")
    hosting = Hosting.objects.filter(tournament__in=working).values("venue")
    return Venue.objects.filter(Q(id__in=kept_by(user)) | Q(id__in=hosting))


def admit_staff(user: User, route: dict[str, Any]) -> dict[str, Any]:
    """A route's arguments with its venue, table or unit looked up, if the user is staff there."""
    found = dict(route)
    if "venue_id" in found:
        found["venue"] = find_venue(user, found.pop("venue_id"))
    if "table_id" in found:
        found["table"] = _find_table(found["venue"], found.pop("table_id"))
    if "unit_id" in found:
        found["unit"] = find_unit(user, found.pop("unit_id"))
    return found


def find_venue(user: User, venue_id: int) -> Venue:
    if venue := staffed_by(user).filter(id=venue_id).first():
        return venue
    raise NotFound(_("There is no such venue, or you are not on its staff."))


def find_unit(user: User, unit_id: int) -> Unit:
    units = Unit.objects.select_related("venue").filter(venue__in=staffed_by(user))
    if unit := units.filter(id=unit_id).first():
        return unit
    raise NotFound(_("There is no such unit, or you are not on its venue's staff."))


def _find_table(venue: Venue, match_id: str) -> Table:
    tables = Table.objects.open().filter(venue=venue)
    if match_id.isalnum() and (table := tables.filter(match=match_id).first()):
        return table
    raise NotFound(_("This table has finished, or is not at this venue."))


def is_keeper(user: User, venue: Venue) -> bool:
    return venue.keepers.filter(user=user).exists()


def kept_by_organizers(venue: Venue, tournament: Tournament) -> bool:
    """Whether one of a tournament's organizers could hold it there."""
    organizers = tournament.roles.filter(kind=Role.Kind.ORGANIZER).values("user")
    return venue.keepers.filter(user__in=organizers).exists()


def require_keeper(user: User, venue: Venue) -> None:
    if not is_keeper(user, venue):
        raise Forbidden(_("Only the venue's own staff can do this. Ask one of them to add you."))


def add_keeper(*, venue: Venue, username: str) -> User:
    user = User.objects.filter(username__iexact=username.strip(), is_active=True).first()
    if user is None:
        raise Refused(
            _('There is no account "%(username)s". They must sign up first.')
            % {"username": username},
            key="username",
        )
    Keeper.objects.get_or_create(venue=venue, user=user)
    return user
