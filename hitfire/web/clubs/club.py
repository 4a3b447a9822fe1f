"""The list of clubs, a club's own page, and its settings."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.http import require_POST, require_safe

from hitfire.web.clubs.frame import framed, viewer_of
from hitfire.web.edits import EditForm
from hitfire.web.forms import InputForm, errors_beside, errors_on_top
from hitfire.web.guard import guard, member, visitor
from tournaments.access import Need
from tournaments.clubs import settings
from tournaments.clubs.reruns import last_evening
from tournaments.clubs.seasons import create_season
from tournaments.clubs.spec import CLUB
from tournaments.core.inputs import stored
from tournaments.core.models import Tournament
from tournaments.errors import Forbidden
from tournaments.ledger.tables import table_of
from tournaments.members.lookups import listed_clubs
from tournaments.members.models import Club
from tournaments.names import tidy

_LEADERS = 10
_PER_PAGE = 20


class NewClubForm(InputForm):
    inputs = {"name": CLUB["name"]}


class ClubForm(EditForm, InputForm):
    inputs = CLUB
    venue = forms.TypedChoiceField(
        label=gettext_lazy("Home venue"),
        help_text=gettext_lazy("The club’s new tournaments take their launchers from it."),
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, data: Any, club: Club, venues: list[tuple[Any, str]]) -> None:
        super().__init__(data, stored(club, CLUB), initial={"venue": club.venue_id})
        self.fields["venue"].choices = [("", pgettext("venue", "None")), *venues]  # type: ignore[attr-defined]


@guard(Need.ANYONE)
def listing(request: HttpRequest) -> HttpResponse:
    form, user = NewClubForm(request.POST or None), visitor(request)
    if form.is_valid():
        if not (user and user.is_organizer):
            raise Forbidden(_("Only an organizer’s account can found a club."))
        with errors_beside(form):
            club = settings.create_club(data=form.values(), by=user)
            create_season(club=club, data={"name": _("Season 1")})
            return redirect("club", club.id)
    page = Paginator(listed_clubs(user), 60).get_page(request.GET.get("page"))
    return render(request, "clubs/clubs.html", {"form": form, "page": page})


@guard(Need.CLUB_READ)
@require_safe
def home(request: HttpRequest, club: Club) -> HttpResponse:
    viewer = viewer_of(request, club)
    seasons, tournaments = list(viewer.seasons()), viewer.tournaments()
    context: dict[str, Any] = {
        "seasons": seasons,
        "rows": table_of(seasons[0])[:_LEADERS] if seasons else [],
        "page": Paginator(tournaments, _PER_PAGE).get_page(request.GET.get("page")),
    }
    if viewer.is_staff:
        context["unfinished"] = tournaments.exclude(state=Tournament.State.FINISHED).first()
        context["last"] = last_evening(club)
    return framed(request, viewer, "club", "club", **context)


@guard(Need.CLUB_STAFF)
def settings_page(request: HttpRequest, club: Club) -> HttpResponse:
    user = member(request)
    venues = list(settings.venues_for(user, club).values_list("id", "name"))
    form = ClubForm(request.POST or None, club, venues)
    if form.is_valid():
        with errors_beside(form):
            settings.change_club(club=club, changes=form.edited(), by=user)
            messages.success(request, _("Saved."))
            return redirect("club-settings", club.id)
    viewer = viewer_of(request, club)
    context = {
        "form": form,
        "outside": settings.organized_by(user).filter(club=None)[:200],
        "inside": viewer.tournaments().select_related("season"),
    }
    return framed(request, viewer, "settings", "club-settings", **context)


@guard(Need.CLUB_STAFF)
@require_POST
def tournaments(request: HttpRequest, club: Club) -> HttpResponse:
    """Brings a tournament in, moves it to a season, or takes it out."""
    chosen, season = request.POST.get("tournament", ""), request.POST.get("season", "")
    with errors_on_top(request):
        if request.POST.get("do") == "take-out":
            settings.take_out(club=club, tournament_id=chosen, by=member(request))
            messages.success(request, _("It is out of the club, its seasons and its ratings."))
        else:
            moved = settings.bring_in(
                club=club, tournament_id=chosen, season_id=season, by=member(request)
            )
            done = _("%(name)s counts for the ratings, and for no season.")
            if moved.season:
                done = _("%(name)s counts for %(season)s.")
            season = moved.season.name if moved.season else ""
            messages.success(request, done % {"name": moved.name, "season": season})
    return redirect("club-settings", club.id)


@guard(Need.CLUB_STAFF)
@require_POST
def delete(request: HttpRequest, club: Club) -> HttpResponse:
    if tidy(request.POST.get("confirm", "")[:500]).casefold() != club.name.casefold():
        messages.error(
            request, _("To delete the club, type its name: %(name)s") % {"name": club.name}
        )
        return redirect("club-settings", club.id)
    settings.delete_club(club=club)
    messages.success(request, _("Deleted %(name)s.") % {"name": club.name})
    return redirect("clubs")
