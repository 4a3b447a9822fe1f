"""Who may do what. Every page, API route and socket declares one `Need`."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from launcher import rows
from tournaments.accounts.models import User
from tournaments.audit.log import not_found
from tournaments.bots.lookups import hidden_bots
from tournaments.core.models import Role, Tournament
from tournaments.errors import Forbidden, LoginNeeded, NotFound
from tournaments.keys import same_key
from tournaments.matches.lookups import read_match, seats_of
from tournaments.matches.models import Match, Seat
from tournaments.members.lookups import find_club, find_member, find_season, holder_of, is_staff
from tournaments.members.models import Club


class Need(Enum):
    ANYONE = "anyone"
    # The route itself checks a secret: a private link's key, or a device's token.
    KEY = "key"
    # Any account. The route shows and changes only what is that account's own.
    USER = "user"
    # An account that may create tournaments.
    ORGANIZER = "organizer"
    # An account that looks after the other accounts.
    HOST = "host"
    # A host, or an account that was made for a monitor.
    METRICS = "metrics"
    # These three concern the club or season that the route names. A member shows their link's key.
    CLUB_READ = "club-read"
    CLUB_MEMBER = "club-member"
    CLUB_STAFF = "club-staff"
    # The rest concern the tournament or match that the route names.
    READ = "read"
    # An account that may read it, or that has the key of its link for authors.
    AUTHOR = "author"
    SCORE = "score"
    STAFF = "staff"
    MANAGE = "manage"


_FOR_STRANGERS = (Need.ANYONE, Need.KEY, Need.READ, Need.CLUB_READ)
_ROLES = {
    Need.SCORE: (Role.Kind.ORGANIZER, Role.Kind.SCOREKEEPER),
    Need.STAFF: (Role.Kind.ORGANIZER, Role.Kind.STAFF),
    Need.MANAGE: (Role.Kind.ORGANIZER,),
}
_LACKING = {
    Need.SCORE: gettext_lazy("This needs the role of organizer or scorekeeper in this tournament."),
    Need.STAFF: gettext_lazy("This needs the role of organizer or venue staff in this tournament."),
    Need.MANAGE: gettext_lazy("This needs the role of organizer in this tournament."),
}


@dataclass(frozen=True)
class Audience:
    """Which cards a watcher sees: none, one seat's, or all of them some seconds late."""

    seat: int | None = None
    open_hands: bool = False
    delay: float = 0


def admit(need: Need, user: User | None, route: dict[str, Any], key: str = "") -> dict[str, Any]:
    """Check a need, and give the route's arguments with their tournament or match looked up.

    What somebody may not read is "not found", so that they cannot tell whether it exists.
    """
    keyed = need is Need.CLUB_MEMBER and key
    if user is None and need not in _FOR_STRANGERS and not keyed:
        raise LoginNeeded(_("Log in first, or send an API token."))
    if need is Need.ORGANIZER and not (user and user.is_organizer):
        raise Forbidden(_("Only an organizer's account can do this."))
    if need is Need.HOST and not (user and user.is_host):
        raise Forbidden(_("Only a host's account can do this."))
    if need is Need.METRICS and not (user and (user.is_host or user.reads_metrics)):
        raise Forbidden(_("Use a token from `hitfire token NAME --metrics`."))
    found = dict(route)
    if "club_id" in found or "season_id" in found:
        _admit_to_club(need, user, found, key)
    match = tournament = None
    if "match_id" in found:
        match = found["match"] = _match(found.pop("match_id"))
        tournament = match.tournament
    if "tournament_id" in found:
        tournament = found["tournament"] = _tournament(found.pop("tournament_id"))
        if match and match.tournament_id != tournament.id:
            raise NotFound(_("There is no such match."))
    if need is Need.KEY:
        return found
    seated = match is not None and seat_for(match, key) is not None
    invited = need is Need.AUTHOR and tournament is not None and invites_authors(tournament, key)
    if match and not tournament and _has_hidden_bot(match, user):
        raise NotFound(_("There is no such match."))
    if tournament and not seated and not invited and not may_read(tournament, user, key):
        raise NotFound(_("There is no such match.") if match else _("There is no such tournament."))
    if match and match.state == Match.State.DRAFT and not holds(Need.MANAGE, user, tournament):
        raise NotFound(_("There is no such match."))
    if need in _ROLES and not holds(need, user, tournament):
        raise Forbidden(str(_LACKING[need]))
    return found


