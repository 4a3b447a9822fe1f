"""Routes that read the ladder."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged, route
from engine.editions import BUILT_IN
from tournaments.access import Need
from tournaments.bots.lookups import bot_by_id
from tournaments.ladder.models import Meeting, Point, Rating
from tournaments.ladder.standings import check_edition, rating_of, ratings_of, standings

_EDITION = OpenApiParameter("edition", str, OpenApiParameter.PATH, enum=list(BUILT_IN))


class RatingSerializer(serializers.ModelSerializer[Rating]):
    bot = serializers.CharField(source="version.bot_id", allow_null=True, help_text="Its id.")
    version = serializers.IntegerField(source="version.number", allow_null=True)
    rating = serializers.FloatField(source="mu")
    margin = serializers.FloatField(help_text="Half of the rating's 95% interval.")

    class Meta:
        model = Rating
        fields = ["name", "bot", "version", "edition", "rating", "margin", "matches", "wins"]


class LadderRowSerializer(RatingSerializer):
    place = serializers.IntegerField()

    class Meta(RatingSerializer.Meta):
        fields = ["place", *RatingSerializer.Meta.fields]


class RatingPointSerializer(serializers.ModelSerializer[Point]):
    rating = serializers.FloatField(source="mu")
    margin = serializers.FloatField()

    class Meta:
        model = Point
        fields = ["matches", "rating", "margin"]


class MeetingSerializer(serializers.ModelSerializer[Meeting]):
    name = serializers.CharField(source="other.name")
    version = serializers.IntegerField(source="other.version.number", allow_null=True)
    share = serializers.FloatField(source="share.value", help_text="Ahead, with level as half.")
    low = serializers.FloatField(source="share.low")
    high = serializers.FloatField(source="share.high")

    class Meta:
        model = Meeting
        fields = ["name", "version", "ahead", "behind", "level", "share", "low", "high"]


class RatingDetailSerializer(RatingSerializer):
    points = RatingPointSerializer(many=True)
    head_to_head = MeetingSerializer(many=True)

    class Meta(RatingSerializer.Meta):
        fields = [*RatingSerializer.Meta.fields, "points", "head_to_head"]


class Ladder(Endpoint):
    @paged(Need.ANYONE, LadderRowSerializer, parameters=[_EDITION])
    def get(self, request: Request, edition: str) -> Rows:
        """An edition's ladder of bots, ranked by the low end of each rating's interval."""
        return standings(check_edition(edition))


class Ratings(Endpoint):
    @paged(Need.ANYONE, RatingSerializer)
    def get(self, request: Request, bot_id: str) -> Rows:
        """A bot's rating for each version and edition, the newest version first."""
        return ratings_of(bot_by_id(bot_id, self.visitor))


class OneRating(Endpoint):
    @route(Need.ANYONE, RatingDetailSerializer, parameters=[_EDITION])
    def get(self, request: Request, bot_id: str, number: int, edition: str) -> object:
        """How a version's rating came about, and how it did against each opponent."""
        return rating_of(bot_by_id(bot_id, self.visitor), number, edition)
