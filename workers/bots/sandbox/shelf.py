"""Keeps uploaded zips and modules in the cache, unpacked or compiled, under their digests."""

import contextlib
import functools
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from engine.language import gettext_noop
from tournaments.bots.archive import Archive
from tournaments.bots.source import SourceError
from tournaments.turns import storable

from ..types import Fault, PlatformError
from . import build

_MAX_BYTES = 2_000_000_000
# A match takes less than this, so what has lain for longer is not in use.
_IN_USE_SECONDS = 6 * 3600
# Files have one date everywhere, so that a bot which looks at it still plays the same.
_DATE = 10**9


def keep(digest: str, fetch: Callable[[], bytes]) -> None:
    """Have an upload's bytes at hand. `fetch` is called only if they are not."""
    with _shelf(digest) as place:
        if not (place / "upload").exists():
            _prune(place.parent)
            place.mkdir(parents=True, exist_ok=True, mode=0o700)
            with _draft(place / "upload") as draft:
                draft.write_bytes(fetch())
        os.utime(place)


def unpacked(digest: str) -> Path:
    """The folder of a zip's files."""
    with _shelf(digest) as place:
        folder = place / "files"
        if not folder.exists():
            with build.lock(place / "lock"):
                if not folder.exists():
                    _unpack(place / "upload", folder)
        os.utime(place)
        return folder


def compiled(digest: str, seconds: float, *, again: bool = False) -> Path:
    """The machine code that we made of a module. A refusal is remembered, as it takes time."""
    with _shelf(digest) as place:
        code = place / f"{build.tool_version('wasmtime')}.cwasm"
        refusal = code.with_suffix(f".refused-{seconds:g}")
        if again or not code.exists():
            with build.lock(place / "lock"):
                if (again or not code.exists()) and not refusal.exists():
                    _compile(place / "upload", code, refusal, seconds)
            if refusal.exists():
                raise Fault("crash", storable(refusal.read_text("utf-8")))
        os.utime(place)
        return code


@contextlib.contextmanager
def _shelf(digest: str) -> Iterator[Path]:
    folder = build.cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        yield folder / "bots" / digest[:32]
    except (OSError, sqlite3.Error, subprocess.TimeoutExpired) as error:
        raise PlatformError(
            f"A bot could not be made ready in {folder} ({error}): "
            "set HITFIRE_CACHE to use another folder."
        ) from error


@contextlib.contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """What is written there takes the path's place whole, or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        yield draft
        if draft.exists():
            draft.replace(path)


def _unpack(upload: Path, folder: Path) -> None:
    with _draft(folder) as draft:
        try:
            for name, content in Archive(upload.read_bytes()).files():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
        except SourceError as error:
            raise Fault("crash", str(error)) from error
        for path in [*draft.rglob("*"), draft]:
            os.utime(path, (_DATE, _DATE))


def _compile(upload: Path, code: Path, refusal: Path, seconds: float) -> None:
    with _draft(code) as draft:
        done = subprocess.run(
            [*build.command("compiler"), str(upload), str(draft), str(seconds)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=build.bare_environment(),
            timeout=60 + 20 * seconds,
        )
        reason, errors = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
        if "memory allocation" in errors or "MemoryError" in errors:
            reason = gettext_noop(
                "The module takes too much memory to compile. Build it with optimization."
            )
        elif "panicked" in errors:
            reason = gettext_noop(
                "The module cannot be compiled: it passes a limit of the compiler."
            )
        if reason:
            draft.unlink(missing_ok=True)
            with _draft(refusal) as note:
                note.write_text(reason, "utf-8")
        elif done.returncode:
            raise PlatformError(f"The compiler ended with code {done.returncode}. {errors[-500:]}")


def _prune(shelf: Path) -> None:
    """What is not in use goes once it is old, or once the newer ones fill the shelf."""
    now, total = time.time(), 0
    with contextlib.suppress(OSError):
        places = sorted((now - place.stat().st_mtime, place) for place in shelf.iterdir())
        for age, place in places:
            total += _size(place, len(os.listdir(place)))
            if age > build.KEEP_SECONDS or (age > _IN_USE_SECONDS and total > _MAX_BYTES):
                # Under another name, a half-removed folder is never taken for a whole one.
                gone = place.replace(shelf / f"{place.name[:32]}.{time.time_ns()}")
                shutil.rmtree(gone, ignore_errors=True)


@functools.lru_cache(10_000)
def _size(place: Path, entries: int) -> int:
    """It changes only with the number of entries."""
    return sum(path.stat().st_size for path in place.rglob("*"))
