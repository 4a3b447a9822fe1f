"""The organizer's page for what goes wrong with an entrant."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from hitfire.web.edits import locks_tournament, meant_for_another
from hitfire.web.forms import errors_in, form_field, number_in
from hitfire.web.guard import guard, member
from hitfire.web.public.search import by_name
from tournaments.access import Need
from tournaments.audit.log import entries
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Entrant, Tournament
from tournaments.core.spec import PERSON
from tournaments.errors import NotFound
from tournaments.matches.models import Match, Seat
from tournaments.names import tidy
from tournaments.rounds.clocks import MOST_MINUTES
from tournaments.rounds.forfeits import open_seats, walkover_seat
from tournaments.rounds.incidents import GONE, MOST_POINTS, handle_incident
from tournaments.rounds.versions import person_mark
from tournaments.sheet.games import change_clock

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_LOGGED = (
    *("no_show", "withdraw", "rejoin", "disqualify", "substitute", "penalty", "late_entry"),
    *("undo", "correction", "return", "insisted", "clock"),
)
# These are meant for the table that the page showed, and not for the next round's.
_AT_A_TABLE = ("no-show", "extend")


def _reason() -> forms.CharField:
    return forms.CharField(
        required=False, max_length=300, label=_("Reason, for the log (optional)")
    )


class ReasonForm(forms.Form):
    reason = _reason()


class SubstituteForm(forms.Form):
    name = form_field(replace(PERSON["name"], label=_("The substitute's name")))
    email = form_field(replace(PERSON["email"], label=_("Their email (optional)"), help=""))
    reason = _reason()


class PenaltyForm(forms.Form):
    points = forms.FloatField(
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        initial=1,
        label=_("Match points to take"),
        help_text=_("Enter 0 for a warning, or -1 to give one back. The standings show it."),
    )
    reason = _reason()


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=MOST_MINUTES, initial=5)


@dataclass(frozen=True)
class Offer:
    title: "StrOrPromise"
    explanation: "StrOrPromise"
    button: "StrOrPromise"
    form: type[forms.Form] = ReasonForm


_OFFERS = {
    "rejoin": Offer(
        _("Rejoin"),
        _("They play again from the next draw. They get nothing for the rounds that they missed."),
        _("Let them rejoin"),
    ),
    "no-show": Offer(
        _("No-show"),
        _("They forfeit this match only, and play in the next round."),
        _("Forfeit the match"),
    ),
    "withdraw": Offer(
        _("Withdrawal"),
        _(
            "They forfeit any unfinished match and play no more rounds. They keep their results, "
            "and can rejoin."
        ),
        _("Withdraw"),
    ),
    "substitute": Offer(
        _("Substitute"),
        _("Somebody else takes over their results and their seat, with a new private link."),
        _("Replace"),
        SubstituteForm,
    ),
    "penalty": Offer(
        _("Penalty or warning"),
        _("It counts in the stage that they last played."),
        _("Apply"),
        PenaltyForm,
    ),
    "extend": Offer(
        _("More time"),
        _("Only their table gets the extra time."),
        _("Add the minutes"),
        MinutesForm,
    ),
    "disqualify": Offer(
        _("Disqualification"),
        _("They forfeit any unfinished match and rank last. Their opponents keep their results."),
        _("Disqualify"),
    ),
}


@guard(Need.MANAGE)
@require_http_methods(["GET", "HEAD", "POST"])
@locks_tournament
def incidents(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if number := request.GET.get("entrant"):
        return _entrant_page(request, tournament, find_entrant(tournament, number_in(number)))
    name = tidy(request.GET.get("name", "")[:200])
    field = tournament.entrants.filter(status__in=(Entrant.Status.ACTIVE, *GONE))
    found = by_name(field.only("number", "name", "status", "tournament"), name)
    context = {
        "tournament": tournament,
        "name": name,
        "page": Paginator(found, 60).get_page(request.GET.get("page")),
        "recent": entries(tournament).filter(action__in=_LOGGED)[:8],
    }
    return render(request, "sheet/incidents.html", context)


def _entrant_page(request: HttpRequest, tournament: Tournament, entrant: Entrant) -> HttpResponse:
    seats = [seat for seat in open_seats(entrant) if not seat.match.has_left(seat.index)]
    sent, page = request.POST.get("do", ""), f"{request.path}?entrant={entrant.number}"
    if back := meant_for_another(request, entrant, page):
        return back
    tables = " ".join(sorted(seat.match_id for seat in seats))
    if seats and sent in _AT_A_TABLE and request.POST.get("tables", tables) != tables:
        said = _("That page showed %(name)s at an earlier table, so nothing was done.")
        messages.error(request, said % {"name": entrant.name})
        return redirect(page)
    offered = _offered(tournament, entrant, seats)
    # What was sent from a stale page is tried too, so that its refusal can be shown.
    shown = {
        do: offer.form(request.POST if do == sent else None, auto_id=f"{do}_%s")
        for do, offer in _OFFERS.items()
        if do in offered or do == sent
    }
    if (form := shown.get(sent)) and form.is_valid():
        with errors_in(form):
            messages.success(request, _act(request, entrant, seats, sent, form.cleaned_data))
            return redirect(page)
    context = {
        "tournament": tournament,
        "entrant": entrant,
        "seats": seats,
        "person": person_mark(entrant),
        "tables": tables,
        "offers": [(do, _OFFERS[do], form) for do, form in shown.items()],
        "recent": entries(tournament, text=entrant.name).filter(action__in=_LOGGED)[:8],
    }
    return render(request, "sheet/entrant.html", context, status=400 if form else 200)


def _offered(tournament: Tournament, entrant: Entrant, seats: list[Seat]) -> set[str]:
    playing = entrant.status not in GONE and tournament.state != Tournament.State.FINISHED
    possible = {
        "rejoin": entrant.status in GONE,
        "no-show": any(seat.match.sort.attended for seat in seats) or walkover_seat(entrant),
        "withdraw": playing,
        "substitute": playing and not entrant.bot,
        "penalty": True,
        "extend": _timed(seats) is not None,
        "disqualify": entrant.status != Entrant.Status.DISQUALIFIED,
    }
    return {do for do, yes in possible.items() if yes}


def _timed(seats: list[Seat]) -> Match | None:
    return next((seat.match for seat in seats if seat.match.time_limit is not None), None)


def _act(
    request: HttpRequest, entrant: Entrant, seats: list[Seat], do: str, given: dict[str, Any]
) -> str:
    if do != "extend":
        return handle_incident(entrant=entrant, do=do, by=member(request), **given)
    match = _timed(seats)
    if match is None:
        raise NotFound(_("%(name)s is at no table with a clock.") % {"name": entrant.name})
    change_clock(match=match, do=do, by=member(request), **given)
    return ngettext(
        "Table %(table)s has %(count)s more minute.",
        "Table %(table)s has %(count)s more minutes.",
        given["minutes"],
    ) % {"count": given["minutes"], "table": match.table}
