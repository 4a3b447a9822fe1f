"""The forms by which an organizer sets a competition up and runs it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from engine import Rules
from hitfire.web.bots.forms import MatchesForm
from hitfire.web.boxes.choice import RulesForm
from hitfire.web.edits import TimesEditForm
from hitfire.web.forms import errors_beside, errors_on_top
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.competitions import competitors, setup
from tournaments.competitions.lookups import organized
from tournaments.competitions.models import Competition
from tournaments.competitions.spec import COMPETITION
from tournaments.core.inputs import stored
from tournaments.core.spec import RULES
from tournaments.errors import Conflict, Refused
from tournaments.names import tidy


class CompetitionForm(MatchesForm, TimesEditForm, RulesForm):
    inputs = COMPETITION | RULES

    def given(self) -> dict[str, Any]:
        values = self.values()
        return {key: values[key] for key in COMPETITION} | {"rules": self.chosen_rules()}

    @property
    def has_errors_in_rules(self) -> bool:
        return bool(self.errors.keys() & RULES.keys())


class ChangeForm(CompetitionForm):
    discard_final = forms.BooleanField(
        label=gettext_lazy("Discard the final, and play it anew"),
        help_text=gettext_lazy(
            "It starts again after the deadline, or at once if that has passed."
        ),
        required=False,
    )

    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data, stored(competition, COMPETITION), Rules(competition.rules))
        self.rules_are_fixed = competition.bots.exists()
        for key in RULES:
            self.fields[key].disabled = self.rules_are_fixed

    def given(self) -> dict[str, Any]:
        return super().given() | {"discard_final": self.cleaned_data["discard_final"]}


@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.ORGANIZER)
def new(request: HttpRequest) -> HttpResponse:
    form = CompetitionForm(request.POST or None, {"table": 2, "house_code": False})
    if form.is_valid():
        with errors_beside(form):
            made = setup.create_competition(data=form.given(), by=member(request))
            return redirect("competition", made.id)
    status = 400 if form.errors else 200
    return render(request, "competitions/settings.html", {"form": form}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.USER)
def settings(request: HttpRequest, competition_id: str) -> HttpResponse:
    competition = organized(competition_id, member(request))
    form = ChangeForm(request.POST or None, competition)
    if form.is_valid():
        with errors_beside(form):
            setup.change_competition(competition=competition, changes=form.given())
            messages.success(request, _("Saved."))
            return redirect("competition", competition.id)
    context = {"competition": competition, "form": form}
    return render(
        request, "competitions/settings.html", context, status=400 if form.errors else 200
    )


@require_POST
@guard(Need.USER)
def act(request: HttpRequest, competition_id: str) -> HttpResponse:
    competition = organized(competition_id, member(request))
    with errors_on_top(request):
        messages.success(request, _do(competition, request.POST.dict()))
    return redirect("competition", competition.id)


@require_POST
@guard(Need.USER)
def delete(request: HttpRequest, competition_id: str) -> HttpResponse:
    competition = organized(competition_id, member(request))
    if tidy(request.POST.get("confirm", "")).casefold() != competition.name.casefold():
        messages.error(request, _("Its name is “%(name)s”.") % {"name": competition.name})
        return redirect("competition-settings", competition.id)
    setup.delete_competition(competition=competition)
    messages.success(request, _("Deleted %(name)s.") % {"name": competition.name})
    return redirect("bots")


def _do(competition: Competition, sent: dict[str, Any]) -> str:
    match sent.get("do"):
        case "close" if sent.get("deadline") != competition.deadline.isoformat():
            raise Conflict(_("The deadline has moved since that page was shown."))
        case "close":
            setup.close_now(competition=competition)
            return _("The competition is closed.")
        case "code":
            setup.replace_code(competition=competition)
            return _("This is the new code. Those who have joined stay.")
        case "remove" | "restore" as do:
            who = competitors.set_removed(
                competition=competition, username=sent.get("account", ""), removed=do == "remove"
            )
            words = _("%(name)s is removed.") if who.removed else _("%(name)s is back.")
            return words % {"name": who.name}
    raise Refused(_("There is no such action."))
