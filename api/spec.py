"""Describes a tournament file for OpenAPI. `tournaments.events.spec` does the checking."""

from typing import Any

from rest_framework import serializers

from tournaments.events.models import Tournament
from tournaments.formats import FORMATS


class EntrantSpecSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=80)
    bot = serializers.CharField(
        required=False, help_text="A house bot or author/name. Leave it out for a person."
    )
    email = serializers.EmailField(required=False)
    club = serializers.CharField(required=False, max_length=80)
    seed = serializers.IntegerField(required=False, min_value=1)


class StageSpecSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(FORMATS)
    table = serializers.IntegerField(default=4, min_value=2, max_value=10)
    rounds = serializers.IntegerField(required=False, min_value=1)
    advance = serializers.IntegerField(required=False, min_value=1, help_text="From each table.")
    cut = serializers.IntegerField(required=False, min_value=2, help_text="To the next stage.")
    tiebreaks = serializers.ListField(required=False, child=serializers.CharField())
    real_cards = serializers.BooleanField(default=False)
    minutes = serializers.IntegerField(required=False, min_value=1, help_text="Per match.")


class SpecSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=120)
    seed = serializers.CharField(required=False, help_text="Fixes every draw and deal.")
    pace = serializers.FloatField(
        default=0, min_value=0, max_value=60, help_text="Seconds per turn, as spectators see it."
    )
    visibility = serializers.ChoiceField(Tournament.Visibility.values, default="public")
    duplicate = serializers.BooleanField(default=False)
    rules = serializers.DictField(required=False)
    entrants = EntrantSpecSerializer(many=True, required=False)
    stages = StageSpecSerializer(many=True)
