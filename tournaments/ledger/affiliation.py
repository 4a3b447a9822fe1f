"""Puts a locked tournament into a club and a season, and takes it out."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import announce
from tournaments.core.membership import enrol, forget_members
from tournaments.core.models import Role, Tournament
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.ledger.books import book
from tournaments.ledger.models import Final
from tournaments.ledger.tables import draw_up
from tournaments.members.lookups import is_staff, lock_club
from tournaments.members.models import Club, Season


def own_season(season_id: str, user: User | None) -> Season:
    """The season that a tournament's key `season` names. Another club's is as good as none.

    With no user it is a command on the service's own machine, which may name any.
    """
    seasons = Season.objects.select_related("club")
    season = seasons.filter(id=season_id).first() if season_id.isalnum() else None
    if season is None or (user and not is_staff(user, season.club_id)):
        raise Refused(
            "season: " + _("There is no such season, or you are not on its club's staff."),
            key="season",
        )
    return season


def set_season(tournament: Tournament, season_id: str, by: User) -> None:
    """With a blank id it leaves its season, and stays in the club."""
    if season_id == (tournament.season_id or ""):
        return
    season = own_season(season_id, by) if season_id else None
    club = season.club if season else tournament.club
    assert club
    affiliate(tournament, club, season, by)


def affiliate(tournament: Tournament, club: Club, season: Season | None, by: User | None) -> None:
    """Its people become members, the club's staff its organizers, and its results count."""
    club = _lock_as_staff(club.id, by) if by else lock_club(club.id)
    if tournament.club_id not in (None, club.id):
        raise Conflict(_("This tournament is another club's. Take it out of that one first."))
    if season and not club.seasons.filter(id=season.id).exists():
        raise Refused("season: " + _("The club has no such season."), key="season")
    if (tournament.club, tournament.season) == (club, season):
        return
    left = tournament.season_id
    Final.objects.filter(tournament=tournament).delete()
    tournament.club, tournament.season = club, season
    tournament.save(update_fields=["club", "season"])
    for user in club.roles.values_list("user", flat=True):
        Role.objects.get_or_create(tournament=tournament, user_id=user, kind=Role.Kind.ORGANIZER)
    enrol(tournament)
    book(tournament)
    draw_up(left)
    what = (
        gettext_noop("It is a tournament of %(club)s, in the season %(season)s.")
        % {"club": club.name, "season": season.name}
        if season
        else gettext_noop("It is a tournament of %(club)s, in no season.") % {"club": club.name}
    )
    note(tournament, by or gettext_noop("Command line"), "club", what)
    announce(tournament, {"type": "settings_changed"})


def disaffiliate(tournament: Tournament, by: User) -> None:
    """Its organizers stay, and so do members who have anything else in the club."""
    if not tournament.club_id:
        return
    club = _lock_as_staff(tournament.club_id, by)
    book(tournament, counts=False)
    members = list(tournament.entrants.values_list("member", flat=True))
    tournament.entrants.update(member=None)
    forget_members(members)
    Final.objects.filter(tournament=tournament).delete()
    tournament.club = tournament.season = None
    tournament.save(update_fields=["club", "season"])
    note(tournament, by, "club", gettext_noop("Took it out of %(name)s.") % {"name": club.name})
    announce(tournament, {"type": "settings_changed"})


def _lock_as_staff(club_id: str, user: User) -> Club:
    club = lock_club(club_id)
    if not is_staff(user, club_id):
        raise Forbidden(_("Only the club's staff can do this. Ask one of them."))
    return club
