"""The page of one seat: the table, or before the start who is there so far."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from engine import Rules
from engine.catalog import describe_edition
from hitfire.web.boxes.words import meanings
from hitfire.web.forms import errors_on_top, number_in
from hitfire.web.guard import guard
from hitfire.web.own_seats import remember, sit_down
from hitfire.web.watch.status import SEAT_COOKIE
from tournaments import rates, status
from tournaments.access import Need
from tournaments.matches.models import Match, Seat
from tournaments.matches.positions import with_positions
from tournaments.phones import casual
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import Casual
from tournaments.phones.rematch import rematch
from tournaments.phones.seats import own_seat, seat_state
from tournaments.rounds.whereabouts import entrant_at
from tournaments.venues import calls


@guard(Need.KEY)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def seat_page(request: HttpRequest, match: Match) -> HttpResponse:
    seat = own_seat(match, request.GET.get("key", ""))
    if request.method == "POST":
        with errors_on_top(request):
            return _act(request, match, seat)
        return redirect(request.get_full_path())
    live = PhoneMatch.read(match)
    if live.match.state == Match.State.WAITING:
        return _lobby(request, live, seat)
    if request.headers.get("HX-Request"):
        return HttpResponseClientRefresh()
    data = {
        "match": match.id,
        "key": seat.key,
        "rules": match.rules,
        "edition": describe_edition(Rules(match.rules)),
        "meanings": meanings(Rules(match.rules)),
        "moveMs": live.move_seconds * 1000,
        "guided": not match.tournament_id and match.casual.guided,
        "friends": not match.tournament_id and sum(not one.bot for one in live.seats) > 1,
        "now": seat_state(live, seat.index),
        "events": with_positions(match.stream, live.history(seat.index, 0)),
    }
    context = {"match": match, "seat": seat, "data": data, "can_call": calls.can_call(match)}
    page = render(request, "phones/table.html", context | {"entrant": entrant_at(seat)})
    within = reverse("match", args=[match.id])
    page.set_cookie(SEAT_COOKIE, seat.key, path=within, httponly=True, samesite="Lax")
    if match.tournament_id:
        remember(page, seat)
    return page


def _act(request: HttpRequest, match: Match, seat: Seat) -> HttpResponse:
    if request.POST.get("do") == "rematch":
        new = rematch(match=match, seat=seat.index, address=rates.address(request))
        return sit_down(request, new)
    if request.POST.get("do") == "leave":
        casual.leave(match=match, key=seat.key)
        return redirect("play")
    if "vacate" in request.POST:
        index, name = number_in(request.POST["vacate"]), request.POST.get("name", "")
        casual.vacate(match=match, seat=seat.index, index=index, name=name)
    else:
        casual.start(match=match, seat=seat.index)
    return redirect(request.get_full_path())


def _lobby(request: HttpRequest, live: PhoneMatch, seat: Seat) -> HttpResponse:
    match, tournament = live.match, live.match.tournament
    context = {
        "match": match,
        "seat": seat,
        "seats": live.seats,
        "seq": live.row.seq,
        "free": casual.free_seats(live.seats),
        "is_host": not tournament and seat.index == match.casual.host,
        "may_start": not tournament and casual.may_start(match, seat.index),
        "is_rematch": not tournament and Casual.objects.filter(rematch=match).exists(),
        "invitation": None
        if tournament
        else reverse("join-match", args=[match.id], query={"key": match.casual.invite}),
        "status": status.status_of(match),
    }
    return render(request, "phones/lobby.html", context)
