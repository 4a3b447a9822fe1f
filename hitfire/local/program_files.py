"""Reads a bot from this machine's disk as a server would get it."""

import io
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tournaments.bots import archive
from tournaments.bots.programs import MAX_UPLOAD_BYTES
from tournaments.bots.source import SourceError


def read_upload(path: Path) -> tuple[bytes, str]:
    """The bytes and their file name. A folder becomes a zip. Raises OSError or SourceError."""
    if path.is_dir():
        return _zipped(path), f"{path.resolve().name}.zip"
    with path.open("rb") as file:
        # One byte more than an upload may have is enough to refuse it.
        return file.read(MAX_UPLOAD_BYTES + 1), path.name


def _zipped(folder: Path) -> bytes:
    """The same files make the same zip, so sending them again adds no version."""
    if not (folder / archive.MAIN).is_file():
        raise SourceError(f"The folder has no {archive.MAIN}, with choose(view, legal).")
    packed, size = io.BytesIO(), 0
    with zipfile.ZipFile(packed, "w") as target:
        for count, path in enumerate(_files(folder), 1):
            size += path.stat().st_size
            if count > archive.MAX_FILES or size > archive.MAX_UNPACKED_BYTES:
                raise SourceError(
                    f"The folder has more than {archive.MAX_FILES:,} files or "
                    f"{archive.MAX_UNPACKED_BYTES // 10**6} MB. Give the bot one of its own."
                )
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            target.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _files(folder: Path) -> Iterator[Path]:
    """Hidden files stay at home, as they may hold secrets, and so do virtual environments."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or archive.is_litter(path.name):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not os.path.exists(path / "pyvenv.cfg"):
            yield from _files(path)
