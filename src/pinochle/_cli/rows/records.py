"""Rows that are JSON values, and JSON Lines, which has one on each line."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..._support.errors import PinochleError, quote
from .cells import find_named, is_filler, is_record
from .head import first_lines
from .lines import MAX_ROW, TOO_LONG, Lines

# The most lists and objects in a row. Far more, if nested, would overflow the stack when it is written.
MAX_CONTAINERS = 500

_TOO_DEEP = f"the row holds more than the limit of {MAX_CONTAINERS} lists and objects"


class Records(NamedTuple):
    """Numbered items, and what reads one as a record. That gives None for a comment or an empty line."""

    items: Iterator[tuple[int, Any]]
    read: Callable[[Any], dict[str, Any] | None]
    unit: str


def find_records(lines: Lines) -> Records | None:
    """The rows of JSON Lines, or None if the file is of another kind."""
    for _, line in first_lines(lines):
        if is_record(line):
            return Records(iter(lines), _read_line, lines.unit)
        if "{" not in line and not is_filler(line) and find_named(tuple(re.split("[,;\t|]", line))).hands:
            break
    return None


def as_text(value: object) -> str:
    """A JSON value as the cell of a table."""
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise PinochleError(f"a key is repeated in {quote([key for key, _ in pairs])}; give each one once")
    return record


def _finite(number: str) -> float | str:
    return value if math.isfinite(value := float(number)) else number


# NaN and infinities are kept as text, so that the output is JSON.
_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=str, parse_float=_finite)


def decode_value(text: str, start: int = 0, *, whole_file: bool = False) -> tuple[Any, int]:
    """The value at `start`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as cause:
        why = f"{cause.msg.removesuffix(' at').lower()} at column {cause.colno}"
        if not whole_file:
            raise PinochleError(f"not JSON ({why}): {quote(text)}") from None
        near = text[cause.pos - min(cause.colno - 1, 30) :][:60].partition("\n")[0]
        raise PinochleError(f"line {cause.lineno}: not JSON ({why}): {quote(near)}") from None
    except PinochleError:
        raise
    except ValueError:
        raise PinochleError("a number has too many digits") from None
    except RecursionError:
        raise PinochleError(_TOO_DEEP) from None


def _check_size(text: str) -> None:
    if len(text) > MAX_ROW:
        raise PinochleError(TOO_LONG)
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise PinochleError(_TOO_DEEP)


def as_record(value: object) -> dict[str, Any]:
    """A list or a string on its own is a hand."""
    return value if isinstance(value, dict) else {"hand": value}


def _read_line(line: str) -> dict[str, Any] | None:
    if not line.startswith("{") and is_filler(line):
        return None
    _check_size(line)
    text = line.strip()
    value, end = decode_value(text)
    if text[end:] not in ("", ","):
        raise PinochleError(f"expected one JSON value on the line, got more: {quote(text[end:])}")
    return as_record(value)


def read_item(item: object) -> dict[str, Any]:
    try:
        _check_size(json.dumps(item))
    except RecursionError:
        raise PinochleError(_TOO_DEEP) from None
    return as_record(item)
