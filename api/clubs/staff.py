"""Routes for a club's staff and the link that invites them."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, LinkField, Rows, paged, route
from tournaments.access import Need
from tournaments.clubs import staff
from tournaments.members.models import Club


class ClubRoleSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    club = serializers.CharField(source="club_id")
    username = serializers.CharField(source="user.username")


class ClubInvitationSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="invitation_key")
    link = LinkField(source="invitation_path")
    expires_at = serializers.DateTimeField(source="invitation_expires_at")


class Staff(Endpoint):
    @paged(Need.CLUB_STAFF, ClubRoleSerializer)
    def get(self, request: Request, club: Club) -> Rows:
        """The club's staff. Each is an organizer of all its tournaments."""
        return staff.staff_of(club)


class OneRole(Endpoint):
    @route(Need.CLUB_STAFF)
    def delete(self, request: Request, club: Club, number: int) -> None:
        """Remove one of the club's staff. Every key that they saw ends, members' links too."""
        staff.remove_staff(club=club, number=number, by=self.member)


class Invitation(Endpoint):
    @route(Need.CLUB_STAFF, ClubInvitationSerializer, status=201)
    def post(self, request: Request, club: Club) -> object:
        """Make an invitation link. For a week, whoever accepts it joins the club's staff."""
        return staff.invite(club=club)

    @route(Need.CLUB_STAFF)
    def delete(self, request: Request, club: Club) -> None:
        """Revoke the invitation to the club's staff. Those who have joined stay."""
        staff.revoke_invitation(club=club)


class Accept(Endpoint):
    @route(Need.USER, ClubRoleSerializer)
    def post(self, request: Request, invitation_key: str) -> object:
        """Join a club's staff."""
        return staff.accept(key=invitation_key, user=self.member)
