"""The organizer's desk: the next thing to do, and the button that does it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from hitfire.web.forms import EXTRA_MINUTES, errors_on_top, number_in
from hitfire.web.guard import guard, member
from hitfire.web.setup.entrants import AddForm, add_from, found
from tournaments.access import Need
from tournaments.bots.sandbox import missing_packages
from tournaments.core import lookups
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import Refused
from tournaments.matches.clock import Hold
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match
from tournaments.results.standings import current_standings
from tournaments.rounds import course
from tournaments.rounds.bot_entries import entry_path
from tournaments.rounds.clocks import extend_round, pause_round, playing_tables
from tournaments.rounds.desk import Desk, Step, desk
from tournaments.rounds.drafts import as_seen, draw_version, lost_swaps
from tournaments.rounds.entrants import check_in, check_in_everybody
from tournaments.rounds.field import why_closed
from tournaments.rounds.incidents import rejoin
from tournaments.rounds.registration import join_path
from tournaments.rounds.time_limits import stage_lengths
from tournaments.rounds.unstarted import take_back, unseated
from tournaments.status import round_status, stopped_tables, with_status

_SHOWN = 40


@guard(Need.MANAGE)
@never_cache
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return render(request, "setup/desk_now.html", _now(tournament))
    form = AddForm(request.POST or None)
    if added := add_from(form, request, tournament):
        return redirect(f"{request.path}?added={added.number}#add")
    people = tournament.entrants.filter(bot="")
    context: dict[str, Any] = {
        "form": form,
        "added": people.filter(number=number_in(request.GET.get("added"))).first(),
        "join_path": join_path(tournament),
        "entry_path": entry_path(tournament),
        "stages": stage_lengths(tournament),
        "only_bots": tournament.automatic or (tournament.entrants.exists() and not people.exists()),
        "needs_sandbox": _needs_sandbox(tournament),
    }
    is_open = tournament.state == Tournament.State.OPEN
    context |= found(request, tournament) if is_open else {"closed": why_closed(tournament)}
    return render(request, "setup/desk.html", _now(tournament) | context)


@guard(Need.MANAGE)
@require_POST
def act(request: HttpRequest, tournament: Tournament, action: str) -> HttpResponse:
    by, number = member(request), number_in(request.POST.get("number"))
    following = "desk"
    with errors_on_top(request):
        match action:
            case "check-in":
                check_in(entrant=find_entrant(tournament, number), by=by)
            case "bring-back":
                messages.success(request, rejoin(entrant=find_entrant(tournament, number), by=by))
            case "check-in-all":
                check_in_everybody(tournament=tournament, by=by)
            case "start":
                course.start_tournament(tournament=tournament, by=by)
            case "publish" | "start-round":
                step = course.publish_round if action == "publish" else course.start_round
                # If the draw is no longer the one that was seen, the refusal shows the new one.
                following = "draw"
                seen = lookups.find_round(tournament, number)
                with as_seen(seen, request.POST.get("version", "")) as seen:
                    following = "desk"
                    step(round=seen, by=by)
            case "take-back":
                take_back(round=lookups.find_round(tournament, number), by=by)
            case "extend":
                round = lookups.find_round(tournament, number)
                extend_round(round=round, minutes=EXTRA_MINUTES, by=by)
            case "pause" | "resume":
                round = lookups.find_round(tournament, number)
                pause_round(round=round, paused=action == "pause", by=by)
            case _:
                raise Refused(_("There is no such action."))
    return redirect(following, tournament.id)


def _needs_sandbox(tournament: Tournament) -> bool:
    """Such a server takes no uploads, but a data folder from another machine can bring some."""
    if not missing_packages():
        return False
    unfinished = tournament.matches.exclude(state=Match.State.FINISHED)
    return unfinished.filter(seats__version__isnull=False).exists()


def _now(tournament: Tournament) -> dict[str, Any]:
    """The part of the page that follows the feed."""
    state = desk(tournament)
    context: dict[str, Any] = {
        "tournament": tournament,
        "desk": state,
        "path": _path(state),
        "version": state.round and state.step != Step.PLAY and draw_version(state.round),
        "lost_swaps": state.round and lost_swaps(tournament, state.round),
        "waiting": tournament.entrants.filter(status=Entrant.Status.WAITING)[:_SHOWN],
    }
    if state.step in (Step.REVIEW, Step.FINISHED):
        # Match points of different stages do not compare.
        top = current_standings(tournament)[:8]
        context["leaders"] = [row for row in top if row.stage == top[0].stage]
    elif state.round:
        unfinished = public_matches(tournament).exclude(state=Match.State.FINISHED)
        context["tables"] = with_status(unfinished[:_SHOWN])
        context["stopped"] = stopped_tables(tournament)
        if state.step == Step.START_ROUND:
            context["unseated"] = ", ".join(one.name for one in unseated(tournament, state.round))
        context["status"] = round_status(state.round)
        holds = playing_tables(tournament).order_by().values_list("holds", flat=True).distinct()
        context["paused"] = {Hold.ORGANIZER in held for held in holds}
    return context


def _path(state: Desk) -> list[tuple[str, bool]]:
    steps = [
        (Step.ADD_PLAYERS, _("Players")),
        (Step.CHECK_IN, _("Check-in")),
        (Step.START, pgettext("a step of a tournament", "Start")),
    ]
    if state.round:
        steps = [
            (Step.REVIEW, pgettext("who sits where", "Draw")),
            (Step.START_ROUND, _("Seats")),
            (Step.PLAY, pgettext("a step of a tournament", "Play")),
        ]
    if state.step == Step.FINISHED:
        return []
    return [(label, step == state.step) for step, label in steps]
