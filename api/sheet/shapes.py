"""What the routes of a score sheet take and give."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.matches import SeatSerializer, TableStatusSerializer
from tournaments.sheet.hands import MAX_CARDS, MAX_POINTS, Given

_WEEK = 7 * 24 * 3600
Shape = serializers.Serializer[Any]


@extend_schema_field(
    {
        "oneOf": [
            {"type": "array", "items": {"type": "string"}, "maxItems": MAX_CARDS},
            {"type": "string"},
            {"type": "integer", "minimum": 0, "maximum": MAX_POINTS},
        ]
    }
)
class HandField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Given:
        cards = isinstance(data, list) and all(isinstance(card, str) for card in data)
        if isinstance(data, bool) or not (cards or isinstance(data, int | str)):
            raise serializers.ValidationError("A hand is a list of cards, a text or a total.")
        hand: Given = data
        return hand

    def to_representation(self, value: Any) -> Any:
        return value


def optional_text(longest: int, help_text: str) -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=longest, help_text=help_text
    )


def _seat(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=9, **options)


def _hands(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=HandField(allow_null=True),
        max_length=10,
        help_text='Per seat: cards, a text such as "r7 b-skip", a total, or null for no cards.',
        **options,
    )


def _numbers() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField())


def _sentences(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class SheetSeatSerializer(SeatSerializer):
    may_return = serializers.BooleanField(help_text="Their forfeit can be taken back.")


class SheetGameSerializer(Shape):
    number = serializers.IntegerField()
    winner = serializers.IntegerField()
    hands = serializers.ListField(child=HandField())
    left = _numbers()
    points = _numbers()
    totals = _numbers()
    by = serializers.CharField(allow_blank=True)
    version = serializers.CharField(help_text="Changes with this game's scores alone.")
    edition = serializers.CharField(help_text="The one that its cards come from.")
    entry = serializers.CharField(allow_blank=True, help_text="The id that its sender gave it.")
    uncounted = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The seats that had left the table, and whose hands were sent all the same.",
    )
    sat_out = serializers.ListField(
        child=serializers.IntegerField(), help_text="The seats that had been eliminated."
    )


class SheetSerializer(Shape):
    match = serializers.CharField()
    state = serializers.CharField()
    version = serializers.CharField(help_text="Changes with the scores.")
    rules = serializers.DictField()
    seats = SheetSeatSerializer(many=True)
    games = SheetGameSerializer(many=True)
    ended_by_forfeit = serializers.BooleanField(help_text="A game can be added before that.")
    first_dealer = serializers.IntegerField(allow_null=True)
    dealer = serializers.IntegerField(allow_null=True, help_text="Who deals the next game.")
    seconds_left = serializers.FloatField(allow_null=True, help_text="Negative once time is up.")
    starts = serializers.CharField(allow_blank=True, help_text="What a waiting table waits for.")
    status = TableStatusSerializer()
    may_change = serializers.BooleanField(help_text="False if only an organizer may, by now.")
    can_call = serializers.BooleanField()
    calling = serializers.BooleanField()


class TableSetUpSerializer(Shape):
    first_dealer = _seat(required=False)
    edition = serializers.CharField(required=False, max_length=40)


class GameEntrySerializer(Shape):
    number = serializers.IntegerField(min_value=1, max_value=1000)
    hands = _hands()
    winner = _seat(required=False, allow_null=True, help_text="By default, the one empty hand.")
    insist = serializers.BooleanField(default=False, help_text="Take impossible hands, and log it.")
    entry = serializers.CharField(
        required=False, max_length=40, help_text="An id of your own: it is taken at most once."
    )
    age = serializers.IntegerField(
        default=0, min_value=0, max_value=_WEEK, help_text="Seconds since the game was entered."
    )
    in_time = serializers.BooleanField(
        default=False, help_text="It ended before the time limit, though that has passed by now."
    )
    device = serializers.CharField(
        required=False,
        max_length=40,
        help_text="An id of your own. With it, a game that looks like the one that another device "
        "has just entered is a 409 with the `code` `alike`, and a hand for a seat that missed an "
        "earlier game is a 409 too.",
    )
    another = serializers.BooleanField(default=False, help_text="Take it, though it is alike.")


class RetractionSerializer(Shape):
    entry = serializers.CharField(max_length=40, help_text="The id that you gave a game.")


class SheetChangeSerializer(Shape):
    do = serializers.ChoiceField(["undo", "correct", "add", "return"])
    number = serializers.IntegerField(required=False, min_value=1, max_value=1000)
    hands = _hands(required=False)
    winner = _seat(required=False, allow_null=True)
    insist = serializers.BooleanField(default=False)
    seat = _seat(required=False, help_text="Whose forfeit `return` takes back.")
    version = serializers.CharField(
        required=False, max_length=40, help_text="The sheet's or the game's: 409 if stale."
    )
    stand = serializers.BooleanField(
        default=False, help_text="End a match on its totals, if it would reopen."
    )
    redraw = serializers.BooleanField(
        default=False, help_text="Drop the later rounds, and draw them again."
    )
    confirm = serializers.CharField(required=False, max_length=40, help_text="From the preview.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        for key in {"undo": ["number"], "return": ["seat"]}.get(data["do"], ["number", "hands"]):
            if key not in data:
                raise serializers.ValidationError({key: f"This is required to {data['do']}."})
        return data


class ShiftSerializer(Shape):
    name = serializers.CharField()
    old_place = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    old_score = serializers.FloatField()
    score = serializers.FloatField()


class ChangePreviewSerializer(Shape):
    change = serializers.CharField()
    table = ShiftSerializer(many=True, help_text="Each seat's total and place.")
    reopens = serializers.BooleanField()
    effects = _sentences("What else follows.")
    standings = ShiftSerializer(many=True, help_text="The rows that move, with match points.")
    advancing = _sentences("Who would have gone on, or out.")
    later = _sentences("The later rounds that are published.")
    played = _sentences("Their matches that have begun: `redraw` drops these.")
    confirm = serializers.CharField()
