"""A club's members at the desk: who usually comes, and ticking them off."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Entrant, Tournament
from tournaments.core.players import link_players
from tournaments.errors import Conflict, Forbidden
from tournaments.members.lookups import find_member, is_staff, lock_club, members_of
from tournaments.members.models import Club, Member
from tournaments.names import plain
from tournaments.rosters.repeats import numbered
from tournaments.rounds.entrants import check_in
from tournaments.rounds.field import next_number, take_in
from tournaments.rounds.incidents import GONE

# A regular has played in one of the club's last so many tournaments.
_RECENT = 4
_OUTSIDE = (Entrant.Status.WAITING, Entrant.Status.ABSENT)


@dataclass(frozen=True)
class Tick:
    member: Member
    entrant: Entrant | None
    is_regular: bool

    @property
    def present(self) -> bool:
        entrant = self.entrant
        return bool(entrant and entrant.checked_in and entrant.status == Entrant.Status.ACTIVE)

    @property
    def is_awaited(self) -> bool:
        return not self.present and not (self.entrant and self.entrant.status in GONE)


def club_of(tournament: Tournament, user: User) -> Club:
    """An organizer of one evening does not see the club's members."""
    if tournament.club is None:
        raise Conflict(_("This tournament is in no club, so it has no regulars."))
    if not is_staff(user, tournament.club_id):
        raise Forbidden(_("Only the club's staff see its members."))
    return tournament.club


def tick_list(tournament: Tournament, user: User) -> list[Tick]:
    """Every member by name, the regulars first."""
    club = club_of(tournament, user)
    played = club.tournaments.filter(final_of=None).exclude(started_at=None)
    recent = played.exclude(id=tournament.id).order_by("-started_at").values_list("id", flat=True)
    came = Entrant.objects.filter(tournament__in=list(recent[:_RECENT])).exclude(
        status__in=_OUTSIDE
    )
    regulars = set(came.values_list("member", flat=True))
    entries = {entrant.member_id: entrant for entrant in tournament.entrants.all()}
    ticks = [Tick(one, entries.get(one.id), one.id in regulars) for one in members_of(club)]
    return sorted(ticks, key=lambda tick: (not tick.is_regular, plain(tick.member.name)))


@transaction.atomic
def tick_off(
    *, tournament: Tournament, member_ids: Sequence[str], by: User, present: bool = True
) -> None:
    """Enter these members and check them in, or take their check-in back. Twice is as once."""
    tournament = lock_tournament(tournament.id)
    club = lock_club(club_of(tournament, by).id)
    members = [find_member(club, one, key="members") for one in dict.fromkeys(member_ids)]
    entries = {member: entry_of(member, tournament) for member in members}
    for entrant in filter(None, entries.values()):
        if entrant.status in GONE:
            raise Conflict(
                (
                    _("%(name)s is disqualified. Bring them back under Incidents.")
                    if entrant.status == Entrant.Status.DISQUALIFIED
                    else _("%(name)s is withdrawn. Bring them back under Incidents.")
                )
                % {"name": entrant.name}
            )
        check_in(entrant=entrant, by=by, present=present)
    coming = [member for member, entrant in entries.items() if present and entrant is None]
    if coming:
        tournament = lock_tournament(tournament.id)
        entrants = new_entries(tournament, coming)
        Entrant.objects.bulk_create(entrants)
        take_in(tournament, entrants)
        for entrant in entrants:
            note(
                tournament,
                by,
                "enter",
                gettext_noop("Added %(name)s, a member.") % {"name": entrant.name},
            )


def entry_of(member: Member, tournament: Tournament) -> Entrant | None:
    """After a merge there may be a second one, which has no place."""
    entries = member.entries.filter(tournament=tournament)
    return min(entries, key=lambda one: one.status != Entrant.Status.ACTIVE, default=None)


def new_entries(tournament: Tournament, members: Sequence[Member]) -> list[Entrant]:
    """Unsaved entries in a locked tournament. Whoever needed a fixed table last time gets it."""
    field = list(tournament.entrants.values_list("name", "fixed_table"))
    names, tables = (
        {name.casefold() for name, _unused in field},
        {table for _unused, table in field},
    )
    earlier = Entrant.objects.filter(member__in=members).order_by("id")
    needs = dict(earlier.values_list("member", "fixed_table"))
    entrants = []
    for number, member in enumerate(members, next_number(tournament, adding=len(members))):
        name, suffixes = member.name, count(2)
        while name.casefold() in names:
            name = numbered(member.name, next(suffixes))
        table = None if needs.get(member.id) in tables else needs.get(member.id)
        names.add(name.casefold())
        tables.add(table)
        details = {"name": name, "email": member.email, "fixed_table": table}
        entrants.append(Entrant(tournament=tournament, number=number, member=member, **details))
    link_players(tournament, entrants)
    return entrants
