"""Venues, their staff and the events that they host."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from launcher import bookings, registry
from launcher.models import Reservation, Unit, Venue
from tournaments.accounts.models import User
from tournaments.audit.log import note as audit
from tournaments.errors import Conflict, Forbidden, NotFound, Refused
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Role, Round, Tournament
from tournaments.halls import scheduling, seam
from tournaments.halls.models import Hosting, Keeper, Table
from tournaments.keys import same_key
from tournaments.matches.models import Match
from tournaments.matches.starting import start_matches

MAX_VENUES = 100


def kept_by(user: User) -> QuerySet[Venue]:
    return Venue.objects.filter(keepers__user=user)


def staffed_by(user: User) -> QuerySet[Venue]:
    """Somebody's own venues, and those where they run or staff an event that is not over."""
    roles = Role.objects.filter(user=user, kind__in=[Role.Kind.ORGANIZER, Role.Kind.STAFF])
    events = roles.exclude(tournament__state=Tournament.State.FINISHED).values("tournament")
    hosting = Hosting.objects.filter(tournament__in=events).values("venue")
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
    raise NotFound("There is no such venue, or you are not on its staff.")


def find_unit(user: User, unit_id: int) -> Unit:
    units = Unit.objects.select_related("venue").filter(venue__in=staffed_by(user))
    if unit := units.filter(id=unit_id).first():
        return unit
    raise NotFound("There is no such unit, or you are not on its venue's staff.")


def _find_table(venue: Venue, match_id: str) -> Table:
    tables = Table.objects.open().filter(venue=venue)
    if match_id.isalnum() and (table := tables.filter(match=match_id).first()):
        return table
    raise NotFound("This table has finished, or is not at this venue.")


def is_keeper(user: User, venue: Venue) -> bool:
    return venue.keepers.filter(user=user).exists()


def require_keeper(user: User, venue: Venue) -> None:
    if not is_keeper(user, venue):
        raise Forbidden("Only the venue's own staff can do this. Ask one of them to add you.")


def label_key(unit: Unit) -> str:
    """The secret in a unit's QR label. It lets whoever sits by the unit call staff."""
    return salted_hmac("hitfire.unit-label", str(unit.pk), algorithm="sha256").hexdigest()[:12]


def unit_for_label(unit_id: int, key: str) -> Unit:
    unit = Unit.objects.select_related("venue").filter(id=unit_id).first()
    if unit and same_key(key, label_key(unit)):
        return unit
    raise NotFound("There is no such unit. Scan its label again.")


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@transaction.atomic
def create_venue(*, by: User, name: str, **settings: int | str) -> Venue:
    if kept_by(by).count() >= MAX_VENUES:
        raise Conflict(f"An account can keep at most {MAX_VENUES} venues. Delete one first.")
    venue = Venue.objects.create(name=name, **settings)
    Keeper.objects.create(venue=venue, user=by)
    return venue


def change_venue(*, venue: Venue, **settings: int | str) -> Venue:
    Venue.objects.filter(pk=venue.pk).update(**settings)
    scheduling.schedule_soon(venue.pk)
    venue.refresh_from_db()
    return venue


@transaction.atomic
def delete_venue(*, venue: Venue) -> None:
    registry.lock_venue(venue.pk)
    if event := events_at(venue).first():
        raise Conflict(f'"{event.name}" is at this venue. Finish it or move it away first.')
    venue.delete()


def add_keeper(*, venue: Venue, username: str) -> User:
    user = User.objects.filter(username__iexact=username.strip(), is_active=True).first()
    if user is None:
        raise Refused(f'There is no account "{username}". They must sign up first.', key="username")
    Keeper.objects.get_or_create(venue=venue, user=user)
    return user


@transaction.atomic
def remove_keeper(*, venue: Venue, username: str) -> None:
    keepers = list(venue.keepers.select_for_update(of=["self"]).select_related("user"))
    leaving = [one for one in keepers if one.user.username.casefold() == username.casefold()]
    if len(leaving) == len(keepers):
        raise Conflict("A venue needs somebody on its staff. Add another person first.")
    Keeper.objects.filter(pk__in=[one.pk for one in leaving]).delete()


def events_at(venue: Venue) -> QuerySet[Tournament]:
    events = Tournament.objects.filter(hosting__venue=venue).order_by("created_at")
    return events.exclude(state=Tournament.State.FINISHED)


def choices_for(user: User, tournament: Tournament) -> QuerySet[Venue]:
    """Where an organizer may hold an event: at a venue of their own, or where it is."""
    current = Hosting.objects.filter(tournament=tournament).values("venue")
    return Venue.objects.filter(Q(id__in=kept_by(user)) | Q(id__in=current))


@transaction.atomic
def host(*, tournament: Tournament, venue: Venue | None, by: User, real_hits: bool = False) -> None:
    """Move an event to a venue, or away from any. Tables that have started stay as they are."""
    tournament = lock_tournament(tournament.id)
    before = Hosting.objects.filter(tournament=tournament).first()
    if (before.venue, before.real_hits) == (venue, real_hits) if before else venue is None:
        return
    for venue_id in sorted(one.pk for one in (before and before.venue, venue) if one):
        registry.lock_venue(venue_id)
    tables = Table.objects.filter(match__tournament=tournament, closed=False)
    if tables.filter(match__state=Match.State.RUNNING).exists():
        raise Conflict("Tables of this round are using the venue. Change it after the round.")
    tables.filter(match__state=Match.State.WAITING).delete()
    if before:
        before.delete()
        scheduling.schedule_soon(before.venue_id)
        if before.venue != venue:
            Reservation.objects.filter(unit__venue=before.venue, holder=tournament.id).delete()
    if venue:
        Hosting.objects.create(tournament=tournament, venue=venue, real_hits=real_hits)
    waiting = tournament.matches.filter(state=Match.State.WAITING).order_by("table", "copy")
    seam.round_published(tournament, list(waiting))
    # What was queued at the old venue may have nothing to wait for now.
    if queued := list(waiting.filter(round__state=Round.State.RUNNING)):
        start_matches(tournament, seam.may_start(tournament, queued))
    audit(tournament, by, "venue", f"The venue is {venue.name}." if venue else "It has no venue.")


def reserve(
    *, unit: Unit, start: datetime, end: datetime, holder: str = "", note: str = ""
) -> Reservation:
    """Keep a unit for one of the venue's events, or block it for all."""
    if holder and not events_at(unit.venue).filter(id=holder).exists():
        raise Refused("That event is over, or is not at this venue.", key="tournament")
    if max(abs(moment.year - timezone.now().year) for moment in (start, end)) > 1:
        raise Refused("Choose times between last year and next year.", key="end")
    return bookings.reserve(unit=unit, start=start, end=end, holder=holder, note=note)


def cancel_reservation(*, unit: Unit, reservation_id: int) -> None:
    unit.reservations.filter(id=reservation_id).delete()
    scheduling.schedule_soon(unit.venue_id)
