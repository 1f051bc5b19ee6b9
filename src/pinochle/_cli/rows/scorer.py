"""Scoring each row, and reporting those that cannot be scored."""

from __future__ import annotations

import functools
import itertools
from typing import Any

from ... import Hand, Rules, Suit, meld_points
from ..._cards.notation import read_trump
from ..._cards.suits import fold
from ..._support.errors import PinochleError, quote
from ..streams import warn
from .layout import Layout, holds_hand, is_filler, role_of
from .lines import Lines
from .readers import Numbered, read_record, split_rows
from .writers import Writer

_SPADES, _HEARTS, _DIAMONDS, _CLUBS = Suit
_MOST_CACHED = 1_000


class Scorer:
    """Adds `total` to each row, and before it the trump that was used if the file names none."""

    def __init__(self, rules: Rules, trump: str | None, writer: Writer) -> None:
        self.scored = self.failed = 0
        self._rules, self._writer = rules, writer
        self._has_default = trump is not None
        self._default = read_trump(trump) if trump is not None else None
        self._label = str(self._default or "none")
        self._trumps: dict[str, Suit | None] = {}

    def score(self, lines: Lines, layout: Layout) -> None:
        numbered = iter(lines)
        for number, line in itertools.islice(numbered, max(layout.header - 1, 0)):
            if line and not is_filler(line) and holds_hand(line, layout.delimiter):
                self._fail(number, f"a hand stands above the header, which is on line {layout.header}")
        if layout.header:
            next(numbered)
        if layout.records:
            self._score_records(lines, numbered)
        else:
            self._score_rows(lines, numbered, layout)

    def _fail(self, number: int, why: str) -> None:
        self.failed += 1
        warn(f"line {number}: {why}")

    def _score_rows(self, lines: Lines, numbered: Numbered, layout: Layout) -> None:
        added = [] if layout.trump is not None else ["trump" if self._has_default else "best_trump"]
        self._writer.start(_output_names(layout.columns, [*added, "total"]))
        rows: list[list[str]] = []
        totals: list[int] = []

        def flush() -> None:
            self.scored += len(rows)
            self._writer.write_rows(rows, totals)
            rows.clear()
            totals.clear()

        lines.before_waiting = flush
        # This loop runs once a row, so what it needs is local and what is rare is a call.
        width, hand_at, trump_at = len(layout.columns), layout.hand, layout.trump
        rules, trumps, default, has_default = self._rules, self._trumps, self._default, self._has_default
        for number, cells in split_rows(numbered, layout, self._fail):
            try:
                if len(cells) != width:
                    _fit(cells, width)
                hand = cells[hand_at]
                if trump_at is not None:
                    name = cells[trump_at]
                    total = meld_points(
                        hand, trumps[name] if name in trumps else self._trump(name, hand), rules=rules
                    )
                    label = None
                elif has_default:
                    total, label = meld_points(hand, default, rules=rules), self._label
                else:
                    total, label = self._best(hand)
                if not total and not Hand(hand):
                    raise PinochleError("the hand is empty")
            except PinochleError as error:
                if not _is_no_row(cells, layout):
                    self._fail(number, str(error))
                continue
            if label:
                cells.append(label)
            rows.append(cells)
            totals.append(total)
        flush()
        self._writer.finish()

    def _score_records(self, lines: Lines, numbered: Numbered) -> None:
        records: list[dict[str, Any]] = []

        def flush() -> None:
            self.scored += len(records)
            self._writer.write_records(records)
            records.clear()

        lines.before_waiting = flush
        for number, line in numbered:
            try:
                records.append(self._score_record(read_record(line)))
            except (PinochleError, TypeError) as error:
                if not is_filler(line):
                    self._fail(number, str(error))
        flush()

    def _score_record(self, record: dict[str, Any]) -> dict[str, Any]:
        hand_keys, trump_key = _find_keys(tuple(record))
        hand = record[hand_keys[-1] if isinstance(record[hand_keys[0]], int) else hand_keys[0]]
        if hand is None or (isinstance(hand, str) and not hand.strip()):
            raise PinochleError("the hand is empty")
        added: dict[str, object] = {}
        if trump_key is not None:
            name = record[trump_key]
            if not isinstance(name, str | None):
                raise PinochleError(f"expected the trump as text, or null for none, got {quote(name)}")
            total = meld_points(hand, None if name is None else self._trump(name, hand), rules=self._rules)
        elif self._has_default:
            total, added["trump"] = meld_points(hand, self._default, rules=self._rules), self._label
        else:
            total, added["best_trump"] = self._best(hand)
        added["total"] = total
        if not record.keys().isdisjoint(added):
            record = dict(zip(_output_names(tuple(record), list(added)), record.values(), strict=False))
        record.update(added)
        return record

    def _trump(self, name: str, hand: Any) -> Suit | None:
        if name in self._trumps:
            return self._trumps[name]
        Hand(hand)  # where both are wrong, the hand's error says more about why
        if not name.strip() and not self._has_default:
            raise PinochleError("the trump is empty; write a suit or 'none', or give --trump for such rows")
        trump = read_trump(name) if name.strip() else self._default
        if len(self._trumps) < _MOST_CACHED:
            self._trumps[name] = trump
        return trump

    def _best(self, cards: Any) -> tuple[int, str]:
        hand, rules = Hand(cards), self._rules
        totals = (
            meld_points(hand, _SPADES, rules=rules),
            meld_points(hand, _HEARTS, rules=rules),
            meld_points(hand, _DIAMONDS, rules=rules),
            meld_points(hand, _CLUBS, rules=rules),
        )
        total = max(totals)
        return total, "SHDC"[totals.index(total)]


def _fit(cells: list[str], width: int) -> None:
    """Spreadsheets drop empty cells from the end of a row, or add some."""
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


@functools.lru_cache(maxsize=64)
def _find_keys(keys: tuple[str, ...]) -> tuple[list[str], str | None]:
    """The keys that may hold a record's hand, and that of its trump."""
    found = {role: [key for key in keys if role_of(key) == role] for role in ("hand", "cards", "trump")}
    for role, names in found.items():
        if len(names) > 1:
            raise PinochleError(f"more than one key is named {role!r}: {quote(names)}")
    if not found["hand"] + found["cards"]:
        raise PinochleError(f"expected a key named 'hand', got {quote(list(keys))}")
    return found["hand"] + found["cards"], found["trump"][0] if found["trump"] else None


def _output_names(carried: tuple[str, ...], added: list[str]) -> list[str]:
    """Distinct names for the output. The added ones are kept as they are, and the file's give way."""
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
