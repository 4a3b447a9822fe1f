"""What an author uploads: one Python file, a zip of Python files and data, or WebAssembly."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal, Self

from engine.language import gettext as _
from tournaments.bots import wasm
from tournaments.bots.archive import Archive
from tournaments.bots.source import SourceError, decode_source
from tournaments.sizes import MB

Format = Literal["python", "zip", "wasm"]

MAX_UPLOAD_BYTES = 20 * MB
#: The endings of the files that can be uploaded.
ENDINGS = (".py", ".zip", ".wasm")
_ZIP = (b"PK\3\4", b"PK\5\6")
_UNBUILT = (".js", ".mjs", ".cjs", ".ts", ".rb", ".go", ".rs", ".c", ".cpp", ".java", ".ipynb")


@dataclass(frozen=True)
class Program:
    """A Python file has its text as `source`. The others have their bytes as `data`."""

    format: Format
    filename: str
    source: str = field(default="", repr=False)
    data: bytes = field(default=b"", repr=False)

    @classmethod
    def python(cls, source: str, filename: str = "bot.py") -> Self:
        return cls("python", filename, source)

    @property
    def size(self) -> int:
        return len(self.data or self.source.encode())

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest() if self.data else ""


def is_packed(data: bytes, filename: str) -> bool:
    """Whether it is meant as a zip or a module."""
    return data.startswith((*_ZIP, wasm.MAGIC)) or filename.lower().endswith((".zip", ".wasm"))


def read_program(data: bytes, filename: str) -> Program:
    """Raises SourceError for what cannot be a bot. Nothing is compiled, and only bot.py unpacked.

    The first bytes tell the format, so a file with the wrong ending still works.
    """
    name = filename.lower()
    if len(data) > MAX_UPLOAD_BYTES:
        most = MAX_UPLOAD_BYTES // MB
        raise SourceError(
            _("The file is too large: a bot may have %(most)s MB at most.") % {"most": most}
        )
    if data.startswith(_ZIP):
        Archive(data).source()
        return Program("zip", filename, data=data)
    if data.startswith(wasm.MAGIC) or name.endswith(".wasm"):
        wasm.check_module(data)
        return Program("wasm", filename, data=data)
    if name.endswith(".zip"):
        raise SourceError(_("The file is not a zip, whatever its name says: make it again."))
    if name.endswith(_UNBUILT):
        raise SourceError(
            _(
                "A bot is a .py, .zip or .wasm file. hitfire bot build makes one of C, "
                "Rust, Go or JavaScript, and with hitfire bot connect any program plays "
                "from your own machine."
            )
        )
    return Program.python(decode_source(data), filename)
