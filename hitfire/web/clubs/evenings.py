"""The buttons that run a tournament again, and that tick off its regulars."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from hitfire.web.edits import locks_tournament
from hitfire.web.forms import errors_on_top
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.clubs.regulars import tick_list, tick_off
from tournaments.clubs.reruns import run_again
from tournaments.core.models import Tournament
from tournaments.errors import Refused


@guard(Need.MANAGE)
@require_POST
@locks_tournament
def again(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A club's evening goes into its latest season. Any other brings its players, to tick off."""
    data: dict[str, object] = {"entrants": True, "checked_in": False}
    if club := tournament.club:
        later = club.tournaments.filter(created_at__gt=tournament.created_at, final_of=None)
        theirs = later.filter(state=Tournament.State.OPEN, roles__user=member(request))
        # Two of the staff may each tap, or one on a page from before.
        if waiting := theirs.first():
            messages.info(request, _("The next evening is set up already. This is its desk."))
            return redirect("desk", waiting.id)
        data = {"season": club.seasons.values_list("id", flat=True).first()}
        data["entrants"] = not tournament.entrants.filter(bot="").exists()
    with errors_on_top(request):
        return redirect("desk", run_again(tournament=tournament, data=data, by=member(request)).id)
    return redirect("desk", tournament.id)


@guard(Need.MANAGE)
def regulars(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A tap on one member is answered with their button, so that the list keeps its place."""
    user, chosen = member(request), request.POST.get("members", "").split()
    if request.method != "POST":
        return render(request, "clubs/regulars_now.html", {"tournament": tournament})
    refusal = None
    try:
        present = request.GET.get("present") != "no"
        tick_off(tournament=tournament, member_ids=chosen, present=present, by=user)
    except Refused as error:
        refusal = error
    if request.headers.get("HX-Request"):
        tick = next((one for one in tick_list(tournament, user) if one.member.id in chosen), None)
        context = {"tournament": tournament, "tick": tick, "refusal": refusal}
        return render(request, "clubs/tick.html", context)
    if refusal:
        messages.error(request, str(refusal))
    return redirect("desk", tournament.id)
