from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from hitfire.web.edits import EditForm
from hitfire.web.forms import form_field
from launcher import registry
from launcher.models import MODEL_CHOICES, Venue
from tournaments.console import planner
from tournaments.core.spec import RULES, STAGE
from tournaments.formats.plans import MAX_PLAYERS, MAX_ROUNDS
from tournaments.rounds.time_limits import LONGEST
from tournaments.venues import setup
from tournaments.venues.lengths import MAX_TARGET


class NewVenueForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        widget=forms.Select({"translate": "no"}),
        choices=lambda: [(name, name.replace("_", " ")) for name in setup.time_zones()],
    )

    class Meta:
        model = Venue
        fields = ["name", "time_zone"]
        labels = {"name": _("Name")}


class VenueForm(EditForm, NewVenueForm):
    class Meta:
        model = Venue
        fields = ["name", "time_zone", "spares", "turnaround_seconds", "silence_seconds"]
        labels = {
            "name": _("Name"),
            "spares": _("Spares"),
            "turnaround_seconds": _("Turnaround, in seconds"),
            "silence_seconds": _("Silence, in seconds"),
        }


class KeeperForm(forms.Form):
    username = forms.CharField(max_length=30, label=_("Add somebody, by their account's name"))


class AddUnitsForm(forms.Form):
    model = forms.ChoiceField(
        label=pgettext_lazy("unit", "Model"), choices=MODEL_CHOICES, initial="modern"
    )
    count = forms.IntegerField(
        label=_("How many"), min_value=1, max_value=registry.MAX_UNITS, initial=1
    )
    label = forms.CharField(
        label=pgettext_lazy("unit", "Label"),
        max_length=20,
        required=False,
        help_text=_("Leave it empty to have them numbered."),
    )
    spares = forms.IntegerField(
        label=_("Spares"),
        min_value=0,
        max_value=50,
        required=False,
        # Only a number that was changed is saved.
        show_hidden_initial=True,
        help_text=_(
            "How many launchers, and how many blasters, to keep back in case one fails. "
            "With 0, every unit plays."
        ),
    )


class LabelForm(EditForm, forms.Form):
    label = forms.CharField(label=pgettext_lazy("unit", "Label"), max_length=20)


class NoteForm(forms.Form):
    text = forms.CharField(max_length=500, label=_("What was done or seen"))


class VenueField(forms.ModelChoiceField):
    def label_from_instance(self, venue: Venue) -> str:
        return venue.name


class HostingForm(EditForm, forms.Form):
    venue = VenueField(
        None, label=_("Venue"), required=False, empty_label=_("None: no table waits for a unit")
    )
    real_hits = forms.BooleanField(
        required=False,
        label=_("People who play on phones press a real unit too"),
        help_text=_("Tables with real cards always get a unit."),
    )

    def __init__(self, *args: Any, choices: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["venue"].queryset = choices  # type: ignore[attr-defined]


def _optional(label: Any, least: int, most: int, kind: Any = forms.IntegerField) -> forms.Field:
    widget = forms.NumberInput({"placeholder": _("optional")})
    field: forms.Field = kind(
        label=label, min_value=least, max_value=most, required=False, widget=widget
    )
    return field


def _house_rule(key: str) -> forms.Field:
    choices = [("", _("As the box has it")), ("true", _("Yes")), ("false", _("No"))]
    more: dict[str, Any] = {"label": RULES[key].label, "required": False}
    return forms.NullBooleanField(widget=forms.Select(choices=choices), **more)


class PlanForm(forms.Form):
    players = forms.IntegerField(label=_("Players"), min_value=2, max_value=planner.MAX_PLAYERS)
    units = _optional(_("Units"), 1, registry.MAX_UNITS)
    spares = _optional(_("Spares among them"), 0, 50)
    hours = forms.FloatField(label=_("Hours"), min_value=0.25, max_value=100)
    table = form_field(STAGE["table"])
    edition = form_field(RULES["edition"])
    scoring = form_field(RULES["scoring"])
    stacking = _house_rule("stacking")
    seven_zero = _house_rule("seven_zero")
    bluffing = _house_rule("bluffing")
    rounds = _optional(_("Swiss rounds"), 1, MAX_ROUNDS["swiss"])
    minutes = _optional(_("Limit in minutes"), 1, LONGEST)
    target = _optional(_("Another target"), 1, MAX_TARGET)
    seconds_per_turn = _optional(_("Seconds per turn"), 1, 60, forms.FloatField)


class WhatIfForm(forms.Form):
    players = _optional(_("Players"), 2, MAX_PLAYERS)
    units = _optional(_("Units"), 1, registry.MAX_UNITS)
    seconds_per_turn = _optional(_("Seconds per turn"), 1, 60, forms.FloatField)
