"""A path or a stream as text, or as the sheet of a workbook that holds the hands."""

from __future__ import annotations

import contextlib
import io
import itertools
import os
from collections.abc import Iterable, Iterator
from typing import IO

from .._support.decoding import WINDOWS, Decoder
from .._support.errors import PinochleError, about, quote, suggest
from .._support.files import quote_path, reason
from .cells import mentions_cards
from .entries import Entries
from .json_documents import read_document, starts_document
from .json_lines import holds_records, read_records
from .layout import Head, first_lines
from .lines import MAX_ROW, Line, Lines, grid_lines
from .tables import read_table
from .warnings import Warnings

_BLOCK = 1 << 15
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

File = str | os.PathLike[str] | IO[bytes]


def open_entries(file: File, sheet: str | None, encoding: str | None, warnings: Warnings) -> Entries:
    """The first bytes show what kind of file it is, whatever its name."""
    is_path = isinstance(file, str | os.PathLike)
    if hasattr(file, "encoding") or not (is_path or hasattr(file, "read")):
        raise TypeError(f"file must be a path, or a file opened with 'rb', got {quote(file)}")
    decoder = Decoder("file", PinochleError, encoding, lossy=True)
    blocks = _blocks(file)
    start = next(blocks, b"")
    if start.startswith(_OLD_OFFICE):
        why = "the file is in an old Office format (.xls), or has a password"
        raise PinochleError(f"{why}; save it as .xlsx without one, or as CSV", code="bad_file", field="file")
    if start.startswith(_ZIP):
        lines = _choose_sheet(itertools.chain([start], blocks), sheet, warnings)
    elif sheet is not None:
        why = "--sheet goes with a workbook (.xlsx or .ods), and this is none"
        raise PinochleError(why, code="contradiction", field="sheet")
    else:
        pieces, whole = itertools.tee(_texts(itertools.chain([start], blocks), decoder, warnings))
        lines = Lines(_lines(pieces), "line", waits=not _is_on_disk(file))
        if starts_document(lines):
            return read_document(whole, warnings)
    return read_records(lines, warnings) if holds_records(lines) else read_table(lines, warnings)


def _is_on_disk(file: File) -> bool:
    if isinstance(file, str | os.PathLike):
        return os.path.isfile(file)
    return hasattr(file, "seekable") and file.seekable()


def _blocks(file: File) -> Iterator[bytes]:
    """The bytes as they arrive. A file that is opened here is closed when they end, or are abandoned."""
    with contextlib.ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            try:
                file = stack.enter_context(open(path := os.fspath(file), "rb"))
            except (OSError, ValueError) as cause:
                why = f"cannot read the file {quote_path(path)}: {reason(cause)}"
                raise PinochleError(why, code="bad_file", field="file") from cause
        read = getattr(file, "read1", file.read)
        while block := read(_BLOCK):
            while _may_end_midway(block) and (more := read(_BLOCK)):
                block += more
            yield block


def _may_end_midway(block: bytes) -> bool:
    """Whether a character, or the mark that starts a file, may go on in the next block."""
    return len(block) < 4 * _BLOCK and not block.endswith(b"\n") and (len(block) < 4 or block[-1] > 127)


def _texts(blocks: Iterable[bytes], decoder: Decoder, warnings: Warnings) -> Iterator[str]:
    """A piece of text for each block, with every line ending in a newline."""
    newlines, is_named = io.IncrementalNewlineDecoder(None, translate=True), bool(decoder.encoding)
    for block in itertools.chain(blocks, [b""]):
        with about("file", code="bad_file"):
            text = newlines.decode(decoder.decode(block, final=not block), final=not block)
        if decoder.encoding == WINDOWS and not is_named:
            warnings.about_file(
                "the file is not UTF-8, so it is read as Windows-1252; --encoding names another"
            )
        # Files joined end to end keep their byte-order marks, and DOS programs end one with Ctrl-Z.
        yield text.replace("\ufeff", "").replace("\x1a", "")


def _lines(texts: Iterable[str]) -> Iterator[Iterable[Line]]:
    """The lines that each piece completes. One that is too long is cut just past the limit."""
    number, rest, skipping = 1, "", False
    for text in texts:
        if skipping:
            _, ending, text = text.partition("\n")
            skipping = not ending
        *lines, rest = (rest + text).split("\n")
        if len(rest) > MAX_ROW:
            lines.append(rest[: MAX_ROW + 1])
            rest, skipping = "", True
        if lines:
            yield enumerate(lines, number)
        number += len(lines)
    if rest:
        yield [(number, rest)]


def _choose_sheet(blocks: Iterable[bytes], name: str | None, warnings: Warnings) -> Lines:
    """The sheet of this name, or else the likeliest to be the table of hands."""
    from .workbooks import read_workbook

    sheets = {sheet: grid_lines(sheet.rows(), "row") for sheet in read_workbook(blocks)}
    if name is not None:
        for sheet, lines in sheets.items():
            if sheet.name.casefold() == name.casefold():
                return lines
        known = suggest(name, (sheet.name for sheet in sheets))
        why = f"the workbook has no sheet {quote(name)}; {known}"
        raise PinochleError(why, code="unknown_name", field="sheet")
    heads = {sheet: first_lines(lines) for sheet, lines in sheets.items()}
    with_cards = [sheet for sheet, head in heads.items() if any(mentions_cards(line) for _, line in head)]
    if not with_cards:
        return sheets[max(sheets, key=lambda sheet: (bool(heads[sheet]), not sheet.is_hidden))]
    chosen = max(with_cards, key=lambda sheet: (not sheet.is_hidden, Head(sheets[sheet]).has_named_hands()))
    if others := [sheet.name for sheet in with_cards if sheet is not chosen]:
        warnings.about_file(
            f"only the sheet {quote(chosen.name)} is scored; --sheet names another of {quote(others)}"
        )
    if chosen.is_hidden:
        warnings.about_file(f"no visible sheet holds cards, so the hidden {quote(chosen.name)} is scored")
    return sheets[chosen]
