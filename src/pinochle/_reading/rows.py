"""`read_hands`: the entries of any format become rows with a hand and a trump."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .._cards.suits import Suit
from .._cards.types import TrumpLike
from .._core import Hand, resolve_trump
from .._support.errors import NotationError, PinochleError, quote
from .._support.results import plain
from .._support.schemas import as_result
from .._support.text import fold
from .cells import cell_text, check_calculated, is_filler, is_missing, lacks_hand_and_trump
from .entries import Columns, Entries, Entry
from .layout import holds_hand
from .sources import File, open_entries
from .warnings import Warnings

_PASSED_OVER = "with no hand and no trump"
_MOST_SPELLINGS = 1_000
_DICT_TYPES = {
    "line": int,
    "hand": Hand | None,
    "trump": Suit | None,
    "has_trump": bool,
    "error": str | None,
    "notes": list[str],
    "cells": dict[str, Any],
}


class HandRow(NamedTuple):
    """One row of a file of hands.

    Attributes:
        line: From 1: the line as an editor counts it, the sheet's row, or the item of a JSON document.
        hand: The cards, or None after an error. They are not yet checked against any deck.
        trump: A suit, or None for no trump.
        has_trump: Whether the row or `trump=` gave one. If not, `trump` is None and means nothing.
        error: Why the row cannot be used, or None.
        notes: Warnings about this row, the file, or lines near it that were passed over.
        columns: The `names` of all its cells, and the positions of the `hand` and the `trump`, or None.
        values: All its cells as they were written.

    >>> import io
    >>> next(pn.read_hands(io.BytesIO(b"Ann,KH QH,H")))
    HandRow(line=1, hand=Hand('KH QH'), trump=Suit.HEARTS, has_trump=True, error=None, notes=(), ...)
    """

    line: int
    hand: Hand | None
    trump: Suit | None
    has_trump: bool
    error: PinochleError | None
    notes: tuple[str, ...]
    columns: Columns
    values: list[object]

    @property
    def cells(self) -> dict[str, Any]:
        """The cells other than the hand and the trump, under the header's own words."""
        names, hand, trump = self.columns
        cells = enumerate(zip(names, self.values, strict=False))
        return {name: value for column, (name, value) in cells if column not in (hand, trump)}

    def to_dict(self) -> dict[str, object]:
        """The row as JSON's types, with `cells` in place of `columns` and `values`.

        >>> import io
        >>> next(pn.read_hands(io.BytesIO(b"who,hand\\nAnn,KH QH"))).to_dict()
        {'line': 2, 'hand': 'KH QH', 'trump': None, 'has_trump': False, 'error': None, 'notes': [], ...}
        """
        return {name: plain(getattr(self, name)) for name in _DICT_TYPES}


# In the class, a type checker would take this for a field.
HandRow.__get_pydantic_core_schema__ = as_result(lambda _: _DICT_TYPES)  # type: ignore[attr-defined]

_Fields = tuple[
    int, Hand | None, Suit | None, bool, PinochleError | None, tuple[str, ...], Columns, list[object]
]


class HandFile:
    """An iterator over a file's rows, which are read as they are asked for.

    Attributes:
        unit: What a row's `line` counts: "line", "row" or "item".
        columns: Those of every row, or None if each row has its own, as in JSON.
        notes: All the warnings so far. After ten of a kind, the rest are only counted, at the end.
        batches: A quicker way to read the rows: lists of those that arrived together, each row a plain
            tuple of the fields of `HandRow`. Iterate over either this or the file.

    >>> import io
    >>> file = pn.read_hands(io.BytesIO(b"who,hand\\nAnn,KH QH\\nTotal,"))
    >>> [row.line for row in file], file.notes
    ([2], ['line 3: passed over, as it has no hand and no trump'])
    """

    def __init__(self, entries: Entries, trump: TrumpLike, warnings: Warnings) -> None:
        self.unit, self.columns, self.notes = entries.unit, entries.columns, warnings.given
        self.batches = _RowMaker(entries, trump, warnings).batches()
        self._rows = map(HandRow._make, itertools.chain.from_iterable(self.batches))

    def __iter__(self) -> Iterator[HandRow]:
        return self._rows

    def __next__(self) -> HandRow:
        return next(self._rows)


def read_hands(
    file: File, *, trump: TrumpLike = None, sheet: str | None = None, encoding: str | None = None
) -> HandFile:
    """The rows of a file of hands: plain lines, CSV, TSV, JSON, JSON Lines, .xlsx or .ods.

    A bad row has an `error`, and the rest are still read. A file that cannot be read raises `PinochleError`.

    Args:
        file: A path, or a file opened in binary mode, which is left open.
        trump: The trump of rows that give none: a suit, or "none" for no trump. None gives no default.
        sheet: The name of a workbook's sheet. By default, the first with hands.
        encoding: The name of a text's encoding. By default it is detected.

    >>> import io
    >>> for row in pn.read_hands(io.BytesIO(b"who,hand,trump\\nAnn,KH QH,H\\nBob,KS QS,"), trump="D"):
    ...     print(row.line, row.cells["who"], pn.meld_points(row.hand, row.trump))
    2 Ann 4
    3 Bob 2
    """
    resolve_trump(trump)
    for name, value in ("sheet", sheet), ("encoding", encoding):
        if not isinstance(value, str | None):
            raise TypeError(f"{name} must be a name or None, got {quote(value)}")
    warnings = Warnings()
    return HandFile(open_entries(file, sheet, encoding, warnings), trump, warnings)


