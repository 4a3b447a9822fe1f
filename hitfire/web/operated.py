"""The operator's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hitfire.web.guard import guard
from hitfire.web.middleware import no_snapshot
from tournaments.access import Need
from tournaments.matches.models import Match
from tournaments.operated.changes import look
from tournaments.operated.view import show_table
from tournaments.sheet.boxes import describe_boxes


@no_snapshot
@guard(Need.SCORE)
@require_safe
@never_cache
def operate(request: HttpRequest, match: Match) -> HttpResponse:
    editions = describe_boxes(match)
    context = {"match": match, "table": show_table(look(match)), "editions": editions}
    return render(request, "operated/operate.html", context)


urlpatterns = [path("matches/<str:match_id>/operate/", operate, name="operate")]
