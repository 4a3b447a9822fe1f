"""Routes that follow a table with real cards, card by card."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import Endpoint, route
from api.matches import SeatSerializer, TableStatusSerializer
from api.sheet.shapes import HandField, Shape
from tournaments.access import Need
from tournaments.matches.models import Match
from tournaments.operated.changes import look
from tournaments.operated.entries import MAX_STEPS, Stale, enter
from tournaments.operated.match import OperatedMatch
from tournaments.operated.view import show_table
from tournaments.sheet.hands import MAX_CARDS, MAX_POINTS

ACTIONS = [
    *("deal", "open", "play", "hit", "count", "cards", "uno", "catch", "reshuffle", "correct"),
    *("pass", "accept", "challenge", "verdict"),
    *("left", "score", "bot", "ask", "forfeit", "undo", "resume"),
]
_LARGEST = 2**31 - 1


def _whole(most: int, help_text: str, least: int = 0) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least, max_value=most, required=False, help_text=help_text
    )


def _word(help_text: str = "") -> serializers.CharField:
    return serializers.CharField(max_length=50, required=False, help_text=help_text)


def _cards(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=_word(), max_length=MAX_CARDS, required=False, help_text=help_text
    )


class OperatorEntrySerializer(Shape):
    version = serializers.IntegerField(
        min_value=0, max_value=_LARGEST, help_text="Of the table that this entry is meant for."
    )
    do = serializers.CharField(max_length=20, help_text=f"One of: {', '.join(ACTIONS)}.")
    seat = _whole(9, "Who calls, catches or holds what is left. In a correction, whose turn it is.")
    dealer = _whole(9, "By default, as the score sheet has it.")
    target = _whole(9, "Who is aimed at, traded with or caught.")
    card = _word("The card that was played.")
    top = _word("The card that was turned up, or that lies on top.")
    color = _word("The colour that was named.")
    uno = serializers.BooleanField(required=False, help_text="UNO was called with the play.")
    won = serializers.BooleanField(required=False, help_text="The challenged card was a bluff.")
    slot = _whole(3, "The blaster's slot.")
    count = _whole(MAX_CARDS, "How many cards a hit gave.")
    press = _whole(_LARGEST, "The id of the unit's press, in place of `count`.")
    hand = _cards("The bot's whole hand, or the challenged hand that it was shown.")
    cards = _cards("What the bot received, or what is left in a hand.")
    points = _whole(MAX_POINTS, "What is left in a hand, in place of `cards`.")
    direction = _whole(1, "1 is clockwise, and -1 is not.", least=-1)
    counts = serializers.ListField(child=_whole(MAX_CARDS, ""), max_length=10, required=False)
    steps = _whole(MAX_STEPS, "How many to undo; one by default.", least=1)

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "with": _cards("What a person shed under the card.")}

    def validate_do(self, action: str) -> str:
        if action not in ACTIONS:
            raise serializers.ValidationError(f"This must be one of: {', '.join(ACTIONS)}.")
        return action


class OperatorAnswerSerializer(Shape):
    move = serializers.DictField()
    fault = serializers.CharField(allow_null=True, help_text="If set, the move is the fallback.")
    forfeits = serializers.BooleanField(help_text="This is the bot's third fault.")
    may_ask_again = serializers.BooleanField()


class OperatorResultSerializer(Shape):
    winner = serializers.IntegerField()
    hands = serializers.ListField(child=HandField())
    left = serializers.ListField(child=serializers.IntegerField())


class OperatorPressSerializer(Shape):
    id = serializers.IntegerField()
    cards = serializers.IntegerField()
    seconds = serializers.IntegerField(help_text="How long ago.")


class OperatedTableSerializer(Shape):
    match = serializers.CharField()
    version = serializers.IntegerField(help_text="Send it with the next entry.")
    rules = serializers.DictField()
    dispenser = serializers.CharField(help_text="`launcher`, `blaster` or `pile`.")
    deck = serializers.DictField(child=serializers.IntegerField(), help_text="Copies of each card.")
    seats = SeatSerializer(many=True)
    bot = serializers.IntegerField(allow_null=True, help_text="The bot's seat.")
    game = serializers.IntegerField()
    dealer = serializers.IntegerField(allow_null=True, help_text="As the score sheet has it.")
    out = serializers.ListField(child=serializers.IntegerField(), help_text="Not in this game.")
    status = TableStatusSerializer()
    last_game = serializers.BooleanField(help_text="Time is up.")
    need = serializers.DictField(help_text="What to enter next: `need`, and mostly a `seat`.")
    view = serializers.DictField(allow_null=True, help_text="The bot's view, or a spectator's.")
    playable = serializers.ListField(child=serializers.CharField())
    unseen = serializers.DictField(child=serializers.IntegerField())
    exposed = serializers.DictField(
        allow_null=True, help_text="For a challenge of the bot's card: its `hand`, and `bluff`."
    )
    answer = OperatorAnswerSerializer(allow_null=True, help_text="The bot's move, once it is in.")
    result = OperatorResultSerializer(allow_null=True, help_text="What `score` would enter.")
    has_unit = serializers.BooleanField(help_text="A connected unit that works reports presses.")
    press = OperatorPressSerializer(allow_null=True, help_text="The oldest that is not counted.")
    miscounted = serializers.BooleanField(help_text="The unit saw over 12 cards: count by hand.")
    steps = serializers.ListField(child=serializers.DictField(), help_text="What can be undone.")
    may_undo_score = serializers.BooleanField(help_text="The next undo takes back the last score.")
    interrupted = serializers.IntegerField(
        allow_null=True, help_text="The game that `resume` would carry on with."
    )


def _shown(table: OperatedMatch) -> Any:
    return OperatedTableSerializer(show_table(table)).data


class OneOperation(Endpoint):
    # Looking takes in what others have changed on the sheet.
    in_snapshot = False

    @route(Need.SCORE, OperatedTableSerializer, operation_id="operation_read")
    def get(self, request: Request, match: Match) -> Response:
        """A table with real cards as its operator sees it, and what to enter next."""
        return Response(_shown(look(match)), headers={"Cache-Control": "no-store"})

    @route(
        Need.SCORE,
        OperatedTableSerializer,
        operation_id="operation_enter",
        request=OperatorEntrySerializer,
    )
    def post(self, request: Request, match: Match) -> Response:
        """Enter one step as the operator. A repeat is harmless; a stale one is 409 with `table`."""
        entry = dict(self.body(OperatorEntrySerializer))
        version = entry.pop("version")
        try:
            return Response(
                _shown(enter(match=match, version=version, entry=entry, by=self.member))
            )
        except Stale as error:
            error.extra["table"] = _shown(look(match))
            raise


urlpatterns = [path("matches/<str:match_id>/operation/", OneOperation.as_view())]
