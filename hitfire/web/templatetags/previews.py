"""What a chat shows of a tournament whose link is shared, as Open Graph."""

from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.templatetags.static import static
from django.utils import dateformat
from django.utils.text import Truncator
from django.utils.translation import pgettext

from api.base import absolute
from hitfire.web.templatetags.hitfire import game_words
from tournaments.core.models import Tournament
from tournaments.venues.models import Hosting

register = template.Library()


@register.inclusion_tag("public/preview.html", takes_context=True)
def link_preview(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    """A private tournament has none: a chat's robot fetches a link with its key."""
    listed = tournament.visibility == Tournament.Visibility.PUBLIC
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        return {"listed": listed}
    what = " ".join(tournament.description.split()) or game_words(tournament.rules)
    facts = filter(None, (_when(tournament), tournament.place, Truncator(what).chars(200)))
    return {
        "listed": listed,
        "title": tournament.name,
        "summary": " · ".join(facts),
        "url": absolute(context["request"], context["request"].path),
        # Chats show no SVG.
        "image": absolute(context["request"], static("hitfire/logo.png")),
    }


def _when(tournament: Tournament) -> str:
    """A preview runs no script, so it names the venue's zone rather than use the reader's."""
    if tournament.starts_at is None:
        return ""
    zone = Hosting.objects.filter(tournament=tournament).values_list("venue__time_zone").first()
    local = tournament.starts_at.astimezone(ZoneInfo(zone[0]) if zone else UTC)
    # Translators: in the letters of Django's `date` filter, as in Thu 5 Mar 2026, 19:30 CET.
    return dateformat.format(local, pgettext("date format", "D j M Y, H:i T"))
