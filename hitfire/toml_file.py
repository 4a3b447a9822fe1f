"""Reads a TOML file as editors save it."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from engine.language import gettext as _
from engine.language import gettext_noop, numeral
from tournaments.errors import Refused

MAX_BYTES = 5 * 1024 * 1024
MAX_VALUES = 200_000
MAX_KEY_PARTS = 8
# One that is never closed ends with its line or the file, so that nothing is scanned twice.
_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\r\n]*+""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_KEY_PARTS}}}")
# What to say if the line that TOML refuses has this in it. The first that fits is said.
_SLIPS = {
    "[“”„‘’]": gettext_noop('write straight quotes (") there'),
    "\xa0": gettext_noop("that line has a no-break space"),
    "^```": gettext_noop("remove the lines of backticks"),
    r"^\s*\[(stages|entrants)\]": gettext_noop(
        "each of several takes double brackets, as in [[stages]]"
    ),
    r"\\.*\.py": gettext_noop("write a path with /, not \\"),
    r"\{\s*$": gettext_noop("a table in braces must stay on one line"),
    r"= *(?!true|false)[A-Za-z]": gettext_noop('text needs quotes, as in format = "swiss"'),
}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(
            _("Cannot read %(path)s: %(reason)s.") % {"path": path, "reason": error.strerror}
        ) from error
    if len(data) > MAX_BYTES:
        raise Refused(
            _("%(path)s is larger than %(most)s MB, the limit for this file.")
            % {"path": path, "most": MAX_BYTES // 2**20}
        )
    return parse_toml(data, str(path))


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    text = _decode(data, name)
    _measure(text, name)
    text = re.sub(r"\r+\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise Refused(_("%(name)s is nested too deeply.") % {"name": name}) from error
    except ValueError as error:
        raise Refused(
            _("%(name)s is not valid TOML: %(reason)s.")
            % {"name": name, "reason": str(error) + _hint(text, str(error))}
        ) from error


def _measure(text: str, name: str) -> None:
    """Python's TOML parser is slow, and a key of many parts takes it quadratic time and memory."""
    too_many = _("%(name)s holds more than %(most)s values, the limit for this file.") % {
        "name": name,
        "most": numeral(MAX_VALUES),
    }
    if any(text.count(mark) > 2 * MAX_VALUES for mark in "\"'#,[{"):
        raise Refused(too_many)
    bare = _STRINGS_AND_COMMENTS.sub("_", text)
    if sum(map(bare.count, ",.[{")) + bare.count("=") // 2 > MAX_VALUES:
        raise Refused(too_many)
    if _LONG_KEY.search(bare):
        raise Refused(
            _("%(name)s has a key with more than %(most)s parts between dots.")
            % {"name": name, "most": MAX_KEY_PARTS}
        )


def _decode(data: bytes, name: str) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Older Windows editors save in their own code page, and nothing in the file says so.
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Refused(_("%(name)s is not a text file: save it as UTF-8.") % {"name": name})


def _hint(text: str, error: str) -> str:
    found = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1][:1000] if found else ""
    return next(("; " + _(hint) for slip, hint in _SLIPS.items() if re.search(slip, line)), "")
