"""Pages that look ahead or back: a unit's fairness and the planner."""

import json
from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from hitfire.web.guard import guard
from hitfire.web.venues.forms import PlanForm, WhatIfForm
from hitfire.web.venues.staff import refusals_on, staff_page
from launcher.fairness import SHOTS_TO_FIT
from launcher.models import Unit, Venue
from tournaments import rates
from tournaments.access import Need
from tournaments.console import fleet, forecast, planner
from tournaments.console.rehearsal import BREAK_SECONDS
from tournaments.core.models import Tournament
from tournaments.formats.types import format_name
from tournaments.venues import lengths
from tournaments.venues.models import Hosting

_EXAMPLE = {"players": 40, "units": 6, "hours": 3, "table": 4, "edition": "attack"}
_ASSUMED = {
    "deal_seconds": lengths.SECONDS_PER_DEAL,
    "break_minutes": BREAK_SECONDS // 60,
    "tables_to_measure": lengths.TABLES_TO_MEASURE,
}


@staff_page
def fairness(request: HttpRequest, unit: Unit) -> HttpResponse:
    verdict = fleet.verdict(unit)
    presses = [(r["press"], r["fired"], r["tries"], r["expected"]) for r in verdict.by_press]
    sizes = [(r["cards"], r["shots"], verdict.counts.shots, r["expected"]) for r in verdict.by_size]
    context = {
        "unit": unit,
        "venue": unit.venue,
        "verdict": verdict,
        "presses": _bars(presses),
        "sizes": _bars([row for row in sizes if row[1] or row[3]]),
        "profile": json.dumps(verdict.profile),
        "shots_to_fit": SHOTS_TO_FIT,
    }
    return render(request, "venues/fairness.html", context)


def _bars(rows: list[tuple[int, int, int, float]]) -> list[dict[str, Any]]:
    shares = [(name, part / whole if whole else 0, whole, due) for name, part, whole, due in rows]
    top = max((max(seen, due) for _name, seen, _whole, due in shares), default=1)
    return [
        {"name": name, "of": whole, "seen": 100 * seen, "due": 100 * due, "top": 100 * top}
        for name, seen, whole, due in shares
    ]


@guard(Need.ANYONE)
def plan(request: HttpRequest) -> HttpResponse:
    return _plan(request, None, _EXAMPLE)


@staff_page
def plan_here(request: HttpRequest, venue: Venue) -> HttpResponse:
    first = venue.units.filter(retired=False).first()
    if first is None:
        return _plan(request, venue, _EXAMPLE)
    edition = "blast" if first.model == "blaster" else "attack"
    return _plan(request, venue, _EXAMPLE | {"units": None, "edition": edition})


@guard(Need.STAFF)
def plan_tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, found = WhatIfForm(request.GET), None
    if tournament.state != Tournament.State.OPEN:
        del form.fields["players"]
    if form.is_valid():
        with refusals_on(form):
            _count_plan(request)
            found = forecast.forecast(tournament, **form.cleaned_data)
    context = {
        "tournament": tournament,
        "form": form,
        "plan": found,
        "hosting": Hosting.objects.filter(tournament=tournament).first(),
        **_ASSUMED,
    }
    return render(request, "venues/forecast.html", context)


def _count_plan(request: HttpRequest) -> None:
    rates.limit("plans", rates.address(request), most=planner.PLANS_PER_MINUTE, per="minute")


def _plan(request: HttpRequest, venue: Venue | None, example: dict[str, Any]) -> HttpResponse:
    form = PlanForm({"scoring": "winner"} | example | request.GET.dict())
    context: dict[str, Any] = {"venue": venue, "form": form}
    if form.is_valid():
        with refusals_on(form):
            _count_plan(request)
            question = planner.Question(venue=venue, **form.cleaned_data)
            answer = planner.plan(question)
            context |= {
                "question": question,
                "plan": answer,
                "options": [_in_words(option) for option in answer.options],
                # The time that there is ends halfway along each bar.
                "scale": question.hours * 120,
                **_ASSUMED,
            }
    return render(request, "venues/planner.html", context)


def _in_words(option: planner.Option) -> dict[str, Any]:
    def hours(minutes: int) -> str:
        if minutes < 60:
            return _("%(minutes)s min") % {"minutes": minutes}
        return _("%(hours)s h %(minutes)s") % {
            "hours": minutes // 60,
            "minutes": f"{minutes % 60:02}",
        }

    return asdict(option) | {
        "format": format_name(option.format),
        "takes": hours(option.minutes),
        "range": pgettext("length of time", "%(low)s to %(high)s")
        % {"low": hours(option.low), "high": hours(option.high)},
    }
