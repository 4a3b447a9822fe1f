"""The one filter that a name passes, however it comes in, and the one order of names."""

import re
import unicodedata

from anyascii import anyascii

# Joiners stay, because some scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u2800\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb]"
)
# Normalizing a run of accents takes quadratic time, so an endless word is taken in pieces.
_PIECES = re.compile(r"[^ ]{1,120} ?")


def tidy(text: str) -> str:
    """A name as it is stored: one line, single spaces, and nothing that hides or reorders text."""
    text = visible(text)
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PIECES.findall(text))


def tidy_lines(text: str) -> str:
    """As `tidy` for each line, with at most one empty line in a row."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()


def visible(text: str) -> str:
    """As `tidy`, but with accents left as they were typed."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    text = " ".join(_INVISIBLE.sub("", text).split())
    is_blank = all(unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") for char in text)
    return "" if is_blank else text


def plain(text: str) -> str:
    """A name in plain small letters, to search and sort by: "Łukasz" is "lukasz"."""
    return anyascii(text).lower()
