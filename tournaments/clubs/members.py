"""Adds, corrects and merges a club's members."""

from typing import Any

from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.clubs.spec import MEMBER
from tournaments.core.changes import announce, lock_with_tournaments
from tournaments.core.inputs import read_inputs
from tournaments.core.membership import Register
from tournaments.core.models import Entrant, Tournament
from tournaments.core.sections import Section
from tournaments.errors import Conflict, Refused
from tournaments.ledger.models import Friendly
from tournaments.ledger.ratings import rate_from
from tournaments.ledger.tables import draw_up
from tournaments.members.lookups import find_member, lock_club, members_of
from tournaments.members.models import Alias, Club, Member
from tournaments.names import plain


def by_rating(club: Club) -> list[Member]:
    """The strongest first. Those who have played no rated match come last, by name."""
    return sorted(members_of(club), key=lambda m: (not m.matches, -m.rating, plain(m.name)))


@transaction.atomic
def add_member(*, club: Club, data: Any) -> Member:
    member = Member(club=lock_club(club.id), **read_inputs(Section(data, MEMBER), MEMBER))
    _check_name(member)
    member.save()
    return member


@transaction.atomic
def edit_member(*, member: Member, changes: Any) -> Member:
    """Their entries keep the names that they were made under, and follow a change of email."""
    club, tournaments = lock_with_tournaments(member.club)
    member = find_member(club, member.id)
    name, email = member.name, member.email
    for column, value in read_inputs(Section(changes, MEMBER), MEMBER, partial=True).items():
        setattr(member, column, value)
    _check_name(member)
    member.from_entry = False
    member.save(update_fields=["name", "email", "from_entry"])
    if member.name != name:
        _draw_up_seasons(member)
    if email and member.email != email:
        # An entry's address gets its private link, and a copy of the tournament inherits it.
        entries = member.entries.filter(email=email)
        concerned = set(entries.values_list("tournament", flat=True))
        entries.update(email=member.email)
        for tournament in tournaments:
            if tournament.id in concerned:
                announce(tournament, {"type": "entrants_changed"})
    return member


@transaction.atomic
def merge(*, member: Member, duplicate_id: str) -> Member:
    """`member` takes over the duplicate's entries, results, name, email and link."""
    club, _unused = lock_with_tournaments(member.club)
    member = find_member(club, member.id)
    duplicate = find_member(club, duplicate_id, key="duplicate")
    _check_one_person(member, duplicate)
    first = duplicate.results.aggregate(at=Min("at"))["at"]
    for theirs in (duplicate.entries, duplicate.results, duplicate.aliases):
        theirs.update(member=member)
    Friendly.objects.filter(recorder=duplicate).update(recorder=member)
    Alias.objects.create(
        member=member, name=duplicate.name, email=duplicate.email, key=duplicate.key
    )
    member.email = member.email or duplicate.email
    member.save(update_fields=["email"])
    duplicate.delete()
    if first:
        rate_from(club.id, first)
    _draw_up_seasons(member)
    member.refresh_from_db()
    return member


def current_entry(member: Member) -> Entrant | None:
    """The entry that their link shows: the one being played, or else the next to start."""
    entries = member.entries.exclude(tournament__state=Tournament.State.FINISHED)

    def urgency(entrant: Entrant) -> tuple[object, ...]:
        cup = entrant.tournament
        # Of those under way the latest counts, as an earlier one may have been left unfinished.
        when = -cup.started_at.timestamp() if cup.started_at else _planned(cup)
        return entrant.status not in (Entrant.Status.ACTIVE, Entrant.Status.WAITING), when

    return min(entries.select_related("tournament"), key=urgency, default=None)


def _planned(tournament: Tournament) -> float:
    return (tournament.starts_at or tournament.created_at).timestamp()


def _check_name(member: Member) -> None:
    if any(other != member for other in Register(member.club_id).named(member.name)):
        raise Refused(
            _(
                '"%(name)s" is a member already. If this is somebody else, add an initial '
                "or a surname. If not, merge the two."
            )
            % {"name": member.name},
            key="name",
        )


def _check_one_person(member: Member, duplicate: Member) -> None:
    if member == duplicate:
        raise Refused(_("Choose another member than this one."), key="duplicate")
    if met := _took_part(member).filter(id__in=_took_part(duplicate)).first():
        raise Conflict(
            _(
                "%(name)s and %(other)s both have a place in %(tournament)s, so they are "
                "two people. If one entry is a mistake, remove it first."
            )
            % {"name": member.name, "other": duplicate.name, "tournament": met.name},
            key="duplicate",
        )
    if member.results.filter(match__in=duplicate.results.values("match")).exists():
        raise Conflict(
            _("%(name)s and %(other)s have played each other, so they are two people.")
            % {"name": member.name, "other": duplicate.name},
            key="duplicate",
        )


def _took_part(member: Member) -> QuerySet[Tournament]:
    entries = member.entries.filter(Q(status=Entrant.Status.ACTIVE) | Q(seats__isnull=False))
    return Tournament.objects.filter(id__in=entries.values("tournament"))


def _draw_up_seasons(member: Member) -> None:
    for season in set(member.entries.values_list("tournament__season", flat=True)):
        draw_up(season)
