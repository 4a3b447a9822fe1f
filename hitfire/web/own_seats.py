"""The seats that a visitor has taken, kept so that a closed tab loses no match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tournaments.matches.models import Match, Seat
from tournaments.phones.match import PhoneMatch

_SEATS = "play_seats"
_MOST_SEATS = 5
_LAST_SEAT = "last_seat"
_A_DAY = 24 * 60 * 60


def seat_path(seat: Seat) -> str:
    return reverse("seat", args=[seat.match_id], query={"key": seat.key})


def sit_down(request: HttpRequest, seat: Seat) -> HttpResponse:
    others = [taken for taken in request.session.get(_SEATS, []) if taken[0] != seat.match_id]
    request.session[_SEATS] = [*others, [seat.match_id, seat.key]][-_MOST_SEATS:]
    return redirect(seat_path(seat))


def remember(page: HttpResponse, seat: Seat) -> None:
    """A tournament's seat is reached by a link, and a GET cannot write to the session."""
    value = f"{seat.match_id}/{seat.key}"
    page.set_signed_cookie(_LAST_SEAT, value, max_age=_A_DAY, httponly=True, samesite="Lax")


def own_seats(request: HttpRequest) -> list[Seat]:
    taken = dict(request.session.get(_SEATS, []))
    if last := request.get_signed_cookie(_LAST_SEAT, default=""):
        match_id, _, key = last.partition("/")
        taken[match_id] = key
    seats = Seat.objects.filter(match__in=taken, key__in=taken.values()).select_related("match")
    return list(seats.order_by("-match__created_at"))


def ways_back(request: HttpRequest) -> list[tuple[str, Match]]:
    """The path to each seat that is still in play, with its match."""
    return [
        (seat_path(seat), seat.match)
        for seat in own_seats(request)
        if seat.match.state != Match.State.FINISHED and PhoneMatch(seat.match).is_in(seat.index)
    ]
