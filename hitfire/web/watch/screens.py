"""Screens for the hall and for a stream."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from hitfire.web.guard import guard, visitor
from hitfire.web.public.frame import framed, past_for
from hitfire.web.public.links import asked_number
from hitfire.web.public.tables import board, featured, seating_list
from tournaments.access import Need, holds
from tournaments.core.models import Round, Tournament
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match
from tournaments.results.standings import current_standings
from tournaments.status import State, round_status, status_of, with_status

SLIDES = {
    "seatings": gettext_lazy("Seatings"),
    "clock": gettext_lazy("Clock"),
    "standings": gettext_lazy("Standings"),
    "table": gettext_lazy("Table"),
}
# What fits a 16:9 screen in letters that are a twentieth of its height.
NAMES_PER_SLIDE = 18
ROWS_PER_SLIDE = 16
MOST_STANDINGS_SLIDES = 4
HELD_PER_SLIDE = 3
OVERLAY_ROWS = 5


@guard(Need.READ)
def screens(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {"slides": SLIDES, "manages": holds(Need.MANAGE, visitor(request), tournament)}
    return framed(request, tournament, "watch/screens.html", context)


@guard(Need.READ)
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """One slide of the cycle. projector.js asks for each in turn."""
    past = past_for(request, tournament, shared=True)
    tournament, round = past.tournament(tournament), past.round(tournament)
    shown = featured(tournament, past=past, table=asked_number(request, "table"), ended=round)
    unfinished = round is not None and round.state != Round.State.FINISHED
    seatings = seating_list(tournament, round) if round and unfinished else []
    standings = current_standings(tournament, past)[: MOST_STANDINGS_SLIDES * ROWS_PER_SLIDE]
    parts: dict[str, list[Any]] = {
        "seatings": _split(seatings, NAMES_PER_SLIDE),
        "clock": [()] if unfinished else [],
        "standings": _split(standings, ROWS_PER_SLIDE),
        "table": [()] if shown else [],
    }
    matches = public_matches(tournament).filter(round=round)
    tables = matches.count()
    wanted = _wanted(request, list(SLIDES))
    if round and round.state == Round.State.PUBLISHED and "seatings" in wanted:
        # Everybody is looking for their table.
        wanted = ["seatings"]
    elif shown and unfinished and tables == 1 and wanted == list(SLIDES):
        # Everybody is watching the one table.
        wanted = ["table"]
    elif tournament.state == Tournament.State.FINISHED:
        # The final's result stays where its last card was.
        wanted = [kind for kind in ("table", "standings") if kind in wanted] or ["standings"]
    slides = [(kind, rows) for kind in wanted for rows in parts[kind]] or [("welcome", ())]
    number = (asked_number(request, "slide") or 0) % len(slides)
    kind, rows = slides[number]
    open_tables = matches.exclude(past.in_state(Match.State.FINISHED))
    found = with_status(open_tables.prefetch_related(None), past) if kind == "clock" else []
    # A pause of the whole round is said once, and not for each table.
    held = [pair for pair in found if pair[1].state in (State.QUEUED, State.JAMMED)]
    context = {
        "past": past,
        "tournament": tournament,
        "round": round,
        "status": status_of(shown, past)
        if shown and kind == "table"
        else round and round_status(round, past),
        "number": number,
        "count": len(slides),
        "kind": kind,
        "rows": rows,
        # Match points of different stages do not compare.
        "scored_stage": standings[0].stage if standings else None,
        "lines": 2 * ceil(len(rows) / 2),
        "seconds": max(3, asked_number(request, "seconds") or 12) * (2 if kind == "table" else 1),
        "tables": tables,
        "playing": sum(status.state == State.PLAYING for _, status in found),
        "held": held[:HELD_PER_SLIDE],
        "more_held": len(held[HELD_PER_SLIDE:]),
        **board(request, shown if kind == "table" else None, shared=True),
    }
    return render(request, "watch/projector.html", context)


@guard(Need.READ)
def overlay(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    wanted = _wanted(request, ("table", "standings"))
    past = past_for(request, tournament)
    round = past.round(tournament)
    shown = featured(tournament, past=past, table=asked_number(request, "table"), ended=round)
    context = {
        "past": past,
        "tournament": past.tournament(tournament),
        "round": round,
        "status": status_of(shown, past)
        if shown and "table" in wanted
        else round and round_status(round, past),
        "rows": current_standings(tournament, past)[:OVERLAY_ROWS] if "standings" in wanted else [],
        **board(request, shown if "table" in wanted else None),
    }
    return render(request, "watch/overlay.html", context)


def _wanted(request: HttpRequest, choices: Sequence[str]) -> list[str]:
    asked = ",".join(request.GET.getlist("show")).lower().split(",")
    return [choice for choice in choices if choice in asked] or list(choices)


def _split(rows: Sequence[Any], most: int) -> list[Sequence[Any]]:
    """Slides of about equal length, so that the last is not left with one name."""
    size = 2 * ceil(len(rows) / ceil(len(rows) / most) / 2) if rows else 1
    return [rows[start : start + size] for start in range(0, len(rows), size)]
