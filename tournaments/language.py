"""Sentences that are stored, such as a log's: kept in English, and shown in the reader's language.

Exports, the API and erasure then deal with plain text, and a row of any age can be translated.
"""

import re
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import polib
from django.conf import settings
from django.utils import formats, translation

_PLACEHOLDER = re.compile(r"%\((\w+)\)[\d.+]*[sdfg]")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
# Between the parts of a list, but not inside quotation marks.
_BETWEEN_PARTS = re.compile(r"([,;] )(?![^“]*”)")
_FRACTION = re.compile(r"\d+\.\d+")
_FIGURES = ("count", "number", "seat", "table")
# Only what somebody typed has more, and each sentence deepens the search.
_MOST_SENTENCES = 30
_WORD = re.compile(r"[A-Za-z]{2}")


def current_language() -> str:
    """That of the request, to keep for an email or a post that a worker writes later."""
    return translation.get_language() or settings.LANGUAGE_CODE


def in_english() -> AbstractContextManager[None]:
    """Put this around code that words something to be stored."""
    return translation.override(settings.LANGUAGE_CODE)


def retold(english: str) -> str:
    """The text in the active language, or as it is where no message of the catalog fits it.

    What stood in a placeholder stays as it is, unless the placeholder's name ends in `words`,
    or in `parts` for a list of messages with commas or semicolons between them. A `count` gets
    the reader's decimal mark.
    """
    language = translation.get_language()
    return english if language in (None, settings.LANGUAGE_CODE) else _read(english, language).text


class _Reading(NamedTuple):
    """A translation, and how many characters of the English the catalog accounted for."""

    known: int
    text: str


def _joined(readings: list[_Reading], between: str) -> _Reading:
    return _Reading(sum(one.known for one in readings), between.join(one.text for one in readings))


class _Message(NamedTuple):
    """A message of the catalog, cut at its placeholders."""

    literals: list[str]
    names: list[str]
    entry: polib.MOEntry

    def values(self, text: str) -> dict[str, str] | None:
        """What the placeholders hold in `text`, or None if it is another message."""
        first, *between, last = self.literals
        if not (text.startswith(first) and text.endswith(last, len(first))):
            return None
        is_a_phrase = not set("".join(self.literals)) & set(".:!?“")
        if is_a_phrase and (". " in text or text.endswith(".")):
            return None
        rest, found = text[len(first) : len(text) - len(last)], []
        for literal in between:
            value, seen, rest = rest.partition(literal)
            if not seen:
                return None
            found.append(value)
        values = dict(zip(self.names, [*found, rest], strict=True))
        return None if any(" " in values.get(name, "") for name in _FIGURES) else values

    def translate(self, values: dict[str, str], language: str) -> _Reading:
        english, plural = self.entry.msgid, self.entry.msgid_plural
        if plural:
            count = values.get("count", "1")
            words = translation.ngettext(english, plural, int(count) if count.isdecimal() else 2)
        else:
            words = translation.gettext(english)
        shown = {name: _shown(name, value, language) for name, value in values.items()}
        text = _PLACEHOLDER.sub(
            lambda at: shown[at[1]].text if at[1] in shown else "", words.replace("%%", "%")
        )
        return _Reading(
            sum(map(len, self.literals)) + sum(one.known for one in shown.values()), text
        )


def _shown(placeholder: str, value: str, language: str) -> _Reading:
    if placeholder == "count" and _FRACTION.fullmatch(value):
        return _Reading(0, value.replace(".", formats.get_format("DECIMAL_SEPARATOR")))
    if placeholder.endswith("parts"):
        return _joined([_read(part, language) for part in _BETWEEN_PARTS.split(value)], "")
    return _read(value, language) if placeholder.endswith("words") else _Reading(0, value)


@lru_cache(maxsize=4096)
def _read(english: str, language: str) -> _Reading:
    """The reading that leaves the least English, as a placeholder could swallow other messages."""
    plain, patterns = _messages(language)
    if english in plain:
        return plain[english].translate({}, language)
    readings = [
        message.translate(values, language)
        for message in patterns
        if (values := message.values(english)) is not None
    ]
    for most in (0, 1) if 0 < len(_SENTENCE_END.findall(english)) < _MOST_SENTENCES else ():
        # Each sentence by itself, or the first and then the rest, which may be one message.
        sentences = _SENTENCE_END.split(english, maxsplit=most)
        readings.append(_joined([_read(one, language) for one in sentences], " "))
    return max(readings, key=lambda one: one.known, default=_Reading(0, english))


@cache
def _messages(language: str) -> tuple[dict[str, _Message], list[_Message]]:
    """Those with no placeholder, by their text, and the others with the most exact first."""
    plain, patterns = {}, []
    for folder in settings.LOCALE_PATHS:
        file = Path(folder, translation.to_locale(language), "LC_MESSAGES", "django.mo")
        for entry in polib.mofile(str(file)) if file.exists() else ():
            for text in filter(None, () if entry.msgctxt else (entry.msgid, entry.msgid_plural)):
                parts = _PLACEHOLDER.split(text.replace("%%", "%"))
                message = _Message(parts[::2], parts[1::2], entry)
                if not message.names:
                    plain[text] = message
                elif all(message.literals[1:-1]) and _WORD.search("".join(message.literals)):
                    patterns.append(message)
    return plain, sorted(patterns, key=lambda message: -sum(map(len, message.literals)))
