"""Lines into rows of cells, and into JSON records."""

from __future__ import annotations

import csv
import json
import math
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from ..._support.errors import PinochleError, quote
from .layout import Layout, is_filler
from .lines import MAX_ROW

MAX_ROW_LINES = 100
TOO_LONG = f"the row is longer than the limit of {MAX_ROW:,} characters"

# As a spreadsheet saves a single column. The cell may go on in the next line.
_ONE_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"?')

Numbered = Iterator[tuple[int, str]]
Rows = Iterator[tuple[int, list[str]]]


def split_rows(lines: Numbered, layout: Layout, fail: Callable[[int, str], None]) -> Rows:
    """Each row's cells, with the number of its first line."""
    if not layout.delimiter:
        return _whole_lines(lines, fail)
    rows = _delimited(lines, layout.delimiter, fail)
    return ((number, list(map(str.strip, cells))) for number, cells in rows) if layout.padded else rows


def _whole_lines(lines: Numbered, fail: Callable[[int, str], None]) -> Rows:
    quoted = _QuotedRows("\x1f", fail)  # a delimiter that no hand holds
    for number, line in lines:
        if len(line) > MAX_ROW:
            fail(number, TOO_LONG)
        elif '"' in line and _ONE_QUOTED_CELL.fullmatch(line):
            yield from quoted.parse_long(number, line, lines)
        else:
            yield number, [line.strip()]


def _delimited(lines: Numbered, delimiter: str, fail: Callable[[int, str], None]) -> Rows:
    quoted = _QuotedRows(delimiter, fail)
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

    def __init__(self, delimiter: str, fail: Callable[[int, str], None]) -> None:
        self._fail = fail
        self._feed: list[str] = []
        feed = iter(self._feed.pop, None)
        self._lenient = csv.reader(feed, delimiter=delimiter, skipinitialspace=True)
        self._strict = csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True)

    def parse(self, text: str, *, strict: bool = False) -> list[str] | None:
        """The cells, or None if a quote is still open and the reader asks the empty feed for more."""
        self._feed.append(text)
        try:
            return next(self._strict if strict else self._lenient)
        except IndexError:
            return None

    def parse_long(self, number: int, line: str, lines: Numbered) -> Rows:
        """A row with a line break in a cell, or else the rows that were read in looking for its end."""
        waiting = deque([(number, line)])
        while waiting:
            number, line = waiting.popleft()
            if len(line) > MAX_ROW:
                self._fail(number, TOO_LONG)
            elif (cells := self.parse(line)) is not None or (cells := self._join(line, waiting, lines)):
                yield number, cells
            elif not is_filler(line):
                self._fail(number, f"a quote is not closed within {MAX_ROW_LINES} lines: {quote(line)}")

    def _join(self, text: str, waiting: deque[tuple[int, str]], lines: Numbered) -> list[str] | None:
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
                    return cells
            except csv.Error:
                return None
        return None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise PinochleError("a key is repeated; give each one once")
    return record


def _finite(number: str) -> float | str:
    return value if math.isfinite(value := float(number)) else number


# NaN and infinities are kept as text, so that the output is JSON.
_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=str, parse_float=_finite)


def read_record(line: str) -> dict[str, Any]:
    """One line of JSON Lines. A list or a string on its own is a hand."""
    if len(line) > MAX_ROW:
        raise PinochleError(TOO_LONG)
    if line.count("[") + line.count("{") > 500:  # far from the depth at which writing it back would overflow
        raise PinochleError("the row holds more than the limit of 500 lists and objects")
    text = line.strip()
    try:
        value, end = _DECODER.raw_decode(text)
    except json.JSONDecodeError as cause:
        why = cause.msg.removesuffix(" at").lower()
        raise PinochleError(f"not JSON ({why} at column {cause.pos + 1}): {quote(text)}") from None
    except PinochleError:
        raise
    except ValueError:
        raise PinochleError("a number has too many digits") from None
    if text[end:] not in ("", ","):
        raise PinochleError(f"expected one JSON value on the line, got more: {quote(text[end:])}")
    return value if isinstance(value, dict) else {"hand": value}
