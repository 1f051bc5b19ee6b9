"""`--file`: each row of a file of hands, with figures added, as a table, CSV or JSON Lines."""

from __future__ import annotations

import argparse
import functools
import gc
import sys
from collections.abc import Callable, Sequence
from typing import Any

from .. import Hand, Suit, read_hands
from .._support.errors import PinochleError
from .._support.wording import distinct
from .row_printers import PRINTERS, Run
from .streams import warn

_TRUMPS = (*Suit, None)
_TRUMP_NAMES = [str(trump or "none") for trump in _TRUMPS]

Figures = tuple[float | None, ...]


def print_file(
    args: argparse.Namespace,
    output: str,
    headings: Sequence[str],
    with_trump: Callable[[Hand, Suit | None], Figures],
    with_best_trump: Callable[[Hand], tuple[Suit, Figures]],
    rows_at_once: int = 10_000,
) -> bool:
    """Print each good row with its figures, and report each bad one. Returns whether all were good.

    Rows are printed as they arrive, and at most `rows_at_once` are held back.
    """
    printer = PRINTERS[output](len(headings))
    source = sys.stdin.buffer if args.file == "-" else args.file
    file = read_hands(source, trump=args.trump, sheet=args.sheet, encoding=args.encoding)
    total = failed = noted = 0

    @functools.lru_cache
    def names_for(columns: Any) -> tuple[str, ...]:
        """If a file's column clashes with one that is added, it is renamed."""
        trump = [] if columns.trump is not None else ["best_trump" if args.trump is None else "trump"]
        added = (*trump, *headings)
        return distinct((f"input_{name}" if name in added else name for name in columns.names), added) + added

    def runs_of(rows: Sequence[tuple[Any, ...]]) -> list[Run]:
        nonlocal failed, noted
        runs: list[Run] = []
        last = None
        for line, hand, trump, has_trump, error, notes, columns, values in rows:
            if notes:
                noted += len(notes)
                _warn_all(notes)
            try:
                if error:
                    raise error
                if has_trump:
                    figures = with_trump(hand, trump)
                else:
                    trump, figures = with_best_trump(hand)
            except PinochleError as cause:
                failed += 1
                warn(f"{file.unit} {line}: {cause}")
                continue
            if columns is not last:
                last, has_column = columns, columns.trump is not None
                runs.append((names_for(columns), run := []))
            if not has_column:
                values.append(_TRUMP_NAMES[_TRUMPS.index(trump)])  # quicker than hashing a suit
            values += figures
            run.append(values)
        return runs

    # A batch's rows die together, and searching them for cycles would take a tenth of the time.
    thresholds = gc.get_threshold()
    gc.set_threshold(20_000)
    try:
        for batch in file.batches:
            total += len(batch)
            for start in range(0, len(batch), rows_at_once):
                if runs := runs_of(batch[start : start + rows_at_once]):
                    printer.print(runs)
    finally:
        gc.set_threshold(*thresholds)
        _warn_all(file.notes[noted:])
    if total == failed and file.columns:  # a table with no good rows still gets its header
        printer.print([(names_for(file.columns), [])])
    if failed:
        warn(f"{failed:,} of {total:,} rows could not be scored")
    elif not total:
        warn("the file holds no hands")
    return not failed


def _warn_all(notes: Sequence[str]) -> None:
    for note in notes:
        warn(note)
