from collections.abc import Sequence, Set
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Case, Count, Exists, OuterRef, Q, Subquery, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hitfire.web.guard import guard, visitor
from hitfire.web.own_seats import ways_back
from hitfire.web.public.frame import framed, past_for
from hitfire.web.public.links import asked_number
from hitfire.web.public.tables import board, featured, round_tables
from hitfire.web.shared import shared
from tournaments.access import Need, listed_tournaments
from tournaments.core.models import Entrant, Round, Tournament
from tournaments.matches.models import Match, Seat
from tournaments.results.past import Past
from tournaments.results.standings import Row, ranked, stage_standings
from tournaments.results.working import working_of
from tournaments.standings import TIEBREAKS
from tournaments.status import round_status, with_status

TOURNAMENTS_PER_PAGE = 30
ROWS_PER_PAGE = 50
TABLES_PER_PAGE = 48
TABLES_IN_OVERVIEW = 12
BYES_NAMED = 30


@shared
@guard(Need.ANYONE)
def tournaments(request: HttpRequest) -> HttpResponse:
    rounds = Round.objects.filter(stage__tournament=OuterRef("id")).exclude(state=Round.State.DRAFT)
    listed = (
        listed_tournaments(visitor(request))
        .annotate(
            size=Count("entrants", filter=Q(entrants__status=Entrant.Status.ACTIVE)),
            round_title=Subquery(rounds.reverse().values("title")[:1]),
        )
        .order_by(
            Case(
                When(state=Tournament.State.RUNNING, then=0),
                When(state=Tournament.State.OPEN, then=1),
                default=2,
            ),
            "-created_at",
            "id",
        )
    )
    page = Paginator(listed, TOURNAMENTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "back": ways_back(request)}
    context |= board(request, featured(*page), shared=True)
    return render(request, "public/tournaments.html", context)


@shared
@guard(Need.READ)
def tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    past = past_for(request, tournament)
    round = past.round(tournament)
    if round is None:
        entrants = tournament.entrants.filter(status=Entrant.Status.ACTIVE)
        waiting = Paginator(entrants, 2 * ROWS_PER_PAGE).get_page(request.GET.get("page"))
        return framed(request, tournament, "public/entrants.html", {"page": waiting, "past": past})
    field = ranked(tournament, past)
    rows = field.rows(field.standings.overall)
    begun = list({each.stage_id: each.stage for each in past.rounds(tournament)}.values())
    asked = asked_number(request, "stage")
    stage = next((each.number for each in begun if each.number == asked), None)
    shown = stage_standings(tournament, stage, past) if stage else rows
    page = Paginator(shown, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    tables = Paginator(round_tables(tournament, round), TABLES_IN_OVERVIEW).page(1)
    over = past.tournament(tournament).state == Tournament.State.FINISHED
    context = {
        "past": past,
        "round": round,
        "round_status": round_status(round, past),
        "tables": tables,
        "tiles": with_status(tables, past),
        "page": page,
        "begun": begun,
        "shown_stage": stage,
        "in_play": round.state == Round.State.RUNNING and stage in (None, round.stage.number),
        "has_points": not all(row.reached for row in page),
        "has_ratings": any(row.estimate for row in page),
        "lines": _lines(round, list(page), shown, past),
        "tiebreaks": list({n: TIEBREAKS[n] for row in page for n in row.tiebreaks}.values()),
        "podium": _podium(rows[:3], field.standings.came) if over and rows[0].leads else [],
        **board(request, featured(tournament, past=past)),
    }
    return framed(request, tournament, "public/tournament.html", context)


@shared
@guard(Need.READ)
def working(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    past = past_for(request, tournament)
    context = {"past": past, "working": working_of(tournament, number, past)}
    return framed(request, tournament, "public/working.html", context)


def _podium(best: Sequence[Row], came: Set[int]) -> list[Row]:
    """Whoever forfeited every match has a place in the standings, but gets no medal."""
    return [row for row in best if row.leads or row.entrant in came]


def _lines(
    round: Round, rows: Sequence[Row], among: Sequence[Row], past: Past
) -> list[dict[str, Any]]:
    """Each row with its named tiebreaks, and its total in the match that it is playing."""
    running = round.matches.filter(past.in_state(Match.State.RUNNING), copy=0)
    playing = Seat.objects.filter(
        Exists(running.filter(id=OuterRef("match"))),
        entrant__tournament=round.stage.tournament_id,
        entrant__number__in=[row.entrant for row in rows],
    ).values_list("entrant__number", "index", "match", "match__result")
    now = {
        entrant: {"match": match, "total": result["totals"][seat] if result else 0}
        for entrant, seat, match, stored in playing
        for result in [past.results.get(match, stored)]
    }
    return [
        {
            "row": row,
            "values": [(TIEBREAKS[name], value) for name, value in row.tiebreaks.items()],
            "next": among[row.place] if row.place < len(among) else None,
            # Until a round is over most rows are level, and the lot decides nothing yet.
            "by_lot": (round.state == Round.State.FINISHED or row.stage < round.stage.number)
            and any(each.by_lot for each in among[max(0, row.place - 2) : row.place]),
            "now": now.get(row.entrant),
        }
        for row in rows
    ]


@shared
@guard(Need.READ)
def rounds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    past = past_for(request, tournament)
    published = past.rounds(tournament)
    asked = (asked_number(request, "stage"), asked_number(request, "round"))
    latest = published[-1] if published else None
    round = next((r for r in published if (r.stage.number, r.number) == asked), latest)
    byes = round.byes if round else []
    tables = Paginator(round_tables(tournament, round), TABLES_PER_PAGE)
    page = tables.get_page(request.GET.get("page"))
    context = {
        "past": past,
        "rounds": published,
        "round": round,
        "round_status": round and round_status(round, past),
        "page": page,
        "tiles": with_status(page, past),
        "byes": tournament.entrants.filter(number__in=byes[:BYES_NAMED]),
        "more_byes": len(byes[BYES_NAMED:]),
    }
    return framed(request, tournament, "public/rounds.html", context)
