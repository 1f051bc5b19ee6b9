"""Output that needs no layout: JSON, messages, and text made safe to show. Quick to import."""

from __future__ import annotations

import contextlib
import json
import sys

from .._support.wording import printable as printable
from .stdio import shown_encoding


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
