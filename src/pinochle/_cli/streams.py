"""Output that needs no layout: JSON, messages, and text made safe to show. Quick to import."""

from __future__ import annotations

import contextlib
import json
import re
import sys

from .stdio import shown_encoding

# What a terminal would obey: control codes, line separators, and changes of writing direction.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """A user's text on one line, with its control characters spelt out."""
    return text if text.isprintable() else _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def print_json(value: object) -> None:
    """One value on one line of standard output."""
    print(json.dumps(value))


def warn(message: str) -> None:
    """A message on standard error. If that cannot be written, the work goes on without it."""
    with contextlib.suppress(OSError):
        print("pinochle:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def can_show(text: str) -> bool:
    """Whether the reader of standard output will see these characters."""
    try:
        text.encode(shown_encoding())
    except UnicodeEncodeError:
        return False
    return True
