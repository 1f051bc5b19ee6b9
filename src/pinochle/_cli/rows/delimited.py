"""Lines into rows of cells."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator

from ..._support.errors import quote
from .cells import is_filler
from .lines import MAX_ROW, TOO_LONG, Line

MAX_ROW_LINES = 100
DELIMITERS = "\t,;|"

# A line that is one quoted cell, as a spreadsheet saves a single column. It may go on in the next line.
_ONE_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"?')

Row = tuple[int, list[str]]
Fail = Callable[[int, str], None]
Joined = Callable[[int, str, list[str]], None]


class OneCell(list[str]):
    """A row of a single column that was in quotes, so that no mark in it is a separator."""


def split_rows(
    lines: Iterator[Line], delimiter: str, fail: Fail = lambda *_: None, joined: Joined = lambda *_: None
) -> Iterator[Row]:
    """Each row's cells, with the number of its first line. With no delimiter a line is one cell.

    `joined` is told the number, the text and the cells of each row that quotes spread over several lines.
    """
    if delimiter:
        return _delimited(lines, delimiter, _QuotedRows(delimiter, fail, joined), fail)
    return _whole_lines(lines, _QuotedRows("\x1f", fail, joined), fail)  # a delimiter that no hand holds


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one line on its own, without the spaces around them."""
    if not delimiter:
        return [line.strip()]
    try:
        cells = next(csv.reader([line[:MAX_ROW]], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a line break outside quotes, as when a workbook's row is tried with commas
        cells = [line]
    return [cell.strip() for cell in cells]


def _whole_lines(lines: Iterator[Line], quoted: _QuotedRows, fail: Fail) -> Iterator[Row]:
    for number, line in lines:
        if len(line) > MAX_ROW:
            fail(number, TOO_LONG)
        elif '"' in line and _ONE_QUOTED_CELL.fullmatch(line):
            for first, cells in quoted.parse_long(number, line, lines):
                yield first, OneCell(cells) if first == number else cells
        else:
            yield number, [line.strip()]


def _delimited(lines: Iterator[Line], delimiter: str, quoted: _QuotedRows, fail: Fail) -> Iterator[Row]:
    for number, line in lines:
        if len(line) > MAX_ROW:
            fail(number, TOO_LONG)
        elif '"' not in line:
            yield number, line.split(delimiter)
        elif (cells := quoted.parse(line)) is not None:
            yield number, cells
        else:
            yield from quoted.parse_long(number, line, lines)


class _QuotedRows:
    """CSV quoting, where a quote that is never closed costs one row and not the rest of the file."""

    def __init__(self, delimiter: str, fail: Fail, joined: Joined) -> None:
        self._fail, self._joined = fail, joined
        self._feed: list[str] = []
        feed = iter(self._feed.pop, None)
        self._lenient = csv.reader(feed, delimiter=delimiter, skipinitialspace=True)
        self._strict = csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True)

    def parse(self, text: str, *, strict: bool = False) -> list[str] | None:
        """The cells, or None if a quote is still open. The reader then finds the feed empty: IndexError."""
        self._feed.append(text)
        try:
            return next(self._strict if strict else self._lenient)
        except IndexError:
            return None
        except csv.Error:  # a quote in mid-cell, or in a grid's row a line break outside quotes
            if strict:
                raise
            return [text]

    def parse_long(self, number: int, line: str, lines: Iterator[Line]) -> Iterator[Row]:
        """The row that starts with an open quote. If that never closes, the later lines are rows again."""
        waiting = deque([(number, line)])
        while waiting:
            number, line = waiting.popleft()
            if len(line) > MAX_ROW:
                self._fail(number, TOO_LONG)
            elif (cells := self.parse(line)) is not None or (
                cells := self._join(number, line, waiting, lines)
            ):
                yield number, cells
            elif not is_filler(line):
                self._fail(number, f"a quote is not closed within {MAX_ROW_LINES} lines: {quote(line)}")

    def _join(self, number: int, text: str, waiting: deque[Line], lines: Iterator[Line]) -> list[str] | None:
        for index in range(MAX_ROW_LINES - 1):
            if index == len(waiting):
                if not (following := next(lines, None)):
                    return None
                waiting.append(following)
            text += "\n" + waiting[index][1]
            try:
                if len(text) > MAX_ROW:
                    return None
                if '"' in waiting[index][1] and (cells := self.parse(text, strict=True)):
                    for _ in range(index + 1):
                        waiting.popleft()
                    self._joined(number, text, cells)
                    return cells
            except csv.Error:
                return None
        return None
