"""Numbered lines, read as they are needed, and split into rows of cells."""

from __future__ import annotations

import csv
import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .._support.errors import PinochleError, quote
from .cells import Uncalculated, is_filler

MAX_ROW = 100_000  # characters
MAX_ROW_LINES = 100
TOO_LONG = f"the row is longer than the limit of {MAX_ROW:,} characters"
DELIMITERS = "\t,;|"

# A line that is one quoted cell, as a spreadsheet saves a single column. It may go on in the next line.
_ONE_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"?')

Line = tuple[int, str]
Split = tuple[int, list[Any] | PinochleError]  # a row's first line, and its cells or why it has none


class Lines:
    """Lines without their endings. `unit` is what messages call one.

    `waits` is true of a pipe, where to read ahead could block until its writer sends more.
    """

    def __init__(self, blocks: Iterator[Iterable[Line]], unit: str, *, waits: bool = False) -> None:
        self.unit, self.waits = unit, waits
        self.unread: deque[Line] = deque()
        self._blocks = blocks

    def _fetch(self) -> bool:
        block = next(self._blocks, None)
        self.unread += block or ()
        return block is not None

    def ahead(self) -> Iterator[Line]:
        """The next lines, up to the length of a row, left unread. Only those asked for are fetched."""
        index = size = 0
        while size <= MAX_ROW:
            while index == len(self.unread):
                if not self._fetch():
                    return
            yield self.unread[index]
            size += len(self.unread[index][1]) + 1
            index += 1

    def batches(self) -> Iterator[Iterator[Line]]:
        """The lines in the lots in which they arrive. Each lot is used up before the next is fetched."""
        while self.unread or self._fetch():
            if not self.waits:  # a last line with no ending is a block of its own
                self._fetch()
            yield (self.unread.popleft() for _ in range(len(self.unread)) if self.unread)


class GridLine(str):
    """A row that came as cells. As text, with tabs between them, it is what the same row of a TSV file is."""

    cells: list[str]


def grid_lines(rows: Iterable[tuple[int, list[str]]], unit: str) -> Lines:
    def line(number: int, cells: list[str]) -> Line:
        text = GridLine("\t".join(cells))
        text.cells = cells
        return number, text

    lines = itertools.starmap(line, rows)
    return Lines(iter(lambda: list(itertools.islice(lines, 5_000)), []), unit)


class OneCell(list[str]):
    """A row of a single column that was in quotes, so that no mark in it is a separator."""


class Splitter:
    """Splits lines at a delimiter, or with none leaves each as one cell.

    A quote that is never closed costs one row, and not the rest of the file. `joined` is told the number,
    the text and the cells of each row that quotes spread over several lines.
    """

    def __init__(
        self, lines: Lines, delimiter: str, joined: Callable[[int, str, list[str]], None] = lambda *_: None
    ) -> None:
        self._lines, self._delimiter, self._joined = lines, delimiter, joined
        self._mark = delimiter or "\x1f"  # which no hand holds
        self._feed: list[str] = []
        self._reader = csv.reader(iter(self._feed.pop, None), delimiter=self._mark, skipinitialspace=True)

    def split(self, batch: Iterable[Line]) -> Iterator[Split]:
        delimiter = self._delimiter
        for number, line in batch:
            if len(line) > MAX_ROW:
                yield number, PinochleError(TOO_LONG, code="too_large")
            elif type(line) is GridLine and (cells := self._of_grid(line)):
                yield number, cells
            elif '"' not in line or not (delimiter or _ONE_QUOTED_CELL.fullmatch(line)):
                yield number, line.split(delimiter) if delimiter else [line.strip()]
            elif cells := self._unquote(number, line):
                yield number, cells if delimiter else OneCell(cells)
            elif not is_filler(line):
                why = f"a quote is not closed within {MAX_ROW_LINES} lines: {quote(line)}"
                yield number, PinochleError(why)

    def _of_grid(self, line: GridLine) -> list[str]:
        """The cells of a sheet's row, or none if it must be split as text, like CSV pasted into a sheet."""
        if self._delimiter == "\t":
            return line.cells.copy()
        for cell in line.cells:
            if isinstance(cell, Uncalculated):  # as part of a text, it could pass for cards
                return [cell]
        return OneCell([line.strip()]) if "\n" in line and not self._delimiter else []

    def _unquote(self, number: int, line: str) -> list[str]:
        self._feed.append(line)
        try:
            return next(self._reader)
        except csv.Error:  # a line break outside quotes, in a sheet's cell
            return [line]
        except IndexError:  # a quote is open, so the reader asked the feed for another line
            return self._join(number, line)

    def _join(self, number: int, line: str) -> list[str]:
        texts = itertools.chain([line], (text for _, text in self._lines.ahead()))
        feed = (text + "\n" for text in itertools.islice(texts, MAX_ROW_LINES))
        reader = csv.reader(feed, delimiter=self._mark, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            return []
        if sum(map(len, cells)) > MAX_ROW:
            return []
        others = [self._lines.unread.popleft()[1] for _ in range(reader.line_num - 1)]
        self._joined(number, "\n".join([line, *others]), cells)
        return cells


def stripped(rows: Iterable[Split]) -> Iterator[Split]:
    """The rows without the spaces around their cells."""
    for number, cells in rows:
        if isinstance(cells, list):
            cells = [cell if isinstance(cell, Uncalculated) else cell.strip() for cell in cells]
        yield number, cells


def split_all(some: Iterable[Line], delimiter: str) -> dict[int, list[str]]:
    """The rows that these lines alone make, stripped, by number."""
    lines = Lines(iter([some]), "")
    rows = Splitter(lines, delimiter).split(itertools.chain.from_iterable(lines.batches()))
    return {number: cells for number, cells in stripped(rows) if isinstance(cells, list)}


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one line on its own. A quote may be left open."""
    if not delimiter:
        return [line.strip()]
    try:
        cells = next(csv.reader([line[:MAX_ROW]], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a line break outside quotes, in a sheet's cell
        cells = line.split(delimiter)
    return [cell.strip() for cell in cells]
