"""Deletes an account. What others depend on stays, without its owner's name."""

import re
from dataclasses import dataclass
from itertools import product
from typing import Any

from axes.utils import reset
from django.apps import apps
from django.db import transaction
from django.db.models import CharField, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from launcher.models import Venue
from tournaments.access import own_tournaments
from tournaments.accounts.models import User
from tournaments.accounts.passwords import require_password
from tournaments.audit.log import note
from tournaments.audit.models import Entry
from tournaments.authors.models import Challenge
from tournaments.competitions.setup import forget_account
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Entrant, Player, Role, Tournament
from tournaments.errors import Conflict
from tournaments.keys import new_id, new_key
from tournaments.ladder.models import RatedMatch
from tournaments.matches.models import Seat
from tournaments.members.models import Club, ClubRole, Member
from tournaments.privacy import leftovers, people, traces
from tournaments.privacy.eraser import Eraser
from tournaments.receipts.store import forget_answers
from tournaments.sheet.models import Entries
from tournaments.venues.models import Keeper

_NOBODY = gettext_noop("Deleted account")
_BOTS_NAMES: list[tuple[Any, str]] = [
    *product((Entrant, Seat), ("name", "bot")),
    (RatedMatch, "subject"),
    (Challenge, "opponent"),
]


@dataclass(frozen=True)
class Estate:
    """What only one account looks after, and the host who takes that over."""

    tournaments: list[Tournament]
    clubs: list[Club]
    venues: list[Venue]
    heir: User | None

    @property
    def things(self) -> list[Tournament | Club | Venue]:
        return [*self.clubs, *self.venues, *self.tournaments]


def estate_of(user: User) -> Estate:
    def alone(holders: QuerySet[Any], of: str) -> list[Any]:
        shared = holders.exclude(user=user).values(of)
        own = holders.filter(user=user).exclude(**{f"{of}__in": shared})
        return [getattr(holder, of) for holder in own.select_related(of)]

    return Estate(
        alone(Role.objects.filter(kind=Role.Kind.ORGANIZER), "tournament"),
        alone(ClubRole.objects.all(), "club"),
        alone(Keeper.objects.all(), "venue"),
        User.objects.filter(is_host=True).exclude(id=user.id).order_by("id").first(),
    )


def why_it_must_stay(user: User, estate: Estate) -> str:
    if estate.heir:
        return ""
    if user.is_host:
        return _("You are this service’s only host. Appoint another first.")
    if estate.things:
        names = ", ".join(thing.name for thing in estate.things[:5])
        return _("Only you look after %(names)s. Hand that over or delete it first.") % {
            "names": names
        }
    return ""


@transaction.atomic
def delete_account(*, user: User, current: str) -> None:
    require_password(user, current)
    # Two hosts must not each leave the service to the other.
    hosts = User.objects.filter(Q(is_host=True) | Q(id=user.id)).order_by("id")
    list(hosts.select_for_update(no_key=True))
    clubs = Entrant.objects.filter(player__user=user).values("member__club")
    concerned = own_tournaments(user) | Tournament.objects.filter(club__in=clubs)
    list(concerned.order_by("id").select_for_update(no_key=True).values_list("id"))
    _erase_bots(user)
    estate = estate_of(user)
    if reason := why_it_must_stay(user, estate):
        raise Conflict(reason)
    if estate.heir:
        _hand_over(estate, estate.heir)
    _erase_entries(user)
    _erase_friendly_seats(user)
    _erase_signatures(user.username)
    reset(username=user.username.lower())
    Player.objects.filter(user=user).delete()
    User.objects.filter(id=user.id).delete()
    forget_answers([])
    leftovers.note_erasure()


