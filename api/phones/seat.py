"""Routes for the person in a seat. `?key=` is the seat's key, and no account is needed."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import Endpoint, route
from api.phones.tables import TakenSeatSerializer
from engine.cards import COLORS
from tournaments import rates
from tournaments.access import Need
from tournaments.matches.models import Match
from tournaments.phones import casual, moves
from tournaments.phones.models import Awaited
from tournaments.phones.rematch import rematch
from tournaments.phones.seats import look, own_seat
from tournaments.turns import Json

KEY = OpenApiParameter("key", str, required=True, description="The key in the seat's link.")


class LiveMoveSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(
        min_value=0, max_value=10**9, help_text="Of the turn, or for uno and catch of the lapse."
    )
    do = serializers.ChoiceField(
        ["play", "hit", "open", "uno", "catch", "pass", "accept", "challenge"]
    )
    card = serializers.CharField(required=False, max_length=40)
    color = serializers.ChoiceField(COLORS, required=False)
    target = serializers.IntegerField(required=False, min_value=0, max_value=9)
    top = serializers.CharField(required=False, max_length=40)
    slot = serializers.IntegerField(required=False, min_value=0, max_value=3)
    uno = serializers.BooleanField(required=False)


class MoveAnswerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    seq = serializers.IntegerField(help_text="Of the last of the events.")
    events = serializers.ListField(child=serializers.DictField(), help_text="What it caused.")


class OpenTurnSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    legal = serializers.ListField(child=serializers.DictField())


class LapseSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    seat = serializers.IntegerField()


class WaitingSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(Awaited))
    seat = serializers.IntegerField(allow_null=True)
    ms = serializers.IntegerField(allow_null=True)


class SeatStateSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Match.State.values)
    seq = serializers.IntegerField(help_text="The last event of the feed that this includes.")
    seat = serializers.IntegerField()
    names = serializers.ListField(child=serializers.CharField())
    view = serializers.DictField(allow_null=True, help_text="As a bot gets it.")
    turn = OpenTurnSerializer(allow_null=True, help_text="Set while you may move.")
    lapse = LapseSerializer(allow_null=True, help_text="Set while an UNO call is missing.")
    waiting = WaitingSerializer(allow_null=True)
    paused = serializers.ListField(child=serializers.CharField(), help_text="The reasons.")
    may_pause = serializers.BooleanField(help_text="You are the only person at a friendly table.")
    rematch = serializers.ListField(
        child=serializers.CharField(), help_text="The people who wait for a rematch to start."
    )
    away = serializers.BooleanField(help_text="A stand-in plays for you.")
    ready = serializers.BooleanField(help_text="You have asked for the next deal.")
    staff_called = serializers.BooleanField()
    time_left_ms = serializers.IntegerField(allow_null=True, help_text="Of the time limit.")


class SeatEndpoint(Endpoint):
    def seat(self, match: Match) -> int:
        return own_seat(match, self.request.query_params.get("key", "")).index


class State(SeatEndpoint):
    @route(Need.KEY, SeatStateSerializer, parameters=[KEY])
    def get(self, request: Request, match: Match) -> Response:
        """Your hand, the table and, on your turn, your legal moves."""
        state = look(match, request.query_params.get("key", ""))
        return Response(state, headers={"Cache-Control": "no-store"})


class Moves(SeatEndpoint):
    @route(Need.KEY, MoveAnswerSerializer, parameters=[KEY], request=LiveMoveSerializer)
    def post(self, request: Request, match: Match) -> Response:
        """Make a move. A retry gets the first answer.

        An illegal, stale or out-of-turn move changes nothing and gets 409, with the seat's `state`.
        """
        seat = self.seat(match)
        move = dict(self.body(LiveMoveSerializer))
        return Response(moves.make_move(match=match, seat=seat, move=move))


class VacateSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(min_value=0, max_value=9, source="index")
    name = serializers.CharField(max_length=80, default="", help_text="The guest whom you saw.")


class Vacate(SeatEndpoint):
    @route(Need.KEY, SeatStateSerializer, parameters=[KEY], request=VacateSerializer)
    def post(self, request: Request, match: Match) -> Response:
        """Free a guest's seat at a table that you set up, before it starts. Their link ends."""
        seat = self.seat(match)
        return Response(casual.vacate(match=match, seat=seat, **self.body(VacateSerializer)))


class Leave(SeatEndpoint):
    @route(Need.KEY, parameters=[KEY])
    def post(self, request: Request, match: Match) -> None:
        """Give up your seat at a friendly table that has not started. Your link ends."""
        self.seat(match)
        casual.leave(match=match, key=request.query_params["key"])


class Rematch(SeatEndpoint):
    @route(Need.KEY, TakenSeatSerializer, status=201, parameters=[KEY])
    def post(self, request: Request, match: Match) -> object:
        """Take your seat at this friendly match's rematch. Everybody who asks gets the same one."""
        return rematch(match=match, seat=self.seat(match), address=rates.address(request))


class Action(SeatEndpoint):
    """Something that a seat does with no body. Doing it twice changes nothing more."""

    needs = {"post": Need.KEY}
    act: Callable[..., Json]

    def post(self, request: Request, match: Match) -> Response:
        return Response(self.act(match=match, seat=self.seat(match)))


def _described(text: str) -> Any:
    schema = extend_schema(
        description=text, parameters=[KEY], request=None, responses=SeatStateSerializer
    )
    return extend_schema_view(post=schema)


@_described("Take your seat back from its stand-in.")
class Return(Action):
    act = staticmethod(moves.show_up)


@_described("Ask for the next deal. It comes once all present have asked, or after 12 seconds.")
class Ready(Action):
    act = staticmethod(moves.get_ready)


@_described("Stop the clock and the bots, if you are the only person at a friendly table.")
class Pause(Action):
    act = staticmethod(moves.pause)


@_described("End your pause.")
class Resume(Action):
    act = staticmethod(moves.resume)


@_described("Forfeit the match.")
class Resign(Action):
    act = staticmethod(moves.resign)


@_described("Ask the venue's staff to come to the table.")
class CallStaff(Action):
    act = staticmethod(moves.call_staff)


@_described(
    "Start a friendly table, with bots in the seats that are still free. A guest may do so once "
    "nobody has sat down for two minutes."
)
class Start(Action):
    act = staticmethod(casual.start)
