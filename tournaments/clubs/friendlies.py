"""Matches that members play outside any tournament. They move ratings, and no season's table."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import rates
from tournaments.clubs.history import Viewer
from tournaments.errors import Forbidden, NotFound, Refused
from tournaments.ledger.models import Friendly, Result
from tournaments.ledger.ratings import rate_from
from tournaments.members.lookups import find_member, lock_club
from tournaments.members.models import Club

MOST_PLAYERS = 10
_DISPUTE = timedelta(days=7)


def friendlies_of(club: Club) -> QuerySet[Friendly]:
    return club.friendlies.select_related("recorder").prefetch_related("results__member")


@transaction.atomic
def record_friendly(*, players: Sequence[str], by: Viewer) -> Friendly:
    """`players` are members' ids, the winner first. A member records only their own matches."""
    club, recorder = lock_club(by.club.id), None if by.is_staff else by.member
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise Refused(
            _("Name from 2 to %(most)s players, the winner first.") % {"most": MOST_PLAYERS},
            key="players",
        )
    if len(set(players)) < len(players):
        raise Refused(_("Somebody is named twice. Give each player one place."), key="players")
    members = [find_member(club, one, key="players") for one in players]
    if not by.is_staff:
        if recorder is None or recorder not in members:
            raise Refused(_("You can only record a match that you played in."), key="players")
        rates.limit("friendly matches", recorder.id, most=30, per="day")
    friendly = Friendly.objects.create(club=club, at=timezone.now(), recorder=recorder)
    Result.objects.bulk_create(
        Result(
            club=club, member=member, friendly=friendly, match=friendly.id, at=friendly.at, place=n
        )
        for n, member in enumerate(members, 1)
    )
    rate_from(club.id, friendly.at)
    return friendly


def may_remove(friendly: Friendly, viewer: Viewer) -> bool:
    """Nobody confirms a friendly, so each of its players can strike it for a week."""
    played = any(result.member == viewer.member for result in friendly.results.all())
    return viewer.is_staff or (played and timezone.now() - friendly.at < _DISPUTE)


@transaction.atomic
def remove_friendly(*, friendly_id: str, by: Viewer) -> None:
    club = lock_club(by.club.id)
    friendly = friendlies_of(club).filter(id=friendly_id).first() if friendly_id.isalnum() else None
    if friendly is None:
        raise NotFound(_("There is no such friendly match. It may have been removed already."))
    if not may_remove(friendly, by):
        raise Forbidden(_("Its players can remove a match for a week. Ask the club's staff."))
    players = [result.member_id for result in friendly.results.all()]
    friendly.delete()
    rate_from(club.id, friendly.at, also=players)
