"""The scorekeeper's pages: a round's tables, and the score sheet of one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.hands import shared_spellings
from hitfire.web.forms import EXTRA_MINUTES
from hitfire.web.guard import guard, member, visitor
from tournaments.access import Need, holds
from tournaments.core.lookups import latest_round, published_rounds
from tournaments.core.models import Round, Tournament
from tournaments.errors import Conflict, Refused
from tournaments.language import retold
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort
from tournaments.rounds.clocks import call_time_on_round, extend_round
from tournaments.sheet import codes
from tournaments.sheet.boxes import describe_boxes, rules_by_box
from tournaments.sheet.view import show_sheet
from tournaments.status import round_status, stopped_tables, with_status

_TABLES_PER_PAGE = 60


@guard(Need.KEY)
@require_safe
@cache_control(private=True, no_cache=True)
def score(request: HttpRequest, match: Match) -> HttpResponse:
    """The browser may keep a copy, which it shows with no network when its user comes back."""
    key = request.GET.get("key", "")
    scorer = codes.admit_scorer(match, visitor(request), key)
    official = not isinstance(scorer, str)
    data = {
        "sheet": show_sheet(match, scorer),
        "made": timezone.now(),
        "key": "" if official else key,
        "official": official,
        "title": _("Table %(number)s") % {"number": match.table},
        "realCards": match.sort.real_cards,
        "editions": describe_boxes(match),
        "spellings": shared_spellings([rules.box for rules in rules_by_box(match).values()]),
    }
    context = {"match": match, "tournament": match.tournament, "data": data, "official": official}
    table_path = codes.table_path(match) if official else ""
    return render(request, "sheet/score.html", {**context, "table_path": table_path})


@guard(Need.SCORE)
@require_safe
@never_cache
def scores(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rounds, shown = _rounds(request, tournament)
    tables = public_matches(tournament).filter(of_sort(attended=True), round=shown)
    open_tables = tables.exclude(state=Match.State.FINISHED).count()
    tables = tables.alias(over=Q(state=Match.State.FINISHED)).order_by("over", "table")
    reopened = public_matches(tournament).filter(
        state=Match.State.RUNNING, round__state=Round.State.FINISHED
    )
    page = Paginator(tables, _TABLES_PER_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {
        "tournament": tournament,
        "rounds": rounds,
        "round": shown,
        "status": shown and round_status(shown),
        "latest": latest_round(tournament),
        "page": page,
        "tables": with_status(page),
        "open_tables": open_tables,
        "stopped": stopped_tables(tournament),
        "reopened": reopened.exclude(round=shown),
        "organizer": holds(Need.MANAGE, visitor(request), tournament),
        "self_scoring": codes.is_allowed(tournament),
        "extra_minutes": EXTRA_MINUTES,
    }
    template = "round" if "HX-Request" in request.headers else "scores"
    return render(request, f"sheet/{template}.html", context)


@guard(Need.MANAGE)
@require_POST
def run_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    do, by = request.POST.get("do"), member(request)
    round = latest_round(tournament, drafts=False)
    try:
        if round and request.POST.get("round") not in (None, str(round.id)):
            raise Conflict(
                _("That page showed an earlier round. This is %(round)s.")
                % {"round": retold(round.title)}
            )
        if do == "extend" and round:
            extend_round(round=round, minutes=EXTRA_MINUTES, by=by)
            messages.success(
                request,
                ngettext(
                    "%(round)s has %(count)s more minute.",
                    "%(round)s has %(count)s more minutes.",
                    EXTRA_MINUTES,
                )
                % {"count": EXTRA_MINUTES, "round": retold(round.title)},
            )
        elif do == "call-time":
            call_time_on_round(tournament=tournament, by=by)
            messages.success(
                request, _("Time is called: the game that each table is playing is its last.")
            )
        elif do in ("allow", "forbid"):
            codes.allow_self_scoring(tournament=tournament, allowed=do == "allow", by=by)
    except Refused as error:
        messages.error(request, str(error))
    return redirect("scores", tournament.id)


@guard(Need.SCORE)
@require_safe
def table_codes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    shown = _rounds(request, tournament)[1]
    tables = public_matches(tournament).filter(of_sort(real_cards=True), round=shown)
    page = Paginator(tables, _TABLES_PER_PAGE).get_page(request.GET.get("page"))
    linked = [(match, path) for match in page if (path := codes.table_path(match))]
    context = {"tournament": tournament, "round": shown, "tables": linked, "page": page}
    return render(request, "sheet/codes.html", context)


def _rounds(request: HttpRequest, tournament: Tournament) -> tuple[list[Round], Round | None]:
    """The published rounds, and the one that was asked for or else the last."""
    rounds = list(published_rounds(tournament.id).select_related("stage"))
    asked = [round for round in rounds if str(round.id) == request.GET.get("round")]
    return rounds, next(reversed(asked or rounds), None)
