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

Column = Sequence[str]

_MOST_PADDING = 80


class Writer(abc.ABC):
    """Takes rows whose columns are known from the start, or records that each bring their own."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._started = self._warned = False

    def start(self, names: list[str]) -> None:
        """Name the columns. The last is the total."""
        self._names = names

    def write_rows(self, rows: Sequence[Sequence[str]], totals: Iterable[int]) -> None:
        if rows:
            self._print([*zip(*rows, strict=True), list(map(str, totals))])

    def write_records(self, records: list[dict[str, Any]]) -> None:
        if not records:
            return
        keys = dict.fromkeys(key for record in records for key in record)
        if not self._names:
            self.start([*(key for key in keys if key != "total"), "total"])
        if not self._warned and (late := [key for key in keys if key not in self._names]):
            warn(
                f"keys that first appear after the header was written are left out: {quote(late)}; use --json"
            )
            self._warned = True
        self._print([[_cell(record.get(name)) for record in records] for name in self._names])

    def finish(self) -> None:
        """A file with no good rows still gets its header."""
        if not self._started:
            self._print([[] for _ in self._names])

    def _print(self, columns: list[Column]) -> None:
        _emit(self._lines(columns, first=not self._started))
        self._started = True

    @abc.abstractmethod
    def _lines(self, columns: list[Column], *, first: bool) -> Iterable[str]: ...


def _emit(lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        sys.stdout.write(text + "\n")
        sys.stdout.flush()


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)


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
        fields = [f"%-{width}s" for width in self._widths[:-1]]
        for index, width in enumerate(self._widths[:-1]):
            if _holds(columns[index], ""):  # % pads by characters, and some are wider than others
                cells = map(printable, columns[index])
                columns[index], fields[index] = [cell + " " * (width - _width(cell)) for cell in cells], "%s"
        template = "  ".join([*fields, f"%{self._widths[-1]}s"])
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

    def __init__(self) -> None:
        super().__init__()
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
    def write_records(self, records: list[dict[str, Any]]) -> None:
        _emit(map(json.dumps, records))

    def _lines(self, columns: list[Column], *, first: bool) -> Iterable[str]:
        *keys, total = (json.dumps(name).replace("%", "%%") for name in self._names)
        template = "{" + "".join(f'{key}: "%s", ' for key in keys) + f"{total}: %s}}"
        safe = (
            [json.dumps(cell)[1:-1] for cell in cells] if _holds(cells, '"\\') else cells for cells in columns
        )
        return [template % row for row in zip(*safe, strict=True)]


WRITERS: dict[str, type[Writer]] = {"table": TableWriter, "csv": CsvWriter, "jsonl": JsonLinesWriter}
