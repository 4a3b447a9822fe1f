"""Each language has every message of the source, and none of them can break a page."""

import re
from collections import Counter

import polib
import pytest

from hitfire.locale.catalogs import CATALOGS, DOMAINS, extract

COMPLETE = ("de", "es", "fr")
LOCALES = sorted(folder.parent.name for folder in CATALOGS.glob("*/LC_MESSAGES"))
each_domain = pytest.mark.parametrize("domain", DOMAINS)


@pytest.fixture(scope="module")
def source():
    return extract()


def catalog(locale, domain):
    return polib.pofile(str(CATALOGS / locale / "LC_MESSAGES" / f"{domain}.po"))


def names(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def machinery(text):
    """Placeholders and tags. A bare `"` would end the attribute that a message stands in."""
    tags = Counter(re.findall(r"<[^>]*>|[<>]", text))
    return set(re.findall(r"%\(\w+\)[\d.+]*\w|\{\w*\}|\"", text)), tags


@each_domain
@pytest.mark.parametrize("locale", COMPLETE)
def test_every_message_is_translated(source, locale, domain):
    translated = names(catalog(locale, domain).translated_entries())
    assert translated == names(source[domain]), "Run `make translations`, and fill in the gaps."


@each_domain
@pytest.mark.parametrize("locale", LOCALES)
def test_a_translation_keeps_its_placeholders_and_tags(locale, domain):
    wrong = []
    for entry in catalog(locale, domain).translated_entries():
        wanted, tags = machinery(f"{entry.msgid} {entry.msgid_plural}")
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            found, its_tags = machinery(text)
            # "One table" needs no number, and a language has quotation marks of its own.
            spare = {'"', *(["%(count)s", "%(count)d"] if entry.msgid_plural else [])}
            if found - wanted or wanted - found - spare or set(its_tags) != set(tags):
                wrong.append((entry.msgid, text))
            elif domain == "django" and "%(" in text:
                text % dict.fromkeys(re.findall(r"%\((\w+)\)", text), 1)
    assert wrong == []


@each_domain
@pytest.mark.parametrize("locale", LOCALES)
def test_the_compiled_catalog_is_the_written_one(locale, domain):
    compiled = (CATALOGS / locale / "LC_MESSAGES" / f"{domain}.mo").read_bytes()
    assert compiled == catalog(locale, domain).to_binary(), "Run `make translations`."


@pytest.mark.parametrize("locale", COMPLETE)
def test_the_rules_have_the_same_parts_and_numbers(locale):
    def outline(file):
        text = file.read_text(encoding="utf-8")
        return re.findall(r"^#+|`[^`]*`", text, re.M), set(re.findall(r"\d{2,}", text))

    assert outline(CATALOGS / locale / "rules.md") == outline(CATALOGS.parent / "web" / "rules.md")