def holds(need: Need, user: User | None, tournament: Tournament | None) -> bool:
    """Whether somebody has a role that meets SCORE, STAFF or MANAGE."""
    if user is None or tournament is None:
        return False
    return tournament.roles.filter(user=user, kind__in=_ROLES[need]).exists()


def may_read(tournament: Tournament, user: User | None, key: str = "") -> bool:
    if tournament.visibility != Tournament.Visibility.PRIVATE:
        return True
    if same_key(key, tournament.commentator_key):
        return True
    if key.isalnum() and tournament.entrants.filter(key=key).exists():
        return True
    return user is not None and own_tournaments(user).filter(id=tournament.id).exists()


def invites_authors(tournament: Tournament, key: str) -> bool:
    return tournament.takes_bots and same_key(key, tournament.join_key)


def own_tournaments(user: User) -> QuerySet[Tournament]:
    """Those in which somebody has a role, plays, or has a bot."""
    everything = Tournament.objects.all()
    return everything.filter(
        Q(id__in=everything.filter(roles__user=user))
        | Q(id__in=everything.filter(entrants__player__user=user))
        | Q(id__in=everything.filter(entrants__version__bot__author=user))
    )


def listed_tournaments(user: User | None) -> QuerySet[Tournament]:
    listed = Tournament.objects.filter(visibility=Tournament.Visibility.PUBLIC)
    return (listed | own_tournaments(user) if user else listed).order_by("-created_at", "id")


def seat_for(match: Match, key: str) -> Seat | None:
    """The person's seat that a key opens."""
    return seat_among(seats_of(match), key) if key else None


def seat_among(seats: list[Seat], key: str) -> Seat | None:
    return next((seat for seat in seats if same_key(key, seat.key)), None)


def audience(match: Match, key: str) -> Audience:
    """Only a key opens a hand: a screen that is logged in as a player still shows none."""
    if seat := seat_for(match, key):
        return Audience(seat=seat.index)
    if match.tournament and same_key(key, match.tournament.commentator_key):
        return Audience(open_hands=True, delay=match.tournament.commentator_delay)
    return Audience()


def is_insider(club: Club, user: User | None, key: str = "") -> bool:
    """Whether somebody is on a club's staff, or holds a member's private link."""
    member = holder_of(key)
    return (member is not None and member.club_id == club.id) or is_staff(user, club.id)


def _admit_to_club(need: Need, user: User | None, found: dict[str, Any], key: str) -> None:
    """Put `club`, `season` and `member` in place of their ids. A season brings its club."""
    if season := "season_id" in found and find_season(found.pop("season_id")):
        found |= {"season": season, "club": season.club}
    else:
        found["club"] = find_club(found.pop("club_id"))
    club = found["club"]
    if need is not Need.KEY and not is_insider(club, user, key):
        # A table that counts a private tournament would tell who played in it, and how well.
        if club.visibility == Club.Visibility.PRIVATE or (
            season and season.tournaments.filter(visibility=Tournament.Visibility.PRIVATE).exists()
        ):
            raise NotFound(_("There is no such season.") if season else _("There is no such club."))
        if need is Need.CLUB_MEMBER:
            raise Forbidden(
                _("This is for the club's staff, and for members by their private link.")
            )
    if need is Need.CLUB_STAFF and not is_staff(user, club.id):
        raise Forbidden(_("Only the club's staff can do this."))
    if "member_id" in found:
        found["member"] = find_member(club, found.pop("member_id"))


def _has_hidden_bot(match: Match, user: User | None) -> bool:
    """A competition's ladder and challenges are as private as its bots."""
    if match.sort.attended:
        return False
    return match.seats.filter(version__bot__in=hidden_bots(user)).exists()


def _tournament(tournament_id: str) -> Tournament:
    if tournament_id.isalnum() and (found := rows.get(Tournament, tournament_id)):
        return found
    raise NotFound(_("There is no such tournament."))


def _match(match_id: str) -> Match:
    if match_id.isalnum() and (found := read_match(match_id)):
        return found
    raise not_found(match_id, _("There is no such match."))
