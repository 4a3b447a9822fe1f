"""Describes the inputs that `spec.py` declares. The service functions read and check them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import Field

from tournaments.core import inputs, spec


def _field(input: inputs.Input, *, always: bool) -> Field[Any, Any, Any, Any]:
    more: dict[str, Any] = {
        "help_text": f"{input.label}. {input.help}".strip(),
        "source": input.column or None,
        "required": input.required or always,
        "allow_null": input.blank and not isinstance(input, inputs.Text),
    }
    if input.default is not None and not always:
        more["default"] = input.default
    match input:
        case inputs.Text():
            return serializers.CharField(max_length=input.longest, allow_blank=input.blank, **more)
        case inputs.Number():
            kind = (
                serializers.IntegerField if type(input) is inputs.Whole else serializers.FloatField
            )
            return kind(min_value=input.low, max_value=input.high, **more)
        case inputs.Flag():
            return serializers.BooleanField(**more)
        case inputs.Moment():
            return serializers.DateTimeField(**more)
        case inputs.Ranking():
            child = serializers.ChoiceField(list(input.choices))
            return serializers.ListField(child=child, max_length=len(input.choices), **more)
        case inputs.Choice() if type(input) is inputs.Choice:
            return serializers.ChoiceField(list(input.choices), **more)
        case inputs.Choice():
            # No enum, as it also takes an alias, and an object that defines one of your own.
            more["help_text"] += f" One of {', '.join(input.choices)}, or an object of your own."
    return serializers.JSONField(**more)


class InputSerializer(serializers.Serializer[Any]):
    """Has a field for each of its `inputs`, besides its own."""

    inputs: inputs.Inputs
    # It only describes answers, which have every key.
    always = False

    def get_fields(self) -> dict[str, Field[Any, Any, Any, Any]]:
        declared = {key: _field(input, always=self.always) for key, input in self.inputs.items()}
        return super().get_fields() | declared


class RulesSerializer(InputSerializer):
    inputs = spec.RULES


@extend_schema_field(RulesSerializer)
class RulesField(serializers.DictField):
    pass


class SeasonField(serializers.CharField):
    def __init__(self) -> None:
        about = "The id of the season that it counts for. Only its club's staff can set it."
        super().__init__(source="season_id", required=False, allow_null=True, help_text=about)


class EntrantSpecSerializer(InputSerializer):
    inputs = spec.ENTRANT


class StageSpecSerializer(InputSerializer):
    inputs = spec.STAGE


class SpecSerializer(InputSerializer):
    inputs = spec.AT_CREATION
    rules = RulesField(required=False)
    entrants = EntrantSpecSerializer(many=True, required=False)
    stages = StageSpecSerializer(many=True)
    season = SeasonField()
