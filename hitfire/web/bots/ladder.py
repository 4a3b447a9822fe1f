"""An edition's ladder, and where ratings go in a drawing, in percent of its width and height."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.editions import BUILT_IN
from hitfire.web.guard import guard
from tournaments.access import Need
from tournaments.ladder.models import Rating
from tournaments.ladder.standings import check_edition, standings

FIRST_EDITION = next(iter(BUILT_IN))
_PER_PAGE = 100


@dataclass(frozen=True)
class Bar:
    start: float
    width: float


@dataclass(frozen=True)
class Plot:
    line: str
    band: str
    # Each a rating and its distance from the top.
    ticks: list[tuple[int, float]]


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
    if len(points) < 2:
        return None
    # The first intervals are so wide that the rest would be a flat line, so they run off the edge.
    settled = [value for matches, value in points.items() if matches >= rating.matches / 20]
    low, high = min(mu - m for mu, m in settled), max(mu + m for mu, m in settled)
    step = next(step for step in (50, 100, 200, 500, 10_000) if (high - low) / step <= 5)
    bottom, top = math.floor(low / step) * step, math.ceil(high / step) * step

    def down(value: float) -> float:
        return round(100 * (top - value) / (top - bottom), 1)

    def trace(side: int) -> list[str]:
        return [
            f"{100 * (matches - 1) / (rating.matches - 1):.1f},{down(mu + side * margin)}"
            for matches, (mu, margin) in points.items()
        ]

    return Plot(
        line=" ".join(trace(0)),
        band=" ".join([*trace(1), *reversed(trace(-1))]),
        ticks=[(value, down(value)) for value in range(bottom, top + 1, step)],
    )


@require_safe
@guard(Need.ANYONE)
def ladder(request: HttpRequest, edition: str = FIRST_EDITION) -> HttpResponse:
    page = Paginator(standings(check_edition(edition)), _PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "edition": edition,
        "editions": list(BUILT_IN),
        "page": page,
        "rows": list(zip(page, bars(list(page)), strict=True)),
    }
    return render(request, "bots/ladder.html", context)
