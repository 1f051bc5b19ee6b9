"""A workbook's sheets, kept within the limits as their cells come, and the XML that they come from.

A file of a few kilobytes can stand for gigabytes: one cell in the far corner, or one row repeated a million
times. So a cell is counted before it is kept, and repeated rows and merged cells are spread only when read.
"""

from __future__ import annotations

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from xml.parsers import expat

from ..._support.errors import PinochleError, quote
from ..cells import Uncalculated

MAX_UNPACKED = 100_000_000  # limits both the archive's bytes and the characters in its cells
MAX_CELLS = 5_000_000  # in the rectangles from A1 to each sheet's last row and column with a value

# The name of a tag, with a slash before it if it closes; its attributes; and the text just before it.
Tags = Iterator[tuple[str, dict[str, str], str]]


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise PinochleError(
            f"the workbook unpacks to more than the limit of {MAX_UNPACKED:,} bytes; "
            "save the sheet as CSV, which may be of any length",
            code="too_large",
            field="file",
        )


class Sheet:
    """Rows and columns count from 1. The limits are a workbook's, so it counts on from the sheet `before`."""

    def __init__(self, name: str, is_hidden: bool, before: Sheet | None) -> None:
        self.name, self.is_hidden = name, is_hidden
        self._rows: dict[int, list[str]] = defaultdict(list)
        self._repeats: dict[int, int] = {}
        self._merged: dict[int, dict[int, int]] = defaultdict(dict)  # by first row and column, the last row
        self._height = self._width = 0
        self._left = MAX_CELLS
        self._earlier_cells: int = before._earlier_cells + before._height * before._width if before else 0
        self._characters: int = before._characters if before else 0

    def count(self, characters: int) -> None:
        self._characters += characters
        check_unpacked(self._characters)

    def put(self, row: int, column: int, text: str, down: int = 1, across: int = 1) -> None:
        """A cell that is not empty, and that may be repeated."""
        if min(row, column) < 1:
            raise ValueError(f"a cell is in row {row} and column {column}")
        self._height, self._width = max(self._height, row + down - 1), max(self._width, column + across - 1)
        if self._earlier_cells + self._height * self._width > MAX_CELLS:
            raise PinochleError(
                f"the sheet {quote(self.name)} reaches row {self._height:,} and column {self._width:,}, "
                f"past the limit of {MAX_CELLS:,} cells in a workbook; delete any stray cell far from the "
                "hands, or save the sheet as CSV",
                code="too_large",
                field="file",
            )
        self.count(len(text) * down * across)
        self._left = min(self._left, column)
        cells = self._rows[row]
        cells += [""] * (column - 1 - len(cells))
        cells[column - 1 : column - 1 + across] = [text] * across
        if down > 1:
            self._repeats[row] = down

    def merge(self, row: int, column: int, last_row: int) -> None:
        """The cell, which is already there, counts in each row down to the last."""
        if 0 < column <= len(cells := self._rows.get(row, [])) and last_row > row:
            self.count(len(cells[column - 1]) * (last_row - row))
            self._merged[row][column] = last_row

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows that are not empty, by number, without the empty columns on the left of them all."""
        merged: dict[int, tuple[int, str]] = {}  # by column, the last row and the text
        until, repeated = 0, [""]
        for row in range(1, self._height + 1):
            if row in self._rows:
                until, repeated = row + self._repeats.get(row, 1), self._rows[row]
                merged |= {at: (last, repeated[at - 1]) for at, last in self._merged.get(row, {}).items()}
            if row < until or merged:
                cells = repeated.copy() if row < until else []
                cells += [""] * (self._width - len(cells))
                for column, (_, text) in merged.items():
                    cells[column - 1] = text
                merged = {column: merge for column, merge in merged.items() if merge[0] > row}
                yield row, cells[self._left - 1 :]


def uncalculated(formula: str, row: int, column: int) -> str:
    letters = ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    cell = Uncalculated(f"={formula}")
    cell.place = f"{letters}{row}"
    return cell


def number_text(number: str) -> str:
    return f"{float(number):.15g}"  # all the digits that a spreadsheet keeps


def read_tags(archive: zipfile.ZipFile, part: zipfile.ZipInfo | None, *, prefixes: bool = False) -> Tags:
    """A part's XML as a stream, in little memory. A part that is missing has no tags."""
    found: list[tuple[str, dict[str, str], str]] = []
    texts: list[str] = []

    def start(tag: str, attributes: dict[str, str], slash: str = "") -> None:
        found.append((slash + (tag if prefixes else tag.rpartition(":")[2]), attributes, "".join(texts)))
        texts.clear()

    def refuse(*_: object) -> None:
        raise ValueError("its XML declares a document type")  # whose entities could unpack without limit

    if part is None:
        return
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: start(tag, {}, "/")
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, refuse
    with archive.open(part) as file:
        while block := file.read(1 << 18):
            parser.Parse(block)
            yield from found
            found.clear()
        parser.Parse(b"", True)
        yield from found


def skip_element(tags: Tags) -> None:
    """Go past the end of the element that has just begun."""
    depth = 1
    while depth:
        depth += -1 if next(tags)[0][0] == "/" else 1
