"""Bytes into text. chardet alone judges the encoding, and is loaded only for bytes that are not ASCII."""

from __future__ import annotations

import codecs

from .errors import PinochleError, quote

WINDOWS = "cp1252"
# Left to choose among all that it knows, chardet misreads short files.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    WINDOWS,
    *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")),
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


class Decoder:
    """Decodes a stream in the `encoding` that is named, or else that of its first block that is not ASCII.

    That block must not end within its first such character. `what` names the stream in messages.
    Windows-1252 leaves five bytes undefined. With `lossy` they become U+FFFD, in place of an error.
    """

    def __init__(
        self, what: str, error: type[PinochleError], encoding: str | None = None, *, lossy: bool = False
    ) -> None:
        self.encoding = encoding
        self._what, self._error, self._lossy = what, error, lossy
        self._decoder: codecs.IncrementalDecoder | None = None
        self._offset = 0
        try:
            "".encode(encoding or "ascii")  # which also refuses codecs that are not for text, such as base64
        except (LookupError, ValueError):
            why = f"unknown encoding {quote(encoding)}; try utf-8, utf-16 or cp1252"
            raise error(why, code="unknown_name", field="encoding") from None

    def decode(self, block: bytes, *, final: bool = False) -> str:
        for magic, kind in _NOT_TEXT.items() if self._offset == 0 else ():
            if block.startswith(magic):
                raise self._error(f"the {self._what} is {kind}: save it as plain text")
        self._offset += len(block)
        if self._decoder is None:
            if not self.encoding and block.isascii() and 0 not in block:  # UTF-16 and UTF-32 hold zeros
                return block.decode("ascii")
            self.encoding = self.encoding or self._judge(block)
            errors = "replace" if self._lossy and self.encoding == WINDOWS else "strict"
            self._decoder = codecs.getincrementaldecoder(self.encoding)(errors)
        try:
            return self._decoder.decode(block, final)
        except UnicodeError as cause:
            left = len(cause.object) - cause.start if isinstance(cause, UnicodeDecodeError) else len(block)
            name = str(self.encoding).removesuffix("-sig").upper()
            raise self._error(
                f"the {self._what} is not valid {name} at byte {self._offset - left:,}: save it as UTF-8"
            ) from None

    def _judge(self, block: bytes) -> str:
        import chardet

        verdict = chardet.detect(
            block, include_encodings=_ENCODINGS, max_bytes=len(block), compat_names=False
        )
        if verdict["encoding"] is None:
            raise self._error(f"the {self._what} holds binary data: save it as plain text, in UTF-8")
        return verdict["encoding"]


def decode(data: str | bytes, what: str, limit: int, error: type[PinochleError]) -> str:
    """The text of a small document, without its byte-order mark and with every line ending in a newline."""
    if len(data) > limit:
        raise error(f"the {what} is larger than the limit of {limit:,} bytes", code="too_large")
    text = data if isinstance(data, str) else Decoder(what, error).decode(data, final=True)
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise error(f"the {what} holds binary data on line {line}: save it as plain text")
    return text
