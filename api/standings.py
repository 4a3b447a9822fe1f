"""Routes that give the standings, and the working of each row."""

from collections.abc import Callable
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged, route
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.results.standings import current_standings, stage_standings
from tournaments.results.working import working_of
from tournaments.standings.working import OUTCOMES

_OPEN = "place that the results leave open, at 95% for all places together."


def _rated(kind: Callable[..., Any], name: str, words: str) -> Any:
    """A field that a row of any other format leaves out."""
    return kind(source=f"rated.{name}", required=False, help_text=f"In a ranking stage. {words}")


class StandingSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    name = serializers.CharField()
    entrant = serializers.IntegerField(help_text="The entrant's number.")
    bot = serializers.CharField(allow_null=True)
    club = serializers.CharField(allow_blank=True)
    status = serializers.CharField()
    stage = serializers.IntegerField(help_text="The stage asked for, or the last they reached.")
    points = serializers.FloatField(help_text="Match points in that stage.")
    adjustment = serializers.FloatField(help_text="The part of them that penalties took or gave.")
    played = serializers.IntegerField()
    wins = serializers.IntegerField(help_text="First places that were not shared.")
    draws = serializers.IntegerField(help_text="First places that were shared.")
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    reason = serializers.CharField(allow_blank=True, help_text="Why this row is above the next.")
    by_lot = serializers.BooleanField(help_text="Only the lot puts this row above the next.")
    out = serializers.BooleanField()
    rating = _rated(serializers.FloatField, "rating", "On Elo's scale, around 1000.")
    low = _rated(serializers.FloatField, "low", "The low end of the rating's 95% interval.")
    high = _rated(serializers.FloatField, "high", "The high end of the rating's 95% interval.")
    best_place = _rated(serializers.IntegerField, "best_place", f"The best {_OPEN}")
    worst_place = _rated(serializers.IntegerField, "worst_place", f"The worst {_OPEN}")


class StageFilterSerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, help_text="That stage's own table."
    )


class WorkingSeatSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField()
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True)
    total = serializers.IntegerField()
    games_won = serializers.IntegerField()
    left = serializers.IntegerField(help_text="The points left in hand, over all games.")
    forfeited = serializers.BooleanField()


class WorkingRoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    title = serializers.CharField()
    outcome = serializers.ChoiceField(OUTCOMES)
    points = serializers.FloatField(help_text="The match points that this round earned.")
    match = serializers.CharField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    seats = WorkingSeatSerializer(many=True)


class FigureSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField()
    name = serializers.CharField()
    value = serializers.FloatField()


class AdjustmentSerializer(serializers.Serializer[Any]):
    points = serializers.FloatField(help_text="Below 0 for a penalty.")
    round = serializers.IntegerField(allow_null=True, help_text="The latest round at the time.")


class TermSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    value = serializers.FloatField()
    parts = FigureSerializer(many=True, help_text="The other entrants behind the value.")


class WorkingTiebreakSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    description = serializers.CharField()
    value = serializers.FloatField(help_text="The sum of the terms, over any divisor.")
    divisor = serializers.IntegerField(allow_null=True)
    terms = TermSerializer(many=True)


class StageWorkingSerializer(serializers.Serializer[Any]):
    row = StandingSerializer(help_text="In the stage's own table.")
    rounds = WorkingRoundSerializer(many=True)
    walkovers = FigureSerializer(many=True, help_text="Points for opponents who left unmet.")
    adjustments = AdjustmentSerializer(many=True)
    ahead = serializers.IntegerField(help_text="The rows above this one before any tiebreak.")
    level = serializers.IntegerField(help_text="The rows that only tiebreaks part, with this one.")
    rivals = StandingSerializer(many=True, help_text="The nearest of those.")
    tiebreaks = WorkingTiebreakSerializer(many=True)


class WorkingSerializer(serializers.Serializer[Any]):
    row = StandingSerializer(help_text="In the overall standings.")
    further = serializers.IntegerField(help_text="The rows above it that reached a later stage.")
    stages = StageWorkingSerializer(many=True)


class Standings(Endpoint):
    @paged(Need.READ, StandingSerializer, parameters=[StageFilterSerializer])
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """The standings so far, overall or of one stage: empty until a round is published."""
        stage = self.query(StageFilterSerializer).get("stage")
        return stage_standings(tournament, stage) if stage else current_standings(tournament)


class Working(Endpoint):
    @route(Need.READ, WorkingSerializer, operation_id="tournaments_working")
    def get(self, request: Request, tournament: Tournament, number: int) -> object:
        """How an entrant's place comes about: each match, penalty and tiebreak, by stage."""
        return working_of(tournament, number)


urlpatterns = [
    path("tournaments/<str:tournament_id>/standings/", Standings.as_view()),
    path("tournaments/<str:tournament_id>/standings/<int:number>/", Working.as_view()),
]
