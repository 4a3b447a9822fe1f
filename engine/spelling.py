"""The sentence that answers a word we do not know."""

from collections.abc import Iterable
from difflib import get_close_matches

from .language import gettext


def quoted(given: object) -> str:
    """A value as it may stand in a message: short, and on one line."""
    if isinstance(given, dict | list | tuple):
        return gettext("(a table of values)") if isinstance(given, dict) else gettext("(a list)")
    if isinstance(given, int) and abs(given) > 10**40:
        return gettext("(a huge number)")
    text = str(given)
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def nearest(given: object, accepted: Iterable[str]) -> str | None:
    if not isinstance(given, str):
        return None
    by_lower = {word.lower(): word for word in accepted}
    close = get_close_matches(given[:80].lower(), list(by_lower), n=1)
    return by_lower[close[0]] if close else None


def unknown(what: str, given: object, accepted: Iterable[str]) -> str:
    """Say that `given` is no known `what`, with the nearest spelling and what is accepted."""
    words = list(accepted)
    guess = nearest(given, words)
    values = {
        "unknown": _unknown(what) % {"key": what, "given": quoted(given)},
        "guess": guess,
        "accepted": ", ".join(words),
    }
    if guess:
        # Translators: %(unknown)s is a message such as 'Unknown edition "atack"'.
        return gettext('%(unknown)s: did you mean "%(guess)s"? Accepted: %(accepted)s.') % values
    return gettext("%(unknown)s. Accepted: %(accepted)s.") % values


def _unknown(what: str) -> str:
    # Translators: the key is a setting's name in a file, such as "scoring", and stays English.
    other = gettext("Unknown %(key)s %(given)s")
    return {
        "bot": gettext("Unknown bot %(given)s"),
        "card": gettext("Unknown card %(given)s"),
        "color": gettext("Unknown color %(given)s"),
        "edition": gettext("Unknown edition %(given)s"),
        "edition or rule": gettext("Unknown edition or rule %(given)s"),
        "effect": gettext("Unknown effect %(given)s"),
        "format": gettext("Unknown format %(given)s"),
        "house bot": gettext("Unknown house bot %(given)s"),
        "key": gettext("Unknown key %(given)s"),
        "model": gettext("Unknown model %(given)s"),
        "profile": gettext("Unknown profile %(given)s"),
        "rule": gettext("Unknown rule %(given)s"),
        "tiebreak": gettext("Unknown tiebreak %(given)s"),
        "way to give points": gettext("Unknown way to give points %(given)s"),
    }.get(what, other)


def listed(words: list[str]) -> str:
    if len(words) < 2:
        return "".join(words)
    # Translators: the end of a list, as in "Ada, Bo and Cy".
    return gettext("%(first)s and %(last)s") % {"first": ", ".join(words[:-1]), "last": words[-1]}
