"""Reviews the latest draw, and changes it while it is a draft."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from hitfire.web.forms import number_in, sentence
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.core.lookups import find_entrant, find_round, latest_round
from tournaments.core.models import Round, Tournament
from tournaments.errors import Refused
from tournaments.rounds import drafts
from tournaments.rounds.entrants import edit_entrant


@guard(Need.MANAGE)
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    chosen = [number_in(number) for number in request.POST.getlist("player")]
    error = None
    if request.method == "POST":
        try:
            seen = find_round(tournament, number_in(request.POST.get("number")))
            with drafts.as_seen(seen, request.POST.get("version", "")) as seen:
                messages.success(request, _change(request, tournament, seen, chosen))
            return redirect("draw", tournament.id)
        except Refused as refusal:
            error = refusal
    round = latest_round(tournament)
    context = {
        "tournament": tournament,
        "review": round and drafts.review(tournament, round),
        "chosen": chosen,
        "table": request.POST.get("table", ""),
        "error": error and sentence(error),
    }
    return render(request, "setup/draw.html", context)


def _change(request: HttpRequest, tournament: Tournament, round: Round, chosen: list[int]) -> str:
    by = member(request)
    match request.POST.get("do"), chosen:
        case "redraw", _:
            drafts.redraw(round=round, by=by)
            return gettext(
                "Drawn again. Where the results decide who meets, the tables stay the same."
            )
        case "swap", [first, second]:
            drafts.swap_players(round=round, first=first, second=second, by=by)
            one, other = (find_entrant(tournament, n).name for n in chosen)
            return gettext("Swapped %(one)s and %(other)s.") % {"one": one, "other": other}
        case "fix" | "unfix" as do, [number]:
            table = request.POST.get("table") if do == "fix" else None
            if do == "fix" and not table:
                raise Refused(gettext("Type the number of the table that they need."))
            entrant = find_entrant(tournament, number)
            entrant = edit_entrant(entrant=entrant, changes={"fixed_table": table}, by=by)
            if entrant.fixed_table:
                return gettext("%(name)s sits at table %(table)s from now on.") % {
                    "name": entrant.name,
                    "table": entrant.fixed_table,
                }
            return gettext("%(name)s sits at any table from now on.") % {"name": entrant.name}
        case "fix" | "unfix", _:
            raise Refused(gettext("Tick the one player who needs this table."))
    raise Refused(gettext("Tick the two players who trade seats."))
