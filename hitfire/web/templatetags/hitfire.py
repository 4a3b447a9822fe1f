"""Tags that every page may use: `{% load hitfire %}`."""

import time
from collections.abc import Mapping
from datetime import UTC, datetime
from math import ceil
from typing import Any

import segno
from django import template
from django.urls import reverse
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from api import base
from engine.definitions import read_edition
from engine.editions import EDITIONS
from hitfire.web.cards import card
from hitfire.web.public.links import feed_url, with_key
from hitfire.web.watch.status import status_context
from tournaments.language import retold
from tournaments.matches.models import Match

register = template.Library()
register.simple_tag(card)
register.simple_tag(feed_url)


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    """The address of a path as a phone in the hall reaches it."""
    if not path.startswith("/"):
        return path
    return base.absolute(context["request"], path)


@register.simple_tag(takes_context=True)
def qr(context: template.Context, url: str, label: str = "") -> SafeString:
    """A QR code of an address or a path, black on white in either colour scheme."""
    drawing = segno.make(absolute(context, url), micro=False).svg_inline(
        border=3, light="#fff", omitsize=True, svgclass=None, lineclass=None
    )
    # The drawing holds only the code's squares, none of the text.
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>',
        label or _("QR code"),
        mark_safe(drawing),
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, section: str, text: str) -> SafeString:
    """A link of the header to the page named `section`, marked while the visitor is in it."""
    href, path = reverse(section), getattr(context.get("request"), "path", "")
    if path == href or path.startswith(f"/{section}/"):
        return format_html('<a href="{}" aria-current="page">{}</a>', href, text)
    return format_html('<a href="{}">{}</a>', href, text)


@register.simple_tag(takes_context=True)
def key_query(context: template.Context, **query: object) -> str:
    """To follow a `{% url %}`: `query`, and the `?key=` that opened this page."""
    return with_key(context["request"], "", **query)


@register.simple_tag(takes_context=True)
def server_address(context: template.Context) -> str:
    return absolute(context, reverse("tournaments"))


@register.simple_tag(takes_context=True)
def countdown(context: template.Context, seconds: float, running: bool = True) -> SafeString:
    """site.js counts on from the server's figure, as a device's own clock may be off."""
    seconds = max(0, round(seconds, 1))
    left = ceil(seconds)
    since = f' data-at="{time.time():.2f}"' if hasattr(context.get("request"), "shared") else ""
    return format_html(
        '<span role="timer" data-seconds-left="{}"{}>{}</span>',
        seconds,
        mark_safe(since) if running else " data-stopped",
        f"{left // 60}:{left % 60:02}",
    )


@register.inclusion_tag("parts/table_status.html", takes_context=True)
def table_status(context: template.Context, match: Match) -> dict[str, Any]:
    """A table's status, which keeps itself current."""
    return status_context(context["request"], match) | {"request": context["request"]}


@register.simple_tag
def moment(when: datetime, time_style: str = "short") -> SafeString:
    """A date and time, which site.js rewrites in the reader's own time zone."""
    # Translators: in the letters of Django's `date` filter, as in 05 Mar 2026, 19:30.
    text = dateformat.format(when.astimezone(UTC), pgettext("date format", "d M Y, H:i T"))
    return format_html(
        '<time datetime="{}" data-moment="{}">{}</time>', when.isoformat(), time_style, text
    )


@register.filter
def game_words(rules: Mapping[str, Any]) -> str:
    """Such as "UNO Attack, first to 500"."""
    box, most = read_edition(rules["edition"]), rules.get("max_games")
    edition = f"UNO {box.name.replace('-', ' ').title()}" if box.name in EDITIONS else box.title
    facts = {"edition": edition, "target": rules.get("target"), "count": most}
    if most == 1:
        return pgettext("a match", "%(edition)s, one game") % facts
    goal = {
        "tally": pgettext("a match", "%(edition)s, lowest wins at %(target)s"),
        "elimination": pgettext("a match", "%(edition)s, out at %(target)s"),
    }.get(rules["scoring"], pgettext("a match", "%(edition)s, first to %(target)s")) % facts
    if not most:
        return goal
    return f"{goal}, " + ngettext("at most %(count)s game", "at most %(count)s games", most) % facts


@register.filter
def fault_words(cause: str) -> str:
    return {
        "timeout": pgettext("a bot's fault", "timeout"),
        "crash": pgettext("a bot's fault", "crash"),
        "illegal": pgettext("a bot's fault", "illegal"),
        "memory": pgettext("a bot's fault", "memory"),
    }.get(cause, cause)


@register.filter
def rejection(reason: str) -> str:
    """Only the first line is ours. The author's traceback follows it, and stays as it is."""
    first, newline, trace = reason.partition("\n")
    return retold(first) + newline + trace
