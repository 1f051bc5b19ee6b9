"""The sheets of an Excel workbook."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from datetime import datetime, timedelta

from .sheets import Sheet, Tags, number_text, skip_element, uncalculated

_PLACE = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]+)")
_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")
_NO_PLACEHOLDER = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\[\]]*\]|;.*')
# Of the formats that need no definition, those for dates, times and durations.
_TIME_FORMATS = {str(number): "d" for number in (*range(14, 23), 45, 47)} | {"46": "[h]"}


def read_xlsx(part: Callable[[str], Tags]) -> list[Sheet]:
    tags = part("xl/sharedStrings.xml")
    strings = [_text(tags, "/si") for tag, _, _ in tags if tag == "si"]
    formats = _formats(part("xl/styles.xml"))
    paths = {
        link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"])).lstrip("/")
        for tag, link, _ in part("xl/_rels/workbook.xml.rels")
        if tag == "Relationship"
    }
    sheets: list[Sheet] = []
    epoch = datetime(1899, 12, 30)
    for tag, attributes, _ in part("xl/workbook.xml"):
        if tag == "workbookPr" and attributes.get("date1904") in ("1", "true"):
            epoch = datetime(1904, 1, 1)
        elif tag == "sheet":
            is_hidden = attributes.get("state", "visible") != "visible"
            sheets.append(Sheet(attributes["name"], is_hidden, sheets[-1] if sheets else None))
            # A path is used up, so that no part is read twice.
            path = "".join(paths.pop(link, "") for key, link in attributes.items() if key.endswith(":id"))
            _fill(sheets[-1], part(path), strings, formats, epoch)
    return sheets


def _formats(tags: Tags) -> dict[str, str]:
    """The placeholders in each style's number format, such as "yyyy-mm-dd", by the style's number."""
    codes, in_cell_styles = dict(_TIME_FORMATS), False
    styles: dict[str, str] = {}
    for tag, attributes, _ in tags:
        if tag == "numFmt" and not styles:
            codes[attributes["numFmtId"]] = _NO_PLACEHOLDER.sub("", attributes["formatCode"].lower())
        elif tag in ("cellXfs", "/cellXfs"):
            in_cell_styles = tag == "cellXfs"
        elif tag == "xf" and in_cell_styles:
            styles[str(len(styles))] = codes.get(attributes.get("numFmtId", ""), "")
    return {style: code for style, code in styles.items() if re.search("[ymdhs]", code)}


def _fill(sheet: Sheet, tags: Tags, strings: list[str], formats: dict[str, str], epoch: datetime) -> None:
    row = column = 0
    cell: dict[str, str] = {}
    value = formula = None
    for tag, attributes, text in tags:
        if tag == "c":
            cell, value, formula = attributes, None, None
            row, column = _place(cell["r"]) if cell.get("r") else (row, column + 1)
        elif tag in ("/v", "is"):
            value = text if tag == "/v" else _text(tags, "/is")
        elif tag == "/f":
            formula = text
        elif tag == "/c":
            kind, time_format = cell.get("t", "n"), formats.get(cell.get("s", "0"))
            if value and (shown := _shown(value, kind, strings, time_format, epoch)):
                sheet.put(row, column, shown)
            elif formula is not None and (value is None or kind == "n"):  # a result that is text may be empty
                sheet.put(row, column, uncalculated(formula, row, column))
        elif tag == "row":
            row, column = int(attributes.get("r", row + 1)), 0
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            sheet.merge(*_place(corners[0]), _place(corners[-1])[0])


def _text(tags: Tags, end: str) -> str:
    """A string, which may be in runs of different fonts."""
    runs = []
    for tag, _, text in tags:
        if tag == "/t":
            runs.append(text)
        elif tag == "rPh":  # a guide to pronunciation
            skip_element(tags)
        elif tag == end:
            break
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(runs))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _shown(value: str, kind: str, strings: list[str], time_format: str | None, epoch: datetime) -> str:
    """A cell's value as text, without the format that the sheet shows it in."""
    if kind == "s":
        return strings[int(value)]
    if kind == "b":
        return "FALSE" if value == "0" else "TRUE"
    if kind == "d":
        return value.removesuffix("T00:00:00").replace("T", " ")
    if kind != "n":
        return value
    try:
        if time_format:
            since = timedelta(milliseconds=round(float(value) * 86_400_000))
            if "[" in time_format:
                return str(since)
            # Excel counts 29 February 1900, which never was.
            moment = epoch + since + timedelta(days=epoch.year < 1900 and 0 < since.days < 60)
            return str(moment.time()) if since.days == 0 else str(moment).removesuffix(" 00:00:00")
    except OverflowError:  # past the calendar, so it stays a number
        pass
    return number_text(value)


def _place(reference: str) -> tuple[int, int]:
    """The row and the column of a cell such as "AB12"."""
    if not (match := _PLACE.fullmatch(reference)):
        raise ValueError(f"no cell is called {reference[:20]!r}")
    column = 0
    for letter in match[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]), column
