"""A JSON document, which is read whole, and the shapes in which programs put rows in one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from .._core import Hand
from .._support.errors import PinochleError
from .cells import COMMENT, MOST_CELLS, cell_text, is_filler, is_missing
from .entries import Entries, find_named, may_name_trump, names_hand
from .json_lines import as_record, decode_value, read_items
from .layout import is_record
from .lines import MAX_ROW, Lines, grid_lines
from .tables import read_table
from .warnings import Warnings

MAX_DOCUMENT = 25_000_000  # characters

_SAMPLE = 50  # items that show what a list holds
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_COMMENT_LINE = re.compile(rf"^[ \t]*{COMMENT}", re.MULTILINE)


def starts_document(lines: Lines) -> bool:
    """Whether the first line opens a JSON value that goes on, or is one that holds several rows."""
    written = (line.strip() for _, line in lines.ahead() if not is_filler(line))
    if not (first := next(written, "")).startswith(("[", "{")):
        return False
    if len(first) >= MAX_ROW or (first[0] == "[" and is_record(first[1:])):
        return True
    try:
        value = json.loads(first)
    except json.JSONDecodeError as cause:
        # An unfinished object is a bad row of JSON Lines if the next line starts another object.
        return cause.pos == len(first) and (first[-1] == "[" or not next(written, "").startswith("{"))
    except (ValueError, RecursionError):
        return False
    return _rows_in(value) is not None


def read_document(texts: Iterable[str], warnings: Warnings) -> Entries:
    pieces, size = [], 0
    for piece in texts:
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_DOCUMENT:
            raise PinochleError(
                f"the JSON document is larger than the limit of {MAX_DOCUMENT:,} characters; "
                "write JSON Lines, with one object on each line, which may be of any length",
                code="too_large",
                field="file",
            )
    values = list(_values(_COMMENT_LINE.sub("", "".join(pieces))))
    if len(values) > 1 and _is_grid(values):
        values = [values]
    rows = []
    for value in values:
        inner = _rows_in(value)
        rows += [value] if inner is None else inner
    if _is_grid(rows):
        cells = ([cell_text(cell) for cell in row] for row in rows)
        return read_table(grid_lines(enumerate(cells, 1), "item"), warnings)
    # An object with no key for the hand may itself be a hand, with a key for each suit.
    rows = [{"hand": row} if isinstance(row, dict) and _different_cards(row) else row for row in rows]
    return read_items(rows, warnings)


def _values(text: str) -> Iterator[Any]:
    """Each JSON value in the text. There are several if files were joined end to end."""
    end = 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        value, end = decode_value(text, gap.end(), whole_file=True)
        yield value


def _rows_in(value: object) -> list[Any] | None:
    """The rows that a value holds, or None if it is itself one row."""
    if isinstance(value, list):
        return None if value and (_different_cards(value) or not _holds_rows(value)) else value
    if isinstance(value, dict):
        return _from_columns(value) or _from_wrapper(value) or _from_entries(value)
    return None


def _from_columns(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """{"hand": [...], "trump": [...]}. A data frame writes each column as an object instead."""
    named = find_named(tuple(value)).hands
    if not named or not all(isinstance(column, list | dict) for column in value.values()):
        return None
    columns = [dict(enumerate(column)) if isinstance(column, list) else column for column in value.values()]
    hands = list(value.values())[named[0][0]]
    if isinstance(hands, list) and len(value) == 1:
        return None
    if isinstance(hands, dict) and _different_cards(hands):  # one hand, suit by suit
        return None
    rows = columns[named[0][0]]
    if any(column.keys() != rows.keys() for column in columns) or not _holds_rows(list(rows.values())):
        return None
    return [{name: column[row] for name, column in zip(value, columns, strict=True)} for row in rows]


def _from_wrapper(value: dict[str, Any]) -> list[Any] | None:
    """{"trump": "S", "hands": [...]}, and the same under any name such as "data"."""
    lists = [key for key, inner in value.items() if isinstance(inner, list) and _holds_rows(inner)]
    if len(lists) != 1:
        return None
    if names_hand(key for key in value if key != lists[0] or "hands" not in key.lower()):
        return None
    rows: list[Any] = value[lists[0]]
    shared = {key: inner for key, inner in value.items() if may_name_trump(key)}
    if not shared:
        header = value.get("columns")
        return [header, *rows] if isinstance(header, list) and _is_grid(rows) else rows
    return [_with_trump(as_record(row), shared) for row in rows]


def _with_trump(record: dict[str, Any], shared: dict[str, Any]) -> dict[str, Any]:
    """The record with the trump that all share, unless it has its own."""
    keys = tuple(record)
    if not (own := find_named(keys).trumps):
        return record | shared
    if is_missing(record[keys[own[0]]]) and (common := find_named(tuple(shared)).trumps):
        return record | {keys[own[0]]: list(shared.values())[common[0]]}
    return record


def _from_entries(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """{"Ann": {"hand": ...}, "Bob": ...}, or {"Ann": "KH QH", "Bob": ...}."""
    if len(value) < 2 or names_hand(tuple(value)[:_SAMPLE]) or _different_cards(value):
        return None
    for inner in list(value.values())[:_SAMPLE]:
        if not (isinstance(inner, dict) and names_hand(inner)) and _different_cards(inner) < 2:
            return None
    return [{"key": key} | as_record(inner) for key, inner in value.items()]


def _holds_rows(items: list[Any]) -> bool:
    """Whether a list holds records, whole hands or rows of cells, and not merely the cards of one hand."""

    def is_row(item: Any) -> bool:
        if isinstance(item, dict):
            is_card = "suit" in map(str.lower, item) or _different_cards(item) == 1
            return names_hand(item) or not is_card
        if isinstance(item, list) and any(_different_cards(cell) > 1 for cell in item[:MOST_CELLS]):
            return True
        return _different_cards(item) > 1

    return any(map(is_row, items[:_SAMPLE]))


def _is_grid(rows: list[Any]) -> bool:
    if not all(isinstance(row, list) for row in rows):
        return False
    return _holds_rows(rows) and not any(map(_different_cards, rows[:_SAMPLE]))


def _different_cards(value: Any) -> int:
    """The number of distinct cards in the value, read as a hand; 0 if it is none, or is a record."""
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(first, dict) and names_hand(first):
        return 0
    try:
        return len(set(Hand(value)))
    except (PinochleError, TypeError):
        return 0
