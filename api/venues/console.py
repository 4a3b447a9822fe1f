"""Routes for the staff's console, and for what they do at a table."""

from typing import Any

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request

from api.base import route
from api.venues.base import LARGEST_ID, StaffEndpoint
from api.venues.units import UnitSerializer
from launcher.models import Venue
from launcher.protocol import MAX_CARDS
from tournaments.access import Need
from tournaments.console import hits, items, overview, tables, tiles
from tournaments.venues import access, calls
from tournaments.venues.models import Table


class OwedHitSerializer(serializers.Serializer[hits.Owed]):
    id = serializers.CharField()
    seat = serializers.IntegerField()
    by_bot = serializers.BooleanField()


@extend_schema_serializer(component_name="HallTable")
class VenueTableSerializer(serializers.Serializer[tiles.TableRow]):
    match = serializers.CharField(source="table.match_id")
    tournament = serializers.CharField(source="table.match.tournament_id")
    table = serializers.IntegerField(source="table.match.table")
    status = serializers.ChoiceField(["queued", "ready", "playing", "stopped"])
    reasons = serializers.ListField(child=serializers.CharField())
    wait_seconds = serializers.FloatField(source="wait.seconds", allow_null=True)
    unit = serializers.IntegerField(source="table.unit.pk", allow_null=True)
    mode = serializers.ChoiceField(Table.Mode.choices, source="table.mode")
    owed = OwedHitSerializer(allow_null=True)


class CandidateSerializer(serializers.Serializer[tables.Candidate]):
    unit = serializers.IntegerField(source="unit.pk")
    catch = serializers.CharField(allow_blank=True, help_text="What choosing it would override.")


@extend_schema_serializer(component_name="HallTableDetail")
class VenueTableDetailSerializer(VenueTableSerializer):
    candidates = serializers.SerializerMethodField(help_text="Units to swap in, best first.")

    @extend_schema_field(CandidateSerializer(many=True))
    def get_candidates(self, row: tiles.TableRow) -> list[Any]:
        return [CandidateSerializer(one).data for one in tables.candidates(row.table)]


class ConsoleItemSerializer(serializers.Serializer[items.Item]):
    kind = serializers.CharField()
    text = serializers.CharField()
    match = serializers.CharField(source="match.pk", allow_null=True)
    unit = serializers.IntegerField(source="unit.pk", allow_null=True)


class ConsoleSerializer(serializers.Serializer[overview.Overview]):
    alerts = ConsoleItemSerializer(many=True)
    todo = ConsoleItemSerializer(many=True)
    hints = ConsoleItemSerializer(many=True, help_text="Waits that somebody could end.")
    tables = VenueTableSerializer(many=True)
    units = UnitSerializer(many=True)


class ChosenUnitSerializer(serializers.Serializer[Any]):
    unit = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    override = serializers.BooleanField(
        default=True, help_text="false refuses a unit that is held, or booked for another table."
    )


class LoansSerializer(serializers.Serializer[Any]):
    lent = serializers.IntegerField(help_text="How many units.")


class TableModeSerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField(Table.Mode.choices)


class HitCountSerializer(serializers.Serializer[Any]):
    hit = serializers.CharField(max_length=40, help_text="The id of the owed hit.")
    cards = serializers.IntegerField(min_value=0, max_value=MAX_CARDS)


class Console(StaffEndpoint):
    @route(Need.USER, ConsoleSerializer)
    def get(self, request: Request, venue: Venue) -> object:
        """Alerts, things to do, and every table and unit with the reasons that hold it up."""
        return overview.overview(venue)


class OneTable(StaffEndpoint):
    @route(Need.USER, VenueTableDetailSerializer)
    def get(self, request: Request, venue: Venue, table: Table) -> object:
        """One table at the venue, with the units that staff could swap in."""
        return tiles.table_row(table)


class Swap(StaffEndpoint):
    @route(Need.USER, request=ChosenUnitSerializer)
    def post(self, request: Request, venue: Venue, table: Table) -> None:
        """Give the table this unit, even in mid-match and even if it is a spare or reserved."""
        chosen = self.body(ChosenUnitSerializer)
        unit = access.find_unit(self.member, chosen["unit"])
        tables.assign(table=table, unit=unit, by=self.member, override=chosen["override"])


class Lend(StaffEndpoint):
    @route(Need.USER, LoansSerializer)
    def post(self, request: Request, venue: Venue) -> object:
        """Move units from rounds that have not started to tables that wait to play."""
        return {"lent": tables.lend(venue=venue, by=self.member)}


class Mode(StaffEndpoint):
    @route(Need.USER, request=TableModeSerializer)
    def post(self, request: Request, venue: Venue, table: Table) -> None:
        """Let the table go on by hand or without a unit, or rely on a unit again."""
        tables.set_mode(table=table, by=self.member, **self.body(TableModeSerializer))


class First(StaffEndpoint):
    @route(Need.USER)
    def post(self, request: Request, venue: Venue, table: Table) -> None:
        """Move the table to the front of the queue."""
        tables.put_first(table=table, by=self.member)


class Delivered(StaffEndpoint):
    @route(Need.USER)
    def post(self, request: Request, venue: Venue, table: Table) -> None:
        """Say that the table's unit has been carried to it."""
        tables.delivered(table=table)


class Count(StaffEndpoint):
    @route(Need.USER, request=HitCountSerializer)
    def post(self, request: Request, venue: Venue, table: Table) -> None:
        """Say how many cards the owed hit of a digital table shot."""
        hits.count(table=table, by=self.member, **self.body(HitCountSerializer))


class OneCall(StaffEndpoint):
    @route(Need.USER)
    def delete(self, request: Request, venue: Venue, call_id: str) -> None:
        """Answer a table's call for help. Its id is the match's."""
        calls.answer(venue_id=venue.pk, match_id=call_id)
