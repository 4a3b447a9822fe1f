"""Imports a roster. Between the preview and the import only the page holds the file."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.language import numeral
from hitfire.web.forms import errors_beside, errors_on_top, number_in
from hitfire.web.guard import guard, member
from hitfire.web.setup import chooser
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.errors import Refused
from tournaments.rosters import MAX_BYTES, RosterError, read_roster
from tournaments.rounds.roster import Preview, import_roster, preview
from tournaments.sizes import ROSTER_BODY, takes

_SHOWN = 500


class RosterForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A file"),
        required=False,
        help_text=gettext_lazy("CSV, TSV or xlsx, up to 5 MB and 10,000 players."),
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste a list"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text=gettext_lazy("One name a line, or cells copied from a spreadsheet."),
    )

    def source(self) -> tuple[bytes, str, str]:
        """The roster's bytes, its file's name, and the field that it came from."""
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file and text.strip():
            raise Refused(
                _("Give a file or a list, not both. Empty this to use the file."), key="text"
            )
        if file:
            return file.read(MAX_BYTES + 1), file.name, "file"
        if not text.strip():
            raise Refused(_("Paste a list here, or choose a file."), key="text")
        return text.encode("utf-8-sig", "replace"), "", "text"


@takes(ROSTER_BODY)
@guard(Need.MANAGE)
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    is_previewed = "previewed" in request.POST
    is_sent = request.method == "POST" and not is_previewed
    form = RosterForm(request.POST, request.FILES) if is_sent else RosterForm()
    context: dict[str, Any] = {"tournament": tournament, "form": form}
    if is_previewed:
        with errors_on_top(request):
            context |= _reading(request, tournament, _unwrapped(request.POST["previewed"]))
            if "add" in request.POST and "preview" in context:
                if request.POST["add"] == context["digest"]:
                    return _import(request, tournament, context["preview"])
                messages.warning(request, _("Your choices changed the list. Check it once more."))
    elif form.is_valid():
        with errors_beside(form):
            context |= _reading(request, tournament, *form.source())
    return render(request, "setup/roster.html", context)


def _unwrapped(text: object) -> bytes:
    try:
        return urlsafe_b64decode(str(text))
    except ValueError as error:
        raise Refused(_("The roster got damaged on its way. Preview it again.")) from error


def _reading(
    request: HttpRequest, tournament: Tournament, data: bytes, name: str = "", key: str = ""
) -> dict[str, Any]:
    """The chooser, with the preview or with what is still wrong."""
    choices = chooser.posted(request.POST)
    context: dict[str, Any] = {
        "previewed": urlsafe_b64encode(data).decode(),
        "checked_in": "checked_in" in request.POST,
    }
    try:
        roster = read_roster(data, name, choices)
    except RosterError as error:
        if not error.layout:
            raise Refused(str(error), key=key) from error
        is_listed = any(not doubt.action for doubt in error.doubts)
        context["problem"] = _("Some rows need your decision.") if is_listed else str(error)
        return context | chooser.controls(error.layout, error.doubts, choices)
    rows = map(number_in, request.POST.getlist("bring_back"))
    found = preview(tournament, roster, bring_back=set(rows))
    gone = set(found.withdrawn)
    return {
        **context,
        **chooser.controls(roster.layout, roster.doubts, choices),
        "preview": found,
        "notes": [*roster.notes, *found.notes],
        "staying": [player for player in found.already_entered if player not in gone],
        "shown": found.players[:_SHOWN],
        # The button adds the list that was shown beside it, and no other.
        "digest": sha256(repr(roster.players).encode()).hexdigest()[:16],
    }


def _import(request: HttpRequest, tournament: Tournament, shown: Preview) -> HttpResponse:
    found = import_roster(
        tournament=tournament,
        roster=shown.roster,
        checked_in="checked_in" in request.POST,
        bring_back=[player.row for player in shown.brought_back],
        by=member(request),
    )
    said = _("Added %(number)s from the roster.") % {"number": numeral(len(found.players))}
    if names := ", ".join(player.name for player in found.brought_back):
        said += " " + _("Brought back %(names)s.") % {"names": names}
    messages.success(request, said)
    return redirect("desk", tournament.id)
