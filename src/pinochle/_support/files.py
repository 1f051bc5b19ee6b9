"""Reading the text files that people save, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import contextlib
import os
import stat

from .errors import PinochleError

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
    try:
        with open(name, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as cause:
        raise error(f"cannot read the {what} {name!r}: {reason(cause)}") from cause
    return decode(data, f"{what} {name!r}", limit, error)


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Text is saved as UTF-8. Whatever goes wrong, the file holds all that it did, or all of the new."""
    name = os.fspath(path)
    try:
        data = content.encode() if isinstance(content, str) else content
        if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device must not be renamed away
            with open(name, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(name), data)
    except (OSError, ValueError) as cause:
        raise PinochleError(f"cannot write {name!r}: {reason(cause)}") from cause


def _replace(target: str, data: bytes) -> None:
    mode = None
    with contextlib.suppress(FileNotFoundError):
        # Renaming asks only the folder's permission, so ask the file's too.
        os.close(os.open(target, os.O_WRONLY))
        mode = stat.S_IMODE(os.stat(target).st_mode)
    temporary = os.path.join(os.path.dirname(target), f".pinochle-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise


def reason(cause: Exception) -> str:
    """Why a file could not be used, without the error number and the repeated path."""
    return cause.strerror if isinstance(cause, OSError) and cause.strerror else str(cause)
