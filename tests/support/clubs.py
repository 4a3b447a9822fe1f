"""Clubs with evenings behind them."""

from tests.support import tables
from tests.support.tournaments import make_tournament, make_user
from tournaments.clubs import door, staff
from tournaments.clubs.friendlies import record_friendly
from tournaments.clubs.history import Viewer
from tournaments.clubs.settings import create_club
from tournaments.core.models import Tournament
from tournaments.keyring.clubs import set_door
from tournaments.members.models import Member, Season
from tournaments.rounds.course import start_tournament
from tournaments.sheet.games import record_game

ONE_TABLE = {"format": "swiss", "table": 4, "rounds": 1, "real_cards": True}


def make_club(by, name="Heron Club", **keys):
    return create_club(data={"name": name, **keys}, by=by)


def make_season(club, name="Winter", **keys):
    return Season.objects.create(club=club, name=name, **keys)


def make_evening(by, season, *people, **keys):
    """One game at tables of four. A person is a name, or the keys of an entrant."""
    entrants = [{"name": one} if isinstance(one, str) else one for one in people]
    usual = {"rules": {"max_games": 1}, "stages": [ONE_TABLE], "season": season and season.id}
    return make_tournament(by, entrants=entrants, **usual | keys)


def hands_in_order(match):
    """Whoever entered earlier finishes further up."""
    numbers = [seat.entrant.number for seat in match.seats.all()]
    return [10 * sorted(numbers).index(number) for number in numbers]


def play_evening(evening):
    evening = start_tournament(tournament=evening)
    while tables.fresh(evening).state != Tournament.State.FINISHED:
        for match in tables.next_tables(evening):
            record_game(match=match, number=1, hands=hands_in_order(match), by="sam")
    return tables.fresh(evening)


class ClubWorld:
    """The part of `World` that the routes of clubs name. `outsider` is in no club."""

    def __init__(self, owner, outsider):
        self.club, self.outsider = make_club(owner), outsider
        self.season = make_season(self.club)
        self.past = play_evening(make_evening(owner, self.season, "Cy", "Di"))
        self.coming = make_evening(owner, self.season, registration=True)
        door.set_door(tournament=self.coming, is_open=True, by=owner)
        self.members = list(self.club.members.order_by("name"))
        self.duplicate = Member.objects.create(club=self.club, name="Cyril")
        self.players = [member.id for member in self.members]
        self.friendly = record_friendly(players=self.players, by=Viewer(self.club, True, None))
        set_door(club=self.club, is_open=True)
        self.club = staff.invite(club=self.club)
        self.helper = staff.accept(key=self.club.invitation_key, user=make_user("cleo"))
        self.inviting = staff.invite(club=make_club(self.helper.user, "Owls"))

    def ids(self):
        return {
            "club_id": [self.club.id],
            "season_id": [self.season.id],
            "member_id": self.players[:1],
            "friendly_id": [self.friendly.id],
            "evening": [self.past.id],
            "member_key": [self.members[0].key],
            "door_key": [self.club.door_key],
            "invitation_key": [self.inviting.invitation_key],
        }

    def bodies(self):
        season = {"name": "Spring", "best": 5, "bonus": [5, 3]}
        return {
            "POST clubs/": {"name": "Owls", "about": "Mondays", "visibility": "private"},
            "POST {club_id}/seasons/": season,
            "PATCH seasons/{season_id}/": season,
            "POST {season_id}/final/": {"players": 2},
            "POST {club_id}/members/": {"name": "Ada", "email": "ada@example.org"},
            "POST {club_id}/friendlies/": {"players": self.players},
            "POST {club_id}/tournaments/": {
                "tournament": self.outsider.id,
                "season": self.season.id,
            },
            "POST {member_id}/merge/": {"duplicate": self.duplicate.id},
            "POST {tournament_id}/copy/": {"name": "Again", "entrants": True, "checked_in": False},
            "POST {tournament_id}/regulars/": {"members": self.players, "present": True},
            "POST door/{door_key}/": {"who": self.players[0]},
        }

    def typed(self, path):
        values = {
            "duplicate": self.duplicate.id,
            "place1": self.players[0],
            "place2": self.players[1],
        }
        return values | ({"confirm": self.club.name} if path.startswith("/clubs/") else {})

    def pages(self):
        return [f"{self.club.door_path}?q=cy"]


def call(client, method, path, body=None, status=200):
    """The answer of a route under /api/v1/, which must have this status."""
    sent = {} if method == "get" else {"data": body, "format": "json"}
    answer = getattr(client, method)(f"/api/v1/{path}", **sent)
    assert answer.status_code == status, answer.content
    return answer.json() if answer.content else None


def listed(client, path, *fields):
    rows = call(client, "get", path)["results"]
    return [tuple(row[key] for key in fields) if fields[1:] else row[fields[0]] for row in rows]


def table(client, season):
    return listed(client, f"seasons/{season.id}/standings/", "place", "name", "points")


def ratings(club):
    """By name, to six decimals."""
    return {m.name: (round(m.rating, 6), round(m.sigma, 6), m.matches) for m in club.members.all()}
