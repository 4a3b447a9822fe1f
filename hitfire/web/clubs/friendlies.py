"""The page on which members record friendly matches, and see each other's."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from hitfire.web.clubs.frame import framed, viewer_of
from hitfire.web.clubs.members import by_name
from hitfire.web.forms import errors_on_top
from hitfire.web.guard import guard
from hitfire.web.public.links import with_key
from tournaments.access import Need
from tournaments.clubs import friendlies
from tournaments.members.models import Club

_PLACES = range(1, friendlies.MOST_PLAYERS + 1)


@guard(Need.CLUB_MEMBER)
def page(request: HttpRequest, club: Club) -> HttpResponse:
    viewer = viewer_of(request, club)
    chosen = [request.POST.get(f"place{place}", "") for place in _PLACES]
    if request.method == "POST":
        with errors_on_top(request):
            if request.POST.get("do") == "remove":
                friendlies.remove_friendly(friendly_id=request.POST.get("friendly", ""), by=viewer)
                messages.success(request, _("Removed. The ratings are worked out again."))
            else:
                friendlies.record_friendly(players=[one for one in chosen if one], by=viewer)
                messages.success(request, _("Recorded. The ratings have moved."))
            return redirect(with_key(request, request.path))
    listed = Paginator(friendlies.friendlies_of(club), 30).get_page(request.GET.get("page"))
    context = {
        "page": listed,
        "played": [(one, friendlies.may_remove(one, viewer)) for one in listed],
        "people": [(one.id, one.name) for one in by_name(club)],
        "places": list(zip(_PLACES, chosen, strict=True)),
        "many": any(chosen[4:]),
    }
    return framed(request, viewer, "friendlies", "friendlies", **context)
