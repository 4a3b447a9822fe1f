"""The organizer's page of the digital tables that are under way."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.errors import Conflict
from tournaments.matches.clock import Hold
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort
from tournaments.phones.models import SavedMatch
from tournaments.rounds import clocks
from tournaments.status import Status, with_status


@guard(Need.MANAGE)
@require_http_methods(["GET", "HEAD", "POST"])
def tables_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        try:
            _change(request, tournament)
        except Conflict as error:
            messages.warning(request, str(error))
        return redirect(request.path)
    matches = (
        clocks.playing_tables(tournament)
        .filter(of_sort(real_cards=False))
        .prefetch_related("seats")
    )
    kept = SavedMatch.objects.filter(match__in=matches).defer("play").in_bulk()
    rows = [
        _row(match, status, kept.get(match.id) or SavedMatch())
        for match, status in with_status(matches)
    ]
    paused = sum(row["paused"] for row in rows)
    context = {"tournament": tournament, "rows": rows, "paused": paused}
    return render(request, "phones/tables.html", context)


def _change(request: HttpRequest, tournament: Tournament) -> None:
    paused = "pause" in request.POST
    which = request.POST.get("pause" if paused else "resume", "")
    match = None
    if which != "all":
        match = tournament.matches.filter(id=which).first() if which.isalnum() else None
        if match is None:
            raise Conflict(_("That table is no longer there."))
    clocks.set_paused(tournament=tournament, match=match, paused=paused, by=member(request))


def _row(match: Match, status: Status, table: SavedMatch) -> dict[str, Any]:
    away = {index for index, chair in enumerate(table.chairs) if chair["away"]}
    return {
        "match": match,
        "paused": Hold.ORGANIZER in match.holds,
        "status": status,
        "lines": [{**line, "away": line["seat"] in away} for line in match.lines],
    }
