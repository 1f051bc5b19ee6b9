"""The sheet of an .xlsx or .ods workbook that holds the hands, as lines."""

from __future__ import annotations

import contextlib
import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from xml.parsers import expat

from ..._support.errors import PinochleError, quote, suggest
from ..._support.extras import needing
from ..streams import warn
from .cells import mentions_cards
from .head import Head, first_lines
from .lines import Lines, grid_lines
from .survey import MAX_UNPACKED, TOO_LARGE, Patches, survey

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, RuntimeError, ValueError)


def read_workbook(start: bytes, rest: Iterator[bytes], name: str | None) -> Lines:
    """The sheet of this name, or else the likeliest to be the table of hands."""
    data = bytearray(start)
    for block in rest:
        data += block
        if len(data) > MAX_UNPACKED:
            raise PinochleError(TOO_LARGE)
    with _reporting_damage():
        patches = survey(bytes(data))
        with needing("excel", "reading a spreadsheet needs python-calamine"):
            from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        listed.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        names = [sheet.name for sheet in listed]
        if name is not None:
            names = [known for known in names if known.casefold() == name.casefold()]
            if not names:
                known = [sheet.name for sheet in listed]
                raise PinochleError(f"the workbook has no sheet {quote(name)}; {suggest(name, known)}")
        sheets = {name: _lines_of(workbook.get_sheet_by_name(name), patches[name]) for name in names}
    return _choose(sheets)


@contextlib.contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except PinochleError:
        raise
    except BaseException as cause:
        # A panic in the reader's Rust code does not derive from Exception, and its class cannot be imported.
        if isinstance(cause, _DAMAGE) or type(cause).__module__.startswith(("python_calamine", "pyo3")):
            raise PinochleError(f"the spreadsheet is damaged, or has a password: {cause}") from cause
        raise


def _choose(sheets: dict[str, Lines]) -> Lines:
    written = {name: lines for name, lines in sheets.items() if first_lines(lines)}
    with_cards = [
        name for name in written if any(mentions_cards(row) for _, row in first_lines(sheets[name]))
    ]
    if not with_cards:
        return next(iter(written.values()), grid_lines([], "row"))
    chosen = max(with_cards, key=lambda name: _has_header(sheets[name]))
    if others := [name for name in with_cards if name != chosen]:
        warn(f"only the sheet {quote(chosen)} is scored; --sheet names another of {quote(others)}")
    return sheets[chosen]


def _has_header(lines: Lines) -> bool:
    head = Head(lines)
    return (layout := head.header()) is not None and head.names_cards(layout)


def _lines_of(sheet: CalamineSheet, patches: Patches) -> Lines:
    if sheet.start is None:
        return grid_lines([], "row")
    top, left = (index + 1 for index in sheet.start)
    rows: list[list[Any]] = sheet.to_python()
    for (row, column), text in patches.texts.items():
        if 0 <= row - top < len(rows) and 0 <= column - left < sheet.width:
            rows[row - top][column - left] = text
    for first, last, column in patches.merged:
        if first >= top and 0 <= column - left < sheet.width:
            for cells in rows[first - top + 1 : last - top + 1]:
                cells[column - left] = rows[first - top][column - left]
    return grid_lines(
        ([*map(_as_text, cells)] if cells.count("") < len(cells) else [] for cells in rows), "row", top
    )


def _as_text(value: object) -> str:
    """A cell's value, without the format that the sheet shows it in."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # all the digits that a spreadsheet keeps
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)
