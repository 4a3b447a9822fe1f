"""Players check themselves in with the code at the door. It shows names, and never a link."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import rates
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.clubs.regulars import entry_of, new_entries
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import Conflict, NotFound
from tournaments.keys import new_key
from tournaments.members.lookups import find_member, lock_club, members_of
from tournaments.members.models import Club
from tournaments.names import plain
from tournaments.rounds.field import why_closed
from tournaments.rounds.incidents import GONE
from tournaments.rounds.registration import queue_entrant

# A club's code hangs there all week, so it opens only a tournament that is this near.
_NEAR = timedelta(hours=12)
_MOST_FOUND = 8
_BY = gettext_noop("Code at the door")


@dataclass(frozen=True)
class Arrival:
    """Somebody who may check in. `who` is a member's id, or else an entrant's number."""

    who: str
    name: str
    checked_in: bool


@dataclass(frozen=True)
class Door:
    """A club's code lets its members enter. A tournament's own knows only its entrants."""

    club: Club | None
    tournament: Tournament | None

    @property
    def closed(self) -> str:
        """Why nobody can check in, or ""."""
        if self.tournament is None:
            return _("Nothing is open for check-in now. Ask at the desk.")
        return why_closed(self.tournament)

    @property
    def admits_members(self) -> bool:
        return self.club is not None and not hasattr(self.tournament, "final_of")

    def search(self, typed: str) -> list[Arrival]:
        """Those whose name has every word typed, an exact name first."""
        words = plain(typed[:80]).split()
        if self.tournament is None or self.closed or not words:
            return []
        entrants = list(self.tournament.entrants.filter(bot=""))
        people = [Arrival(str(e.number), e.name, _is_in(e)) for e in entrants]
        if self.club and self.admits_members:
            others = members_of(self.club).exclude(entries__tournament=self.tournament)
            people += [Arrival(member.id, member.name, False) for member in others]
        names = {person: plain(person.name) for person in people}
        found = [person for person in people if all(word in names[person] for word in words)]
        return sorted(found, key=lambda p: (names[p].split() != words, names[p]))[:_MOST_FOUND]


def door_for(key: str) -> Door:
    if key.isalnum():
        if club := Club.objects.filter(door_key=key).first():
            return Door(club, _tonight(club))
        if tournament := Tournament.objects.filter(door_key=key).first():
            return Door(None, tournament)
    raise NotFound(_("This code opens nothing, and may have been replaced. Ask at the desk."))


@transaction.atomic
def set_door(*, tournament: Tournament, is_open: bool, by: User) -> Tournament:
    """End a tournament's own code, and with `is_open` make a new one."""
    tournament = lock_tournament(tournament.id)
    if is_open or tournament.door_key:
        tournament.door_key = new_key() if is_open else ""
        tournament.save(update_fields=["door_key"])
        what = (
            gettext_noop("Made a new code at the door.")
            if is_open
            else gettext_noop("Ended the code at the door.")
        )
        note(tournament, by, "keys", what)
    return tournament


@transaction.atomic
def arrive(*, key: str, who: str, address: str, seen: str = "") -> Entrant:
    """Check somebody in. Past the cap or the start they wait for the organizer.

    `seen` is the tournament that their page showed.
    """
    rates.limit("check-ins", address, most=300, per="minute")
    door = door_for(key)
    if door.tournament:
        door = Door(door.club, lock_tournament(door.tournament.id))
    if door.closed or door.tournament is None:
        raise Conflict(door.closed)
    tournament = door.tournament
    if seen and seen != tournament.id:
        raise Conflict(_("This page was for another evening. Look for your name again."))
    if door.club and not (who.isdecimal() and len(who) < 10):
        member = find_member(lock_club(door.club.id), who, key="who")
        if (entrant := entry_of(member, tournament)) is None:
            if not door.admits_members:
                raise Conflict(_("Only its finalists can check in to a final."))
            return queue_entrant(tournament, new_entries(tournament, [member])[0], _BY)
    else:
        entrant = find_entrant(tournament, int(who) if who.isdecimal() and len(who) < 10 else 0)
    if entrant.status in GONE:
        raise Conflict(
            _("%(name)s cannot check in here. Ask at the desk.") % {"name": entrant.name}
        )
    if not _is_in(entrant):
        entrant.checked_in = True
        if entrant.status == Entrant.Status.ABSENT:
            entrant.status = Entrant.Status.WAITING
        entrant.save(update_fields=["checked_in", "status"])
        note(
            tournament,
            _BY,
            "check_in",
            gettext_noop("Checked in %(name)s.") % {"name": entrant.name},
        )
        announce(tournament, {"type": "entrants_changed", "entrant": entrant.number})
    return entrant


def _is_in(entrant: Entrant) -> bool:
    return entrant.checked_in and entrant.status != Entrant.Status.ABSENT


def _tonight(club: Club) -> Tournament | None:
    """One that has just started, or else the latest that is due or has no time set."""
    now = timezone.now()
    running = club.tournaments.filter(state=Tournament.State.RUNNING, started_at__gt=now - _NEAR)
    due = Q(starts_at=None) | Q(starts_at__range=(now - _NEAR, now + _NEAR))
    coming = club.tournaments.filter(due, state=Tournament.State.OPEN)
    latest_first = Coalesce("started_at", "starts_at", "created_at").desc()
    found = (*running.order_by(latest_first), *coming.order_by(latest_first))
    return next((tournament for tournament in found if not why_closed(tournament)), None)
