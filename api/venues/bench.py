"""Routes for a unit's bench test."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from api.base import route
from api.venues.base import StaffEndpoint
from launcher import bench as rig
from launcher.calibration import MAX_REAL_CARDS
from launcher.models import Unit
from tournaments.access import Need
from tournaments.console import bench
from tournaments.errors import NotFound


class BenchSerializer(serializers.Serializer[bench.Sheet]):
    key = serializers.CharField(source="result.test.key")
    state = serializers.ChoiceField(["waiting", "firing", "running", "over"])
    ends_at = serializers.DateTimeField(source="result.test.ends_at")
    next_shot = serializers.CharField(source="result.test.next_shot")
    hindrances = serializers.ListField(child=serializers.CharField())
    missed = serializers.BooleanField(help_text="The last shot was ordered, but not reported.")
    counts = serializers.ListField(source="result.counted", child=serializers.IntegerField())
    to_go = serializers.IntegerField(source="result.to_go")
    oddity = serializers.CharField(source="result.oddity")
    profile = serializers.JSONField(source="result.profile", allow_null=True)


class BenchShotSerializer(serializers.Serializer[Any]):
    shot = serializers.CharField(max_length=40, help_text="The test's `next_shot`.")
    to_the_end = serializers.BooleanField(default=False, help_text="Go on until it is calibrated.")


class BenchEndSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=40)
    real_cards = serializers.IntegerField(required=False, min_value=0, max_value=MAX_REAL_CARDS)


def _sheet(unit: Unit) -> bench.Sheet:
    if sheet := bench.sheet(unit):
        return sheet
    raise NotFound("This unit has had no bench test.")


class Bench(StaffEndpoint):
    @route(Need.USER, BenchSerializer)
    def get(self, request: Request, unit: Unit) -> bench.Sheet:
        """The unit's latest bench test."""
        return _sheet(unit)

    @route(Need.USER, BenchSerializer)
    def post(self, request: Request, unit: Unit) -> bench.Sheet:
        """Start a bench test, unless one is open."""
        bench.start(unit=unit, by=self.member)
        return _sheet(unit)


class Fire(StaffEndpoint):
    @route(Need.USER, BenchSerializer, request=BenchShotSerializer)
    def post(self, request: Request, unit: Unit) -> bench.Sheet:
        """Have a connected unit press, as part of its bench test."""
        rig.fire(unit=unit, **self.body(BenchShotSerializer))
        return _sheet(unit)


class Stop(StaffEndpoint):
    @route(Need.USER, BenchSerializer)
    def post(self, request: Request, unit: Unit) -> bench.Sheet:
        """Stop the bench test's run, so that the unit is told to fire no further shot."""
        rig.stop(unit=unit)
        return _sheet(unit)


class Finish(StaffEndpoint):
    @route(Need.USER, BenchSerializer, request=BenchEndSerializer)
    def post(self, request: Request, unit: Unit) -> bench.Sheet:
        """End the test and log its result, with staff's own count of the cards if there is one."""
        bench.finish(unit=unit, by=self.member, **self.body(BenchEndSerializer))
        return _sheet(unit)


urlpatterns = [
    path("", Bench.as_view()),
    path("fire/", Fire.as_view()),
    path("stop/", Stop.as_view()),
    path("finish/", Finish.as_view()),
]
