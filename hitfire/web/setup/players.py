"""A player's own pages: registering by the link, and their private link."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from hitfire.web.forms import InputForm, errors_beside, errors_on_top
from hitfire.web.guard import guard, member, visitor
from tournaments import rates
from tournaments.access import Need
from tournaments.core.models import Entrant, Tournament
from tournaments.core.sections import Section
from tournaments.core.spec import PERSON, read_entrant
from tournaments.rounds import registration
from tournaments.rounds.entrants import cancel_entry, may_cancel
from tournaments.rounds.whereabouts import whereabouts
from tournaments.status import status_of

_REMEMBERED_SECONDS = 90 * 24 * 3600


class JoinForm(InputForm):
    inputs = {
        "name": replace(
            PERSON["name"], label=_("Your name"), help=_("As it will stand in the standings.")
        ),
        "club": replace(PERSON["club"], label=_("Club (optional)"), help=""),
        "email": replace(
            PERSON["email"], label=_("Email (optional)"), help=_("Only the organizers see it.")
        ),
    }


@guard(Need.KEY)
def join(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    registration.check_join_key(tournament, request.GET.get("key", ""))
    form, user = JoinForm(request.POST or None), visitor(request)
    if form.is_valid():
        with errors_beside(form):
            registration.count_attempt(rates.address(request))
            entry = read_entrant(Section(form.values(), PERSON))
            entrant = registration.register(tournament=tournament, entry=entry, user=user)
            response = redirect("me", entrant.key)
            # Whoever closes the tab scans the same poster again, and finds their way back.
            response.set_cookie(
                "entry", entrant.key, _REMEMBERED_SECONDS, path=request.path, httponly=True
            )
            return response
    key = request.COOKIES.get("entry", "")
    own = tournament.entrants.filter(player__user=user).first() if user else None
    context = {
        "tournament": tournament,
        "form": form,
        "closed": registration.why_no_registration(tournament),
        "places_left": registration.places_left(tournament),
        "own": own or (key.isalnum() and tournament.entrants.filter(key=key).first()),
    }
    return render(request, "setup/join.html", context)


def own_context(entrant: Entrant) -> dict[str, Any]:
    """What `setup/me_now.html` needs."""
    tournament, now = entrant.tournament, whereabouts(entrant)
    return {
        "tournament": tournament,
        "entrant": entrant,
        "now": now,
        "status": now.seat and status_of(now.seat.match),
        "may_cancel": may_cancel(tournament, entrant),
    }


@guard(Need.KEY)
@never_cache
def me(request: HttpRequest, key: str) -> HttpResponse:
    context = own_context(registration.entrant_for(key))
    is_refresh = request.headers.get("HX-Request")
    return render(request, "setup/me_now.html" if is_refresh else "setup/me.html", context)


@guard(Need.KEY)
@require_POST
def cancel(request: HttpRequest, key: str) -> HttpResponse:
    entrant = registration.entrant_for(key)
    with errors_on_top(request):
        cancel_entry(entrant=entrant)
        messages.success(
            request,
            gettext("You are no longer entered in %(tournament)s.")
            % {"tournament": entrant.tournament.name},
        )
        return redirect("tournaments")
    return redirect("me", key)


@guard(Need.USER)
@require_POST
def claim(request: HttpRequest, key: str) -> HttpResponse:
    entrant = registration.entrant_for(key)
    with errors_on_top(request):
        registration.claim_entry(entrant=entrant, user=member(request))
        messages.success(request, gettext("This entry is now on your account."))
    return redirect("me", key)
