"""Reading the text files that people save, and writing files whole or not at all."""

from __future__ import annotations

import os

from ._errors import PinochleError


def read_text(path: str | os.PathLike[str], what: str, limit: int, error: type[PinochleError]) -> str:
    """The text of a small file. `what` names its kind in messages, and `limit` is its most bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as cause:
        raise error(f"cannot read the {what} {os.fspath(path)!r}: {cause.strerror}") from cause
    return decode(data, what, limit, error)


def decode(data: str | bytes, what: str, limit: int, error: type[PinochleError]) -> str:
    """The text of a small document, without its byte-order mark."""
    if len(data) > limit:
        raise error(f"the {what} is larger than the limit of {limit:,} bytes")
    try:
        return data.removeprefix("\ufeff") if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError as cause:
        raise error(f"the {what} is not UTF-8 text (byte {cause.start})") from None
