"""Reads a Python bot's zip, as any system packs it."""

import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from engine.language import gettext as _
from engine.language import gettext_noop, numeral
from tournaments.bots.source import MAX_SOURCE_BYTES, SourceError, decode_source

MAIN = "bot.py"
MAX_UNPACKED_BYTES = 50_000_000
MAX_FILES = 1000
_MAX_PATH = 120
# Python reads a zip's whole directory at once, so its entries are counted before that.
_ENTRY = b"PK\x01\x02"
_MAX_ENTRIES = 10 * MAX_FILES
_LITTER = (
    *("__MACOSX", ".DS_Store", "Icon\r", "Thumbs.db", "desktop.ini"),
    *("__pycache__", ".git", ".venv", ".idea", ".vscode", ".ipynb_checkpoints"),
)
# The files are unpacked onto a disk, which may be one of Windows.
_NOT_A_NAME = re.compile(
    r'[\x00-\x1f<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)', re.I
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_DAMAGED = gettext_noop("The zip is damaged or cut short: make it again.")


def is_litter(name: str) -> bool:
    """Whether systems and tools leave a file or folder of this name about by themselves."""
    return name in _LITTER or name.startswith("._")


class Archive:
    """The files of a zip, without the folder around them. Opening it unpacks nothing."""

    def __init__(self, data: bytes) -> None:
        if data.count(_ENTRY) > _MAX_ENTRIES:
            raise SourceError(
                _("The zip has more than %(most)s files.") % {"most": numeral(MAX_FILES)}
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise SourceError(_(_DAMAGED)) from error
        self._entries = _without_folder(_entries(self._zip))

    def sizes(self) -> dict[str, int]:
        return {name: entry.file_size for name, entry in self._entries.items()}

    def source(self, name: str = MAIN) -> str:
        """The text of one of its Python files."""
        try:
            return decode_source(self._read(self._entries[name], MAX_SOURCE_BYTES + 1))
        except SourceError as error:
            raise SourceError(
                _("%(name)s in the zip: %(words)s") % {"name": name, "words": error}
            ) from error

    def files(self) -> Iterator[tuple[str, bytes]]:
        for name, entry in self._entries.items():
            yield name, self._read(entry, entry.file_size + 1)

    def _read(self, entry: zipfile.ZipInfo, most: int) -> bytes:
        """With a size to read, no more is inflated, whatever the entry claims to hold."""
        try:
            with self._zip.open(entry) as file:
                return file.read(most)
        except _DAMAGE as error:
            raise SourceError(_(_DAMAGED)) from error


def _entries(packed: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    entries: dict[PurePosixPath, zipfile.ZipInfo] = {}
    files: set[str] = set()
    folders: set[str] = set()
    for entry in packed.infolist():
        name = _name(entry)
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", name):
            raise SourceError(
                _("The path %(name)s leaves the zip's folder.") % {"name": f"{name!r:.80}"}
            )
        if name.endswith("/") or any(map(is_litter, path.parts)):
            continue
        _check(entry, path)
        folded = str(path).casefold()
        above = {str(folder).casefold() for folder in path.parents}
        if folded in files or folded in folders or above & files:
            raise SourceError(
                _("The zip has %(name)s twice, if capitals do not count.") % {"name": f"{name!r}"}
            )
        files.add(folded)
        folders |= above
        entries[path] = entry
        if len(entries) > MAX_FILES or len(folders) > MAX_FILES:
            raise SourceError(
                _("The zip has more than %(most)s files or folders.") % {"most": numeral(MAX_FILES)}
            )
    if sum(entry.file_size for entry in entries.values()) > MAX_UNPACKED_BYTES:
        raise SourceError(
            _("The zip unpacks to more than %(most)s MB.") % {"most": MAX_UNPACKED_BYTES // 10**6}
        )
    return entries


def _name(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, with accents apart. PowerShell writes backslashes."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = entry.filename
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _check(entry: zipfile.ZipInfo, path: PurePosixPath) -> None:
    name = str(path)
    if len(name.encode()) > _MAX_PATH:
        raise SourceError(
            _("The path %(name)s is longer than %(most)s bytes.")
            % {"name": f"{name!r:.80}", "most": _MAX_PATH}
        )
    if not path.parts or any(map(_NOT_A_NAME.search, path.parts)):
        raise SourceError(
            _("Not every system can have a file named %(name)s: rename it.") % {"name": f"{name!r}"}
        )
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise SourceError(
            _("%(name)s in the zip is a link: put the file itself there.") % {"name": name}
        )
    if entry.flag_bits & _ENCRYPTED:
        raise SourceError(_("The zip has a password: make it without one."))
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SourceError(
            _("%(name)s is packed by an unusual method: make the zip with Deflate.")
            % {"name": name}
        )


def _without_folder(entries: dict[PurePosixPath, zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    while entries and PurePosixPath(MAIN) not in entries:
        tops = {path.parts[0] if len(path.parts) > 1 else "" for path in entries}
        if len(tops) > 1 or tops == {""}:
            break
        entries = {PurePosixPath(*path.parts[1:]): entry for path, entry in entries.items()}
    if PurePosixPath(MAIN) not in entries:
        scripts = sorted(str(path) for path in entries if path.suffix.lower() == ".py")
        missing = _("There is no %(file)s at the top, with choose(view, legal).") % {"file": MAIN}
        found = _("It has %(files)s.") % {"files": ", ".join(scripts[:5])} if scripts else ""
        raise SourceError(f"{missing} {found}".rstrip())
    return {str(path): entries[path] for path in sorted(entries)}
