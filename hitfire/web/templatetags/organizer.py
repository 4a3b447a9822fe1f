"""The heading of the pages behind a tournament: its tabs, and what must be printed again."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from hitfire.web.guard import visitor
from launcher.models import Venue
from tournaments.access import Need, holds
from tournaments.core.models import Tournament
from tournaments.keyring import reprints

register = template.Library()

_TABS = (
    ("desk", _("Desk"), Need.MANAGE),
    ("entrants", _("Players"), Need.MANAGE),
    ("draw", pgettext_lazy("who sits where", "Draw"), Need.MANAGE),
    ("scores", _("Scores"), Need.SCORE),
    ("incidents", _("Incidents"), Need.MANAGE),
    ("phone-tables", _("Phone tables"), Need.MANAGE),
    ("hosting", _("Venue"), Need.MANAGE),
    ("messages", _("Messages"), Need.MANAGE),
    ("screens", _("Screens"), Need.MANAGE),
    ("files", _("Files"), Need.SCORE),
    ("staff", _("Staff"), Need.MANAGE),
    ("audit", _("Log"), Need.MANAGE),
    ("settings", _("Settings"), Need.MANAGE),
)
# The pages whose address does not begin with that of their tab.
_UNDER = {
    "tournament-plan": "hosting",
    "roster": "entrants",
    "tournament-door": "desk",
    "stages": "settings",
    "own-box": "settings",
    "keys": "settings",
}


@register.simple_tag(takes_context=True)
def organizer_tabs(
    context: template.Context, tournament: Tournament
) -> list[tuple[str, str, bool]]:
    """The address and the name of each page that the visitor may open, and whether it is open."""
    request = context["request"]
    met = {need: holds(need, visitor(request), tournament) for need in {tab[2] for tab in _TABS}}
    paths = {page: reverse(page, args=[tournament.id]) for page, _name, _need in _TABS}
    inside = (page for page, path in paths.items() if request.path.startswith(path))
    here = next(inside, _UNDER.get(request.resolver_match.url_name))
    on_phones = tournament.stages.filter(real_cards=False).exists()
    unused = () if on_phones else ("phone-tables",)
    return [
        (paths[page], str(name), page == here)
        for page, name, need in _TABS
        if met[need] and (page not in unused or page == here)
    ]


@register.inclusion_tag("keys/reprints.html", takes_context=True)
def print_again(context: template.Context, owner: Tournament | Venue) -> dict[str, Any]:
    request, waiting = context["request"], list(reprints.waiting(owner))
    if (
        isinstance(owner, Tournament)
        and waiting
        and not holds(Need.MANAGE, visitor(request), owner)
    ):
        waiting = []
    return {
        "request": request,
        "reprints": [(reprint, reprints.words(reprint)) for reprint in waiting],
        "up_to": waiting and waiting[-1].id,
        "action": reverse(
            "venue-printed" if isinstance(owner, Venue) else "printed", args=[owner.pk]
        ),
    }
