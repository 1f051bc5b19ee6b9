"""The standard streams as a command may find them: closed, full, or in an encoding that has no suits.

Messages and JSON are printed from here, so that they need not load rich, as `terminal` does.
"""

from __future__ import annotations

import codecs
import contextlib
import errno
import io
import json
import os
import sys
from typing import TextIO

from .._support.decoding import WINDOWS, Decoder
from .._support.errors import PinochleError
from .._support.files import reason
from .._support.wording import printable

_WINDOWS = sys.platform == "win32"
_PLAIN = dict(zip("♠♥♦♣♤♡♢♧─", "SHDCSHDC-", strict=True)) | {"±": "+/-", "\ufe0e": "", "\ufe0f": ""}
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _NullDevice(io.TextIOWrapper):
    def __init__(self, flags: int, mode: str) -> None:
        raw = io.FileIO(os.open(os.devnull, flags), mode, closefd=False)
        super().__init__(io.BufferedReader(raw) if mode == "r" else raw, "utf-8")


def prepare_streams() -> None:
    """After this all three streams exist, and no character is an error in any of them."""
    # Opened the wrong way round, the null device fails on first use, as the closed stream would.
    sys.stdin = sys.stdin or _NullDevice(os.O_WRONLY, "r")
    sys.stdout = sys.stdout or _NullDevice(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _NullDevice(os.O_WRONLY, "w")
    codecs.register_error("pinochle-spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if _has_code_page(stream) else None, errors="pinochle-spell")
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):  # raised if reading has already begun
            sys.stdin.reconfigure(errors="surrogateescape")  # keeps every byte for `as_typed`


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
        text.encode("ascii" if _has_code_page(sys.stdout) else sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def as_typed(line: str) -> str:
    """A line of standard input. A pipe may bring UTF-8, whatever encoding the system assumed."""
    if line.isascii() or sys.stdin.isatty():
        return line
    decoder = Decoder("answer", PinochleError, lossy=True)
    text = decoder.decode(line.encode(sys.stdin.encoding or "utf-8", "surrogateescape"), final=True)
    # The decoder knows only one code page, and the system's may be another.
    return line if decoder.encoding == WINDOWS and line.isprintable() else text


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has gone. Windows reports that as an invalid argument."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and _WINDOWS)


def explain(error: OSError) -> str:
    """The message for an uncaught error. Saves report their own, so a full disk here is the output's."""
    if error.filename:
        return f"{error.filename}: {reason(error)}"
    if error.errno == errno.EBADF:
        return f"standard {'output' if isinstance(sys.stdout, _NullDevice) else 'input'} is closed"
    return f"cannot write the output: {reason(error)}" if error.errno in _FULL else reason(error)


def discard_unwritten(stream: TextIO) -> None:
    """Flush the stream, or drop what it cannot take, so that a later flush does not fail again."""
    try:
        stream.flush()
    except OSError:
        with contextlib.suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _has_code_page(stream: TextIO) -> bool:
    """Windows gives a pipe or a file its code page, which lacks most of the world's letters."""
    return _WINDOWS and not os.environ.get("PYTHONIOENCODING") and not stream.isatty()


def _spell(error: UnicodeError) -> tuple[str, int]:
    """A character that the encoding lacks, as a letter if it is a suit and otherwise as an escape."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _PLAIN.get(character, ascii(character)[1:-1]), error.start + 1
