"""Each row's hand and trump go to a calculation, and the row with its results to a writer."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from ... import Hand, Suit
from ..._support.errors import PinochleError, quote
from ..._support.text import fold
from .cells import (
    choose_hand,
    find_named,
    is_filler,
    lacks_hand_and_trump,
    only_one,
    point_out_trump,
    read_trump,
)
from .delimited import Row, split_rows
from .doubts import Doubts
from .head import Layout, holds_hand
from .lines import Lines
from .records import Records, as_text
from .report import Report
from .writers import Writer

_MOST_CACHED = 1_000
_SUITS = tuple(Suit)


class Calculation(Protocol):
    """For each row, it gives a finite number or None for each of `columns`, or raises `PinochleError`."""

    @property
    def columns(self) -> tuple[str, ...]: ...

    def with_trump(self, hand: Hand, trump: Suit | None, /) -> Sequence[float | None]: ...

    def with_best_trump(self, hand: Hand, /) -> tuple[Suit, Sequence[float | None]]: ...


class Scorer:
    """Adds the results to each row, and before them the trump that was used if the row names none."""

    def __init__(
        self, calculation: Calculation, trump: str | None, writer: Writer, report: Report, rows_at_once: int
    ) -> None:
        self._calculation, self._writer, self._report = calculation, writer, report
        self._rows_at_once = rows_at_once
        self._has_default = trump is not None
        self._default = read_trump(trump) if trump is not None else None
        self._default_name = str(self._default or "none")
        self._added_trump = "trump" if self._has_default else "best_trump"
        self._trumps: dict[str, Suit | None] = {}
        self._keys_seen: set[str] = set()

    def score_rows(self, lines: Lines, layout: Layout) -> None:
        added = [] if layout.trump is not None else [self._added_trump]
        self._writer.start(_output_names(layout.columns, [*added, *self._calculation.columns]))
        doubts = Doubts(layout, self._report)
        # For speed, the loop over rows uses local names, and calls a method only in rare cases.
        width, hand_at, trump_at, check = len(layout.columns), layout.hand, layout.trump, doubts.check
        rows, all_results = self._writer.rows, self._writer.results
        trumps, with_trump, rows_at_once = self._trumps, self._calculation.with_trump, self._rows_at_once
        for number, cells in self._rows_under_header(lines, layout, doubts):
            try:
                if len(cells) != width:
                    _fit(cells, width)
                if not (hand := Hand(cells[hand_at])):
                    raise PinochleError("the hand is empty")
                if check:
                    check(number, cells, hand)
                if trump_at is None:
                    name, results = self._without_own_trump(hand)
                    cells.append(name)
                else:
                    name = cells[trump_at]
                    results = with_trump(hand, trumps[name] if name in trumps else self._trump(name))
            except PinochleError as error:
                self._report_row(number, cells, layout, str(error))
                continue
            rows.append(cells)
            all_results.append(results)
            if len(rows) == rows_at_once:
                self._writer.flush()

    def _rows_under_header(self, lines: Lines, layout: Layout, doubts: Doubts) -> Iterator[Row]:
        numbered = iter(lines)
        for number, line in numbered if layout.header else ():
            if number == layout.header:
                numbered = itertools.chain([(number, line)], numbered)
                break
            if line and not is_filler(line) and holds_hand(line, layout.delimiter):
                where = f"{lines.unit} {layout.header}"
                self._report.fail(number, f"a hand stands above the header, which is on {where}")
        rows = split_rows(numbered, layout.delimiter, self._report.fail, doubts.check_joined)
        if layout.header:
            next(rows, None)
        return ((number, list(map(str.strip, cells))) for number, cells in rows) if layout.padded else rows

    def _report_row(self, number: int, cells: list[str], layout: Layout, why: str) -> None:
        if _is_no_row(cells, layout):
            return
        if lacks_hand_and_trump(
            cells[layout.hand], "" if layout.trump is None else cells[layout.trump], cells
        ):
            self._report.pass_over(number)
        else:
            self._report.fail(number, why)

    def score_records(self, records: Records) -> None:
        waiting = self._writer.records
        for number, item in records.items:
            try:
                if (record := records.read(item)) is not None:
                    self._score_record(number, record)
            except (PinochleError, TypeError) as error:
                self._report.fail(number, str(error))
            if len(waiting) == self._rows_at_once:
                self._writer.flush()

    def _score_record(self, number: int, record: dict[str, Any]) -> None:
        keys, values = tuple(record), list(record.values())
        hand_at, trump_at = _find_keys(keys, values)
        cards, name = (None if at is None else values[at] for at in (hand_at, trump_at))
        try:
            if hand_at is None:
                raise PinochleError(f"expected a key named 'hand', got {quote(list(keys))}")
            if cards is None or not (hand := Hand(cards)):
                raise PinochleError("the hand is empty")
        except (PinochleError, TypeError):
            if not lacks_hand_and_trump(as_text(cards or None), as_text(name), list(map(as_text, values))):
                raise
            self._report.pass_over(number)
            return
        added: dict[str, object] = {}
        if trump_at is None:
            if not self._keys_seen.issuperset(keys):
                self._point_out_trumps(record, keys[hand_at])
            added[self._added_trump], results = self._without_own_trump(hand)
        elif isinstance(name, str | None):
            results = self._calculation.with_trump(hand, None if name is None else self._trump(name))
        else:
            raise PinochleError(f"expected the trump as text, or null for none, got {quote(name)}")
        added.update(zip(self._calculation.columns, results, strict=True))
        if not record.keys().isdisjoint(added):
            record = dict(zip(_output_names(keys, list(added)), values, strict=False))
        record.update(added)
        self._writer.records.append(record)

    def _point_out_trumps(self, record: dict[str, Any], hand_key: str) -> None:
        for key, value in record.items():
            if key not in self._keys_seen and len(self._keys_seen) < _MOST_CACHED:
                self._keys_seen.add(key)
                if key != hand_key:
                    point_out_trump(key, [as_text(value)], "key")
                    for inner in value if isinstance(value, dict) else ():
                        point_out_trump(f"{key}.{inner}", [], "key")

    def _without_own_trump(self, hand: Hand) -> tuple[str, Sequence[float | None]]:
        if self._has_default:
            return self._default_name, self._calculation.with_trump(hand, self._default)
        trump, results = self._calculation.with_best_trump(hand)
        return "SHDC"[_SUITS.index(trump)], results  # several times as quick as str()

    def _trump(self, name: str) -> Suit | None:
        if name in self._trumps:
            return self._trumps[name]
        if not name.strip() and not self._has_default:
            raise PinochleError("the trump is empty; write a suit or 'none', or give --trump for such rows")
        trump = read_trump(name) if name.strip() else self._default
        if len(self._trumps) < _MOST_CACHED:
            self._trumps[name] = trump
        return trump


def _fit(cells: list[str], width: int) -> None:
    """Fit the row to the header's width: spreadsheets drop or add empty cells at the end."""
    if any(cell.strip() for cell in cells[width:]):
        why = "put quotes around a cell that holds the separator"
        raise PinochleError(f"expected {width} cells, got {len(cells)}; {why}")
    del cells[width:]
    cells += [""] * (width - len(cells))


