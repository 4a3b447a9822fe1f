"""A club's keys: its members' links, the code at its door and its invitation."""

from django.db import transaction

from launcher import rows
from tournaments.accounts.models import User
from tournaments.core.changes import lock_with_tournaments
from tournaments.keyring import links
from tournaments.keyring.models import Kind
from tournaments.keys import new_key
from tournaments.members.lookups import find_member, lock_club
from tournaments.members.models import Alias, Club, Member


@transaction.atomic
def replace_member_link(*, member: Member, by: User) -> Member:
    """The link led to those of the member's entries, so they end with it."""
    club, _ = lock_with_tournaments(member.club)
    member = find_member(club, member.id)
    _rekey([member])
    for entrant in member.entries.select_related("tournament"):
        links.replace(tournament=entrant.tournament, kind=Kind.LINKS, entrant=entrant.number, by=by)
    return member


@transaction.atomic
def set_door(*, club: Club, is_open: bool) -> Club:
    """End the code at the door, and with `is_open` make a new one."""
    club = lock_club(club.id)
    club.door_key = new_key() if is_open else ""
    club.save(update_fields=["door_key"])
    return club


def shut_out(club: Club) -> None:
    """End what one of a locked club's staff could have kept, but for its tournaments' keys."""
    _rekey(list(club.members.all()))
    club.door_key, club.invitation_key = club.door_key and new_key(), ""
    club.save(update_fields=["door_key", "invitation_key"])


def _rekey(members: list[Member]) -> None:
    for member in members:
        member.key = new_key()
    rows.update(members, ["key"])
    Alias.objects.filter(member__in=members).update(key="")
