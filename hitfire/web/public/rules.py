"""The rules of the game, from rules.md or from its translation in a folder of catalogs.

A translation has the headings and the table rows of the English, in the same order. It takes its
anchors and its pictures of cards from there, so one link works in every language.
"""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.utils.translation import get_language, to_locale
from markdown_it import MarkdownIt
from markdown_it.token import Token

from engine.cards import COLORS, KINDS, is_wild
from hitfire.web.cards import card
from hitfire.web.guard import guard
from tournaments.access import Need

_ENGLISH = Path(__file__).parents[1] / "rules.md"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# Such as ***Ruling:***
_BADGE = re.compile(r"<em><strong>([^<]+)</strong></em>")
_FIRST_CELL = re.compile(r"(?<=<tr>\n<td>)[^<]*")
_SYMBOLS = {kind.title: symbol for symbol, kind in KINDS.items()} | {"0 to 9": "7", "Numbers": "7"}


@guard(Need.ANYONE)
def rules(request: HttpRequest) -> HttpResponse:
    locale = to_locale(get_language())
    files = [Path(folder, locale, "rules.md") for folder in settings.LOCALE_PATHS]
    file = next((f for f in files if f.is_file() and follows_the_english(f)), _ENGLISH)
    html, sections = _rendered(file, locale)
    title, _, text = html.partition("</h1>")
    context = {"title": mark_safe(f"{title}</h1>"), "text": mark_safe(text), "sections": sections}
    return render(request, "public/rules.html", context)


@cache
def follows_the_english(file: Path) -> bool:
    """A translation with other headings or rows is of other rules, and is not shown."""

    def outline(tokens: list[Token]) -> list[str]:
        return [
            token.tag for token in tokens if token.type in ("heading_open", "tr_open", "th_open")
        ]

    return outline(_parsed(file)) == outline(_parsed(_ENGLISH))


def _parsed(file: Path) -> list[Token]:
    return _MARKDOWN.parse(file.read_text(encoding="utf-8-sig"))


def _headings(tokens: list[Token]) -> list[tuple[Token, str]]:
    return [(one, inside.content) for one, inside in pairwise(tokens) if one.type == "heading_open"]


def _html(tokens: list[Token]) -> str:
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


@cache
def _rendered(file: Path, _locale: str) -> tuple[str, dict[str, str]]:
    """The HTML, and the title of each section by its anchor. Cards are named in the locale."""
    tokens, english = _parsed(file), _parsed(_ENGLISH)
    anchors = [slugify(title) for _, title in _headings(english)]
    sections = {}
    for (heading, title), anchor in zip(_headings(tokens), anchors, strict=True):
        heading.attrSet("id", anchor)
        if heading.tag == "h2":
            sections[anchor] = title
    pictures = map(_pictures, _FIRST_CELL.findall(_html(english)))
    html = _FIRST_CELL.sub(lambda cell: next(pictures) + cell[0], _html(tokens))
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return _BADGE.sub(r'<span class="badge warn ruling">\1</span>', html), sections


def _pictures(cell: str) -> str:
    """A row that begins with the names of cards shows them."""
    symbols = [_SYMBOLS[title] for title in cell.split(", ") if title in _SYMBOLS]
    colored = ((one, COLORS[list(KINDS).index(one) % 4]) for one in symbols)
    pictures = "".join(card(one if is_wild(one) else f"{color}-{one}") for one, color in colored)
    return f'<span class="cards" aria-hidden="true">{pictures}</span>' * bool(symbols)
