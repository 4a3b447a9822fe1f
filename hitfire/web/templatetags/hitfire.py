"""Tags that every page may use: `{% load hitfire %}`."""

import time
from collections.abc import Mapping
from datetime import UTC, datetime
from math import ceil
from typing import Any

import segno
from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from api import base
from engine.definitions import read_edition
from engine.editions import EDITIONS
from hitfire.web.cards import card
from hitfire.web.public.links import feed_url, with_key
from hitfire.web.watch.status import status_context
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
def qr(context: template.Context, url: str, label: str = "QR code") -> SafeString:
    """A QR code of an address or a path, black on white in either colour scheme."""
    drawing = segno.make(absolute(context, url), micro=False).svg_inline(
        border=3, light="#fff", omitsize=True, svgclass=None, lineclass=None
    )
    # The drawing holds only the code's squares, none of the text.
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(drawing)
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
    text = f"{when.astimezone(UTC):%d %b %Y, %H:%M} UTC"
    return format_html(
        '<time datetime="{}" data-moment="{}">{}</time>', when.isoformat(), time_style, text
    )


@register.filter
def game_words(rules: Mapping[str, Any]) -> str:
    """Such as "UNO Attack, first to 500"."""
    box, most = read_edition(rules["edition"]), rules.get("max_games")
    edition = f"UNO {box.name.replace('-', ' ').title()}" if box.name in EDITIONS else box.title
    if most == 1:
        return f"{edition}, one game"
    goal = {"tally": "lowest wins at", "elimination": "out at"}.get(rules["scoring"], "first to")
    return f"{edition}, {goal} {rules['target']}" + (f", at most {most} games" if most else "")
