"""The first rows of a table or a list, and which of them is a header that names the hands."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .cells import MOST_CELLS, count_cards, find_named, is_filler, is_record, mentions_cards
from .delimited import DELIMITERS, Row, split_line, split_rows
from .lines import Line, Lines

MAX_TITLE = 50  # lines with text on them


class Layout(NamedTuple):
    """With no delimiter a line is one hand."""

    header: int = 0  # its line, or 0 for none
    columns: tuple[str, ...] = ("hand",)
    delimiter: str = ""
    hand: int = 0
    trump: int | None = None
    padded: bool = False  # spaces stand around the delimiters, and are no part of the cells


def holds_hand(line: str, delimiter: str) -> bool:
    """Whether a line looks like a row."""
    return any(count_cards(cell) > 1 for cell in split_line(line, delimiter)[:MOST_CELLS])


def first_lines(lines: Lines) -> list[Line]:
    """The first lines with text, enough to get past a title. From a pipe, wait only for one hand."""

    def written(some: Iterable[Line]) -> Iterator[Line]:
        return itertools.islice((line for line in some if line[1].strip(' \t,;"')), MAX_TITLE + 1)

    for _, line in written(lines.peek()):
        if lines.waits and (is_record(line) or any(holds_hand(line, mark) for mark in DELIMITERS)):
            break
    return list(written(lines.arrived()))


class Head:
    """The first rows, as each delimiter would split them."""

    def __init__(self, lines: Lines) -> None:
        last = max((number for number, _ in first_lines(lines)), default=0)
        self.lines = {number: line for number, line in lines.arrived() if number <= last and line}
        self.rows: dict[str, list[Row]] = {}
        for delimiter in ("", *DELIMITERS):
            rows = split_rows(iter(self.lines.items()), delimiter)
            self.rows[delimiter] = [(number, [cell.strip() for cell in cells]) for number, cells in rows]

    def rows_under(self, layout: Layout) -> list[list[str]]:
        rows = self.rows[layout.delimiter]
        return [cells for number, cells in rows if number > layout.header and not self.is_filler(number)]

    def is_filler(self, number: int) -> bool:
        return is_filler(self.lines[number])

    def column(self, layout: Layout, column: int) -> list[str]:
        """The cells of the column that are not empty."""
        return [row[column] for row in self.rows_under(layout) if column < len(row) and row[column]]

    def has_cards(self, layout: Layout, column: int) -> bool:
        return any(map(mentions_cards, self.column(layout, column)))

    def names_cards(self, layout: Layout) -> bool:
        named = itertools.chain.from_iterable(find_named(layout.columns).hands)
        return any(self.has_cards(layout, column) for column in itertools.islice(named, MOST_CELLS))

    def header(self) -> Layout | None:
        """The likeliest header. A title may say "Hands" too, so prefer more names, then rows just below."""
        headers = list(self._headers())
        candidates = {layout.header for layout in headers}
        written = [number for number in self.lines if not self.is_filler(number)]
        titles = {above for above, below in itertools.pairwise(written) if below in candidates}

        def likelihood(layout: Layout) -> tuple[bool, ...]:
            names = layout.columns
            has_trump, is_full = bool(find_named(names).trumps), sum(map(bool, names)) > 1
            return has_trump, is_full and self.names_cards(layout), is_full, layout.header not in titles

        return max(headers, key=likelihood, default=None)

    def _headers(self) -> Iterator[Layout]:
        """Every reading of a row as a header that names a column of hands."""
        for delimiter, rows in self.rows.items():
            for number, names in rows:
                if (len(names) > 1 or not delimiter) and find_named(tuple(names)).hands:
                    if not any(count_cards(name) > 1 and mentions_cards(name) for name in names[:MOST_CELLS]):
                        yield Layout(number, tuple(names), delimiter)
                elif not delimiter and count_cards(names[0]):
                    break
