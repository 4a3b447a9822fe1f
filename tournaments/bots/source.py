"""Reads a Python bot's file as editors save it."""

import codecs
import io
import re
import tokenize

from engine.language import gettext as _
from engine.language import gettext_noop, numeral

MAX_SOURCE_BYTES = 1_000_000
_BINARY = gettext_noop(
    "The file is binary, not Python source text: a bot is a .py, .zip or .wasm file."
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")


class SourceError(ValueError):
    """The file is not a bot's source. The message is for its author."""


def decode_source(data: bytes, max_bytes: int | None = MAX_SOURCE_BYTES) -> str:
    """The text of a source file, with plain line ends. Nothing in it is compiled or run."""
    if max_bytes is not None and len(data) > max_bytes:
        raise SourceError(
            _(
                "The file is too large: a Python file may have %(most)s bytes at most. Put its "
                "data in files of their own, in a zip."
            )
            % {"most": numeral(max_bytes)}
        )
    text = _decode(data)
    if _CONTROL.search(text):
        raise SourceError(_(_BINARY))
    if not text.strip():
        raise SourceError(_("The file is empty: it needs a function choose(view, legal)."))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        try:
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        except SyntaxError:
            encoding = "utf-8-sig"
        # These two take quadratic time, and no editor saves in them.
        if encoding.lower() in ("punycode", "idna"):
            encoding = "utf-8"
    try:
        text = data.decode(encoding)
        text.encode()
    except (UnicodeError, LookupError) as error:
        if _CONTROL.search(data.decode("latin-1")):
            raise SourceError(_(_BINARY)) from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise SourceError(
            _("Line %(line)s is not UTF-8 text: save the file as UTF-8.") % {"line": line}
        ) from None
    return text
