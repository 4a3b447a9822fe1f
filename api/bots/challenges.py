"""Routes by which an author asks for matches against another bot."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged, route
from tournaments.access import Need
from tournaments.authors.challenges import (
    MOST_MATCHES,
    USUAL_MATCHES,
    challenge,
    challenges_of,
    find_challenge,
    score_of,
)
from tournaments.authors.models import Challenge
from tournaments.bots.lookups import bot_by_id, own


def _version(words: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=10**6, required=False, help_text=words)


class NewChallengeSerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField(
        max_length=200, help_text="A house bot, author/name, or a bot of yours by its name."
    )
    version = _version("Of your bot. By default the one that plays.")
    opponent_version = _version("Only if the opponent is yours too.")
    edition = serializers.CharField(
        max_length=80, required=False, help_text="By default the first that both play."
    )
    matches = serializers.IntegerField(
        min_value=1, max_value=MOST_MATCHES, required=False, help_text=f"Usually {USUAL_MATCHES}."
    )


class ChallengeMatchSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="match_id")
    seat = serializers.IntegerField(help_text="Your bot's.")
    result = serializers.CharField(
        allow_null=True, help_text="won, lost or level, once it is over."
    )


class ChallengeScoreSerializer(serializers.Serializer[Any]):
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    level = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="The challenge is over when this is 0.")
    low = serializers.FloatField(
        source="share.low", allow_null=True, help_text="Of the 95% interval of the share won."
    )
    high = serializers.FloatField(source="share.high", allow_null=True)

    def to_representation(self, instance: Challenge) -> Any:
        return super().to_representation(score_of(instance))


class ChallengeSerializer(serializers.ModelSerializer[Challenge]):
    score = ChallengeScoreSerializer(source="*")
    matches = ChallengeMatchSerializer(many=True)

    class Meta:
        model = Challenge
        fields = [
            *("id", "name", "version", "opponent", "opponent_version", "edition", "created_at"),
            *("score", "matches"),
        ]


class Challenges(Endpoint):
    @paged(Need.USER, ChallengeSerializer, operation_id="bots_challenges_list")
    def get(self, request: Request, bot_id: str) -> Rows:
        """The recent challenges of a bot of yours, newest first."""
        return challenges_of(own(bot_by_id(bot_id, self.member), self.member))

    @route(Need.USER, ChallengeSerializer, status=201, request=NewChallengeSerializer)
    def post(self, request: Request, bot_id: str) -> object:
        """Have a bot of yours play any bot that you can see. No rating moves."""
        bot = own(bot_by_id(bot_id, self.member), self.member)
        return find_challenge(bot, challenge(bot=bot, **self.body(NewChallengeSerializer)).id)


class OneChallenge(Endpoint):
    @route(Need.USER, ChallengeSerializer)
    def get(self, request: Request, bot_id: str, challenge_id: str) -> object:
        """One challenge, with its score so far and its matches."""
        return find_challenge(own(bot_by_id(bot_id, self.member), self.member), challenge_id)
