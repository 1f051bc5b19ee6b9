"""The rows of a table or a list, from text or from a grid."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from .._support.errors import PinochleError
from .._support.wording import distinct
from .cells import is_filler
from .doubts import Doubts, check_list
from .entries import Columns, Entries, Entry
from .layout import Head, find_layout, holds_hand
from .lines import Line, Lines, Splitter, stripped
from .warnings import Warnings


def read_table(lines: Lines, warnings: Warnings) -> Entries:
    head = Head(lines)
    layout = find_layout(head, warnings)
    if not layout.delimiter:
        check_list([cells[0] for cells in head.rows_under(layout).values()], has_header=bool(layout.header))
    columns = Columns(distinct(layout.names), layout.hand, layout.trump)
    doubts = Doubts(layout, lines.unit, warnings)
    splitter = Splitter(lines, layout.delimiter, doubts.check_joined)

    strays: list[Entry] = []
    while layout.header and (line := lines.unread.popleft()):
        number, text = line
        if number == layout.header:
            next(splitter.split([line]), None)  # the header itself, which may have several lines
            break
        if text and not is_filler(text) and holds_hand(text, layout.delimiter):
            why = f"a hand stands above the header, which is on {lines.unit} {layout.header}"
            strays.append((Columns(), (number, PinochleError(why))))

    def entries(batch: Iterable[Line]) -> Iterator[Entry]:
        rows = splitter.split(batch)
        return zip(itertools.repeat(columns), stripped(rows) if layout.padded else rows)

    return Entries(
        itertools.chain([strays], map(entries, lines.batches())), lines.unit, columns, doubts.check
    )
