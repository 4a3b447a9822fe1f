"""Finds text that nobody marked for translation. A browser test does the same for the scripts."""

import ast
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from tests.api.test_twice import Call, undone
from tests.support import pseudo
from tests.support.forms import submissions
from tests.support.service import ROOT
from tests.support.world import World
from tests.support.writes import Writes

REFUSALS = {"Refused", "LoginNeeded", "Forbidden", "NotFound", "Conflict", "TooMany", "TooLarge"}
REFUSALS |= {"ValidationError", "LauncherError", "Taken"}


@pytest.fixture
def given(time, settings, tmp_path):
    pseudo.install(tmp_path)
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [("en", "English"), (pseudo.CODE, pseudo.CODE)]
    settings.SENDS_EMAIL = True
    return Writes(World())


def test_an_unmarked_word_is_noticed():
    html = f"""<p title="Help">{pseudo.accented("Table <b>%(number)s</b>") % {"number": 1}}
        <i>Ada</i> <i>Ada wins</i> <code>pip</code> <i translate="no">Deutsch<br>Mine</i></p>"""
    assert pseudo.left_in_english(html, {"Ada"}) == {"Help", "Ada wins"}


def test_no_page_and_no_answer_to_a_form_has_english_left(given):
    owner, stranger = (Client(headers={"Accept-Language": pseudo.CODE}) for _ in range(2))
    owner.force_login(given.world.owner)
    typed, left, sent = pseudo.typed_words(), {}, set()

    def read(response, where, typed=typed):
        # A replay that is saved as a file has no catalog.
        if "html" in response.get("Content-Type", "") and "Content-Disposition" not in response:
            left.update(dict.fromkeys(pseudo.left_in_english(response.text, typed), where))

    for page in given.every_page():
        read(stranger.get(page), page)
        read(shown := owner.get(page), page)
        for form in submissions(shown):
            path = urljoin(page, form.action)
            kind = (resolve(urlsplit(path).path).route, *re.findall("/[a-z-]+/$", path))
            if (kind := (*kind, *form.button, form.button.get("do"))) in sent:
                continue
            sent.add(kind)
            filled = {name: given.typed(path).get(name, was) for name, was in form.fields.items()}
            words = set(re.findall("[A-Za-z]+", str([*filled.values()])))
            for body in (form.fields, filled):
                with undone(owner):
                    answer = Call(owner, "post", path, body | form.button).send()
                    if answer.status_code in (302, 303):
                        answer = owner.get(urljoin(path, answer["Location"]))
                    read(answer, f"POST {path}", typed | words | pseudo.typed_words())
    assert not left, "\n".join(f"{where}: {text}" for text, where in left.items())


def test_every_refusal_is_marked():
    """Most refusals need a rare state, so they are looked for in the source."""
    unmarked = [
        f"{file.relative_to(ROOT)}:{call.lineno}"
        for folder in ("hitfire/web", "tournaments")
        for file in (ROOT / folder).rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).rpartition(".")[2] in REFUSALS
        and call.args
        and _is_bare_text(call.args[0])
    ]
    assert unmarked == []


def _is_bare_text(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return any(isinstance(p, ast.Constant) and re.search("[a-z]{2}", str(p.value)) for p in parts)
