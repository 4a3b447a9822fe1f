"""Clubs with evenings behind them."""

from tournaments.clubs.settings import create_club
from tournaments.members.models import Member, Season


def make_club(by, name="Heron Club", **keys):
    return create_club(data={"name": name, **keys}, by=by)


def make_season(club, name="Winter", **keys):
    return Season.objects.create(club=club, name=name, **keys)


class ClubWorld:
    """The part of `World` that the routes of clubs name."""

    def __init__(self, owner):
        self.club = make_club(owner)
        self.season = make_season(self.club)
        self.members = [Member.objects.create(club=self.club, name=name) for name in ("Cy", "Di")]

    def ids(self):
        return {
            "club_id": [self.club.id],
            "season_id": [self.season.id],
            "member_id": [self.members[0].id],
        }
