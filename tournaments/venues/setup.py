"""Creates, changes and deletes venues."""

from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _

from launcher import registry
from launcher.models import Venue
from tournaments.accounts.models import User
from tournaments.errors import Conflict, Refused
from tournaments.names import tidy
from tournaments.venues import pool
from tournaments.venues.access import kept_by
from tournaments.venues.hosting import tournaments_at
from tournaments.venues.models import Keeper

MAX_VENUES = 100


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@transaction.atomic
def create_venue(*, by: User, name: str, **settings: int | str) -> Venue:
    if kept_by(by).count() >= MAX_VENUES:
        raise Conflict(
            _("An account can keep at most %(most)s venues. Delete one first.")
            % {"most": MAX_VENUES}
        )
    venue = Venue.objects.create(name=_name(name), **settings)
    Keeper.objects.create(venue=venue, user=by)
    return venue


def change_venue(*, venue: Venue, **settings: int | str) -> Venue:
    if "name" in settings:
        settings["name"] = _name(str(settings["name"]))
    Venue.objects.filter(pk=venue.pk).update(**settings)
    pool.schedule_soon(venue.pk)
    venue.refresh_from_db()
    return venue


@transaction.atomic
def delete_venue(*, venue: Venue) -> None:
    registry.lock_venue(venue.pk)
    if tournament := tournaments_at(venue).first():
        raise Conflict(
            _('"%(name)s" is at this venue. Finish it or move it away first.')
            % {"name": tournament.name}
        )
    venue.delete()


def _name(typed: str) -> str:
    if not 0 < len(name := tidy(typed)) <= 80:
        raise Refused(_("A venue's name needs 1 to 80 visible characters."), key="name")
    return name
