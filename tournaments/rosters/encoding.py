"""Turns a text file's bytes into text, whatever saved it."""

import codecs

from charset_normalizer import from_bytes

from engine.language import gettext as _
from engine.language import gettext_noop
from tournaments.rosters.types import RosterError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# A few names are too little for statistics, so the code pages of spreadsheets are tried first.
_LATIN = {
    "cp1252": gettext_noop("Western European (Windows)"),
    "mac_roman": gettext_noop("Western European (Mac)"),
    "cp1250": gettext_noop("Central European (Windows)"),
    "cp850": gettext_noop("Western European (DOS)"),
}
_OTHERS = ["cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
_SAMPLE = 64 * 1024
_CONTROLS = [chr(code) for code in (*range(0x01, 0x09), *range(0x0E, 0x1A))]


def decode(data: bytes, warnings: list[str]) -> str:
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding or "utf-8", "replace")
        if encoding or not before.isascii():
            _refuse_binary(before)
            message = _(
                "the text is damaged, or changes its encoding here. Save it as CSV (UTF-8) or xlsx."
            )
            raise RosterError(message, before.count("\n") + 1) from None
        text = _from_a_code_page(data, warnings)
    _refuse_binary(text)
    return text


def _refuse_binary(text: str) -> None:
    if "\0" in text.rstrip("\0") or any(control in text for control in _CONTROLS):
        raise RosterError(
            _("This file is neither text nor an xlsx workbook. Save it as CSV (UTF-8) or xlsx.")
        )


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:1024].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 16 + 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _from_a_code_page(data: bytes, warnings: list[str]) -> str:
    _refuse_binary(data.decode("latin-1"))
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    oddities = {name: _oddities(sample.decode(name, "replace")) for name in _LATIN}
    encoding = min(oddities, key=oddities.__getitem__)
    if oddities[encoding] > 0.3 and (guess := from_bytes(sample, cp_isolation=_OTHERS).best()):
        encoding = guess.encoding
    warnings.append(
        _(
            "The file is not UTF-8 and was read as %(encoding)s. If accents look wrong, save it "
            "as CSV (UTF-8)."
        )
        % {"encoding": _(_LATIN.get(encoding, encoding))}
    )
    return data.decode(encoding, "replace")


def _oddities(text: str) -> float:
    """The share of the non-ASCII characters that would be out of place in a Latin-script name."""
    padded = f"  {text} "
    places = [index for index, char in enumerate(padded) if not char.isascii()]
    odd = 0
    for index in places:
        before, char, after = padded[index - 1], padded[index], padded[index + 1]
        if char.isalpha():
            crowded = not before.isascii() and not after.isascii()
            odd += crowded or char in "ƒˆªºµ" or (char.isupper() and before.islower())
        else:
            odd += char not in "’´\xa0" and (
                before.isalpha() + after.isalpha() > (char in "‘“”„«»")
            )
    return odd / max(1, len(places))
