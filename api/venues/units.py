"""Routes for a venue's units: their state, their logs and their care."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Rows, paged, route
from api.venues.base import StaffEndpoint, VenueEndpoint
from launcher import commands, enrolment, protocol, registry
from launcher.models import LogEntry, Report, Unit, Venue
from launcher.state import MODELS, State
from tournaments.access import Need
from tournaments.console import tiles, upkeep
from tournaments.keyring import labels
from tournaments.venues import calls
from tournaments.venues.models import Table


class UnitSerializer(serializers.Serializer[tiles.UnitRow]):
    id = serializers.IntegerField(source="unit.pk")
    venue = serializers.IntegerField(source="unit.venue_id")
    label = serializers.CharField(source="unit.label")  # type: ignore[assignment]
    model = serializers.ChoiceField(list(MODELS), source="unit.model")
    state = serializers.ChoiceField([state.value for state in State], source="condition.state")
    reasons = serializers.ListField(child=serializers.CharField())
    held = serializers.CharField(help_text='"reserved" or "blocked" during a hold, else blank.')
    connected = serializers.BooleanField(source="unit.connected")
    battery = serializers.IntegerField(source="unit.battery", allow_null=True)
    presses = serializers.IntegerField(source="unit.presses")
    last_seen = serializers.DateTimeField(source="unit.last_seen", allow_null=True)
    match = serializers.CharField(source="table.match_id", allow_null=True)
    label_key = serializers.SerializerMethodField(help_text="The key in its QR label's address.")

    def get_label_key(self, row: tiles.UnitRow) -> str:
        return labels.label_key(row.unit)


class NewUnitsSerializer(serializers.Serializer[Any]):
    model = serializers.ChoiceField(list(MODELS))
    count = serializers.IntegerField(default=1, min_value=1, max_value=registry.MAX_UNITS)
    label = serializers.CharField(default="", max_length=20)  # type: ignore[assignment]


class UnitLabelSerializer(serializers.Serializer[Any]):
    label = serializers.CharField(max_length=20)  # type: ignore[assignment]


class AddedUnitsSerializer(serializers.Serializer[Any]):
    results = UnitSerializer(many=True)


class UnitLogSerializer(serializers.ModelSerializer[LogEntry]):
    class Meta:
        model = LogEntry
        fields = ["at", "text", "by"]
        read_only_fields = ["at", "by"]


class PressSerializer(serializers.ModelSerializer[Report]):
    class Meta:
        model = Report
        fields = ["id", "boot", "seq", "at", "cards", "hit", "counted"]


class StaffReportSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([kind for kind in protocol.KINDS if kind != "ack"])
    cards = serializers.IntegerField(required=False, min_value=0, max_value=protocol.MAX_CARDS)
    percent = serializers.IntegerField(required=False, min_value=0, max_value=100)


class SetAsideSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(default="", allow_blank=True, max_length=200)


class ReadySerializer(serializers.Serializer[Any]):
    only = serializers.ChoiceField(
        list(registry.REASONS), required=False, help_text="Clear this, and leave the others."
    )


class UnitCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    minutes = serializers.IntegerField(help_text="How long it can be used.")


class LabelKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=40)


class Units(StaffEndpoint):
    @paged(Need.USER, UnitSerializer)
    def get(self, request: Request, venue: Venue) -> Rows:
        """The venue's units, each with its state."""
        return self._rows(venue)

    @route(
        Need.USER,
        AddedUnitsSerializer,
        status=201,
        request=NewUnitsSerializer,
    )
    def post(self, request: Request, venue: Venue) -> object:
        """Add manual units: several under the lowest free numbers, or one under a label."""
        added = set(upkeep.add_units(venue=venue, **self.body(NewUnitsSerializer)))
        rows = [row for row in self._rows(venue) if row.unit in added]
        return {"results": rows}

    def _rows(self, venue: Venue) -> list[tiles.UnitRow]:
        tables = list(Table.objects.open().filter(venue=venue))
        return tiles.unit_rows(venue, tables, timezone.now())


class OneUnit(StaffEndpoint):
    @route(Need.USER, UnitSerializer)
    def get(self, request: Request, unit: Unit) -> object:
        """One unit, with its state."""
        return tiles.unit_row(unit)

    @route(Need.USER, UnitSerializer, request=UnitLabelSerializer)
    def put(self, request: Request, unit: Unit) -> object:
        """Give the unit another `label`, the short name that staff know it by."""
        upkeep.relabel(unit=unit, by=self.member.username, **self.body(UnitLabelSerializer))
        return tiles.unit_row(unit)


class Log(StaffEndpoint):
    @paged(Need.USER, UnitLogSerializer)
    def get(self, request: Request, unit: Unit) -> Rows:
        """The maintenance log, newest first."""
        return unit.log.all()

    @route(Need.USER, UnitLogSerializer, status=201, request=UnitLogSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Add a note to the unit's maintenance log."""
        return registry.note(unit=unit, by=self.member.username, **self.body(UnitLogSerializer))


class Presses(StaffEndpoint):
    @paged(Need.USER, PressSerializer)
    def get(self, request: Request, unit: Unit) -> Rows:
        """The unit's presses, newest first. `counted` says that a game used the press for a hit."""
        return unit.reports.filter(kind="press").order_by("-id")


class Reports(StaffEndpoint):
    @route(Need.USER, UnitSerializer, request=StaffReportSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Send a report for a unit by hand, such as a jam, as a connected unit would."""
        upkeep.report(unit=unit, by=self.member, **self.body(StaffReportSerializer))
        return tiles.unit_row(unit)


class Ready(StaffEndpoint):
    @route(Need.USER, UnitSerializer, request=ReadySerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Clear what staff reported of a unit, end its turnaround, or bring it out of retirement.

        What a connected unit reports of itself stands until it reports otherwise.
        """
        upkeep.mark_ready(unit=unit, by=self.member, **self.body(ReadySerializer))
        return tiles.unit_row(unit)


class SetAside(StaffEndpoint):
    @route(Need.USER, UnitSerializer, request=SetAsideSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Keep a unit from play until it is marked ready."""
        upkeep.set_aside(unit=unit, by=self.member, **self.body(SetAsideSerializer))
        return tiles.unit_row(unit)


class Retire(StaffEndpoint):
    @route(Need.USER, UnitSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Retire the unit. No table gets it until it is marked ready again."""
        upkeep.retire(unit=unit, by=self.member)
        return tiles.unit_row(unit)


class Code(StaffEndpoint):
    @route(Need.USER, UnitCodeSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Make the one-time code with which the unit enrols. It is shown only here."""
        code = enrolment.issue_code(unit=unit, by=self.member.username)
        return {"code": code, "minutes": enrolment.CODE_MINUTES}


class Revoke(StaffEndpoint):
    @route(Need.USER, UnitSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Revoke the unit's token. It is a manual unit from then on."""
        upkeep.make_manual(unit=unit, by=self.member)
        return tiles.unit_row(unit)


class Identify(StaffEndpoint):
    @route(Need.USER, UnitSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Make a connected unit blink."""
        commands.identify(unit=unit)
        return tiles.unit_row(unit)


class CallFromUnit(VenueEndpoint):
    @route(Need.KEY, request=LabelKeySerializer)
    def post(self, request: Request, unit_id: int) -> None:
        """Call staff to the unit's table, with the key of its QR label."""
        calls.call_from(unit=labels.unit_for_label(unit_id, self.body(LabelKeySerializer)["key"]))
