"""Opening a file or standard input, which its first bytes show to be text or a workbook."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO

from ..._support.errors import PinochleError
from ..._support.files import quote_path, reason
from .lines import Lines, TextLines, decode

_BLOCK = 1 << 15
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@contextlib.contextmanager
def open_lines(
    path: str, *, encoding: str | None, sheet: str | None, before_waiting: Callable[[], None]
) -> Iterator[Lines]:
    """`before_waiting` is called ahead of each read that may have to wait for more input."""
    with contextlib.ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        except (OSError, ValueError) as cause:
            raise PinochleError(f"cannot read the file {quote_path(path)}: {reason(cause)}") from cause
        blocks = _blocks(file, before_waiting)
        start = b""
        while len(start) < 4 and (more := next(blocks, b"")):  # the longest byte-order mark
            start += more
        if start.startswith(_OLD_OFFICE):
            raise PinochleError(
                "the file is in an old Office format (.xls), or has a password; "
                "save it as .xlsx without one, or as CSV"
            )
        if start.startswith(_ZIP):
            from .workbooks import read_workbook

            yield read_workbook(start, blocks, sheet)
        elif sheet is not None:
            raise PinochleError("--sheet goes with a workbook (.xlsx or .ods), and this file is not one")
        else:
            yield TextLines(decode(start, blocks, encoding), waits=not file.seekable())


def _blocks(file: BinaryIO, before_waiting: Callable[[], None]) -> Iterator[bytes]:
    read: Callable[[int], bytes] = getattr(file, "read1", file.read)
    on_disk = file.seekable()
    while data := read(_BLOCK):
        yield data
        if len(data) >= _BLOCK or not on_disk:  # a small file stays one batch
            before_waiting()
