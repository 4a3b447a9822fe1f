"""Routes for a club's seasons, their tables and their finals."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, FileEndpoint, Rows, paged, route
from api.clubs.base import AS_SPREADSHEET, MEMBER_KEY, ClubEndpoint
from api.files import rows_as_file
from api.inputs import InputSerializer
from api.tournaments import TournamentSerializer
from tournaments.access import Need
from tournaments.clubs import seasons
from tournaments.clubs.spec import FINAL, SEASON
from tournaments.clubs.spreadsheets import season_rows
from tournaments.ledger.tables import table_of
from tournaments.members.models import Club, Season


class SeasonSerializer(InputSerializer):
    inputs = SEASON
    id = serializers.CharField(read_only=True)
    club = serializers.CharField(source="club_id", read_only=True)


class SeasonRowSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    name = serializers.CharField()
    member = serializers.CharField(source="member_id", allow_null=True, help_text="Null for a bot.")
    points = serializers.IntegerField()
    played = serializers.IntegerField()
    counted = serializers.IntegerField(help_text="How many of their results are in `points`.")
    wins = serializers.IntegerField()


class FinalSerializer(InputSerializer):
    inputs = FINAL


class Seasons(ClubEndpoint):
    @paged(Need.CLUB_READ, SeasonSerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club) -> Rows:
        """The club's seasons, the latest first."""
        return self.viewer(club).seasons()

    @route(Need.CLUB_STAFF, SeasonSerializer, status=201, request=SeasonSerializer)
    def post(self, request: Request, club: Club) -> object:
        """Begin a season. A tournament's key `season` puts it in one."""
        return seasons.create_season(club=club, data=request.data)


class OneSeason(Endpoint):
    @route(Need.CLUB_READ, SeasonSerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club, season: Season) -> object:
        """A season. One with a private tournament is only for the club's staff and members."""
        return season

    @route(Need.CLUB_STAFF, SeasonSerializer, request=SeasonSerializer)
    def patch(self, request: Request, club: Club, season: Season) -> object:
        """Change the season's settings that you send. Its table is worked out again."""
        return seasons.change_season(season=season, changes=request.data)

    @route(Need.CLUB_STAFF)
    def delete(self, request: Request, club: Club, season: Season) -> None:
        """Delete a season. Its tournaments stay in the club."""
        seasons.delete_season(season=season)


class Standings(Endpoint):
    @paged(Need.CLUB_READ, SeasonRowSerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club, season: Season) -> Rows:
        """The season's table. It counts a tournament from the moment that it has finished."""
        return table_of(season)


class StandingsFile(ClubEndpoint, FileEndpoint):
    bulky = True

    @route(Need.CLUB_READ, operation_id="seasons_spreadsheet", **AS_SPREADSHEET)
    def get(self, request: Request, club: Club, season: Season, kind: str) -> HttpResponse:
        """The season's table as a spreadsheet, with a column of points for each tournament."""
        return rows_as_file(season, "standings", kind, season_rows(season, self.viewer(club)))


class Final(Endpoint):
    @route(Need.CLUB_STAFF, TournamentSerializer, status=201, request=FinalSerializer)
    def post(self, request: Request, club: Club, season: Season) -> object:
        """Create the season's final: a knockout of its best members, seeded by their places."""
        return seasons.seed_final(season=season, data=request.data, by=self.member)
