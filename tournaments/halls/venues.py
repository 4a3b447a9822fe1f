"""Venues, their staff and the events that they host."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from launcher import bookings
from launcher.models import Reservation, Unit, Venue
from tournaments.accounts.models import User
from tournaments.errors import Conflict, Forbidden, NotFound, Refused
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Role, Round, Tournament
from tournaments.halls import scheduling, seam
from tournaments.halls.models import Hosting, Keeper, Table
from tournaments.matches.models import Match

_LARGEST_ID = 2**63 - 1


def kept_by(user: User) -> QuerySet[Venue]:
    return Venue.objects.filter(keepers__user=user)


def staffed_by(user: User) -> QuerySet[Venue]:
    """Somebody's own venues, and those where they run or staff an event that is not over."""
    roles = Role.objects.filter(user=user, kind__in=[Role.Kind.ORGANIZER, Role.Kind.STAFF])
    events = roles.exclude(tournament__state=Tournament.State.FINISHED).values("tournament")
    hosting = Hosting.objects.filter(tournament__in=events).values("venue")
    return Venue.objects.filter(Q(id__in=kept_by(user)) | Q(id__in=hosting))


def find_venue(user: User, venue_id: int, *, keeper: bool = False) -> Venue:
    venue = staffed_by(user).filter(id=min(venue_id, _LARGEST_ID)).first()
    if venue is None:
        raise NotFound("There is no such venue, or you are not on its staff.")
    if keeper and not is_keeper(user, venue):
        raise Forbidden("Only the venue's own staff can do this. Ask one of them to add you.")
    return venue


def find_unit(user: User, unit_id: int) -> Unit:
    units = Unit.objects.select_related("venue").filter(venue__in=staffed_by(user))
    if unit := units.filter(id=min(unit_id, _LARGEST_ID)).first():
        return unit
    raise NotFound("There is no such unit, or you are not on its venue's staff.")


def find_table(user: User, match_id: str) -> Table:
    tables = Table.objects.select_related("venue", "match__tournament", "booking__unit__venue")
    staffed = tables.filter(venue__in=staffed_by(user))
    if match_id.isalnum() and (table := staffed.filter(match=match_id).first()):
        return table
    raise NotFound("There is no such table, or you are not on its venue's staff.")


def is_keeper(user: User, venue: Venue) -> bool:
    return venue.keepers.filter(user=user).exists()


def label_key(unit: Unit) -> str:
    """The secret in a unit's QR label. It lets whoever sits by the unit call staff."""
    return salted_hmac("hitfire.unit-label", str(unit.pk), algorithm="sha256").hexdigest()[:12]


def unit_for_label(unit_id: int, key: str) -> Unit | None:
    unit = Unit.objects.filter(id=min(unit_id, _LARGEST_ID)).first()
    return unit if unit and constant_time_compare(key, label_key(unit)) else None


@transaction.atomic
def create_venue(*, by: User, name: str, **settings: int) -> Venue:
    venue = Venue.objects.create(name=name, **settings)
    Keeper.objects.create(venue=venue, user=by)
    return venue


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


@transaction.atomic
def host(*, tournament: Tournament, venue: Venue | None, real_hits: bool = False) -> None:
    """Move an event to a venue, or away from any. Tables that have started stay as they are."""
    tournament = lock_tournament(tournament.id)
    before = Hosting.objects.filter(tournament=tournament).first()
    if before and (before.venue, before.real_hits) == (venue, real_hits):
        return
    tables = Table.objects.filter(match__tournament=tournament, closed=False)
    if tables.filter(match__round__state=Round.State.RUNNING).exists():
        raise Conflict("Tables of this round are using the venue. Change it after the round.")
    tables.filter(match__state=Match.State.WAITING).delete()
    if before:
        before.delete()
        scheduling.schedule_soon(before.venue_id)
        if before.venue != venue:
            Reservation.objects.filter(unit__venue=before.venue, holder=tournament.id).delete()
    if venue:
        Hosting.objects.create(tournament=tournament, venue=venue, real_hits=real_hits)
        waiting = tournament.matches.filter(state=Match.State.WAITING)
        seam.round_published(tournament, list(waiting))


def reserve(
    *, unit: Unit, start: datetime, end: datetime, event_id: str = "", note: str = ""
) -> Reservation:
    """Keep a unit for one of the venue's events, or block it for all."""
    if event_id and not events_at(unit.venue).filter(id=event_id).exists():
        raise Refused("That event is over, or is not at this venue.", key="tournament")
    return bookings.reserve(unit=unit, start=start, end=end, holder=event_id, note=note)


def cancel_reservation(*, unit: Unit, reservation_id: int) -> None:
    unit.reservations.filter(id=min(reservation_id, _LARGEST_ID)).delete()
    scheduling.schedule_soon(unit.venue_id)
