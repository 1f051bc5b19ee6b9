"""Any number of rows as a table, CSV or JSON Lines, a batch at a time.

Cells are handled a column at a time: one search of a whole column shows that none needs escaping, which is
the usual case, and far cheaper than asking cell by cell.
"""

from __future__ import annotations

import abc
import csv
import io
import itertools
import json
import re
import sys
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from .._support.errors import quote
from .._support.wording import printable
from .streams import can_show, warn

# Names, and the rows that follow one another under them. In JSON they may change from row to row.
Run = tuple[tuple[str, ...], list[list[Any]]]
Column = Sequence[str]

_MOST_PADDING = 80
_PRINTABLE = bytes(range(32, 127))
_SIGN = "[-=+@＝＋－＠]"
_FORMULA = re.compile(rf"[\t\n]|\s*{_SIGN}")
_NUMBER = re.compile(r"\s*[-+]?[0-9]*(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?%?\s*")


class Printer(abc.ABC):
    """The last `figures` cells of each row are numbers or None."""

    def __init__(self, figures: int) -> None:
        self._figures = figures
        self._names: tuple[str, ...] = ()
        self._has_warned = False

    def print(self, runs: list[Run]) -> None:
        if text := "\n".join(self._lines(runs)):
            sys.stdout.write(text + "\n")
            sys.stdout.flush()

    @abc.abstractmethod
    def _lines(self, runs: list[Run]) -> Iterable[str]: ...

    def _columns(self, runs: list[Run]) -> list[Column]:
        """The cells as text, under the names of the first batch, which is headed by them."""
        names = dict.fromkeys(name for own, _ in runs for name in own[: -self._figures])
        rows: list[Sequence[Any]] = []
        if not self._names:
            self._names = (*names, *runs[0][0][-self._figures :])
            rows.append(self._names)
        if not self._has_warned and (late := [name for name in names if name not in self._names]):
            warn(
                f"keys that first appear after the header was written are left out: {quote(late)}; use --json"
            )
            self._has_warned = True
        for own, run in runs:
            if own == self._names:
                rows += run
            else:
                rows += ([*map(dict(zip(own, row, strict=True)).get, self._names)] for row in run)
        return [_texts(column) for column in zip(*rows, strict=True)]


def _texts(cells: Sequence[Any]) -> Column:
    if (kinds := set(map(type, cells))) <= {str, int}:
        return [*map(str, cells)] if int in kinds else cells
    return [
        cell if isinstance(cell, str) else "" if cell is None else json.dumps(cell, ensure_ascii=False)
        for cell in cells
    ]


def _is_plain(column: Column) -> bool:
    """Whether it is all printable ASCII."""
    text = "".join(column)
    return text.isascii() and not text.encode().translate(None, _PRINTABLE)


class TablePrinter(Printer):
    """Columns as wide as the first batch needs. A longer cell later on pushes its own row out of line."""

    def _lines(self, runs: list[Run]) -> Iterable[str]:
        is_first, columns = not self._names, self._columns(runs)
        if is_first:
            self._widths = [
                min(max(_width(printable(cell)) for cell in cells), _MOST_PADDING) for cells in columns
            ]
        texts, numbers = self._widths[: -self._figures], self._widths[-self._figures :]
        fields = [f"%-{width}s" for width in texts]
        for index, width in enumerate(texts):
            if not _is_plain(columns[index]):  # % pads by characters, and some are wider than others
                cells = map(printable, columns[index])
                columns[index], fields[index] = [cell + " " * (width - _width(cell)) for cell in cells], "%s"
        template = "  ".join([*fields, *(f"%{width}s" for width in numbers)])
        lines = [template % row for row in zip(*columns, strict=True)]
        if is_first:
            rule = "─" if can_show("─") else "-"
            lines.insert(1, "  ".join(rule * width for width in self._widths))
        return lines


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class CsvPrinter(Printer):
    """UTF-8 and commas. A cell that a spreadsheet would run gets the apostrophe that marks it as text."""

    def __init__(self, figures: int) -> None:
        super().__init__(figures)
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    def _lines(self, runs: list[Run]) -> Iterable[str]:
        safe = map(_defused, self._columns(runs))
        lines: list[str] = []
        # The writer quotes a cell that holds any character of the line's ending. Some spreadsheets split at
        # semicolons or tabs too, which could bare a formula.
        ending = ";\t\n"
        csv.writer(SimpleNamespace(write=lines.append), lineterminator=ending).writerows(
            zip(*safe, strict=True)
        )
        return map(str.removesuffix, lines, itertools.repeat(ending))


def _defused(column: Column) -> Iterable[str]:
    is_printable = _is_plain(column) or "".join(column).isprintable()
    if is_printable and not re.search(f"\n *{_SIGN}", "\n" + "\n".join(column)):
        return column
    return map(_defuse, column)


def _defuse(cell: str) -> str:
    if not cell.isprintable():
        cell = re.sub(r"[^\t\n]+", lambda run: printable(run[0]), cell)
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


class JsonLinesPrinter(Printer):
    def _lines(self, runs: list[Run]) -> Iterable[str]:
        records: list[dict[str, Any]] = []
        for names, run in runs:
            records += map(dict, map(zip, itertools.repeat(names), run))
        # One call for them all is far quicker. It serves unless a cell holds what stands between two records.
        text = json.dumps(records, check_circular=False)[1:-1]
        return (
            [text.replace("}, {", "}\n{")] if text.count("}, {") < len(records) else map(json.dumps, records)
        )


PRINTERS: dict[str, type[Printer]] = {"table": TablePrinter, "csv": CsvPrinter, "jsonl": JsonLinesPrinter}
