from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hitfire.web.guard import guard, visitor
from tournaments.access import Need, listed_tournaments
from tournaments.events.models import Tournament
from tournaments.events.ranking import current_standings
from tournaments.events.rounds import latest_round
from tournaments.matches.listing import public_matches


@guard(Need.ANYONE)
def tournaments(request: HttpRequest) -> HttpResponse:
    listed = listed_tournaments(visitor(request)).annotate(size=Count("entrants"))
    page = Paginator(listed, 30).get_page(request.GET.get("page"))
    return render(request, "public/tournaments.html", {"page": page})


@guard(Need.READ)
def tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round = latest_round(tournament, drafts=False)
    context = {
        "tournament": tournament,
        "round": round,
        "matches": public_matches(tournament).filter(round=round)[:24],
        "page": Paginator(current_standings(tournament), 100).get_page(request.GET.get("page")),
    }
    fragment = "HX-Request" in request.headers
    return render(request, f"public/tournament{'_live' if fragment else ''}.html", context)