def _is_no_row(cells: list[str], layout: Layout) -> bool:
    """Whether what failed is only an empty row, a comment, or the header again."""
    written = [cell.strip() for cell in cells if cell.strip()]
    if len(written) > 1 and written[0].startswith(("#", "//")) and is_filler(written[0]):
        is_prose = written[0].startswith(("# ", "// ")) or len(written) != len(layout.columns)
        return is_prose and not any(holds_hand(cell, "") for cell in written[1:])
    return all(map(is_filler, written)) or [*map(fold, written)] == [*map(fold, filter(None, layout.columns))]


def _find_keys(keys: tuple[str, ...], values: list[Any]) -> tuple[int | None, int | None]:
    """The positions of a record's hand and of its trump."""
    hands, trumps, surely = find_named(keys)
    if not surely:
        trumps = [at for at in trumps if isinstance(values[at], str | None)]
    trump = only_one(trumps, keys, "key", "trump") if trumps else None
    if len(hands) == 1 == len(hands[0]):
        return hands[0][0], trump
    return choose_hand(keys, lambda at: not as_text(values[at]).isdigit(), "key") if hands else None, trump


def _output_names(carried: tuple[str, ...], added: list[str]) -> list[str]:
    """Distinct names for the output. If a file's column clashes with an added one, it is renamed."""
    uses = dict.fromkeys(added, 1)
    names = []
    for position, written in enumerate(carried, 1):
        name = stem = f"input_{written}" if written in added else written or f"column_{position}"
        while name in uses:
            uses[stem] += 1
            name = f"{stem}_{uses[stem]}"
        uses[name] = 1
        names.append(name)
    return [*names, *added]
