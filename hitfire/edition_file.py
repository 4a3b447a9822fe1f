"""Reads an edition file, from the disk or as it was uploaded."""

import os
from pathlib import Path
from typing import Any

from engine import Rules, RulesError
from engine.editions import ALIASES, BUILT_IN
from engine.language import gettext, numeral
from hitfire.terminal import plain
from hitfire.toml_file import parse_toml
from tournaments.errors import Refused

MAX_BYTES = 10_000


def read_definition(data: bytes, name: str) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise Refused(
            gettext("%(name)s is too large: the limit is %(most)s bytes.")
            % {"name": name, "most": numeral(MAX_BYTES)}
        )
    try:
        return Rules({"edition": parse_toml(data, name)}).box.definition or {}
    except RulesError as error:
        raise Refused(f"{name}: {error}") from error


def name_or_definition(text: str, folder: Path = Path()) -> str | dict[str, Any]:
    """A name as it is, or the checked definition in the file that `text` leads to from `folder`."""
    if text.strip().lower() in (*BUILT_IN, *ALIASES):
        return text
    path = folder / os.path.expanduser(text)
    if not os.path.exists(path):
        if not set(text) & set("./\\"):
            return text
        # A file that was written on Windows has its separators.
        path = Path(str(path).replace("\\", "/"))
    try:
        with path.open("rb") as file:
            return read_definition(file.read(MAX_BYTES + 1), plain(text))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "This is no path"
        raise Refused(f"Cannot read {plain(text)}: {cause}.") from error
