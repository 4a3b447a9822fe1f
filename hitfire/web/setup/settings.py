"""The short form that sets a tournament up, and the page that changes or deletes it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import Rules
from hitfire.web.boxes.choice import RulesForm
from hitfire.web.edits import TimesEditForm, locks_tournament
from hitfire.web.forms import TimesForm, errors_beside
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.core.inputs import stored
from tournaments.core.models import Tournament
from tournaments.core.presets import PRESETS
from tournaments.core.spec import CHANGEABLE, GROUPS, RULES, SETTINGS, read_spec
from tournaments.names import tidy
from tournaments.rounds.creation import create_tournament
from tournaments.rounds.settings import change_settings, delete_tournament

_VISIBILITY = _("Usually a party is unlisted, and the others are public.")
_HOUSE_RULES = ("scoring", "must_play", "stacking", "seven_zero", "bluffing")


class NewForm(RulesForm, TimesForm):
    inputs = {key: SETTINGS[key] for key in ("name", "starts_at", "ends_at", "cap")} | {
        "visibility": replace(SETTINGS["visibility"], help=_VISIBILITY, blank=True),
        **{key: RULES[key] for key in ("edition", *_HOUSE_RULES)},
        "target": replace(
            RULES["target"], help=_("Leave it empty for the usual number."), blank=True
        ),
    }
    preset = forms.ChoiceField(choices=[(key, p.name) for key, p in PRESETS.items()])
    cards = forms.ChoiceField(
        label=_("People play with"),
        choices=[("real", _("Real cards")), ("phones", _("Their phones"))],
        widget=forms.RadioSelect,
    )
    own_box = forms.BooleanField(
        label=_("Mine is a themed box, or its cards differ: change them next"), required=False
    )

    def __init__(self, data: Any, **more: Any) -> None:
        # The preset has its own target.
        super().__init__(data, {"target": None}, **more)
        self.fields["scoring"].required = False

    @property
    def option_keys(self) -> list[str]:
        return list(_HOUSE_RULES)

    @property
    def has_errors_in_details(self) -> bool:
        return bool(self.errors.keys() & {"starts_at", "target", "visibility", "cap"})

    @property
    def has_errors_in_rules(self) -> bool:
        return bool(self.errors.keys() & _HOUSE_RULES)

    def spec(self) -> dict[str, Any]:
        data = self.cleaned_data
        preset = PRESETS[data["preset"]].spec
        on_phones = {"real_cards": False} if data["cards"] == "phones" else {}
        given = {key: value for key, value in self.values().items() if value}
        rules: dict[str, Any] = {key: given[key] for key in ("edition", "target") if key in given}
        # A form that has no options cannot be taken to have unticked them.
        rules |= self.chosen_rules() if data["options_for"] else {}
        return {
            **preset,
            **{key: value for key, value in given.items() if key not in RULES},
            "rules": preset["rules"] | rules,
            "stages": [stage | on_phones for stage in preset["stages"]],
        }


@guard(Need.ORGANIZER)
def new(request: HttpRequest) -> HttpResponse:
    form = NewForm(request.POST or None, initial={"preset": "party", "cards": "real"})
    form.fields["name"].widget.attrs["autofocus"] = True
    if form.is_valid():
        with errors_beside(form):
            keys = form.spec() | {"season": request.GET.get("season")}
            tournament = create_tournament(spec=read_spec(keys), by=member(request))
            return redirect("own-box" if form.cleaned_data["own_box"] else "desk", tournament.id)
    return render(request, "setup/new.html", {"form": form, "presets": PRESETS})


class SettingsForm(TimesEditForm, RulesForm):
    inputs = CHANGEABLE | RULES

    def groups(self) -> list[tuple[Any, list[forms.BoundField]]]:
        """The rules' group has no fields here: the box and its options have their own parts."""
        homes = {key: input.group or GROUPS[0] for key, input in CHANGEABLE.items()}
        return [(group, [self[k] for k in homes if homes[k] == group]) for group in GROUPS]

    def changes(self) -> dict[str, Any]:
        values = self.values()
        return {key: values[key] for key in CHANGEABLE} | {"rules": self.chosen_rules()}


class DeleteForm(forms.Form):
    confirm = forms.CharField(label=_("Type its name to confirm"))


@guard(Need.MANAGE)
@locks_tournament
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    now = stored(tournament, CHANGEABLE)
    deleting = "confirm" in request.POST
    form = SettingsForm(None if deleting else request.POST or None, now, Rules(tournament.rules))
    deletion = DeleteForm(request.POST if deleting else None)
    if deletion.is_valid():
        if tidy(deletion.cleaned_data["confirm"]).casefold() == tournament.name.casefold():
            delete_tournament(tournament=tournament)
            messages.success(request, gettext("Deleted %(name)s.") % {"name": tournament.name})
            return redirect("tournaments")
        deletion.add_error(
            "confirm", gettext('Its name is "%(name)s".') % {"name": tournament.name}
        )
    if form.is_valid():
        with errors_beside(form):
            change_settings(tournament=tournament, changes=form.changes(), by=member(request))
            messages.success(request, gettext("Saved."))
            return redirect("settings", tournament.id)
    context = {"tournament": tournament, "form": form, "deletion": deletion}
    return render(request, "setup/settings.html", context)
