"""A ranking stage's ratings, the places that are still open, and who beat whom."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from hitfire.web.guard import guard
from hitfire.web.public.frame import framed, past_for
from hitfire.web.public.links import asked_number
from hitfire.web.shared import shared
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.formats import rated
from tournaments.formats.ratings import head_to_head
from tournaments.formats.types import RANKING, StageState
from tournaments.results.standings import Row, ranked

# The grid has a cell for each pair on a page.
ROWS_PER_PAGE = 64


@shared
@guard(Need.READ)
def ratings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    past = past_for(request, tournament)
    field = ranked(tournament, past)
    begun = {stage.number: at for at, stage in enumerate(field.stages) if stage.format == RANKING}
    context: dict[str, Any] = {"past": past}
    if begun:
        at = begun.get(asked_number(request, "stage") or 0, max(begun.values()))
        state, rows = field.standings.states[at], list(field.rows(field.standings.of_stage(at)))
        page = Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get("page"))
        over = past.tournament(tournament).state == Tournament.State.FINISHED
        context |= {
            "stage": field.stages[at],
            "begun": list(begun),
            "page": page,
            "over": over or at < len(field.stages) - 1,
            "played": rated.matches_played(state),
            "budget": rated.budget(state.plan, len(state.players)),
            "open": sum(r.estimate.best_place < r.estimate.worst_place for r in rows if r.estimate),
            "lines": _lines(list(page), state),
        }
    return framed(request, tournament, "public/ratings.html", context)


def _lines(rows: Sequence[Row], state: StageState) -> list[dict[str, Any]]:
    """Each row with its interval in percent of the chart's width, and its cells of the grid."""
    met = head_to_head(state)
    known = [row.estimate for row in rows if row.estimate and row.played]
    left = min((each.low for each in known), default=0)
    width = max((each.high for each in known), default=0) - left or 1
    return [
        {
            "row": row,
            "bar": {
                end: f"{100 * (row.rated[end] - left) / width:.1f}%"
                for end in ("low", "rating", "high")
            },
            "cells": [_cell(other, met.get((row.entrant, other.entrant))) for other in rows],
        }
        for row in rows
    ]


def _cell(other: Row, record: tuple[float, int] | None) -> dict[str, Any] | None:
    if record is None:
        return None
    ahead, matches = record
    percent = round(100 * ahead / matches)
    # A few matches get less colour, as they say less.
    lean = (2 * ahead - matches) / (matches + 10)
    tone = f"{'up' if lean > 0 else 'down'}-{min(3, int(abs(lean) * 7))}"
    return {"other": other.name, "percent": percent, "matches": matches, "tone": tone}
