"""Rows that are JSON values: the lines of JSON Lines, or the items of a document."""

from __future__ import annotations

import contextlib
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .._support.errors import PinochleError, quote
from .._support.strict_json import without_repeats
from .cells import cell_text, is_filler, is_missing, mentions_cards
from .entries import (
    Columns,
    Entries,
    Entry,
    find_hand,
    find_named,
    find_trump,
    may_name_trump,
    names_hand,
    point_out_trump,
)
from .layout import first_lines, is_record
from .lines import MAX_ROW, TOO_LONG, Line, Lines
from .warnings import Warnings

# The most lists and objects in a row. Far more, if nested, would overflow the stack when it is written.
MAX_CONTAINERS = 500

_TOO_DEEP = f"the row holds more than the limit of {MAX_CONTAINERS} lists and objects"
_BATCH = 10_000
_MOST_KNOWN = 1_000  # sets of keys whose columns are remembered

_Batch = Iterable[tuple[int, Any]]  # numbered lines, or the values that they hold


def holds_records(lines: Lines) -> bool:
    """Whether the file is JSON Lines."""
    for _, line in first_lines(lines):
        if is_record(line):
            return True
        if "{" not in line and not is_filler(line) and names_hand(re.split("[,;\t|]", line)):
            break
    return False


def read_records(lines: Lines, warnings: Warnings) -> Entries:
    return Entries(_entries(map(_decode_lines, lines.batches()), _read_line, warnings), lines.unit)


def read_items(items: list[Any], warnings: Warnings) -> Entries:
    batches = (enumerate(items[start : start + _BATCH], start + 1) for start in range(0, len(items), _BATCH))
    return Entries(_entries(batches, _read_item, warnings), "item")


def _entries(
    batches: Iterable[_Batch], read: Callable[[Any], dict[str, Any]], warnings: Warnings
) -> Iterator[Iterable[Entry]]:
    known: dict[tuple[str, ...], Columns] = {}

    def entries(batch: _Batch) -> Iterator[Entry]:
        for number, item in batch:
            try:
                record = item if read is _read_line and type(item) is dict else read(item)
                columns = known.get(tuple(record)) or _find_columns(record, known, warnings)
                yield columns, (number, [*record.values()])
            except PinochleError as error:
                yield Columns(), (number, error)

    return map(entries, batches)


def _decode_lines(batch: Iterable[Line]) -> _Batch:
    """Lines that are each one small, flat object are decoded in one call, which is three times as quick."""
    numbers, lines = zip(*batch, strict=True)
    text = "[\n" + ",\n".join(lines) + "]"
    if text.count("{") == text.count("\n{") == len(lines) and max(map(len, lines)) <= MAX_CONTAINERS:
        with contextlib.suppress(ValueError):
            records = _LENIENT_DECODER.decode(text)
            # There is a colon for each key, so none was repeated.
            if [*map(type, records)] == [dict] * len(lines) and sum(map(len, records)) == text.count(":"):
                return zip(numbers, records, strict=True)
    return (line for line in zip(numbers, lines, strict=True) if line[1][:1] == "{" or not is_filler(line[1]))


def _find_columns(
    record: dict[str, Any], known: dict[tuple[str, ...], Columns], warnings: Warnings
) -> Columns:
    """Once a record bears them out, they are `known` for all records with these keys."""
    keys, values = tuple(record), list(record.values())
    named = find_named(keys)
    if not named.hands:
        return Columns(keys, None, next(iter(named.trumps), None))

    def sample(key: int) -> list[str]:
        # Text under a name such as "trump_called" is the trump even if it is misspelt, and true is not.
        is_trump = key in named.trumps and isinstance(values[key], str)
        return [] if is_trump or is_missing(values[key]) else [cell_text(values[key])]

    hand = find_hand(keys, sample, "key")
    columns = Columns(keys, hand, find_trump(keys, hand, sample, "key", warnings))
    for key, value in record.items() if columns.trump is None else ():
        for inner in filter(may_name_trump, value if isinstance(value, dict) and key != keys[hand] else ()):
            point_out_trump(f"{key}.{inner}", "key", warnings)
    is_settled = any(map(mentions_cards, sample(hand))) and (columns.trump is not None or not named.trumps)
    if is_settled and len(known) < _MOST_KNOWN:
        known[keys] = columns
    return columns


def _finite(number: str) -> float | str:
    return value if math.isfinite(value := float(number)) else number


# NaN and infinities are kept as text, so that a row can be written as JSON again.
_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats, parse_constant=str, parse_float=_finite)
_LENIENT_DECODER = json.JSONDecoder(parse_constant=str, parse_float=_finite)


def decode_value(text: str, start: int = 0, *, whole_file: bool = False) -> tuple[Any, int]:
    """The value at `start`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as cause:
        why = f"{cause.msg.removesuffix(' at').lower()} at column {cause.colno}"
        if text.startswith(("]", "}"), cause.pos) and text[: cause.pos].rstrip().endswith(","):
            why = f"a trailing comma before column {cause.colno}"
        if not whole_file:
            raise PinochleError(f"not JSON ({why}): {quote(text)}", code="notation") from None
        near = text[cause.pos - min(cause.colno - 1, 30) :][:60].partition("\n")[0]
        raise PinochleError(
            f"line {cause.lineno}: not JSON ({why}): {quote(near)}", code="bad_file", field="file"
        ) from None
    except PinochleError:
        raise
    except ValueError:
        raise PinochleError("a number has too many digits") from None
    except RecursionError:
        raise PinochleError(_TOO_DEEP, code="too_large") from None


def _check_size(text: str) -> None:
    if len(text) > MAX_ROW:
        raise PinochleError(TOO_LONG, code="too_large")
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise PinochleError(_TOO_DEEP, code="too_large")


def as_record(value: object) -> dict[str, Any]:
    """A list or a string on its own is a hand."""
    return value if isinstance(value, dict) else {"hand": value}


def _read_line(line: str) -> dict[str, Any]:
    if len(line) > MAX_CONTAINERS:
        _check_size(line)
    value, end = decode_value(text := line.strip())
    if end < len(text) and text[end:] != ",":
        why = f"expected one JSON value on the line, got more: {quote(text[end:])}"
        raise PinochleError(why, code="notation")
    return as_record(value)


def _read_item(item: object) -> dict[str, Any]:
    try:
        _check_size(json.dumps(item))
    except RecursionError:
        raise PinochleError(_TOO_DEEP, code="too_large") from None
    return as_record(item)
