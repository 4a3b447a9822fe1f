"""Routes that look ahead or back: the timeline, fairness and the planner."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Rows, paged, route
from api.venues.base import LARGEST_ID, StaffEndpoint, VenueEndpoint
from engine.editions import BUILT_IN
from engine.rules import CHOICES
from launcher.models import Unit, Venue
from launcher.registry import MAX_UNITS
from tournaments import rates
from tournaments.access import Need
from tournaments.console import fleet, forecast, planner, timeline
from tournaments.core.models import Tournament
from tournaments.errors import LoginNeeded
from tournaments.formats.plans import MAX_PLAYERS, MAX_ROUNDS
from tournaments.rounds.time_limits import LONGEST
from tournaments.venues import access
from tournaments.venues.lengths import MAX_TARGET


class TimelineBarSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(["past", "active", "reserved", "blocked"])
    label = serializers.CharField()  # type: ignore[assignment]
    start = serializers.DateTimeField()
    end = serializers.DateTimeField()


class TimelineLaneSerializer(serializers.Serializer[Any]):
    unit = serializers.IntegerField()
    bars = TimelineBarSerializer(many=True)


class PressOddsSerializer(serializers.Serializer[Any]):
    press = serializers.IntegerField(help_text="Counted from the last shot.")
    tries = serializers.IntegerField()
    fired = serializers.IntegerField()
    expected = serializers.FloatField()


class ShotOddsSerializer(serializers.Serializer[Any]):
    cards = serializers.IntegerField()
    shots = serializers.IntegerField()
    expected = serializers.FloatField()


class FairnessSerializer(serializers.Serializer[fleet.Verdict]):
    presses = serializers.IntegerField(source="counts.presses")
    shots = serializers.IntegerField(source="counts.shots")
    by_press = PressOddsSerializer(many=True)
    by_size = ShotOddsSerializer(many=True)
    p = serializers.FloatField(help_text="The chance that a fair unit strays this far.")
    warning = serializers.CharField(allow_blank=True)
    profile = serializers.DictField(allow_null=True, help_text="For the `profile` rule.")


def _house_rule() -> serializers.BooleanField:
    about = "A house rule. By default as the edition has it."
    return serializers.BooleanField(allow_null=True, default=None, help_text=about)


class PlanQuestionSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(min_value=2, max_value=planner.MAX_PLAYERS)
    units = serializers.IntegerField(
        min_value=1,
        max_value=MAX_UNITS,
        default=None,
        help_text="With a venue, by default those of its units that suit the edition.",
    )
    spares = serializers.IntegerField(min_value=0, max_value=50, required=False)
    rounds = serializers.IntegerField(
        min_value=1, max_value=MAX_ROUNDS["swiss"], required=False, help_text="Of Swiss."
    )
    minutes = serializers.IntegerField(
        min_value=1, max_value=LONGEST, required=False, help_text="Each match's time limit."
    )
    hours = serializers.FloatField(min_value=0.25, max_value=100)
    edition = serializers.ChoiceField(list(BUILT_IN), default="attack")
    scoring = serializers.ChoiceField(CHOICES["scoring"], default="winner")
    stacking = _house_rule()
    seven_zero = _house_rule()
    bluffing = _house_rule()
    table = serializers.IntegerField(min_value=2, max_value=10, default=4)
    target = serializers.IntegerField(min_value=1, max_value=MAX_TARGET, required=False)
    seconds_per_turn = serializers.FloatField(min_value=1, max_value=60, required=False)
    venue = serializers.IntegerField(
        min_value=1, max_value=LARGEST_ID, required=False, help_text="Use its spares and times."
    )


class PlanOptionSerializer(serializers.Serializer[planner.Option]):
    format = serializers.CharField()
    target = serializers.IntegerField(allow_null=True, help_text="null for a single game.")
    rounds = serializers.IntegerField()
    minutes = serializers.IntegerField()
    low = serializers.IntegerField(help_text="One trial in ten took fewer minutes.")
    high = serializers.IntegerField(help_text="One trial in ten took more minutes.")
    fits = serializers.BooleanField()
    units_needed = serializers.IntegerField(allow_null=True)
    units_without_queue = serializers.IntegerField()


class PlanSerializer(serializers.Serializer[planner.Plan]):
    seconds_per_turn = serializers.FloatField(source="pace.seconds_per_turn")
    tables_measured = serializers.IntegerField(source="pace.tables", help_text="0 if assumed.")
    options = PlanOptionSerializer(many=True)
    units = serializers.IntegerField()
    spares = serializers.IntegerField()


class WhatIfSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, required=False)
    units = serializers.IntegerField(min_value=1, max_value=MAX_UNITS, required=False)
    seconds_per_turn = serializers.FloatField(min_value=1, max_value=60, required=False)


class ForecastSerializer(serializers.Serializer[forecast.Forecast]):
    ends = serializers.DateTimeField(allow_null=True, help_text="null with no working unit.")
    earliest = serializers.DateTimeField(allow_null=True, help_text="One trial in ten was sooner.")
    latest = serializers.DateTimeField(allow_null=True, help_text="One trial in ten was later.")
    fits = serializers.BooleanField(allow_null=True, help_text="`ends` is by the set end time.")
    units = serializers.IntegerField(allow_null=True, help_text="null if no table waits for one.")
    held = serializers.IntegerField(help_text="Of those, held against it for some of its time.")
    spares = serializers.IntegerField()
    units_needed = serializers.IntegerField(allow_null=True, help_text="The fewest that fit.")
    units_without_queue = serializers.IntegerField()
    seconds_per_turn = serializers.FloatField(source="pace.seconds_per_turn")
    tables_measured = serializers.IntegerField(source="pace.tables", help_text="0 if assumed.")


class Timeline(StaffEndpoint):
    @paged(Need.USER, TimelineLaneSerializer)
    def get(self, request: Request, venue: Venue) -> Rows:
        """Each unit's bookings and reservations, through the day's tournaments."""
        now = timezone.now()
        lanes = timeline.bars(venue, now, *timeline.window(venue, now)).items()
        return [{"unit": unit.pk, "bars": bars} for unit, bars in lanes]


class Fairness(StaffEndpoint):
    @route(Need.USER, FairnessSerializer)
    def get(self, request: Request, unit: Unit) -> object:
        """The unit's shots against its model's odds, and a fitted profile once there are enough."""
        return fleet.verdict(unit)


class Planner(VenueEndpoint):
    @route(Need.ANYONE, PlanSerializer, parameters=[PlanQuestionSerializer])
    def get(self, request: Request) -> object:
        """How long a tournament would take in each format, and how many units it needs."""
        asked = self.query(PlanQuestionSerializer)
        rates.limit("plans", rates.address(request), most=planner.PLANS_PER_MINUTE, per="minute")
        if "venue" in asked:
            if self.visitor is None:
                raise LoginNeeded("Only its staff can plan with a venue's times. Send a token.")
            asked["venue"] = access.find_venue(self.visitor, asked["venue"])
        return planner.plan(planner.Question(**asked))


class TournamentPlan(VenueEndpoint):
    @route(Need.STAFF, ForecastSerializer, parameters=[WhatIfSerializer])
    def get(self, request: Request, tournament: Tournament) -> object:
        """When the tournament will end, by its stages, time limits, venue and play so far."""
        asked = self.query(WhatIfSerializer)
        rates.limit("plans", rates.address(request), most=planner.PLANS_PER_MINUTE, per="minute")
        return forecast.forecast(tournament, **asked)
