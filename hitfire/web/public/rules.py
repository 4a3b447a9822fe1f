"""The rules of the game, from rules.md."""

import re
from functools import cache
from importlib.resources import files
from itertools import pairwise

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

from engine.cards import COLORS, KINDS, is_wild
from hitfire.web.cards import card
from hitfire.web.guard import guard
from tournaments.access import Need

_RULING = re.compile(r"<strong>((?:Ruling|Departure):?)</strong>")
_FIRST_CELL = re.compile(r"(?<=<tr>\n<td>)[^<]+")
_SYMBOLS = {kind.title: symbol for symbol, kind in KINDS.items()} | {"0 to 9": "7", "Numbers": "7"}


@guard(Need.ANYONE)
def rules(request: HttpRequest) -> HttpResponse:
    html, sections = _rendered()
    title, _, text = html.partition("</h1>")
    context = {"title": mark_safe(f"{title}</h1>"), "text": mark_safe(text), "sections": sections}
    return render(request, "public/rules.html", context)


@cache
def _rendered() -> tuple[str, dict[str, str]]:
    """The HTML, and the title of each section by its anchor."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((files("hitfire.web") / "rules.md").read_text(encoding="utf-8"))
    sections = {}
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            anchor = slugify(inside.content)
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections[anchor] = inside.content
    html = markdown.renderer.render(tokens, markdown.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    html = _FIRST_CELL.sub(_with_pictures, html)
    return _RULING.sub(r'<span class="badge warn ruling">\1</span>', html), sections


def _with_pictures(cell: re.Match[str]) -> str:
    """A row that begins with the names of cards shows them."""
    symbols = [_SYMBOLS[title] for title in cell[0].split(", ") if title in _SYMBOLS]
    colored = ((one, COLORS[list(KINDS).index(one) % 4]) for one in symbols)
    pictures = "".join(card(one if is_wild(one) else f"{color}-{one}") for one, color in colored)
    return f'<span class="cards" aria-hidden="true">{pictures}</span>' * bool(symbols) + cell[0]
