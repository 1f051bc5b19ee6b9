"""A first pass through a workbook's XML, in little memory, before the reader is given it.

The reader builds each sheet as a full rectangle, with a copy of the text in every cell. So a file of a few
kilobytes can need gigabytes: one cell in the far corner, or one row that is repeated a million times. The
pass also finds what the reader shows as empty cells: errors such as #N/A, formulas that were never
calculated, and cells merged with one above.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple
from xml.parsers import expat

from ..._support.errors import PinochleError, quote

MAX_UNPACKED = 100_000_000  # limits both the archive's bytes and the characters in its cells
MAX_CELLS = 5_000_000  # in the rectangles from A1 to each sheet's last row and column with a value

TOO_LARGE = (
    f"the workbook unpacks to more than the limit of {MAX_UNPACKED:,} bytes; "
    "save the sheet as CSV, which may be of any length"
)

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]+)")

Attributes = dict[str, str]


class Patches(NamedTuple):
    """What to put in a sheet's empty cells. Rows and columns count from 1."""

    texts: dict[tuple[int, int], str]
    merged: list[tuple[int, int, int]]  # the first row, the last row, and the column


def survey(data: bytes) -> dict[str, Patches]:
    """The patches for each sheet by its name. A workbook that is past a limit is refused."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
        if "xl/workbook.xml" in parts:
            kind: type[_Survey] = _Excel
        elif "content.xml" in parts and b"spreadsheet" in _start_of(archive, parts.get("mimetype")):
            kind = _OpenDocument
        else:
            raise PinochleError(
                "the file is a zip archive, but no .xlsx or .ods spreadsheet; unpack it, or save it as one"
            )
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise PinochleError(TOO_LARGE)
        if damaged := archive.testzip():  # which also shows that the sizes above are true
            raise zipfile.BadZipFile(f"its part {quote(damaged)} cannot be unpacked")
        found = kind(archive, parts)
        found.run()
        return found.patches


def _start_of(archive: zipfile.ZipFile, part: zipfile.ZipInfo | None) -> bytes:
    if part is None:
        return b""
    with archive.open(part) as file:
        return file.read(100)


class _Survey:
    def __init__(self, archive: zipfile.ZipFile, parts: dict[str, zipfile.ZipInfo]) -> None:
        self.patches: dict[str, Patches] = defaultdict(lambda: Patches({}, []))
        self._archive, self._parts = archive, parts
        self._sheet = ""
        self._row = self._column = self._height = self._width = 0
        self._earlier_cells = self._characters = 0
        self._text: list[str] = []

    def run(self) -> None:
        raise NotImplementedError

    def _parse(
        self, name: str, start: Callable[[str, Attributes], None], end: Callable[[str], None] | None = None
    ) -> None:
        """Tags are given without their prefixes, and text is gathered in `_text`."""

        def refuse(*_: object) -> None:
            raise expat.ExpatError("its XML declares a document type")

        if (part := self._parts.get(name.lower())) is None:
            return
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = refuse
        parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
        if end:
            parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
            parser.CharacterDataHandler = self._text.append
        with self._archive.open(part) as file:
            parser.ParseFile(file)

    def _begin_sheet(self, name: str) -> None:
        self._earlier_cells += self._height * self._width
        self._sheet = name
        self._row = self._column = self._height = self._width = 0

    def _count(self, characters: int) -> None:
        """Count a value that reaches the present row and column."""
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._earlier_cells + self._height * self._width > MAX_CELLS:
            raise PinochleError(
                f"the sheet {quote(self._sheet)} reaches row {self._height:,} and column {self._width:,}, "
                f"past the limit of {MAX_CELLS:,} cells in a workbook; delete any stray cell far from the "
                "hands, or save the sheet as CSV"
            )
        self._characters += characters
        if self._characters > MAX_UNPACKED:
            raise PinochleError(TOO_LARGE)


class _Excel(_Survey):
    def run(self) -> None:
        self._shared: list[int] = []  # the length of each string that cells may refer to
        self._type = ""
        self._parse("xl/sharedStrings.xml", lambda *_: None, self._end_string)
        paths = {
            link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"])).lstrip("/")
            for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            self._begin_sheet(sheet["name"])
            for link in (value for key, value in sheet.items() if key.endswith(":id")):
                self._parse(paths.get(link, ""), self._start, self._end)

    def _elements(self, name: str, wanted: str) -> list[Attributes]:
        found: list[Attributes] = []
        self._parse(name, lambda tag, attributes: found.append(attributes) if tag == wanted else None)
        return found

    def _end_string(self, tag: str) -> None:
        if tag == "si":
            self._shared.append(sum(map(len, self._text)))
            self._text.clear()

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._type = attributes.get("t", "")
            self._row, self._column = _place(attributes.get("r", "")) or (self._row, self._column + 1)
        elif tag in ("v", "is", "f"):
            self._text.clear()
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "mergeCell":
            first, _, last = map(_place, attributes["ref"].partition(":"))
            if first and last:
                self.patches[self._sheet].merged.append((first[0], last[0], first[1]))

    def _end(self, tag: str) -> None:
        if tag == "f" and self._type in ("", "n"):
            self.patches[self._sheet].texts[self._row, self._column] = "=" + "".join(self._text)
        elif tag in ("v", "is"):
            if text := "".join(self._text):  # the formula has a result
                self.patches[self._sheet].texts.pop((self._row, self._column), None)
            self._count(self._shared[int(text)] if self._type == "s" and text else len(text))
            if self._type == "e":
                self.patches[self._sheet].texts[self._row, self._column] = text


def _place(reference: str) -> tuple[int, int] | None:
    """The row and the column of a cell such as "AB12"."""
    if not (match := _REFERENCE.fullmatch(reference)):
        return None
    column = 0
    for letter in match[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]), column


class _OpenDocument(_Survey):
    """A row or a cell says how often it is repeated, and a run of spaces how long it is."""

    _CELLS = ("table-cell", "covered-table-cell")

    def run(self) -> None:
        self._cell: Attributes = {}
        self._rows = self._spaces = 0
        self._parse("content.xml", self._start, self._end)

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in self._CELLS:
            self._cell, self._spaces = attributes, 0
            self._text.clear()
        elif tag == "s":
            self._spaces += _repeats(attributes, "text:c")
        elif tag == "table-row":
            self._rows = _repeats(attributes, "table:number-rows-repeated")
            self._row, self._column = self._row + self._rows, 0
        elif tag == "table":
            self._begin_sheet(attributes.get("table:name", ""))

    def _end(self, tag: str) -> None:
        if tag not in self._CELLS:
            return
        cell, columns = self._cell, _repeats(self._cell, "table:number-columns-repeated")
        self._column += columns
        if "table:formula" not in cell and not any(key.startswith("office:") for key in cell):
            return
        text = "".join(self._text)
        held = (
            len(text)
            + self._spaces
            + len(cell.get("office:string-value", "") + cell.get("table:formula", ""))
        )
        self._count(held * columns * self._rows)
        patches = self.patches[self._sheet]
        if cell.get("calcext:value-type") == "error":
            patches.texts[self._row, self._column] = text
        if (height := _repeats(cell, "table:number-rows-spanned")) > 1:
            patches.merged.append((self._row, self._row + height - 1, self._column))


def _repeats(attributes: Attributes, name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)
