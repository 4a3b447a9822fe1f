"""Routes for a tournament's roles and invitations."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, absolute, paged, route
from tournaments.access import Need
from tournaments.core.models import Role, Tournament
from tournaments.staff import roles
from tournaments.staff.models import Invitation


class RoleSerializer(serializers.ModelSerializer[Role]):
    username = serializers.CharField(source="user.username")

    class Meta:
        model = Role
        fields = ["id", "tournament", "username", "kind"]


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    link = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["id", "kind", "key", "link", "expires_at"]
        read_only_fields = ["key", "expires_at"]

    def get_link(self, invitation: Invitation) -> str:
        return absolute(self.context["request"], invitation.path)


class Staff(Endpoint):
    @paged(Need.MANAGE, RoleSerializer)
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """The tournament's staff, each with their role."""
        return roles.staff_of(tournament)


class OneRole(Endpoint):
    @route(Need.MANAGE)
    def delete(self, request: Request, tournament: Tournament, number: int) -> None:
        """Take a role away, and end every key that its holder was shown. `keys/` lists them."""
        roles.remove_role(tournament=tournament, number=number, by=self.member)


class Invitations(Endpoint):
    @paged(Need.MANAGE, InvitationSerializer)
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """The invitations to the tournament's staff that can still be accepted."""
        return roles.open_invitations().filter(tournament=tournament)

    @route(Need.MANAGE, InvitationSerializer, status=201, request=InvitationSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Make an invitation link. For a week, whoever accepts it gets the role."""
        return roles.invite(
            tournament=tournament, by=self.member, **self.body(InvitationSerializer)
        )


class OneInvitation(Endpoint):
    @route(Need.MANAGE)
    def delete(self, request: Request, tournament: Tournament, number: int) -> None:
        """Revoke an invitation, so that its link gives no role any more."""
        roles.revoke_invitation(tournament=tournament, number=number, by=self.member)


class Accept(Endpoint):
    @route(Need.USER, RoleSerializer)
    def post(self, request: Request, key: str) -> object:
        """Accept an invitation to a tournament's staff, and get its role."""
        return roles.accept(key=key, user=self.member)


urlpatterns = [
    path("tournaments/<str:tournament_id>/team/", Staff.as_view()),
    path("tournaments/<str:tournament_id>/team/<int:number>/", OneRole.as_view()),
    path("tournaments/<str:tournament_id>/invitations/", Invitations.as_view()),
    path("tournaments/<str:tournament_id>/invitations/<int:number>/", OneInvitation.as_view()),
    path("invitations/<str:key>/accept/", Accept.as_view()),
]
