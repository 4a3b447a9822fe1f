"""Routes that read a match, and that study a finished one."""

from typing import Any

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import Endpoint, route
from tournaments.access import Need
from tournaments.matches.models import GameScore, Match
from tournaments.matches.records import game_chances, game_review, match_record, verdict
from tournaments.status import State, status_of


class SeatSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    bot = serializers.CharField(allow_null=True)
    total = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    forfeited = serializers.BooleanField()
    sits_out = serializers.BooleanField(help_text="Reached the target under `elimination`.")


class GameScoreSerializer(serializers.ModelSerializer[GameScore]):
    left = serializers.ListField(child=serializers.IntegerField())
    points = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = GameScore
        fields = ["number", "winner", "left", "points"]


class TableStatusSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text=f"One of {', '.join(State.values)}.")
    reasons = serializers.ListField(child=serializers.CharField(), help_text="Sentences to show.")
    wait_seconds = serializers.FloatField(allow_null=True, help_text="Expected, for a unit.")
    seconds_left = serializers.FloatField(
        allow_null=True, help_text="Of the time limit, from 0 up."
    )
    ticking = serializers.BooleanField(help_text="`seconds_left` is counting down.")


class MatchSerializer(serializers.ModelSerializer[Match]):
    stage = serializers.IntegerField(source="round.stage.number", allow_null=True)
    round = serializers.IntegerField(source="round.number", allow_null=True)
    seats = SeatSerializer(source="lines", many=True)
    places = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True, help_text="Null during a pause.")
    seed_hash = serializers.CharField(
        allow_null=True, help_text="The SHA-256 of the seed that the record will show."
    )

    class Meta:
        model = Match
        fields = [
            *("id", "state", "kind", "tournament", "stage", "round", "table", "copy", "label"),
            *("seats", "places", "seed_hash", "started_at", "ends_at", "finished_at"),
        ]


class MatchDetailSerializer(MatchSerializer):
    rules = serializers.DictField()
    games = GameScoreSerializer(many=True)
    status = serializers.SerializerMethodField()

    class Meta(MatchSerializer.Meta):
        fields = [*MatchSerializer.Meta.fields, "rules", "games", "status"]

    @extend_schema_field(TableStatusSerializer)
    def get_status(self, match: Match) -> dict[str, Any]:
        return status_of(match).as_json()


class OneMatch(Endpoint):
    @route(Need.READ, MatchDetailSerializer)
    def get(self, request: Request, match: Match) -> object:
        """One match, with its seats, rules, games' scores and status."""
        return match


class Record(Endpoint):
    @route(Need.READ, OpenApiTypes.OBJECT)
    def get(self, request: Request, match: Match) -> Response:
        """The whole match with every card and its seed. 409 until the match is over."""
        return Response(match_record(match))


class ChancesQuerySerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField(min_value=1, max_value=100_000, default=1)


class ChanceSerializer(serializers.Serializer[Any]):
    event = serializers.IntegerField(help_text="An index into the record's events, from 0.")
    chances = serializers.ListField(
        child=serializers.FloatField(), help_text="Per seat, after that event, from 0 to 1."
    )


class ChancesSerializer(serializers.Serializer[Any]):
    positions = ChanceSerializer(many=True)


class DifferenceSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    move = serializers.IntegerField(help_text="Among all seats' moves in that game, from 1.")
    event = serializers.IntegerField(help_text="An index into the record's events, from 0.")
    seat = serializers.IntegerField()
    made = serializers.DictField(help_text="The move that was made.")
    shark = serializers.DictField(help_text="The move that shark would make.")
    chance = serializers.FloatField(help_text="To win after shark's move, from 0 to 1.")
    cost = serializers.FloatField(help_text="How much lower that is after the move that was made.")


class ReviewSerializer(serializers.Serializer[Any]):
    choices = serializers.ListField(
        child=serializers.IntegerField(), help_text="Per seat, its turns with several legal moves."
    )
    differences = DifferenceSerializer(many=True)


class RecordVerdictSerializer(serializers.Serializer[Any]):
    ok = serializers.BooleanField()
    event = serializers.IntegerField(allow_null=True, help_text="The first wrong event, from 0.")
    reason = serializers.CharField(allow_blank=True)


class Chances(Endpoint):
    @route(Need.READ, ChancesSerializer, parameters=[ChancesQuerySerializer])
    def get(self, request: Request, match: Match) -> object:
        """Each seat's chance of winning one game, from rollouts. 429 while the server is busy."""
        found = game_chances(match, self.query(ChancesQuerySerializer)["game"])
        return {"positions": [{"event": at, "chances": each} for at, each in found]}


class GameReview(Endpoint):
    @route(Need.READ, ReviewSerializer, parameters=[ChancesQuerySerializer])
    def get(self, request: Request, match: Match) -> object:
        """Where one game's seats chose differently from shark. 429 while the server is busy."""
        return game_review(match, self.query(ChancesQuerySerializer)["game"])


class Verification(Endpoint):
    @route(Need.READ, RecordVerdictSerializer)
    def get(self, request: Request, match: Match) -> object:
        """What `hitfire verify` says of the record. 429 while the server is busy."""
        return verdict(match)


urlpatterns = [
    path("matches/<str:match_id>/", OneMatch.as_view()),
    path("matches/<str:match_id>/record/", Record.as_view(), name="api-record"),
    path("matches/<str:match_id>/chances/", Chances.as_view(), name="api-chances"),
    path("matches/<str:match_id>/review/", GameReview.as_view(), name="api-review"),
    path("matches/<str:match_id>/verdict/", Verification.as_view(), name="api-verdict"),
]
