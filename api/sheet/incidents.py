"""Routes for what goes wrong at an event."""

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, route
from api.matches import MatchSerializer
from api.sheet.shapes import Shape, optional_text
from api.versions import as_read, of_entrant
from tournaments.access import Need
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Tournament
from tournaments.matches.models import Match
from tournaments.rounds.clocks import MOST_MINUTES, call_time_on_round
from tournaments.rounds.forfeits import no_show
from tournaments.rounds.incidents import INCIDENTS, MOST_POINTS, handle_incident
from tournaments.sheet.games import CLOCK_CHANGES, change_clock


class IncidentSerializer(Shape):
    do = serializers.ChoiceField(INCIDENTS)
    entrant = serializers.IntegerField(min_value=1, help_text="The entrant's number.")
    reason = optional_text(300, "For the audit log.")
    points = serializers.FloatField(
        required=False,
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        help_text="The match points that a penalty takes. 0 is a warning, and less gives back.",
    )
    name = optional_text(80, "The substitute's name.")
    email = optional_text(254, "The substitute's email.")
    version = optional_text(40, "409 if the entrant's is another by now, as after a substitution.")


class IncidentOutcomeSerializer(Shape):
    detail = serializers.CharField(help_text="What followed.")


class NoShowSerializer(Shape):
    seat = serializers.IntegerField(min_value=0, max_value=9)
    reason = optional_text(300, "For the audit log.")


class TableClockSerializer(Shape):
    do = serializers.ChoiceField(CLOCK_CHANGES)
    minutes = serializers.IntegerField(default=5, min_value=1, max_value=MOST_MINUTES)
    version = optional_text(40, "For `close`: 409 if the sheet's is another by now.")


class Incidents(Endpoint):
    @route(
        Need.MANAGE,
        IncidentOutcomeSerializer,
        operation_id="incident_report",
        request=IncidentSerializer,
    )
    def post(self, request: Request, tournament: Tournament) -> object:
        """Record a no-show, withdrawal, return, disqualification, substitute or penalty."""
        given = self.body(IncidentSerializer)
        entrant = find_entrant(tournament, given.pop("entrant"))
        with as_read(request, tournament, of_entrant(entrant.number)):
            return {"detail": handle_incident(entrant=entrant, by=self.member, **given)}


class NoShows(Endpoint):
    @route(Need.SCORE, MatchSerializer, operation_id="table_no_show", request=NoShowSerializer)
    def post(self, request: Request, match: Match) -> object:
        """One seat forfeits this match, and stays in the tournament."""
        no_show(match=match, by=self.member, **self.body(NoShowSerializer))
        match.refresh_from_db()
        return match


class TableClock(Endpoint):
    @route(Need.SCORE, MatchSerializer, operation_id="table_clock", request=TableClockSerializer)
    def post(self, request: Request, match: Match) -> object:
        """Add minutes, make the running game the last, or close a table on its totals so far."""
        change_clock(match=match, by=self.member, **self.body(TableClockSerializer))
        match.refresh_from_db()
        return match


class CallTime(Endpoint):
    @route(Need.MANAGE, operation_id="round_call_time")
    def post(self, request: Request, tournament: Tournament) -> None:
        """Call time: at each table of the round, the running game becomes the last."""
        call_time_on_round(tournament=tournament, by=self.member)
