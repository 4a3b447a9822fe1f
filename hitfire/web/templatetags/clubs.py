"""What a club adds to the pages of its tournaments: `{% load clubs %}`."""

from typing import Any

from django import template

from hitfire.web.guard import visitor
from tournaments.clubs.history import Viewer
from tournaments.clubs.regulars import tick_list
from tournaments.clubs.reruns import why_no_rerun
from tournaments.core.models import Tournament
from tournaments.members.lookups import is_staff
from tournaments.members.models import Club, Season

register = template.Library()


@register.simple_tag(takes_context=True)
def club_roll(context: template.Context, tournament: Tournament) -> dict[str, Any] | None:
    """For the club's staff: its `regulars` and the `others`. At first, everybody is a regular."""
    user = visitor(context["request"])
    if not (user and is_staff(user, tournament.club_id)):
        return None
    ticks = tick_list(tournament, user)
    regulars = [tick for tick in ticks if tick.is_regular] or ticks
    return {
        "all": ticks,
        "regulars": regulars,
        "others": ticks[len(regulars) :],
        "here": sum(tick.present for tick in regulars),
        "awaited": " ".join(tick.member.id for tick in regulars if tick.is_awaited),
    }


@register.simple_tag(takes_context=True)
def may_run_again(context: template.Context, tournament: Tournament) -> bool:
    user = visitor(context["request"])
    return user is not None and not why_no_rerun(tournament, user)


@register.simple_tag(takes_context=True)
def home_of(context: template.Context, tournament: Tournament) -> dict[str, Club | Season | None]:
    """The tournament's `club` and `season`, unless the visitor is not meant to find them."""
    if tournament.club is None:
        return {}
    viewer = Viewer.of(tournament.club, visitor(context["request"]), "")
    if not viewer.is_staff and tournament.club.visibility != Club.Visibility.PUBLIC:
        return {}
    return {"club": viewer.club, "season": viewer.seasons().filter(id=tournament.season_id).first()}
