"""The audit log's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from hitfire.web.guard import guard
from tournaments.access import Need
from tournaments.audit.actions import ACTIONS
from tournaments.audit.log import actions, entries
from tournaments.core.models import Tournament
from tournaments.names import tidy


@guard(Need.MANAGE)
@require_safe
def audit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    text, action = tidy(request.GET.get("text", "")), request.GET.get("action", "")
    found = entries(tournament, text=text, action=action, as_shown=True)
    context = {
        "tournament": tournament,
        "page": Paginator(found, 100).get_page(request.GET.get("page")),
        "text": text,
        "action": action,
        "actions": [(name, ACTIONS.get(name, name)) for name in actions(tournament)],
    }
    return render(request, "sheet/audit.html", context)
