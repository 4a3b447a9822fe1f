"""Renders a page inside a tournament's heading and tabs, and says which moment it shows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hitfire.web.guard import visitor
from hitfire.web.public.links import with_key
from tournaments.access import may_read
from tournaments.core.models import Entrant, Role, Tournament
from tournaments.formats.types import ELIMINATIONS, RANKING
from tournaments.keys import same_key
from tournaments.results.past import PRESENT, Past, look_back

# Where each role works. Somebody with several is sent to the first.
_DESKS = {
    Role.Kind.ORGANIZER: ("desk", gettext_lazy("Organizer’s desk")),
    Role.Kind.SCOREKEEPER: ("scores", gettext_lazy("Enter scores")),
    Role.Kind.STAFF: ("console", gettext_lazy("Venue console")),
}


def framed(
    request: HttpRequest, tournament: Tournament, template: str, context: dict[str, Any]
) -> HttpResponse:
    stages = list(tournament.stages.all())
    tabs = {"tournament": _("Overview"), "rounds": _("Rounds")}
    if any(stage.format in ELIMINATIONS for stage in stages):
        tabs["bracket"] = _("Bracket")
    if any(stage.format == RANKING for stage in stages):
        tabs["ratings"] = _("Ratings")
    tabs |= {
        "find": _("Find my table"),
        "rules-sheet": _("Rules"),
        "screens": _("Screens"),
        "files": _("Files"),
    }
    paths = {reverse(page, args=[tournament.id]): text for page, text in tabs.items()}
    user = visitor(request)
    roles = set(tournament.roles.filter(user=user).values_list("kind", flat=True)) if user else ()
    # Whoever sees the tournament as a stranger does can share the strangers' updates.
    alike = not roles and "key" not in request.GET and may_read(tournament, None)
    route = request.resolver_match
    frame = {
        "mirrored": alike and route and hasattr(route.func, "version"),
        "tournament": context.get("past", PRESENT).tournament(tournament),
        "stages": stages,
        "size": tournament.entrants.filter(status=Entrant.Status.ACTIVE).count(),
        "tabs": [(with_key(request, p), text, p == request.path) for p, text in paths.items()],
        "desk": next((desk for kind, desk in _DESKS.items() if kind in roles), None),
    }
    return render(request, template, frame | context)


def past_for(request: HttpRequest, tournament: Tournament | None, *, shared: bool = False) -> Past:
    """The moment that a page shows. A `shared` screen is late only if it has no other way in."""
    if not tournament or not same_key(request.GET.get("key", ""), tournament.commentator_key):
        return PRESENT
    if shared and may_read(tournament, visitor(request)):
        return PRESENT
    return look_back(tournament, tournament.commentator_delay)
