"""Routes for a club's members, their ratings and history, and their private links."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, FileEndpoint, LinkField, Rows, paged, route
from api.clubs.base import AS_SPREADSHEET, MEMBER_KEY, ClubEndpoint
from api.files import rows_as_file
from api.inputs import InputSerializer
from api.setup.players import OwnEntrySerializer
from tournaments.access import Need
from tournaments.clubs import friendlies, history, members
from tournaments.clubs.spec import MEMBER
from tournaments.clubs.spreadsheets import member_rows
from tournaments.keyring.clubs import replace_member_link
from tournaments.members.lookups import member_for
from tournaments.members.models import Club, Member
from tournaments.rounds.whereabouts import whereabouts


class MemberInputSerializer(InputSerializer):
    inputs = MEMBER


class MemberSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    club = serializers.CharField(source="club_id")
    name = serializers.CharField()
    rating = serializers.FloatField(help_text="1000 before their first match.")
    low = serializers.FloatField(help_text="With `high`, the rating's 95% interval.")
    high = serializers.FloatField()
    matches = serializers.IntegerField(help_text="How many the rating rests on.")


class MemberDetailsSerializer(MemberSerializer):
    email = serializers.CharField(allow_blank=True)
    key = serializers.CharField()
    link = LinkField(source="path")


class OwnMemberSerializer(MemberSerializer):
    entry = serializers.SerializerMethodField(help_text="Their next tournament and table.")

    @extend_schema_field(OwnEntrySerializer(allow_null=True))
    def get_entry(self, member: Member) -> Any:
        entrant = members.current_entry(member)
        return entrant and OwnEntrySerializer(whereabouts(entrant), context=self.context).data


class MergeSerializer(serializers.Serializer[Any]):
    duplicate = serializers.CharField(max_length=80, help_text="The id of the member who goes.")


class MemberRatingSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    place = serializers.IntegerField(help_text="Among the members at the table.")
    rating = serializers.FloatField()
    sigma = serializers.FloatField(help_text="The rating's standard deviation.")


class EveningSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="tournament.id")
    name = serializers.CharField(source="tournament.name")
    place = serializers.IntegerField()
    field = serializers.IntegerField()
    points = serializers.IntegerField(allow_null=True, help_text="What it is worth in its season.")


class RivalrySerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField(source="opponent.id")
    name = serializers.CharField(source="opponent.name")
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class FriendlyPlayerSerializer(serializers.Serializer[Any]):
    member = serializers.CharField(source="member_id")
    name = serializers.CharField(source="member.name")
    place = serializers.IntegerField()


class FriendlySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    at = serializers.DateTimeField()
    recorder = serializers.CharField(source="recorder_id", allow_null=True)
    players = FriendlyPlayerSerializer(source="results", many=True)


class NewFriendlySerializer(serializers.Serializer[Any]):
    players = serializers.ListField(
        child=serializers.CharField(max_length=80),
        max_length=friendlies.MOST_PLAYERS,
        help_text="Members' ids, the winner first.",
    )


class Members(Endpoint):
    @paged(Need.CLUB_MEMBER, MemberSerializer, parameters=[MEMBER_KEY], operation_id="members_list")
    def get(self, request: Request, club: Club) -> Rows:
        """The members, the strongest first. Only the club's staff and its members see them."""
        return members.by_rating(club)

    @route(Need.CLUB_STAFF, MemberDetailsSerializer, status=201, request=MemberInputSerializer)
    def post(self, request: Request, club: Club) -> object:
        """Add a member who has not played yet."""
        return members.add_member(club=club, data=request.data)


class MembersFile(FileEndpoint):
    bulky = True

    @route(Need.CLUB_STAFF, operation_id="members_spreadsheet", **AS_SPREADSHEET)
    def get(self, request: Request, club: Club, kind: str) -> HttpResponse:
        """The members with their emails and ratings, as a spreadsheet."""
        return rows_as_file(club, "members", kind, member_rows(club))


class OneMember(Endpoint):
    @route(Need.CLUB_STAFF, MemberDetailsSerializer)
    def get(self, request: Request, club: Club, member: Member) -> object:
        """A member, with their email and their private link."""
        return member

    @route(Need.CLUB_STAFF, MemberDetailsSerializer, request=MemberInputSerializer)
    def patch(self, request: Request, club: Club, member: Member) -> object:
        """Correct a member's name or email."""
        return members.edit_member(member=member, changes=request.data)


class Merge(Endpoint):
    @route(Need.CLUB_STAFF, MemberDetailsSerializer, request=MergeSerializer)
    def post(self, request: Request, club: Club, member: Member) -> object:
        """Merge a duplicate into this member. Ratings and seasons' tables are worked out again."""
        return members.merge(member=member, duplicate_id=self.body(MergeSerializer)["duplicate"])


class Link(Endpoint):
    @route(Need.CLUB_STAFF, MemberDetailsSerializer)
    def post(self, request: Request, club: Club, member: Member) -> object:
        """Replace a member's private link, and with it those of their entries."""
        return replace_member_link(member=member, by=self.member)


class Ratings(Endpoint):
    @paged(Need.CLUB_MEMBER, MemberRatingSerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club, member: Member) -> Rows:
        """A member's rating after each of their matches, the earliest first."""
        return member.results.all()


class Evenings(ClubEndpoint):
    @paged(Need.CLUB_MEMBER, EveningSerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club, member: Member) -> Rows:
        """A member's places in the club's finished tournaments, the latest first."""
        return history.evenings(member, self.viewer(club))


class HeadToHead(Endpoint):
    @paged(Need.CLUB_MEMBER, RivalrySerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club, member: Member) -> Rows:
        """How often a member came ahead of, level with and behind each opponent."""
        return history.rivalries(member)


class OwnPage(Endpoint):
    @route(Need.KEY, OwnMemberSerializer)
    def get(self, request: Request, member_key: str) -> object:
        """What a member's private link shows: their rating, and where they sit next."""
        return member_for(member_key)


class Friendlies(ClubEndpoint):
    @paged(Need.CLUB_MEMBER, FriendlySerializer, parameters=[MEMBER_KEY])
    def get(self, request: Request, club: Club) -> Rows:
        """The matches that were played outside tournaments, the latest first."""
        return friendlies.friendlies_of(club)

    @route(
        Need.CLUB_MEMBER,
        FriendlySerializer,
        status=201,
        parameters=[MEMBER_KEY],
        request=NewFriendlySerializer,
    )
    def post(self, request: Request, club: Club) -> object:
        """Record a friendly match. A member must be one of its players."""
        return friendlies.record_friendly(by=self.viewer(club), **self.body(NewFriendlySerializer))


class OneFriendly(ClubEndpoint):
    @route(Need.CLUB_MEMBER, parameters=[MEMBER_KEY])
    def delete(self, request: Request, club: Club, friendly_id: str) -> None:
        """Remove a friendly match. Its players can for a week, and the staff at any time."""
        friendlies.remove_friendly(friendly_id=friendly_id, by=self.viewer(club))
