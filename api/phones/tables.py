"""Routes that set a table up, and that pause one."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, route
from tournaments import rates
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.matches.models import Match, Seat
from tournaments.phones import casual
from tournaments.rounds import clocks


class GuestSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=casual.LONGEST_NAME, allow_blank=True, default="")


class CasualSerializer(GuestSerializer):
    rules = serializers.DictField(default=dict)
    bots = serializers.ListField(
        child=serializers.CharField(max_length=40),
        max_length=9,
        default=list(casual.DEFAULT_BOTS),
        help_text="House bots, or the levels easy, medium and hard.",
    )
    friends = serializers.IntegerField(min_value=0, max_value=9, default=0)
    reserves = serializers.ListField(
        child=serializers.CharField(max_length=40),
        min_length=1,
        max_length=9,
        default=list(casual.DEFAULT_BOTS),
        help_text="Bots for the seats that are still free if you start early.",
    )
    move_seconds = serializers.IntegerField(min_value=5, max_value=600, default=casual.MOVE_SECONDS)


class TakenSeatSerializer(serializers.Serializer[Seat]):
    match = serializers.CharField(source="match_id")
    seat = serializers.IntegerField(source="index")
    key = serializers.CharField()
    invite = serializers.CharField(source="match.casual.invite", help_text="Lets a friend join.")


class PauseSerializer(serializers.Serializer[Any]):
    paused = serializers.BooleanField()
    real_cards = serializers.BooleanField(
        default=False, help_text="A pause of all stops the clocks of tables with real cards too."
    )


class PausedTablesSerializer(serializers.Serializer[Any]):
    changed = serializers.ListField(child=serializers.CharField(), help_text="Matches' ids.")


class Play(Endpoint):
    @route(Need.ANYONE, TakenSeatSerializer, status=201, request=CasualSerializer)
    def post(self, request: Request) -> object:
        """Set up a match outside any tournament. It starts once your friends have joined."""
        wanted = self.body(CasualSerializer)
        return casual.set_up(**wanted, user=self.visitor, address=rates.address(request))


class Join(Endpoint):
    @route(
        Need.KEY,
        TakenSeatSerializer,
        status=201,
        parameters=[OpenApiParameter("key", str, required=True, description="The invitation.")],
        request=GuestSerializer,
    )
    def post(self, request: Request, match: Match) -> object:
        """Take a free seat at a friend's table."""
        invite, name = request.query_params.get("key", ""), self.body(GuestSerializer)["name"]
        return casual.join(match=match, invite=invite, name=name, user=self.visitor)


class Pause(Endpoint):
    def change(self, tournament: Tournament, match: Match | None) -> object:
        given = self.body(PauseSerializer)
        tables = clocks.set_paused(tournament=tournament, match=match, by=self.member, **given)
        return {"changed": [table.id for table in tables]}


class PauseOne(Pause):
    @route(Need.MANAGE, PausedTablesSerializer, request=PauseSerializer)
    def post(self, request: Request, match: Match) -> object:
        """Pause or resume a table, with its move clocks and its time limit."""
        assert match.tournament
        return self.change(match.tournament, match)


class PauseAll(Pause):
    @route(Need.MANAGE, PausedTablesSerializer, request=PauseSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Pause or resume every digital table that is under way."""
        return self.change(tournament, None)
