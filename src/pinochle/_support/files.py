"""Reading the text files that people save, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import contextlib
import os
from collections.abc import Iterator
from typing import BinaryIO

from .errors import PinochleError

MAX_RECORD_BYTES = 4_000_000

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def detect_encoding(head: bytes, what: str, error: type[PinochleError]) -> str:
    """The codec for a file that starts with `head`. "utf-8" stands for any encoding that extends ASCII."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic):
            raise error(f"the {what} is {kind}: save it as plain text")
    if 0 not in head:
        return "utf-8"
    # Every format read here is mostly ASCII, which the wrong width or byte order turns into other scripts.
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        text = head[:4096].decode(encoding, "replace")
        if "\0" not in text and 3 * sum(map(str.isascii, text)) > len(text):
            return encoding
    if head.count(0) <= 1 + len(head) // 100:  # text with a damaged spot, which its reader can point at
        return "utf-8"
    raise error(f"the {what} holds binary data: save it as plain text")


def decode(data: str | bytes, what: str, limit: int, error: type[PinochleError]) -> str:
    """The text of a small document, without its byte-order mark and with every line ending in a newline."""
    if len(data) > limit:
        raise error(f"the {what} is larger than the limit of {limit:,} bytes")
    text = data if isinstance(data, str) else _decode_bytes(data, what, error)
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise error(f"the {what} holds binary data on line {line}: save it as plain text")
    return text


def _decode_bytes(data: bytes, what: str, error: type[PinochleError]) -> str:
    encoding = detect_encoding(data, what, error)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as cause:
        if encoding == "utf-8":
            with contextlib.suppress(UnicodeDecodeError):
                return data.decode("cp1252")
        name = encoding.removesuffix("-sig").upper()
        raise error(f"the {what} is not valid {name} at byte {cause.start}: save it as UTF-8") from None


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
