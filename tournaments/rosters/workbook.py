"""Reads the sheets of an xlsx workbook, after making sure that they fit in memory."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import IO
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from engine.language import gettext as _
from engine.language import gettext_noop
from tournaments.rosters.cells import clean
from tournaments.rosters.types import RosterError, Row

_MAX_UNPACKED = 40 * 1024 * 1024
_MAX_PARTS = 1000
_MAX_SHEETS = 50
_MAX_CELLS = 1_000_000
_MAX_ELEMENTS = 1_500_000
# 31 December 9999, as a spreadsheet counts days.
_LAST_DAY = 2_958_465
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")
_TOO_LARGE = gettext_noop(
    "This workbook holds far more than a roster once unpacked (the limit is 40 MB and a "
    "million cells, empty ones between them included). Save the roster's sheet as CSV."
)
_UNREADABLE = gettext_noop(
    "This file is damaged or is not an xlsx workbook. Save it again as xlsx or CSV."
)
_DAMAGE = (
    ArithmeticError,
    CalamineError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
    expat.ExpatError,
    zipfile.BadZipFile,
    zlib.error,
)


def sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each visible sheet that holds anything: its name and its rows."""
    try:
        workbook = CalamineWorkbook.from_filelike(_measured(data))
        if len(workbook.sheets_metadata) > _MAX_SHEETS:
            raise RosterError(
                _("This workbook has more than %(most)s sheets. Save one as CSV.")
                % {"most": _MAX_SHEETS}
            )
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible or sheet.typ != SheetTypeEnum.WorkSheet:
                continue
            values = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            cells = ([_text(value) for value in row] for row in values)
            if rows := [(number, row) for number, row in enumerate(cells, 1) if any(row)]:
                yield sheet.name, rows
    except RosterError:
        raise
    except _DAMAGE as error:
        raise RosterError(_(_UNREADABLE)) from error


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value == "" else clean(str(value))


def _measured(data: bytes) -> io.BytesIO:
    """A copy with only the parts that were measured, since a zip can lie about its sizes."""
    copy = io.BytesIO()
    gauge = _Gauge()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = source.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > _MAX_UNPACKED:
            raise RosterError(_(_TOO_LARGE))
        contents = {}
        for name, part in {part.filename: part for part in parts}.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise RosterError(_(_UNREADABLE))
            if name.lower().endswith((".xml", ".rels")):
                with source.open(part) as packed:
                    contents[name] = _unpacked(packed, part.file_size, gauge)
        for content in contents.values():
            gauge.measure(content)
        for name, content in contents.items():
            # Without its styles a workbook has no dates, only numbers.
            if not (gauge.has_huge_number and name.lower().endswith("styles.xml")):
                target.writestr(name, content)
    if gauge.shared_text > _MAX_UNPACKED:
        raise RosterError(_(_TOO_LARGE))
    copy.seek(0)
    return copy


def _unpacked(packed: IO[bytes], size: int, gauge: "_Gauge") -> bytes:
    """Elements are counted as they come, which is many times quicker than parsing them."""
    pieces = []
    while size > 0 and (piece := packed.read(min(size, 2**20))):
        size -= len(piece)
        gauge.count(piece.count(b"<") - piece.count(b"</"))
        pieces.append(piece)
    return b"".join(pieces)


class _Gauge:
    """Measures what calamine would build, which ends the process if it does not fit.

    It fills the whole rectangle up to the farthest cell, and copies a shared string for each use.
    It also panics at a date that no calendar holds.
    """

    def __init__(self) -> None:
        self.elements = self.cells = 0
        self.has_huge_number = False
        self.lengths: Counter[int] = Counter()
        self.uses: Counter[int] = Counter()

    @property
    def shared_text(self) -> int:
        return sum(self.lengths[index] * count for index, count in self.uses.items())

    def count(self, elements: int) -> None:
        self.elements += elements
        if self.elements > _MAX_ELEMENTS:
            raise RosterError(_(_TOO_LARGE))

    def measure(self, xml: bytes) -> None:
        self.row = self.column = self.height = self.width = 0
        self.string, self.shared, self.number = -1, False, False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(xml, True)
        self.cells += self.height * self.width

    def _doctype(self, *_parts: object) -> None:
        raise RosterError(_(_UNREADABLE))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        if name == "c":
            self.column += 1
            self.shared = attributes.get("t") == "s"
            self.number = attributes.get("t", "n") == "n"
            if "r" in attributes:
                self._go_to(attributes["r"])
        elif name in ("v", "is"):
            self.height, self.width = max(self.height, self.row, 1), max(self.width, self.column, 1)
            if self.cells + self.height * self.width > _MAX_CELLS:
                raise RosterError(_(_TOO_LARGE))
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif name == "si":
            self.string += 1
        elif name == "sst":
            self.count(abs(int(attributes.get("uniqueCount", 0))))

    def _go_to(self, reference: str) -> None:
        if not (found := _REFERENCE.fullmatch(reference)):
            raise RosterError(_(_UNREADABLE))
        self.row, self.column = max(self.row, int(found[2])), 0
        for letter in found[1].upper():
            self.column = self.column * 26 + ord(letter) - ord("A") + 1

    def _characters(self, text: str) -> None:
        if self.string >= 0:
            self.lengths[self.string] += len(text)
        elif self.shared:
            self.shared = False
            self.uses[int(text) if text.strip().isdecimal() else 0] += 1
        elif self.number:
            with suppress(ValueError):
                self.has_huge_number |= not abs(float(text)) <= _LAST_DAY
