"""A match as it happens, and afterwards."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header

from hitfire.web.guard import guard, visitor
from hitfire.web.public.frame import past_for
from hitfire.web.public.links import with_key
from hitfire.web.public.tables import board
from hitfire.web.shared import bulky, shared
from hitfire.web.standalone import replay_data, replay_html
from hitfire.web.watch.notes import log_notes
from tournaments.access import Need, holds, may_read
from tournaments.language import in_english
from tournaments.matches.models import Match
from tournaments.matches.records import match_record
from tournaments.status import status_of


@shared
@guard(Need.READ)
def match(request: HttpRequest, match: Match) -> HttpResponse:
    scores = match.sort.real_cards and holds(Need.SCORE, visitor(request), match.tournament)
    status = status_of(match, past_for(request, match.tournament))
    context = {**_whereabouts(request, match), **board(request, match), "may_score": scores}
    if match.places and match.sort.attended and not match.sort.real_cards:
        context["may_correct"] = holds(Need.MANAGE, visitor(request), match.tournament)
    return render(request, "watch/match.html", context | {"status": status})


@guard(Need.READ)
def replay(request: HttpRequest, match: Match) -> HttpResponse:
    context = _whereabouts(request, match)
    if match.state != Match.State.FINISHED:
        return render(request, "watch/no_replay.html", context, status=409)
    chances = with_key(request, reverse("api-chances", args=[match.id]))
    record = match_record(match)
    if not match.sort.real_cards:
        url = with_key(request, reverse("api-review", args=[match.id]))
        context["review"] = {"url": url, **log_notes(match, record, visitor(request))}
    context["replay"] = {
        **replay_data(record),
        "chancesUrl": None if match.sort.real_cards else chances,
    }
    return render(request, "watch/replay.html", context)


@bulky
@guard(Need.READ)
def replay_file(request: HttpRequest, match: Match) -> HttpResponse:
    disposition = content_disposition_header(True, f"replay-{match.id}.html")
    record = match_record(match)
    # The file has no catalog, so its cards must match its English sentences.
    with in_english():
        page = replay_html(record)
    return HttpResponse(page, headers={"Content-Disposition": disposition})


def _whereabouts(request: HttpRequest, match: Match) -> dict[str, Any]:
    """A seat's key opens its match, but not the private tournament around it."""
    tournament = match.tournament
    readable = tournament and may_read(tournament, visitor(request), request.GET.get("key", ""))
    return {"match": match, "tournament": tournament if readable else None}
