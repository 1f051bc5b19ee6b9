"""The standard streams as a command may find them: closed, full, or in an encoding that has no suits."""

from __future__ import annotations

import codecs
import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import NoReturn, TextIO

from .._support.files import reason

_WINDOWS = sys.platform == "win32"
_STAND_INS = dict(zip("♠♥♦♣♤♡♢♧─", "SHDCSHDC-", strict=True)) | {"±": "+/-", "\ufe0e": "", "\ufe0f": ""}
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

# The streams that were changed to UTF-8, whose reader may still expect the system's code page.
_recoded: list[TextIO] = []


@contextlib.contextmanager
def standard_streams() -> Iterator[None]:
    """Around a command: all three streams exist, and no character is an error in any of them."""
    with contextlib.ExitStack() as stack:
        for name in ("stdin", "stdout", "stderr"):
            if getattr(sys, name) is None:
                stack.enter_context(_standing_in(name))
        if isinstance(sys.stdin, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):  # raised if reading has already begun
                sys.stdin.reconfigure(errors="surrogateescape")  # keeps every byte for `as_typed`
        for stream in (sys.stdout, sys.stderr):
            _prepare_output(stream)
            stack.callback(discard_unwritten, stream)
        yield


def shown_encoding() -> str:
    """The encoding that decides whether lines, bars and suit symbols can be drawn."""
    return "ascii" if sys.stdout in _recoded else sys.stdout.encoding or "utf-8"


def as_typed(line: str) -> str:
    """A line of standard input, read as UTF-8 if it can be, whatever encoding the system assumed."""
    encoding = sys.stdin.encoding or "utf-8"
    try:
        data = line.encode(encoding, "surrogateescape")
    except UnicodeEncodeError:
        return line
    if not _is_unicode(encoding):
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode()
    with contextlib.suppress(UnicodeDecodeError):
        return data.decode(encoding)
    return data.decode("cp1252", "replace")


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has gone. Windows reports that as an invalid argument."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and _WINDOWS)


def explain(error: OSError) -> str:
    """The message for an uncaught error. Saves report their own, so a full disk here is the output's."""
    if error.filename:
        return f"{error.filename}: {reason(error)}"
    return f"cannot write the output: {reason(error)}" if error.errno in _FULL else reason(error)


def discard_unwritten(stream: TextIO) -> None:
    """Flush the stream, or drop what it cannot take, so that a later flush does not fail again."""
    try:
        stream.flush()
    except OSError:
        with contextlib.suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


class _Closed(io.RawIOBase):
    """A stream that says which one is closed, when it is first needed."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def _refuse(self, buffer: object) -> NoReturn:
        raise OSError(errno.EBADF, f"{self.name} is closed")

    readinto = write = _refuse


@contextlib.contextmanager
def _standing_in(name: str) -> Iterator[None]:
    # Occupy the closed stream's descriptor. Otherwise a file that is being saved could be given it.
    with open(os.devnull, "w", encoding="utf-8") as nowhere:
        if name == "stderr":
            sys.stderr = nowhere
        elif name == "stdout":
            sys.stdout = io.TextIOWrapper(_Closed("standard output"), "utf-8")
        else:
            sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("standard input")), "utf-8")
        try:
            yield
        finally:
            setattr(sys, name, None)


def _prepare_output(stream: TextIO) -> None:
    if not isinstance(stream, io.TextIOWrapper):
        return
    codecs.register_error("pinochle-spell", _spell)
    # Windows gives a pipe or a file its code page, which lacks most of the world's letters.
    chosen = not _WINDOWS or os.environ.get("PYTHONIOENCODING") or stream.isatty()
    # In Python's UTF-8 mode the output is UTF-8 already, but its reader expects the code page all the same.
    if not chosen and (stream is sys.__stdout__ or not _is_unicode(stream.encoding)):
        stream.reconfigure(encoding="utf-8")
        _recoded.append(stream)
    stream.reconfigure(errors="pinochle-spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    """A character that the encoding lacks, as a letter if it is a suit and otherwise as an escape."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _STAND_INS.get(character, ascii(character)[1:-1]), error.start + 1


def _is_unicode(encoding: str) -> bool:
    return codecs.lookup(encoding).name.startswith("utf")
