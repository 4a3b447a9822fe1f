"""Translation for code that may not import Django. It speaks English until `use` is called."""

from collections.abc import Callable
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def get_language(self) -> str | None: ...


def _english_marks() -> tuple[str, str]:
    return ",", "."


class _English:
    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return singular if count == 1 else plural

    def pgettext(self, context: str, message: str, /) -> str:
        return message

    def get_language(self) -> str | None:
        return None


_translator: Translator = _English()
_marks: Callable[[], tuple[str, str]] = _english_marks


def use(translator: Translator, marks: Callable[[], tuple[str, str]] = _english_marks) -> None:
    """The service passes Django's, which follow the language of each request.

    `marks` gives what stands between thousands, and what stands before decimals.
    """
    global _translator, _marks
    _translator, _marks = translator, marks


def numeral(value: float, spec: str = ",") -> str:
    """As `format`, with the reader's marks: 1,234.5 is 1.234,5 in German."""
    thousands, point = _marks()
    return point.join(part.replace(",", thousands) for part in format(value, spec).split("."))


def language() -> str:
    """For the key of a cache that holds words."""
    return _translator.get_language() or "en"


def is_english() -> bool:
    return language() == "en"


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _translator.pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Puts a message in the catalogs, and leaves it to whoever shows it to call `gettext`."""
    return message
