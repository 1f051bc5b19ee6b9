"""The numbered lines of a stream of any length and encoding, in bounded memory."""

from __future__ import annotations

import codecs
import io
import itertools
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from ..._support.errors import PinochleError, quote
from ..._support.files import detect_encoding
from ..streams import warn

MAX_ROW = 100_000
_BLOCK = 1 << 15

# A byte that is not UTF-8 arrives as a lone surrogate, and is then taken for Windows-1252.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


class Lines:
    """Lines without their endings. One that is too long is cut just past `MAX_ROW`, so that it shows."""

    def __init__(self, file: BinaryIO, encoding: str | None) -> None:
        self.before_waiting: Callable[[], None] = lambda: None
        self._read: Callable[[int], bytes] = getattr(file, "read1", file.read)
        self._on_disk = file.seekable()
        self._encoding = encoding
        self._blocks = self._split(self._decode())
        self._head: list[str] = []

    def head(self, enough: Callable[[list[str]], bool]) -> list[str]:
        """The first lines, without using them up. A pipe is not waited on for more than `enough`."""
        for block in self._blocks:
            self._head += block
            if enough(self._head):
                break
        return self._head

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return enumerate(itertools.chain(self._head, itertools.chain.from_iterable(self._blocks)), 1)

    def _decode(self) -> Iterator[str]:
        data = b""
        while len(data) < 4 and (more := self._read(_BLOCK)):  # the longest byte-order mark
            data += more
        encoding = self._encoding or detect_encoding(data, "file", PinochleError)
        lenient = not self._encoding and encoding.startswith("utf-8")
        warned = False
        try:
            "hand".encode(encoding)
            inner = codecs.getincrementaldecoder(encoding)("surrogateescape" if lenient else "replace")
            decoder = io.IncrementalNewlineDecoder(inner, translate=True)
        except (LookupError, ValueError):
            raise PinochleError(f"unknown encoding {quote(encoding)}; try utf-8, utf-16 or cp1252") from None
        while True:
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as cause:
                raise PinochleError(f"the file is not {encoding}: {cause}") from None
            if lenient and not text.isascii() and _STRAY_BYTE.search(text):
                text = text.translate(_WINDOWS)
                if not warned:
                    warn("the file is not UTF-8, so it is read as Windows-1252; --encoding names another")
                    warned = True
            # Files joined end to end keep their byte-order marks, and DOS programs end one with Ctrl-Z.
            yield text.replace("\ufeff", "").replace("\x1a", "")
            if not data:
                return
            if len(data) >= _BLOCK or not self._on_disk:  # a small file stays one batch
                self.before_waiting()
            data = self._read(_BLOCK)

    @staticmethod
    def _split(texts: Iterator[str]) -> Iterator[list[str]]:
        rest, skipping = "", False
        for text in texts:
            if skipping:
                _, ending, text = text.partition("\n")
                skipping = not ending
            *lines, rest = (rest + text).split("\n")
            if len(rest) > MAX_ROW:
                lines.append(rest[: MAX_ROW + 1])
                rest, skipping = "", True
            yield lines
        if rest:
            yield [rest]