def _hand_over(estate: Estate, heir: User) -> None:
    for tournament in estate.tournaments:
        Role.objects.create(tournament=tournament, user=heir, kind=Role.Kind.ORGANIZER)
        note(
            tournament,
            _NOBODY,
            "role",
            gettext_noop("Left the tournament to the host, %(name)s.") % {"name": heir.username},
        )
    for club in estate.clubs:
        ClubRole.objects.create(club=club, user=heir)
        for tournament in club.tournaments.all():
            Role.objects.get_or_create(tournament=tournament, user=heir, kind=Role.Kind.ORGANIZER)
    for venue in estate.venues:
        Keeper.objects.create(venue=venue, user=heir)


def _erase_entries(user: User) -> None:
    entries = Entrant.objects.filter(player__user=user)
    # Anybody can enter under a member's name, so only one made of these entries alone is theirs.
    members = Member.objects.filter(id__in=entries.values("member"), from_entry=True, erased=False)
    for member in list(members):
        if not member.entries.exclude(id__in=entries).exists():
            people.erase_member(member=member, by=_NOBODY)
    for entrant in list(entries):
        people.erase_in(lock_tournament(entrant.tournament_id), [entrant], _NOBODY)


def _erase_friendly_seats(user: User) -> None:
    for seat in list(user.seats.filter(match__tournament=None, bot="")):
        others = seat.match.seats.exclude(id=seat.id).values_list("name", flat=True)
        own = Seat.objects.filter(id=seat.id)
        traces.wipe_matches(own, Eraser({seat.name: people.PLACEHOLDER}, others))
        own.update(name=people.PLACEHOLDER, key=new_key())


def _erase_bots(user: User) -> None:
    """Other bots' results name them as author/name, under every name that they have had."""
    author, nobody = f"{user.username}/", f"deleted-{new_id()[:6]}"
    names = {bot.full_name for bot in user.bots.all()}
    forget_account(user)
    for model, column in _BOTS_NAMES:
        found = model.objects.filter(**{f"{column}__startswith": author})
        names |= set(found.values_list(column, flat=True).distinct())
    # SQLite compares in any case, and a person may be called "Al/Jo".
    is_bot = re.compile(rf"{re.escape(author)}\S+").fullmatch
    renamed = {name: f"{nobody}/bot-{n}" for n, name in enumerate(sorted(filter(is_bot, names)), 1)}
    eraser = Eraser(renamed)
    # Only a match that is under way, or that had a table to wait at, has names beyond its seats.
    saved = Q(match__checkpoint__isnull=False) | Q(match__live__isnull=False)
    traces.wipe_matches(Seat.objects.filter(saved, name__in=renamed).exclude(bot=""), eraser)
    entered = Entrant.objects.filter(Q(name__in=renamed) | Q(bot__in=renamed)).exclude(bot="")
    logged = Entry.objects.filter(what__contains=author)
    theirs = Q(id__in=entered.values("tournament")) | Q(id__in=logged.values("tournament"))
    concerned = list(Tournament.objects.filter(theirs).order_by("id").values_list("id", flat=True))
    for (model, column), (before, after) in product(_BOTS_NAMES, renamed.items()):
        bots = model.objects.exclude(bot="") if model in (Entrant, Seat) else model.objects
        bots.filter(**{column: before}).update(**{column: after})
    for tournament_id in concerned if renamed else ():
        traces.wipe_tournament(lock_tournament(tournament_id), eraser)


def _erase_signatures(username: str) -> None:
    """Logs keep who did something as text, in a column called `by` or `who`."""
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if field.name in ("by", "who") and isinstance(field, CharField):
                model._base_manager.filter(**{field.name: username}).update(**{field.name: _NOBODY})
    roles = Entry.objects.filter(action="role", what__contains=username)
    traces.rewrite(roles, "what", Eraser({username: _NOBODY}).text)

    def unsigned(games: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [game | {"by": _NOBODY} if game["by"] == username else game for game in games]

    sheets = Entries.objects.annotate(text=Cast("games", TextField()))
    traces.rewrite(sheets.filter(text__contains=f'"{username}"'), "games", unsigned)
