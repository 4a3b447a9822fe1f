"""An edition's ladder, and where ratings go in a drawing, in percent of its width and height."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.editions import BUILT_IN
from hitfire.web.guard import guard
from hitfire.web.plots import Plot, rating_plot
from tournaments.access import Need
from tournaments.ladder.models import Rating
from tournaments.ladder.standings import check_edition, standings

FIRST_EDITION = next(iter(BUILT_IN))
_PER_PAGE = 100


@dataclass(frozen=True)
class Bar:
    start: float
    width: float


def bars(ratings: Sequence[Rating]) -> list[Bar]:
    """Each rating's interval, on one axis."""
    low = min((rating.mu - rating.margin for rating in ratings), default=0)
    span = max((rating.mu + rating.margin for rating in ratings), default=0) - low
    return [
        Bar(round(100 * (r.mu - r.margin - low) / span, 1), round(200 * r.margin / span, 1))
        for r in ratings
    ]


def plot(rating: Rating) -> Plot | None:
    """The rating and its interval by matches played."""
    points = {point.matches: (point.mu, point.margin) for point in rating.points.all()}
    points[rating.matches] = (rating.mu, rating.margin)
    return rating_plot(points)


@require_safe
@guard(Need.ANYONE)
def ladder(request: HttpRequest, edition: str = FIRST_EDITION) -> HttpResponse:
    page = Paginator(standings(check_edition(edition)), _PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "edition": edition,
        "box": BUILT_IN[edition],
        "editions": list(BUILT_IN),
        "page": page,
        "rows": list(zip(page, bars(list(page)), strict=True)),
    }
    return render(request, "bots/ladder.html", context)
