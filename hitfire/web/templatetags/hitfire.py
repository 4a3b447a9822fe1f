"""Tags that every page may use: `{% load hitfire %}`."""

import segno
from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def card(name: str) -> SafeString:
    """A card such as `red-7`, or `back`. cards.css draws it, and cards.js makes the same markup."""
    color, _, face = name.partition("-")
    return format_html(
        '<span class="card" data-color="{}" data-face="{}" role="img" aria-label="{}">'
        "<i></i><b></b></span>",
        color,
        face or color,
        "face-down card" if name == "back" else name.replace("-", " "),
    )


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    """The address of a path as a phone in the hall reaches it."""
    if not path.startswith("/"):
        return path
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    return str(context["request"].build_absolute_uri(path))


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
def nav_link(context: template.Context, href: str, text: str, section: str = "") -> SafeString:
    """A link of the header, marked while the visitor is in its section."""
    path = getattr(context.get("request"), "path", "")
    if path == href or path.startswith(section or href):
        return format_html('<a href="{}" aria-current="page">{}</a>', href, text)
    return format_html('<a href="{}">{}</a>', href, text)
