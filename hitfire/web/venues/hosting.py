"""Where a tournament is held: the organizer's page, and its staff's way to the console."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from engine import Rules
from hitfire.web.edits import locks_tournament
from hitfire.web.guard import guard, member
from hitfire.web.venues.forms import HostingForm
from hitfire.web.venues.staff import data_for, refusals_on
from tournaments import status
from tournaments.access import Need
from tournaments.console import fleet
from tournaments.core.models import Tournament
from tournaments.venues import access
from tournaments.venues.hosting import choices_for, host
from tournaments.venues.models import Hosting


class ProfileForm(forms.Form):
    unit = forms.TypedChoiceField(label=_("Shoot like"), coerce=int, required=False)


@guard(Need.MANAGE)
@locks_tournament
def hosting(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user, rules = member(request), Rules.from_dict(tournament.rules)
    held = Hosting.objects.select_related("venue").filter(tournament=tournament).first()
    choices = choices_for(user, tournament)
    initial = {"venue": held.venue, "real_hits": held.real_hits} if held else {}
    form = HostingForm(data_for(request, "venue"), choices=choices, initial=initial)
    open_to_change = tournament.state == Tournament.State.OPEN and rules.dispenser == "launcher"
    units = {unit.pk: unit for unit in fleet.fittable(choices)} if open_to_change else {}
    profile = ProfileForm(data_for(request, "profile"))
    profile.fields["unit"].choices = [  # type: ignore[attr-defined]
        *(
            (pk, _("Unit %(unit)s at %(venue)s") % {"unit": unit.label, "venue": unit.venue.name})
            for pk, unit in units.items()
        ),
        ("", _("The edition's own launcher")),
    ]
    if form.is_valid():
        with refusals_on(form):
            venue, real_hits = form.cleaned_data["venue"], form.cleaned_data["real_hits"]
            host(tournament=tournament, by=user, venue=venue, real_hits=real_hits)
            messages.success(request, _("Saved."))
            return redirect("hosting", tournament.id)
    if profile.is_valid():
        with refusals_on(profile, "unit"):
            unit = units.get(profile.cleaned_data["unit"])
            fleet.use_profile(tournament=tournament, unit=unit, by=user)
            messages.success(request, _("Saved."))
            return redirect("hosting", tournament.id)
    fitted = isinstance(rules.profile, dict)
    context = {
        "tournament": tournament,
        "hosting": held,
        "form": form,
        "has_venues": choices.exists(),
        "queued": len(status.queued_tables(tournament)),
        "real_cards": tournament.stages.filter(real_cards=True).exists(),
        "profile": profile if profile.errors or (open_to_change and (units or fitted)) else None,
        "odds": rules.odds.name if rules.odds else "",
    }
    return render(request, "venues/hosting.html", context)


@guard(Need.STAFF)
def to_console(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    open_to_them = access.staffed_by(member(request))
    if held := Hosting.objects.filter(tournament=tournament, venue__in=open_to_them).first():
        return redirect("venue", held.venue_id)
    if tournament.state == Tournament.State.FINISHED:
        messages.info(request, _("The tournament is over, and its staff have nothing more to do."))
    else:
        messages.info(request, _("The console opens here once the organizer has chosen a venue."))
    return redirect("tournament", tournament.id)
