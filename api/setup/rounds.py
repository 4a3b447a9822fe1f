"""Routes for the desk, and for the latest round from its draft to its clock."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, route
from tournaments.access import Need
from tournaments.accounts.models import User
from tournaments.core import lookups
from tournaments.core.models import Entrant, Round, Tournament
from tournaments.core.spec import MAX_ENTRANTS
from tournaments.errors import Conflict
from tournaments.rounds import course, drafts
from tournaments.rounds.clocks import MOST_MINUTES, extend_round
from tournaments.rounds.desk import Step, desk
from tournaments.rounds.unstarted import take_back


class DeskSerializer(serializers.Serializer[Any]):
    step = serializers.ChoiceField(Step.values, help_text="What the organizer does next.")
    entrants = serializers.IntegerField()
    present = serializers.IntegerField()
    waiting = serializers.IntegerField()
    obstacle = serializers.CharField(allow_blank=True, help_text="Why it cannot start yet.")
    tables = serializers.IntegerField()
    tables_finished = serializers.IntegerField()


class DrawnEntrantSerializer(serializers.ModelSerializer[Entrant]):
    class Meta:
        model = Entrant
        fields = ["number", "name", "club", "fixed_table"]


class DrawnTableSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    bracket = serializers.CharField(source="label", allow_blank=True)
    entrants = DrawnEntrantSerializer(many=True, help_text="Clockwise.")
    remarks = serializers.ListField(child=serializers.CharField())


class DrawSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="round.id", help_text="Drawing again changes it.")
    version = serializers.CharField(help_text="Changes whenever anybody's seat does.")
    stage = serializers.IntegerField(source="round.stage.number")
    number = serializers.IntegerField(source="round.number")
    title = serializers.CharField(source="round.title")
    state = serializers.ChoiceField(Round.State.values, source="round.state")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="Null during a pause.")
    tables = DrawnTableSerializer(many=True)
    byes = DrawnEntrantSerializer(many=True)
    lost_swaps = serializers.ListField(
        child=serializers.CharField(), help_text="Made in a draft that this one has replaced."
    )


class WhichRoundSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=2**62,
        help_text="The round that you saw, so that a retry or a late call touches no other.",
    )


class WhichDrawSerializer(WhichRoundSerializer):
    version = serializers.CharField(
        required=False, max_length=40, help_text="409 if the draft's is another by now."
    )


class SwapSerializer(WhichDrawSerializer):
    first = serializers.IntegerField(min_value=1, max_value=100 * MAX_ENTRANTS)
    second = serializers.IntegerField(min_value=1, max_value=100 * MAX_ENTRANTS)


class ExtraTimeSerializer(WhichRoundSerializer):
    minutes = serializers.IntegerField(min_value=1, max_value=MOST_MINUTES)


def _round(tournament: Tournament, body: dict[str, Any]) -> Round:
    if "id" in body:
        return lookups.find_round(tournament, body.pop("id"))
    if latest := lookups.latest_round(tournament):
        return latest
    raise Conflict(_("Nothing is drawn yet. Start the tournament first."))


def _change(
    tournament: Tournament, body: dict[str, Any], how: Callable[..., Round], by: User
) -> object:
    with drafts.as_seen(_round(tournament, body), body.pop("version", "")) as round:
        return drafts.review(tournament, how(round=round, by=by, **body))


class Desk(Endpoint):
    @route(Need.MANAGE, DeskSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """The organizer's next step, with counts of the entrants and the tables."""
        return desk(tournament)


class Current(Endpoint):
    @route(Need.MANAGE, DrawSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """The latest round's draw, also while it is a draft."""
        return drafts.review(tournament, _round(tournament, {}))


class Swap(Endpoint):
    @route(Need.MANAGE, DrawSerializer, request=SwapSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Let two entrants, by their numbers, trade seats in the draft."""
        return _change(tournament, self.body(SwapSerializer), drafts.swap_players, self.member)


class Redraw(Endpoint):
    @route(Need.MANAGE, DrawSerializer, request=WhichDrawSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Replace the draft with another draw."""
        return _change(tournament, self.body(WhichDrawSerializer), drafts.redraw, self.member)


class Publish(Endpoint):
    @route(Need.MANAGE, DrawSerializer, request=WhichDrawSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Show the draft to everybody."""
        return _change(
            tournament, self.body(WhichDrawSerializer), course.publish_round, self.member
        )


class TakeBack(Endpoint):
    @route(Need.MANAGE, DrawSerializer, request=WhichRoundSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Make a published round that has not started a draft again, with a new `id`."""
        take_back(round=_round(tournament, self.body(WhichRoundSerializer)), by=self.member)
        return drafts.review(tournament, _round(tournament, {}))


class StartRound(Endpoint):
    @route(Need.MANAGE, DrawSerializer, request=WhichDrawSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Start the round's tables and its clock, publishing it first if need be."""
        return _change(tournament, self.body(WhichDrawSerializer), course.start_round, self.member)


class Extend(Endpoint):
    @route(Need.MANAGE, DrawSerializer, request=ExtraTimeSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Add minutes to the round's clock."""
        body = self.body(ExtraTimeSerializer)
        round = _round(tournament, body)
        return drafts.review(tournament, extend_round(round=round, by=self.member, **body))
