"""Routes that make, change and read clubs."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged, route
from api.clubs.base import MEMBER_KEY, ClubEndpoint
from api.inputs import InputSerializer
from api.tournaments import TournamentSerializer
from tournaments.access import Need
from tournaments.clubs import settings
from tournaments.clubs.spec import CLUB
from tournaments.members.lookups import listed_clubs
from tournaments.members.models import Club


class ClubSerializer(InputSerializer):
    inputs = CLUB
    id = serializers.CharField(read_only=True)
    venue = serializers.IntegerField(
        source="venue_id", required=False, allow_null=True, help_text="Its home venue."
    )


class Clubs(Endpoint):
    @paged(Need.ANYONE, ClubSerializer, operation_id="clubs_list")
    def get(self, request: Request) -> Rows:
        """The public clubs and your own, by name."""
        return listed_clubs(self.visitor)

    @route(Need.ORGANIZER, ClubSerializer, status=201, request=ClubSerializer)
    def post(self, request: Request) -> object:
        """Found a club, with you as its staff."""
        return settings.create_club(data=request.data, by=self.member)


class OneClub(Endpoint):
    @route(Need.CLUB_READ, ClubSerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club) -> object:
        """A club. A private one needs its staff's token, or a member's key as `?key=`."""
        return club

    @route(Need.CLUB_STAFF, ClubSerializer, request=ClubSerializer)
    def patch(self, request: Request, club: Club) -> object:
        """Change the club's settings that you send."""
        return settings.change_club(club=club, changes=request.data, by=self.member)

    @route(Need.CLUB_STAFF)
    def delete(self, request: Request, club: Club) -> None:
        """Delete a club with its members, seasons and ratings. Its tournaments stay."""
        settings.delete_club(club=club)


class BringInSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(max_length=80, help_text="One that you organize.")
    season = serializers.CharField(max_length=80, default="", allow_blank=True)


class Tournaments(ClubEndpoint):
    @paged(Need.CLUB_READ, TournamentSerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club) -> Rows:
        """The club's tournaments that you may see, latest first."""
        return self.viewer(club).tournaments().prefetch_related("stages")

    @route(Need.CLUB_STAFF, TournamentSerializer, request=BringInSerializer)
    def post(self, request: Request, club: Club) -> object:
        """Bring a tournament in, also a past one, or move one of the club's to another season."""
        given = self.body(BringInSerializer)
        return settings.bring_in(
            club=club, tournament_id=given["tournament"], season_id=given["season"], by=self.member
        )


class OneTournament(Endpoint):
    @route(Need.CLUB_STAFF)
    def delete(self, request: Request, club: Club, evening: str) -> None:
        """Take a tournament out of the club, and so out of its ratings. It is not deleted."""
        settings.take_out(club=club, tournament_id=evening, by=self.member)
