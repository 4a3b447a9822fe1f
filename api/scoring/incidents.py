"""Routes for what goes wrong at an event, and for its audit log."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import Endpoint
from api.matches import MatchSerializer
from api.paging import page, paged
from api.scoring.shapes import Shape
from tournaments.access import Need
from tournaments.audit.reading import entries
from tournaments.events.clock import MOST_MINUTES
from tournaments.events.entrants import find_entrant
from tournaments.events.models import Tournament
from tournaments.matches.models import Match
from tournaments.scoring import self_scoring
from tournaments.scoring.clock import call_time_on_round
from tournaments.scoring.forfeits import no_show
from tournaments.scoring.incidents import MOST_POINTS
from tournaments.scoring.menu import CLOCK_CHANGES, INCIDENTS, change_clock, handle_incident


def _text(longest: int, help_text: str) -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=longest, help_text=help_text
    )


class IncidentSerializer(Shape):
    do = serializers.ChoiceField(INCIDENTS)
    entrant = serializers.IntegerField(min_value=1, help_text="The entrant's number.")
    reason = _text(300, "For the audit log.")
    points = serializers.FloatField(
        required=False,
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        help_text="The match points that a penalty takes. 0 is a warning, and less gives back.",
    )
    name = _text(80, "The substitute's name.")
    email = _text(254, "The substitute's email.")


class IncidentOutcomeSerializer(Shape):
    detail = serializers.CharField(help_text="What followed.")


class NoShowSerializer(Shape):
    seat = serializers.IntegerField(min_value=0, max_value=9)
    reason = _text(300, "For the audit log.")


class TableClockSerializer(Shape):
    do = serializers.ChoiceField(CLOCK_CHANGES)
    minutes = serializers.IntegerField(default=5, min_value=1, max_value=MOST_MINUTES)


class SelfScoringSerializer(Shape):
    allowed = serializers.BooleanField()


class TableLinkSerializer(Shape):
    key = serializers.CharField(allow_blank=True, help_text="Blank unless self-scoring is allowed.")
    path = serializers.CharField(allow_blank=True)


class AuditQuery(Shape):
    text = _text(200, "Looked for in `who` and `what`.")
    action = _text(30, "Only entries of this kind.")


class AuditEntrySerializer(Shape):
    at = serializers.DateTimeField()
    who = serializers.CharField()
    action = serializers.CharField()
    what = serializers.CharField()


def _described(name: str, request: Any, responses: Any) -> Any:
    return extend_schema(operation_id=name, request=request, responses=responses)


def _fresh(match: Match) -> Response:
    match.refresh_from_db()
    return Response(MatchSerializer(match).data)


class Incidents(Endpoint):
    needs = {"post": Need.MANAGE}

    @_described("incident_report", IncidentSerializer, IncidentOutcomeSerializer)
    def post(self, request: Request, tournament: Tournament) -> Response:
        """A no-show, withdrawal, return, disqualification, substitute or penalty."""
        given = self.body(IncidentSerializer)
        entrant = find_entrant(tournament, given.pop("entrant"))
        return Response({"detail": handle_incident(entrant=entrant, by=self.member, **given)})


class NoShows(Endpoint):
    needs = {"post": Need.SCORE}

    @_described("table_no_show", NoShowSerializer, MatchSerializer)
    def post(self, request: Request, match: Match) -> Response:
        """One seat forfeits this match, and stays in the tournament."""
        no_show(match=match, by=self.member, **self.body(NoShowSerializer))
        return _fresh(match)


class TableClock(Endpoint):
    needs = {"post": Need.SCORE}

    @_described("table_clock", TableClockSerializer, MatchSerializer)
    def post(self, request: Request, match: Match) -> Response:
        """Add minutes, make the running game the last, or close a table on its totals so far."""
        change_clock(match=match, by=self.member, **self.body(TableClockSerializer))
        return _fresh(match)


class CallTime(Endpoint):
    needs = {"post": Need.MANAGE}

    @_described("round_call_time", None, {204: None})
    def post(self, request: Request, tournament: Tournament) -> Response:
        """The game that each table of the running round is playing is its last."""
        call_time_on_round(tournament=tournament, by=self.member)
        return Response(status=204)


class SelfScoring(Endpoint):
    needs = {"get": Need.SCORE, "put": Need.MANAGE}

    @_described("self_scoring_read", None, SelfScoringSerializer)
    def get(self, request: Request, tournament: Tournament) -> Response:
        return Response({"allowed": self_scoring.is_allowed(tournament)})

    @_described("self_scoring_set", SelfScoringSerializer, SelfScoringSerializer)
    def put(self, request: Request, tournament: Tournament) -> Response:
        """Say whether players may score their own table, with the key in its QR code."""
        given = self.body(SelfScoringSerializer)
        self_scoring.allow_self_scoring(tournament=tournament, by=self.member, **given)
        return Response(given)


class TableLink(Endpoint):
    needs = {"get": Need.SCORE}

    @_described("table_link", None, TableLinkSerializer)
    def get(self, request: Request, match: Match) -> Response:
        """What a table's QR code holds."""
        key, path = self_scoring.table_key(match), self_scoring.table_path(match)
        return Response({"key": key, "path": path})


class Audit(Endpoint):
    needs = {"get": Need.MANAGE}

    @paged(AuditEntrySerializer, operation_id="audit_list", parameters=[AuditQuery])
    def get(self, request: Request, tournament: Tournament) -> Response:
        """Who did what and when, newest first."""
        return page(request, entries(tournament, **self.query(AuditQuery)), AuditEntrySerializer)
