"""A workbook's archive, and the kind of spreadsheet in it.

No library reads both .xlsx and .ods as a stream, and tells an empty cell from an error, a merged cell or a
formula with no saved result. Each of those would be scored under the wrong trump, so the XML is read here.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterable
from xml.parsers import expat

from ..._support.errors import PinochleError
from .ods import read_ods
from .sheets import MAX_CELLS, Sheet, check_unpacked, read_tags
from .xlsx import read_xlsx

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    LookupError,
    RuntimeError,
    ValueError,
    OSError,
)


def read_workbook(blocks: Iterable[bytes]) -> list[Sheet]:
    """Its sheets, of which there is at least one."""
    data = io.BytesIO()
    for block in blocks:
        data.write(block)
        check_unpacked(data.tell())
    try:
        with zipfile.ZipFile(data) as archive:
            if not (sheets := _read_sheets(archive)):
                raise ValueError("it has no sheets")
            return sheets
    except PinochleError:
        raise
    except _DAMAGE as cause:
        why = f"the spreadsheet is damaged, or has a password: {cause}"
        raise PinochleError(why, code="bad_file", field="file") from cause


def _check_values(archive: zipfile.ZipFile, sheets: list[zipfile.ZipInfo]) -> None:
    """Only Excel's cells are small enough for too many to fit. Parsing them all would take many seconds."""
    values = 0
    for sheet in sheets:
        with archive.open(sheet) as file:
            block = b""
            while more := file.read(1 << 20):
                block = block[-3:] + more  # a tag may straddle two blocks
                values += block.count(b"</v>")
    if values > MAX_CELLS:
        why = f"the workbook holds {values:,} values, past the limit of {MAX_CELLS:,} cells"
        raise PinochleError(f"{why}; save the sheet as CSV", code="too_large", field="file")


def _read_sheets(archive: zipfile.ZipFile) -> list[Sheet]:
    parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
    # zipfile stops at the size that a part declares. With these two methods it also unpacks no further.
    check_unpacked(sum(part.file_size for part in archive.infolist()))
    if all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts.values()):
        if "xl/workbook.xml" in parts:
            _check_values(archive, [part for name, part in parts.items() if "worksheets/" in name])
            return read_xlsx(lambda name: read_tags(archive, parts.get(name.lower())))
        if {"content.xml", "mimetype"} <= parts.keys():
            with archive.open(parts["mimetype"]) as kind:
                if b"spreadsheet" in kind.read(100):
                    return read_ods(read_tags(archive, parts["content.xml"], prefixes=True))
    why = "the file is a zip archive, but no .xlsx or .ods spreadsheet; unpack it, or save it as one"
    raise PinochleError(why, code="bad_file", field="file")