class _RowMaker:
    def __init__(self, entries: Entries, trump: TrumpLike, warnings: Warnings) -> None:
        self._entries, self._warnings = entries, warnings
        self._default, self._has_default = resolve_trump(trump), trump is not None
        self._trumps: dict[str, Suit | None] = {}  # by their spelling
        self._told = 0  # how many of the warnings are already some row's notes

    def batches(self) -> Iterator[list[_Fields]]:
        is_empty = True
        for rows in filter(None, map(self._rows, self._entries.batches)):
            is_empty = False
            last = HandRow(*rows[-1])
            rows[-1] = last._replace(notes=last.notes + self._new_notes())
            yield rows
        self._warnings.sum_up()
        if is_empty and self._warnings.counts[_PASSED_OVER]:
            raise PinochleError("the file holds no hands", code="bad_file", field="file")

    def _rows(self, batch: Iterable[Entry]) -> list[_Fields]:
        """For speed, a good row uses only local names, and calls no method."""
        rows: list[_Fields] = []
        check, trumps, warnings = self._entries.check, self._trumps, self._warnings.given
        last = None
        for columns, (number, cells) in batch:
            if not isinstance(cells, list):
                rows.append((number, None, None, False, cells, self._new_notes(), columns, []))
                continue
            if columns is not last:
                names, hand_at, trump_at = last = columns
            field = None
            try:
                if len(cells) != len(names):
                    _fit(cells, len(names))
                field = "hand"
                if hand_at is None:
                    why = f"expected a key named 'hand', got {quote(list(names))}"
                    raise PinochleError(why, code="missing")
                cards = cells[hand_at]
                if not (hand := Hand(cards) if type(cards) is str else _read_hand(cards)):
                    raise PinochleError("the hand is empty", code="missing")
                if check:
                    check(number, cells, hand)
                field = "trump"
                if trump_at is None:
                    trump, has_trump = self._default, self._has_default
                else:
                    name = cells[trump_at]
                    trump = trumps[name] if type(name) is str and name in trumps else self._read_trump(name)
                    has_trump = True
            except PinochleError as error:
                error.field, error.__traceback__ = field, None  # whose frame would keep the batch alive
                if self._is_row(number, columns, cells):
                    rows.append((number, None, None, False, error, self._new_notes(), columns, cells))
                continue
            notes = self._new_notes() if len(warnings) > self._told else ()
            rows.append((number, hand, trump, has_trump, None, notes, columns, cells))
        return rows

    def _new_notes(self) -> tuple[str, ...]:
        notes = tuple(self._warnings.given[self._told :])
        self._told += len(notes)
        return notes

    def _read_trump(self, name: object) -> Suit | None:
        check_calculated(name)
        if is_missing(name):
            if not self._has_default:
                why = "the trump is empty; write a suit or 'none', or give --trump for such rows"
                raise PinochleError(why, code="missing")
            return self._default
        if not isinstance(name, str):
            raise NotationError(f"expected the trump as text, such as 'S' or 'none', got {quote(name)}")
        trump = resolve_trump(name)
        if len(self._trumps) < _MOST_SPELLINGS:
            self._trumps[name] = trump
        return trump

    def _is_row(self, number: int, columns: Columns, cells: list[Any]) -> bool:
        """Whether what failed is a bad row, and not an empty one, a comment or a line of totals."""
        texts = [cell_text(cell or None) for cell in cells]
        if _is_no_row(texts, columns):
            return False
        hand, trump = ("" if at is None or is_missing(texts[at]) else texts[at] for at in columns[1:])
        if not lacks_hand_and_trump(hand, trump, texts):
            return True
        where = f"{self._entries.unit} {number}"
        self._warnings.about_row(_PASSED_OVER, f"{where}: passed over, as it has no hand and no trump")
        return False


def _read_hand(cards: Any) -> Hand:
    """A hand from a cell that is not plain text."""
    check_calculated(cards)
    try:
        return Hand(() if cards is None else cards)
    except TypeError as cause:
        raise NotationError(str(cause)) from None


def _fit(cells: list[str], width: int) -> None:
    """Fit the row to the header's width: spreadsheets drop or add empty cells at the end."""
    if any(cell.strip() for cell in cells[width:]):
        why = "put quotes around a cell that holds the separator"
        raise PinochleError(f"expected {width} cells, got {len(cells)}; {why}", code="wrong_count")
    del cells[width:]
    cells += [""] * (width - len(cells))


def _is_no_row(cells: list[str], columns: Columns) -> bool:
    """Whether the cells are empty, a comment, or the header again."""
    written = [cell.strip() for cell in cells if cell.strip()]
    if len(written) > 1 and written[0].startswith(("#", "//")) and is_filler(written[0]):
        is_prose = written[0].startswith(("# ", "// ")) or len(written) != len(columns.names)
        return is_prose and not any(holds_hand(cell, "") for cell in written[1:])
    if all(map(is_filler, written)):
        return True
    names = [name for name in columns.names if not re.fullmatch(r"column_\d+", name)]
    # A name that stands twice in the header has gained a number.
    return len(written) == len(names) and all(
        fold(cell) in (fold(name), fold(name).rpartition("_")[0])
        for cell, name in zip(written, names, strict=True)
    )
