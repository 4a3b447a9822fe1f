"""Styles and scripts keep to what Safari 16.0 has. The WebKit that CI runs is far newer."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

STATIC = Path(str(files("hitfire.web")), "static")
# The commonest things that it lacks: the kind of file, how each looks, and an example.
LACKING = [
    ("css", r"^\s*&", "  & a { top: 0; }"),
    ("css", r"^(?!.*-webkit-user-select).*user-select", "a { user-select: none; }"),
    ("css", r"^(?!.*-webkit-backdrop-filter).*backdrop-filter", "a { backdrop-filter: none; }"),
    ("css", r"text-decoration: [\w-]+ [^}]", "a { text-decoration: underline dotted; }"),
    ("css", r"light-dark\(|@scope|@property|\dr?lh\b", "a { height: 2lh; }"),
    ("css", r"@media[^{]*(width|height) *[<>]", "@media (width < 30rem) {"),
    ("js", r"\(\?<[=!]", "text.split(/(?<=,)/)"),
    ("js", r"(Object|Map)\.groupBy|withResolvers|fromAsync", "Object.groupBy(cards, colorOf)"),
    ("js", r"URL\.(canParse|parse)|AbortSignal\.any|requestIdleCallback", "URL.canParse(link)"),
    ("js", r"\.(union|intersection|difference|checkVisibility|showPopover)\(", "a.union(b)"),
]


@pytest.mark.parametrize(("kind", "pattern", "example"), LACKING)
def test_no_file_uses_what_safari_16_lacks(kind, pattern, example):
    paths = list(STATIC.rglob(f"*.{kind}"))
    assert paths and re.search(pattern, example)
    lines = [(path.name, line) for path in paths for line in path.read_text("utf-8").splitlines()]
    assert [(name, line) for name, line in lines if re.search(pattern, line)] == []
