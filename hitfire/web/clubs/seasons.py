"""A season's table, and the pages on which staff begin, change and crown it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from hitfire.web.clubs.frame import framed, viewer_of
from hitfire.web.edits import EditForm
from hitfire.web.forms import InputForm, errors_beside, errors_on_top
from hitfire.web.guard import guard, member
from hitfire.web.shared import shared
from tournaments.access import Need
from tournaments.clubs import seasons
from tournaments.clubs.reruns import next_name
from tournaments.clubs.spec import SEASON
from tournaments.core.inputs import stored
from tournaments.ledger.tables import table_of
from tournaments.members.models import Club, Season

_PER_PAGE = 100


class SeasonForm(InputForm):
    inputs = SEASON


class SeasonEditForm(EditForm, SeasonForm):
    pass


@shared
@guard(Need.CLUB_READ)
@require_safe
def table(request: HttpRequest, club: Club, season: Season) -> HttpResponse:
    viewer = viewer_of(request, club)
    page = Paginator(table_of(season), _PER_PAGE).get_page(request.GET.get("page"))
    theirs = viewer.tournaments().filter(season=season)
    context = {
        "season": season,
        "page": page,
        "final": theirs.exclude(final_of=None).first(),
        "evenings": theirs.values("id", "name", "visibility"),
    }
    return framed(request, viewer, "season", "club", **context)


@guard(Need.CLUB_STAFF)
def new(request: HttpRequest, club: Club) -> HttpResponse:
    last = club.seasons.first()
    like = stored(last, SEASON) | {"name": next_name(last.name)} if last else None
    form = SeasonForm(request.POST or None, like or {"name": _("Season 1")})
    if form.is_valid():
        with errors_beside(form):
            seasons.create_season(club=club, data=form.values())
            return redirect("club", club.id)
    return framed(request, viewer_of(request, club), "season_form", "", form=form)


@guard(Need.CLUB_STAFF)
def edit(request: HttpRequest, club: Club, season: Season) -> HttpResponse:
    if request.POST.get("do") == "delete":
        seasons.delete_season(season=season)
        messages.success(request, _("Deleted %(name)s.") % {"name": season.name})
        return redirect("club", club.id)
    form = SeasonEditForm(request.POST or None, stored(season, SEASON))
    if form.is_valid():
        with errors_beside(form):
            seasons.change_season(season=season, changes=form.values())
            return redirect("season", season.id)
    return framed(request, viewer_of(request, club), "season_form", "", form=form, season=season)


@guard(Need.CLUB_STAFF)
@require_POST
def final(request: HttpRequest, club: Club, season: Season) -> HttpResponse:
    with errors_on_top(request):
        data = {"players": request.POST.get("players") or None}
        return redirect("desk", seasons.seed_final(season=season, data=data, by=member(request)).id)
    return redirect("season", season.id)
