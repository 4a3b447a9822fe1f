"""Routes that make, change and read clubs."""

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged, route
from api.inputs import InputSerializer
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
    @route(Need.CLUB_READ, ClubSerializer)
    def get(self, request: Request, club: Club) -> object:
        """A club. A private one needs its staff's token, or a member's key as `?key=`."""
        return club

    @route(Need.CLUB_STAFF, ClubSerializer, request=ClubSerializer)
    def patch(self, request: Request, club: Club) -> object:
        """Change the settings that are given."""
        return settings.change_club(club=club, changes=request.data, by=self.member)

    @route(Need.CLUB_STAFF)
    def delete(self, request: Request, club: Club) -> None:
        """Delete a club with its members, seasons and ratings. Its tournaments stay."""
        settings.delete_club(club=club)
