"""A card's markup, for templates and for the rules."""

from collections.abc import Mapping
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.titles import card_title


def card(name: str, edition: Mapping[str, Any] | None = None) -> SafeString:
    """A card such as `red-7`, or `back`. cards.css draws it, and cards.js makes the same markup.

    A themed card needs its `edition`, as `describe_edition` gives it.
    """
    color, _hyphen, face = name.partition("-")
    known = edition["cards"].get(name, {}) if edition else {}
    return format_html(
        '<span class="card" data-color="{}" data-face="{}" role="img" aria-label="{}">'
        "<i{}></i><b></b></span>",
        color,
        known.get("face", face or color),
        known.get("title") or (_("face-down card") if name == "back" else card_title(name)),
        format_html(' data-title="{}"', known["printed"]) if known.get("themed") else "",
    )
