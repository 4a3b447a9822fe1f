"""Marks the pages that cost a process little, or much. hitfire/service reads the marks."""

from functools import wraps
from typing import Any

from django.db.models import Count, Max, Sum
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import patch_cache_control
from django.views.decorators.gzip import gzip_page

from hitfire.web.guard import View
from tournaments.core.models import Tournament
from tournaments.feeds import store
from tournaments.matches.models import Match
from tournaments.members.models import Season


def shared(view: View) -> View:
    """For a page that all strangers see alike, and that changes only with its feeds.

    They all get one copy, so it can hold no form that posts, and it sets no cookie. Whoever has
    an account or a key gets a page of their own.
    """

    @gzip_page
    @wraps(view)
    def marked(request: HttpRequest, **route: Any) -> HttpResponseBase:
        response = view(request, **route)
        if not getattr(request, "shared", False):
            patch_cache_control(response, private=True)
        return response

    marked.version = _version  # type: ignore[attr-defined]
    return marked


def _version(
    tournament_id: str = "", match_id: str = "", season_id: str = "", **_: object
) -> object:
    """Something that differs whenever the page of this route does."""
    if season_id.isalnum():
        return _season_version(season_id)
    if not (tournament_id + match_id or "-").isalnum():
        return Tournament.objects.aggregate(Count("id"), Sum("seq"))
    if not match_id:
        return Tournament.objects.filter(id=tournament_id).values_list("seq").first()
    found = Match.objects.filter(id=match_id).values_list("state", "tournament__seq").first()
    return found, store.last_seq(Match(id=match_id).stream)


def _season_version(season_id: str) -> object:
    """Its table gets new rows each time that it is drawn up."""
    season = Season.objects.filter(id=season_id).annotate(drawn=Max("rows"))
    own = season.values_list("name", "best", "bonus", "club__name", "club__visibility", "drawn")
    tournaments = Tournament.objects.filter(season=season_id)
    return own.first(), tournaments.aggregate(Count("id"), Sum("seq"))


def bulky(view: View) -> View:
    """For a page that takes as long as a file does, and so is made behind everything else."""
    view.bulky = True  # type: ignore[attr-defined]
    return view
