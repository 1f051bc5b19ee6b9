"""Numbered lines: those of a stream of any length and encoding, in bounded memory, or the rows of a grid."""

from __future__ import annotations

import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from ..._support.decoding import WINDOWS, Decoder
from ..._support.errors import PinochleError
from ..streams import warn

MAX_ROW = 100_000
TOO_LONG = f"the row is longer than the limit of {MAX_ROW:,} characters"

Line = tuple[int, str]

_NEEDS_QUOTES = re.compile(r'["\t\n]')


class Lines:
    """Lines without their endings. `unit` is what messages call one, and a pipe `waits` for more."""

    def __init__(
        self, blocks: Iterator[list[str]], unit: str, first: int = 1, *, waits: bool = False
    ) -> None:
        self.unit, self.waits = unit, waits
        self._blocks, self._first = blocks, first
        self._head: list[str] = []

    def peek(self) -> Iterator[Line]:
        """The first lines, without consuming them. No more is read than the caller iterates over."""
        seen = size = 0
        while size <= MAX_ROW:
            while seen == len(self._head):
                if (block := next(self._blocks, None)) is None:
                    return
                self._head += block
            yield self._first + seen, self._head[seen]
            size += len(self._head[seen]) + 1
            seen += 1

    def arrived(self) -> list[Line]:
        """All that `peek` can give without waiting."""
        return list(itertools.islice(self.peek(), len(self._head)))

    def __iter__(self) -> Iterator[Line]:
        return enumerate(
            itertools.chain(self._head, itertools.chain.from_iterable(self._blocks)), self._first
        )


class TextLines(Lines):
    """The lines of a text. One that is too long is cut just past `MAX_ROW`, so that it shows."""

    def __init__(self, texts: Iterator[str], *, waits: bool) -> None:
        self._texts = texts
        self._kept: list[str] | None = []
        super().__init__(self._split(), "line", waits=waits)

    def whole(self) -> Iterator[str]:
        """The whole text in pieces, with no line cut short. Use this or iterate, but not both."""
        return itertools.chain(self._kept or (), self._texts)

    def __iter__(self) -> Iterator[Line]:
        self._kept = None
        return super().__iter__()

    def _split(self) -> Iterator[list[str]]:
        rest, skipping = "", False
        for text in self._texts:
            if self._kept is not None:
                self._kept.append(text)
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


def grid_lines(rows: Iterable[Sequence[str]], unit: str, first: int = 1) -> Lines:
    """Rows of cells as tab-separated lines, so that they are read just as the same rows of a text are."""

    def line(cells: Sequence[str]) -> str:
        plain = (cell.replace("\r\n", "\n").replace("\r", "\n") for cell in cells)
        return "\t".join('"' + c.replace('"', '""') + '"' if _NEEDS_QUOTES.search(c) else c for c in plain)

    lines = map(line, rows)
    return Lines(iter(lambda: list(itertools.islice(lines, 1_000)), []), unit, first)


def decode(start: bytes, rest: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """The text, a piece for each piece of the bytes, with every line ending in a newline."""
    decoder = Decoder("file", PinochleError, encoding, lossy=True)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    warned = bool(encoding)
    for data in itertools.chain([start], rest, [b""]):
        text = newlines.decode(decoder.decode(data, final=not data), final=not data)
        if not warned and decoder.encoding == WINDOWS:
            warn("the file is not UTF-8, so it is read as Windows-1252; --encoding names another")
            warned = True
        # Files joined end to end keep their byte-order marks, and DOS programs end one with Ctrl-Z.
        yield text.replace("\ufeff", "").replace("\x1a", "")
