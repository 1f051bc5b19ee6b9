"""The sheets of an OpenDocument spreadsheet."""

from __future__ import annotations

import re

from .sheets import Sheet, Tags, check_unpacked, number_text, skip_element, uncalculated

_SPACING = {"text:tab": "\t", "text:line-break": "\n"}
_CLOCK = re.compile(r"PT([01][0-9]|2[0-3])H([0-9]{2})M([0-9]{2}(?:\.[0-9]+)?)S")


def read_ods(tags: Tags) -> list[Sheet]:
    sheets: list[Sheet] = []
    style, hidden_styles = "", set()
    row = column = down = 1
    for tag, attributes, _ in tags:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            across = _count(attributes, "table:number-columns-repeated")
            if text := _value(attributes, _paragraphs(tags), row, column):
                sheets[-1].put(row, column, text, down, across)
                if (height := _count(attributes, "table:number-rows-spanned")) > 1:
                    sheets[-1].merge(row, column, row + height - 1)
            column += across
        elif tag == "table:table-row":
            column, down = 1, _count(attributes, "table:number-rows-repeated")
        elif tag == "/table:table-row":
            row += down
        elif tag == "table:table":
            is_hidden, row = attributes.get("table:style-name") in hidden_styles, 1
            sheets.append(Sheet(attributes.get("table:name", ""), is_hidden, sheets[-1] if sheets else None))
        elif tag in ("table:shapes", "table:dde-links", "table:tracked-changes"):  # these may hold tables too
            skip_element(tags)
        elif tag == "style:style":
            style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            hidden_styles.add(style)
    return sheets


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)


def _paragraphs(tags: Tags) -> str | None:
    """The text up to the end of a cell, or None if it has no paragraph."""
    pieces: list[str] = []
    depth = spaces = 0
    for tag, attributes, text in tags:
        if depth:
            pieces.append(text)
        if tag[0] == "/":
            if (depth := depth - 1) < 0:
                break
        elif tag.startswith("text:"):
            if tag == "text:s":
                check_unpacked(spaces := spaces + _count(attributes, "text:c"))
                pieces.append(" " * _count(attributes, "text:c"))
            else:
                pieces.append(_SPACING.get(tag, "") if depth else "\n")
            depth += 1
        else:  # a comment, or a box that lies over the cell
            skip_element(tags)
    return "".join(pieces[1:]) if pieces else None


def _value(cell: dict[str, str], shown: str | None, row: int, column: int) -> str | None:
    """A cell's value as text, without the format that the sheet shows it in."""
    if cell.get("calcext:value-type") == "error":
        return shown
    if "office:value" in cell:
        return number_text(cell["office:value"])
    if "office:date-value" in cell:
        return cell["office:date-value"].removesuffix("T00:00:00").replace("T", " ")
    if "office:time-value" in cell:
        clock = _CLOCK.fullmatch(cell["office:time-value"])
        return ":".join(clock.groups()) if clock else cell["office:time-value"]
    if "office:boolean-value" in cell:
        return cell["office:boolean-value"].upper()
    text = cell.get("office:string-value", shown)
    if text is None and "table:formula" in cell:
        return uncalculated(cell["table:formula"].partition("=")[2], row, column)
    return text
