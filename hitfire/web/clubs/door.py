"""The poster with the code for the door, and the page that the code opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hitfire.web.clubs.frame import framed, viewer_of
from hitfire.web.forms import errors_on_top
from hitfire.web.guard import guard, member
from tournaments import rates
from tournaments.access import Need
from tournaments.clubs import door
from tournaments.core.models import Entrant, Tournament
from tournaments.keyring.clubs import set_door
from tournaments.members.lookups import holder_of
from tournaments.members.models import Club, Member

_YEAR = 365 * 24 * 3600


def remember(response: HttpResponse, who: Member) -> None:
    """A phone that has opened a member's link is greeted by name at the club's door."""
    response.set_cookie(
        _cookie(who.club), who.key, _YEAR, path="/door/", httponly=True, samesite="Lax"
    )


@guard(Need.CLUB_STAFF)
def club_poster(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        set_door(club=club, is_open=request.POST.get("do") != "end")
        return redirect("club-door", club.id)
    return framed(request, viewer_of(request, club), "club_door", "club-door")


@guard(Need.MANAGE)
def tournament_poster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        is_open = request.POST.get("do") != "end"
        door.set_door(tournament=tournament, is_open=is_open, by=member(request))
        return redirect("tournament-door", tournament.id)
    return render(request, "clubs/tournament_door.html", {"tournament": tournament})


@guard(Need.KEY)
@never_cache
def page(request: HttpRequest, door_key: str) -> HttpResponse:
    found = door.door_for(door_key)
    known = found.club and holder_of(request.COOKIES.get(_cookie(found.club), ""))
    known = known if known and known.club == found.club else None
    if request.method == "POST":
        with errors_on_top(request):
            entrant = door.arrive(
                key=door_key,
                who=request.POST.get("who", "")[:80],
                seen=request.POST.get("seen", ""),
                address=rates.address(request),
            )
            # Only a phone that already had the link is led to it.
            if known and entrant.member_id == known.id:
                return redirect(known.path)
            if entrant.status == Entrant.Status.WAITING:
                waits = _("%(name)s is on the waiting list. Ask at the desk for a place.")
                messages.warning(request, waits % {"name": entrant.name})
            else:
                messages.success(request, _("%(name)s is checked in.") % {"name": entrant.name})
        return redirect("door", door_key)
    typed = request.GET.get("q", "")[:80]
    context = {"door": found, "known": known, "typed": typed, "found": found.search(typed)}
    return render(request, "clubs/door.html", context | {"tournament": found.tournament})


def _cookie(club: Club) -> str:
    return f"member-{club.id}"
