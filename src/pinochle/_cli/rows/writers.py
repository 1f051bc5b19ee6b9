"""Scored rows as a table, CSV or JSON Lines.

A batch is handled a column at a time: one search of a whole column shows that none of its cells needs
escaping, which is the usual case and far cheaper than asking cell by cell.
"""

from __future__ import annotations

import abc
import io
import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from ..._support.errors import quote
from ..streams import can_show, printable, warn
from .records import as_text

Column = Sequence[str]

_MOST_PADDING = 80


class Writer(abc.ABC):
    """Takes rows whose columns are known from the start, or records that each bring their own.

    Each ends with its `results`, which are finite numbers or None. All are buffered until `flush`.
    """

    _NO_NUMBER = ""

    def __init__(self, results: int) -> None:
        self.rows: list[list[str]] = []
        self.results: list[Sequence[float | None]] = []  # of each of the rows
        self.records: list[dict[str, Any]] = []
        self.written = 0
        self._results = results
        self._names: list[str] = []
        self._started = self._warned = False

    def start(self, names: list[str]) -> None:
        """Name the columns of the rows, and then those of their results."""
        self._names = names

    def flush(self) -> None:
        if self.rows:
            numbers = map(self._numbers, zip(*self.results, strict=True))
            self._print([*zip(*self.rows, strict=True), *numbers])
        if self.records:
            self._print_records(self.records)
        self.written += len(self.rows) + len(self.records)
        for waiting in (self.rows, self.results, self.records):
            waiting.clear()

    def finish(self) -> None:
        """A table with no good rows still gets its header."""
        self.flush()
        if self._names and not self._started:
            self._print([[] for _ in self._names])

    def _numbers(self, column: Sequence[float | None]) -> Column:
        cells = list(map(str, column))
        return [cell.replace("None", self._NO_NUMBER) for cell in cells] if None in column else cells

    def _print_records(self, records: list[dict[str, Any]]) -> None:
        keys = dict.fromkeys(key for record in records for key in record)
        if not self._names:
            results = list(records[0])[-self._results :]
            self.start([*(key for key in keys if key not in results), *results])
        if not self._warned and (late := [key for key in keys if key not in self._names]):
            warn(
                f"keys that first appear after the header was written are left out: {quote(late)}; use --json"
            )
            self._warned = True
        self._print([[as_text(record.get(name)) for record in records] for name in self._names])

    def _print(self, columns: list[Column]) -> None:
        _emit(self._lines(columns, first=not self._started))
        self._started = True

    @abc.abstractmethod
    def _lines(self, columns: list[Column], *, first: bool) -> Iterable[str]: ...


def _emit(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        sys.stdout.write(text + "\n")
        sys.stdout.flush()


def _holds(column: Column, characters: str) -> bool:
    """Whether any cell has one of the characters, or anything but printable ASCII."""
    text = "".join(column)
    return not (text.isascii() and text.isprintable()) or any(character in text for character in characters)


class TableWriter(Writer):
    """Columns as wide as the first batch needs. A longer cell later on pushes its own row out of line."""

    def _lines(self, columns: list[Column], *, first: bool) -> Iterable[str]:
        if first:
            columns = [[name, *column] for name, column in zip(self._names, columns, strict=True)]
            self._widths = [
                min(max(_width(printable(cell)) for cell in column), _MOST_PADDING) for column in columns
            ]
        texts, numbers = self._widths[: -self._results], self._widths[-self._results :]
        fields = [f"%-{width}s" for width in texts]
        for index, width in enumerate(texts):
            if _holds(columns[index], ""):  # % pads by characters, and some are wider than others
                cells = map(printable, columns[index])
                columns[index], fields[index] = [cell + " " * (width - _width(cell)) for cell in cells], "%s"
        template = "  ".join([*fields, *(f"%{width}s" for width in numbers)])
        lines = [template % row for row in zip(*columns, strict=True)]
        if first:
            rule = "─" if can_show("─") else "-"
            lines.insert(1, "  ".join(rule * width for width in self._widths))
        return lines


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class CsvWriter(Writer):
    """UTF-8 and commas. A cell that a spreadsheet would run gets the apostrophe that marks it as text."""

    _FORMULA = re.compile(r"[\t\n]|\s*[-=+@＝＋－＠]")
    _NUMBER = re.compile(r"\s*[-+]?[0-9]*(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?%?\s*")
    _NEEDS_QUOTES = re.compile(r'[",;\t\n]')

    def __init__(self, results: int) -> None:
        super().__init__(results)
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    def _lines(self, columns: list[Column], *, first: bool) -> Iterable[str]:
        if first:
            columns = [[name, *column] for name, column in zip(self._names, columns, strict=True)]
        safe = (map(self._escape, column) if _holds(column, '",;-=+@') else column for column in columns)
        return map(",".join, zip(*safe, strict=True))

    def _escape(self, cell: str) -> str:
        if not cell.isprintable():
            cell = re.sub(r"[^\t\n]+", lambda run: printable(run[0]), cell)
        if self._FORMULA.match(cell) and not self._NUMBER.fullmatch(cell):
            cell = "'" + cell
        return '"' + cell.replace('"', '""') + '"' if self._NEEDS_QUOTES.search(cell) else cell


class JsonLinesWriter(Writer):
    _NO_NUMBER = "null"

    def _print_records(self, records: list[dict[str, Any]]) -> None:
        _emit(map(json.dumps, records))

    def _lines(self, columns: list[Column], *, first: bool) -> Iterable[str]:
        keys = (json.dumps(name).replace("%", "%%") for name in self._names)
        values = ['"%s"'] * (len(self._names) - self._results) + ["%s"] * self._results
        template = "{" + ", ".join(f"{key}: {value}" for key, value in zip(keys, values, strict=True)) + "}"
        safe = (
            [json.dumps(cell)[1:-1] for cell in cells] if _holds(cells, '"\\') else cells for cells in columns
        )
        return [template % row for row in zip(*safe, strict=True)]


WRITERS: dict[str, type[Writer]] = {"table": TableWriter, "csv": CsvWriter, "jsonl": JsonLinesWriter}
