"""Routes that run a tournament again, tick off its regulars, and check in at the door."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, LinkField, Rows, paged, route
from api.inputs import InputSerializer, SeasonField
from api.tournaments import TournamentSerializer
from tournaments import rates
from tournaments.access import Need
from tournaments.clubs import door, regulars, reruns
from tournaments.clubs.spec import RERUN
from tournaments.core.models import Tournament
from tournaments.keyring.clubs import set_door
from tournaments.members.models import Club


class CopySerializer(InputSerializer):
    inputs = RERUN
    season = SeasonField()


class TickSerializer(serializers.Serializer[Any]):
    member = serializers.CharField(source="member.id")
    name = serializers.CharField(source="member.name")
    regular = serializers.BooleanField(source="is_regular")
    present = serializers.BooleanField()
    entrant = serializers.IntegerField(source="entrant.number", allow_null=True)


class TickOffSerializer(serializers.Serializer[Any]):
    members = serializers.ListField(child=serializers.CharField(max_length=80), max_length=2000)
    present = serializers.BooleanField(default=True)


class DoorCodeSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="door_key", allow_blank=True)
    link = LinkField(source="door_path")


class ArrivalSerializer(serializers.Serializer[Any]):
    who = serializers.CharField(help_text="Send this to check them in.")
    name = serializers.CharField()
    checked_in = serializers.BooleanField()


class DoorSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(allow_blank=True, help_text="The tournament that it opens now.")
    closed = serializers.CharField(allow_blank=True, help_text="Why nobody can check in.")
    found = ArrivalSerializer(many=True)


class DoorQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=80, default="", help_text="Part of a name.")


class ArriveSerializer(serializers.Serializer[Any]):
    who = serializers.CharField(max_length=80)


class ArrivedSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    status = serializers.CharField(help_text="`waiting` past the cap or the start.")


class Copy(Endpoint):
    @route(Need.MANAGE, TournamentSerializer, status=201, request=CopySerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Run a tournament again: make a new one with its settings, staff, venue and season."""
        return reruns.run_again(tournament=tournament, data=request.data, by=self.member)


class Regulars(Endpoint):
    @paged(Need.MANAGE, TickSerializer)
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """For a club's staff: its members, the regulars first, and who of them is here."""
        return regulars.tick_list(tournament, self.member)

    @route(Need.MANAGE, request=TickOffSerializer)
    def post(self, request: Request, tournament: Tournament) -> None:
        """Enter members and check them in. With `present: false`, take their check-in back."""
        given = self.body(TickOffSerializer)
        regulars.tick_off(
            tournament=tournament, member_ids=given.pop("members"), by=self.member, **given
        )


class TournamentDoor(Endpoint):
    @route(Need.MANAGE, DoorCodeSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """The code with which its entrants check themselves in. It is blank until one is made."""
        return tournament

    @route(Need.MANAGE, DoorCodeSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Make a new code for the tournament's door. The old one stops working."""
        return door.set_door(tournament=tournament, is_open=True, by=self.member)

    @route(Need.MANAGE)
    def delete(self, request: Request, tournament: Tournament) -> None:
        """End the tournament's door code, so that nobody can check in with it."""
        door.set_door(tournament=tournament, is_open=False, by=self.member)


class ClubDoor(Endpoint):
    @route(Need.CLUB_STAFF, DoorCodeSerializer)
    def get(self, request: Request, club: Club) -> object:
        """The code with which members enter each evening. It is blank until one is made."""
        return club

    @route(Need.CLUB_STAFF, DoorCodeSerializer)
    def post(self, request: Request, club: Club) -> object:
        """Make a new code for the club's door. The old one stops working."""
        return set_door(club=club, is_open=True)

    @route(Need.CLUB_STAFF)
    def delete(self, request: Request, club: Club) -> None:
        """End the club's door code, so that nobody can check in with it."""
        set_door(club=club, is_open=False)


class Door(Endpoint):
    @route(Need.KEY, DoorSerializer, parameters=[DoorQuerySerializer])
    def get(self, request: Request, door_key: str) -> object:
        """Find your name at the door."""
        found = door.door_for(door_key)
        name = found.tournament.name if found.tournament else ""
        people = found.search(self.query(DoorQuerySerializer)["q"])
        return {"name": name, "closed": found.closed, "found": people}

    @route(Need.KEY, ArrivedSerializer, request=ArriveSerializer)
    def post(self, request: Request, door_key: str) -> object:
        """Check in. Anybody can pick any name, so the answer holds no private link."""
        who = self.body(ArriveSerializer)["who"]
        return door.arrive(key=door_key, who=who, address=rates.address(request))
