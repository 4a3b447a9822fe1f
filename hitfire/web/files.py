"""Pages that print a round, hand out and take in files, and show a player's history."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hitfire.web.forms import errors_in
from hitfire.web.guard import guard, member, visitor
from hitfire.web.public.tables import seating_list
from hitfire.web.shared import bulky
from tournaments.access import Need, holds
from tournaments.core.lookups import latest_round
from tournaments.core.models import Round, Tournament
from tournaments.errors import Conflict
from tournaments.files import archive, careers
from tournaments.files.imports import import_tournament
from tournaments.files.spreadsheets import SHEETS
from tournaments.matches.lookups import public_matches
from tournaments.matches.play import of_sort
from tournaments.sheet.codes import table_path
from tournaments.sizes import IMPORT_BODY, takes

_GAMES_PER_SHEET = 14
_SHEET_NAMES = {
    "standings": gettext_lazy("Standings"),
    "stages": gettext_lazy("Stages"),
    "results": gettext_lazy("Results"),
}


class ImportForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("The exported tournament"),
        help_text=gettext_lazy("A .json or .json.gz file from a tournament's Files page."),
    )


@guard(Need.READ)
def files(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "round": latest_round(tournament, drafts=False),
        "sheets": {sheet: _SHEET_NAMES[sheet] for sheet in SHEETS},
        "scores": holds(Need.SCORE, visitor(request), tournament),
        "manages": holds(Need.MANAGE, visitor(request), tournament),
    }
    return render(request, "files/files.html", context)


@bulky
@guard(Need.READ)
def seatings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round = _published(tournament)
    matches = list(public_matches(tournament).filter(round=round, copy=0))
    by_name = seating_list(tournament, round)
    context = {"tournament": tournament, "round": round, "matches": matches, "by_name": by_name}
    scores = holds(Need.SCORE, visitor(request), tournament)
    return render(request, "files/seatings.html", {**context, "scores": scores})


@bulky
@guard(Need.SCORE)
def score_sheets(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round = _published(tournament)
    matches = public_matches(tournament).filter(of_sort(real_cards=True), round=round)
    page = Paginator(matches, 200).get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "round": round,
        "page": page,
        "sheets": [(match, table_path(match)) for match in page],
        "games": range(1, _GAMES_PER_SHEET + 1),
    }
    return render(request, "files/score_sheets.html", context)


def _published(tournament: Tournament) -> Round:
    if round := latest_round(tournament, drafts=False):
        return round
    raise Conflict(_("No round is published yet, so there is nothing to print."))


@takes(IMPORT_BODY)
@guard(Need.ORGANIZER)
def import_page(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with errors_in(form):
            document = archive.unpack(form.cleaned_data["file"].read())
            tournament = import_tournament(document=document, by=member(request))
            messages.success(
                request, _("The tournament is imported. Its private links are new ones.")
            )
            return redirect("desk", tournament.id)
    return render(request, "files/import.html", {"form": form})


@guard(Need.ANYONE)
def player(request: HttpRequest, player_id: str) -> HttpResponse:
    entries = careers.entries_of(player_id, visitor(request))
    page = Paginator(entries, 25).get_page(request.GET.get("page"))
    rows = [careers.appearance(entrant) for entrant in page]
    return render(request, "files/player.html", {"page": page, "rows": rows})


urlpatterns = [
    path("tournaments/import/", import_page, name="import"),
    path("tournaments/<tournament_id>/files/", files, name="files"),
    path("tournaments/<tournament_id>/files/seatings/", seatings, name="seatings"),
    path("tournaments/<tournament_id>/files/sheets/", score_sheets, name="score-sheets"),
    path("players/<player_id>/", player, name="player"),
]
