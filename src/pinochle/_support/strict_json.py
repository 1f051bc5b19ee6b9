"""JSON read by `json`, with hooks that refuse what it would misread or choke on."""

from __future__ import annotations

import json
import re
from collections import Counter
from itertools import accumulate
from typing import Any

from .errors import PinochleError, in_item, quote

MAX_DEPTH = 16
MAX_DIGITS = 40

_NOT_BRACKETS = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[^"\[\]{}]+')
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_json(text: str, what: str) -> Any:
    """A small document's value. `what` names it in messages."""
    if not text.strip():
        raise PinochleError(f"{what} is empty")
    unclosed = _open_brackets(text, what)
    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_int=_integer, parse_float=_decimal)
    except PinochleError as cause:
        raise in_item(cause, f"in {what}") from None
    except json.JSONDecodeError as cause:
        raise PinochleError(f"{what} {_fault(cause, unclosed)}") from None


def _open_brackets(text: str, what: str) -> int:
    """The number of brackets left open at the end.

    It also refuses deep nesting, which could overflow the stack in the recursive JSON parser.
    """
    steps = [_STEPS[bracket] for bracket in _NOT_BRACKETS.sub("", text)]
    if max(accumulate(steps, initial=0)) > MAX_DEPTH:
        raise PinochleError(f"{what} is nested too deeply: the limit is {MAX_DEPTH} levels")
    return sum(steps)


def _fault(cause: json.JSONDecodeError, unclosed: int) -> str:
    rest = cause.doc[cause.pos :].rstrip()
    if unclosed > 0 and "\n" not in rest and not rest.endswith("}"):
        return f"is cut short: its JSON ends on line {cause.lineno} before it is complete"
    problem = cause.msg.removesuffix(" at").removesuffix(" starting")
    found = f", at {quote(rest.splitlines()[0], 30)}" if rest else ""
    place = f"line {cause.lineno}, column {cause.colno}{found}"
    return f"is not valid JSON: {problem[0].lower()}{problem[1:]} ({place})"


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A hook for objects. `json` alone would silently keep the last value of a repeated key."""
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise PinochleError(f"a key is repeated: {quote(key)} appears twice in one object")
    return found


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise PinochleError(f"a number of {len(digits):,} digits is too large")
    return int(digits)


def _decimal(text: str) -> int | float:
    """Read 55.0 as the whole number 55, since some programs write it that way."""
    digits, _, fraction = text.partition(".")
    return _integer(digits) if set(fraction) == {"0"} else float(text)
