"""Reading the text files that people save, and writing files whole or not at all."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import BinaryIO

from .decoding import decode
from .errors import PinochleError

MAX_RECORD_BYTES = 4_000_000


def read_text(path: str | os.PathLike[str], what: str, limit: int, error: type[PinochleError]) -> str:
    """The text of a small file. `what` names its kind in messages, and `limit` is its most bytes."""
    name = os.fspath(path)
    return decode(read_bytes(name, what, limit, error), f"{what} {quote_path(name)}", limit, error)


def read_bytes(name: str, what: str, limit: int, error: type[PinochleError]) -> bytes:
    """A small file's bytes: at most one more than `limit`, which is enough for `decode` to refuse them."""
    try:
        with _open_once_free(name) as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as cause:
        raise error(f"cannot read the {what} {quote_path(name)}: {reason(cause)}") from cause


def _open_once_free(name: str) -> BinaryIO:
    if os.name != "nt" or os.path.isdir(name):  # only on Windows can another program keep a reader out
        return open(name, "rb")
    from . import atomic

    return atomic.once_free(lambda: open(name, "rb"))


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Save the content, with text as UTF-8. Whatever goes wrong, the file is wholly old or wholly new.

    This is for output that does not depend on the file's old content. Otherwise use `saves.SavedFile`.
    """
    from . import atomic  # here, to keep it out of `import pinochle`

    name = os.fspath(path)
    with writing(name):
        data = content.encode() if isinstance(content, str) else content
        if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device must not be renamed away
            with open(name, "wb") as file:
                file.write(data)
            return
        target = os.path.realpath(name)
        atomic.clear_leftovers(os.path.dirname(target))
        with atomic.locked(target):
            atomic.replace(target, data)


@contextlib.contextmanager
def writing(name: str) -> Iterator[None]:
    """Around a save: turns the system's refusal into an error that names the file."""
    try:
        yield
    except PinochleError:
        raise
    except (OSError, ValueError) as cause:
        raise PinochleError(f"cannot write {quote_path(name)}: {reason(cause)}") from cause


def quote_path(path: str | os.PathLike[str]) -> str:
    """The path for a message: its repr, but with Windows' backslashes single, as people type them."""
    text = repr(os.fspath(path))
    return text.replace("\\\\", "\\") if os.name == "nt" else text


def reason(cause: Exception) -> str:
    """Why a file could not be used, without the error number and the repeated path."""
    return cause.strerror if isinstance(cause, OSError) and cause.strerror else str(cause)
