"""Loads what wasmtime has compiled."""

import sys
from pathlib import Path
from typing import Any

from wasmtime import Engine, WasmtimeError


def load(kind: Any, engine: Engine, path: Path | str) -> Any:
    """A `Module` or a `Component`. Raises WasmtimeError if the file is missing or does not fit."""
    if sys.platform != "win32":
        return kind.deserialize_file(engine, str(path))
    # Windows lets nobody replace or remove a file that is mapped, and Wine cannot map this one.
    try:
        return kind.deserialize(engine, Path(path).read_bytes())
    except OSError as error:
        raise WasmtimeError(str(error)) from error
