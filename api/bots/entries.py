"""Routes about where a bot plays: its entries, its matches and its logs."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged, route
from tournaments.access import Need
from tournaments.bots.history import faults_of, logs_of, seats_of, with_faults
from tournaments.bots.lookups import bot_by_id, opened
from tournaments.core.models import Entrant, Tournament
from tournaments.matches.models import Seat
from tournaments.rounds.bot_entries import enter_own_bot, own_entries, take_out

_KEY = OpenApiParameter("key", description="From a private tournament's link for authors.")


class BotEntrySerializer(serializers.Serializer[Any]):
    bot = serializers.CharField(
        max_length=200, help_text="A bot of your own. An organizer can name any, as author/name."
    )
    number = serializers.IntegerField(read_only=True, help_text="The entrant's number.")
    version = serializers.IntegerField(read_only=True, source="version.number", allow_null=True)
    status = serializers.ChoiceField(Entrant.Status.choices, read_only=True)


class BotMatchSerializer(serializers.Serializer[Any]):
    match = serializers.CharField(source="match_id")
    tournament = serializers.CharField(source="match.tournament_id", allow_null=True)
    edition = serializers.CharField(source="match.edition")
    state = serializers.CharField(source="match.state")
    version = serializers.IntegerField(source="version.number")
    seat = serializers.IntegerField(source="index")
    seats = serializers.SerializerMethodField()
    places = serializers.ListField(
        child=serializers.IntegerField(), source="match.places", allow_null=True
    )
    faults = serializers.SerializerMethodField(help_text="Their causes, once the match is over.")

    def get_seats(self, seat: Seat) -> list[str]:
        return [other.name for other in seat.match.seats.all()]

    def get_faults(self, seat: Seat) -> list[str]:
        return faults_of(seat)


class BotMatchFilterSerializer(serializers.Serializer[Any]):
    faults = serializers.BooleanField(default=False, help_text="Only the matches with a fault.")


class BotLogSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    text = serializers.CharField(allow_blank=True)
    faults = serializers.ListField(child=serializers.CharField())


class Entries(Endpoint):
    @paged(Need.USER, BotEntrySerializer, operation_id="tournaments_bots_list")
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """Your bots in this tournament."""
        return own_entries(tournament, self.member)

    @route(
        Need.AUTHOR, BotEntrySerializer, status=201, request=BotEntrySerializer, parameters=[_KEY]
    )
    def post(self, request: Request, tournament: Tournament) -> object:
        """Enter your bot's current version. Before the start, enter again to use a newer one."""
        name = self.body(BotEntrySerializer)["bot"]
        return enter_own_bot(tournament=tournament, name=name, by=self.member)


class OneEntry(Endpoint):
    @route(Need.USER)
    def delete(self, request: Request, tournament: Tournament, number: int) -> None:
        """Take a bot of yours out before the start."""
        take_out(tournament=tournament, number=number, by=self.member)


class Matches(Endpoint):
    @paged(Need.ANYONE, BotMatchSerializer, parameters=[BotMatchFilterSerializer])
    def get(self, request: Request, bot_id: str) -> Rows:
        """A bot's matches, newest first. Only its author sees those of non-public tournaments."""
        seats = seats_of(bot_by_id(bot_id, self.visitor), self.visitor)
        return with_faults(seats) if self.query(BotMatchFilterSerializer)["faults"] else seats


class Logs(Endpoint):
    @paged(Need.USER, BotLogSerializer)
    def get(self, request: Request, bot_id: str, played: str) -> Rows:
        """What your bot printed in a match, per seat that it had. 409 until the match is over."""
        _, logs = logs_of(opened(bot_by_id(bot_id, self.visitor), self.member), played)
        return logs
