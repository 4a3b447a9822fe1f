"""A pseudo-language: English with an accent on every letter, and about a third longer.

On a page in it, a word in plain letters was never marked for translation.
"""

import re
import string
from html.parser import HTMLParser
from pathlib import Path

import django
import polib
import rest_framework
from django.apps import apps
from django.db import models

from hitfire.locale.catalogs import extract

CODE = "qps"
_ACCENTED = "áƀçďéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýž"
_LETTERS = str.maketrans(
    {
        plain: accented * (2 if plain in "aeiou" else 1)
        for plain, accented in zip(string.ascii_letters, _ACCENTED + _ACCENTED.upper(), strict=True)
    }
)
_NOT_WORDS = re.compile(r"(%\(\w+\)[\d.+]*\w|%[sd%]|\{\w*\}|<[^>]*>|&\w+;|`[^`]*`|\]\([^)]*\))")
_ADDRESS = re.compile(r"\S*(://|@|\w\.[a-z]{2}|\w/\w|\w_\w)\S*")
_SPOKEN = ("alt", "aria-label", "data-confirm", "hx-confirm", "placeholder", "title")
_VERBATIM = ("code", "kbd", "pre", "samp", "script", "style", "textarea")
_EMPTY = ("br", "col", "hr", "img", "input", "link", "meta", "source", "wbr")
# Columns that hold what people type, and the codes that pages show.
_TYPED = re.compile(r"(^|_)(name|username|label|club|code|invite|key|id|place|description|notice)$")
_SAME_EVERYWHERE = {"Hitfire", "UNO", "UTC", "Attack", "Blast", "Discord", "Slack"}
# Editions as they are typed, and what the people of `World` typed into reasons and forms.
_AS_TYPED = re.compile(r"\b(classic|custom|Pizza is here|for the bench|Bo|Gus|Mine|sam)\b")


def accented(text):
    parts = _NOT_WORDS.split(text)
    parts[::2] = [part.translate(_LETTERS) for part in parts[::2]]
    return "".join(parts)


def install(locale_folder):
    """Writes its catalogs as a host would add a language. They cover Django's own messages too."""
    folder = locale_folder / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain, messages in extract().items():
        catalog = polib.POFile()
        catalog.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": "nplurals=2; plural=(n != 1);",
        }
        every = [*(_of_libraries() if domain == "django" else ()), *messages]
        catalog += {(one.msgctxt, one.msgid): _translated(one) for one in every}.values()
        catalog.save_as_mofile(str(folder / f"{domain}.mo"))
    rules = (Path(apps.get_app_config("web").path) / "rules.md").read_text(encoding="utf-8")
    (folder.parent / "rules.md").write_text(accented(rules), encoding="utf-8")


def _of_libraries():
    for library in (django, rest_framework):
        for file in Path(library.__file__).parent.glob("**/locale/de/LC_MESSAGES/django.mo"):
            yield from polib.mofile(str(file))


def _translated(message):
    entry = polib.POEntry(msgid=message.msgid, msgctxt=message.msgctxt)
    if message.msgid_plural:
        entry.msgid_plural = message.msgid_plural
        entry.msgstr_plural = {0: accented(message.msgid), 1: accented(message.msgid_plural)}
    else:
        entry.msgstr = accented(message.msgid)
    return entry


def typed_words():
    """The words of names and the like in the database, which no language changes."""
    found = set(_SAME_EVERYWHERE)
    for model in apps.get_models():
        if model._meta.app_label not in ("auth", "contenttypes"):
            for field in model._meta.fields:
                is_text = isinstance(field, models.CharField | models.TextField)
                if is_text and _TYPED.search(field.name):
                    values = model._base_manager.values_list(field.name, flat=True)
                    found.update(_words(" ".join(filter(None, values))))
    return found


def left_in_english(html, typed):
    """The texts of a page that have a plain word which nobody typed."""
    texts = (" ".join(text.split()) for text in _Texts(html).found)
    return {
        text for text in texts if set(_words(_AS_TYPED.sub("", _ADDRESS.sub("", text)))) - typed
    }


def _words(text):
    return re.findall(r"(?<!\w)[A-Za-z]{2,}(?!\w)", text)


class _Texts(HTMLParser):
    """All that a page shows or says, apart from code and from what it marks `translate="no"`."""

    def __init__(self, html):
        super().__init__()
        self.found, self._open = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        verbatim = tag in _VERBATIM or given.get("translate") == "no" or self._is_verbatim()
        if not verbatim:
            self.found += [given[name] for name in _SPOKEN if given.get(name)]
        if tag not in _EMPTY:
            self._open.append((tag, verbatim))

    def handle_endtag(self, tag):
        while tag in dict(self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, text):
        if not self._is_verbatim():
            self.found.append(text)

    def _is_verbatim(self):
        return bool(self._open) and self._open[-1][1]
