"""Pages and buttons that replace keys, and tick off what was printed again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from hitfire.web.forms import errors_on_top, number_in
from hitfire.web.guard import guard, member
from hitfire.web.phones.play import sit_down
from hitfire.web.public.search import by_name
from hitfire.web.venues.staff import staff_action
from launcher.models import Unit, Venue
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.keyring import labels, links, reprints
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort
from tournaments.phones import casual
from tournaments.phones.seats import own_seat
from tournaments.sheet import codes


@guard(Need.MANAGE)
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        entrant = request.POST.get("entrant")
        with errors_on_top(request):
            links.replace(
                tournament=tournament,
                kind=request.POST.get("kind", ""),
                entrant=number_in(entrant) if entrant else None,
                match=request.POST.get("match") or None,
                by=member(request),
            )
            messages.success(request, _("Replaced. The old ones open nothing now."))
        return redirect("keys", tournament.id)
    open_tables = tournament.matches.filter(state__in=[Match.State.WAITING, Match.State.RUNNING])
    context = {
        "tournament": tournament,
        "self_scoring": codes.is_allowed(tournament),
        "tables": open_tables.filter(of_sort(real_cards=True))
        .select_related("round")
        .order_by("table"),
        "people": by_name(tournament.entrants.filter(bot="").only("tournament", "number", "name")),
    }
    return render(request, "keys/keys.html", context)


@guard(Need.MANAGE)
@require_POST
def printed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    reprints.mark_done(tournament, up_to=number_in(request.POST.get("up_to")))
    back = request.POST.get("next", "")
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if ours else redirect("desk", tournament.id)


@staff_action
def venue_printed(request: HttpRequest, venue: Venue) -> None:
    reprints.mark_done(venue, up_to=number_in(request.POST.get("up_to")))


@staff_action
def new_labels(request: HttpRequest, venue: Venue) -> str:
    labels.replace_labels(venue=venue, by=member(request))
    return _("These are the new labels. The old ones no longer call staff.")


@staff_action
def new_label(request: HttpRequest, unit: Unit) -> str:
    labels.replace_labels(venue=unit.venue, unit=unit, by=member(request))
    return _("The old label no longer calls staff.")


@guard(Need.KEY)
@require_POST
def seat_keys(request: HttpRequest, match: Match) -> HttpResponse:
    seat = own_seat(match, request.GET.get("key", ""))
    seat = casual.replace_key(match=match, seat=seat.index, kind=request.POST.get("replace", ""))
    messages.success(request, _("Replaced. The old link opens nothing now."))
    return sit_down(request, seat)


urlpatterns = [
    path("tournaments/<tournament_id>/keys/", page, name="keys"),
    path("tournaments/<tournament_id>/keys/printed/", printed, name="printed"),
    path("venues/<int:venue_id>/keys/", new_labels, name="new-labels"),
    path("venues/<int:venue_id>/keys/printed/", venue_printed, name="venue-printed"),
    path("units/<int:unit_id>/keys/", new_label, name="new-label"),
    path("matches/<match_id>/seat/keys/", seat_keys, name="seat-keys"),
]
