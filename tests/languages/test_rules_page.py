"""The rules page in another language."""

import re
from pathlib import Path

import pytest

import hitfire
from hitfire.web.public.rules import follows_the_english

pytestmark = pytest.mark.django_db
PACKAGE = Path(hitfire.__file__).parent
ENGLISH = PACKAGE / "web" / "rules.md"


@pytest.fixture
def german_page(client, settings, tmp_path):
    def page(text):
        (tmp_path / "de").mkdir()
        (tmp_path / "de" / "rules.md").write_text(text, encoding="utf-8")
        settings.LOCALE_PATHS = [tmp_path]
        return client.get("/rules/", headers={"Accept-Language": "de"}).text

    return page


def test_a_translation_keeps_the_anchors_badges_and_pictures_of_the_english(german_page, client):
    text = ENGLISH.read_text(encoding="utf-8").replace("## The pile", "## Der Stapel")
    page = german_page(text.replace("Ruling", "Auslegung").replace("| Skip |", "| Aussetzen |"))
    assert '<h2 id="the-pile">Der Stapel</h2>' in page
    assert '<span class="badge warn ruling">Auslegung:</span>' in page
    assert re.search(r'<td><span class="cards"[^\n]*data-face="skip"[^\n]*Aussetzen</td>', page)
    assert "Der Stapel" not in client.get("/rules/").text


def test_a_translation_of_other_rules_is_not_shown(german_page):
    page = german_page("# Die Regeln\n\n## Der Stapel\n")
    assert '<h2 id="the-pile">The pile</h2>' in page


def test_each_translation_has_the_headings_rows_and_links_of_the_english():
    def links(file):
        return sorted(re.findall(r"\]\((#[^)]*)\)", file.read_text(encoding="utf-8")))

    for file in [ENGLISH, *PACKAGE.glob("locale/*/rules.md")]:
        assert follows_the_english(file), file
        assert links(file) == links(ENGLISH), file
