"""What a cell or a line seems to hold."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Sequence

from .._cards.words import SUIT_NAME
from .._core import Hand, resolve_trump
from .._support.errors import PinochleError, quote
from .._support.text import fold

MOST_CELLS = 50  # how many cells of a row are tried as hands

# "#7" is a row's number, and "#N/A" or "#REF!" a spreadsheet's error where a hand should be.
COMMENT = r"(?:#(?![0-9]|N/A|[A-Z/0]+[!?])|//|```).*"
_FILLER = re.compile(rf"""[\s,;|"]*|\s*{COMMENT}|[\s|:+=-]*[-=]{{3}}[\s|:+=-]*""")
_CARD_SIGNS = re.compile(
    rf"(?<![^\W_])(?:(?:10|[0-9akqjtx])[shdc])+(?![^\W_])|[♠-♧\U0001f0a0-\U0001f0ff]"
    rf"|\bof {SUIT_NAME}\b|\b{SUIT_NAME}:",
    re.IGNORECASE,
)
_NAME_OF_CARD_LETTERS = re.compile(r"\s*(?!Jack)[AKQJTNSHDC][akqjtnshdc]{2,}\s*")
_NULLS = ("", "NaN", "nan", "NA", "<NA>", "null", "NULL")  # as pandas, R and databases write a missing value
_SUMMARY = re.compile(r"\W*(?:(?:grand|sub)\W?)?(?:totals?|sum|average|avg|mean|count)\b[^,;|\t]{0,30}")


class Uncalculated(str):
    """A formula that a workbook holds no result for. `place` is its cell, such as "C3"."""

    place: str


def check_calculated(cell: object) -> None:
    if isinstance(cell, Uncalculated):
        raise PinochleError(
            f"the cell {cell.place} holds a formula with no saved result, {quote(cell)}; "
            "open the workbook in a spreadsheet program, and save it again",
            code="missing",
            field="file",
        )


def cell_text(value: object) -> str:
    """A JSON value as the cell of a table."""
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def is_missing(value: object) -> bool:
    """Whether a cell is empty or null."""
    return cell_text(value).strip() in _NULLS


@functools.lru_cache(maxsize=256)
def is_trump(text: str) -> bool:
    try:
        resolve_trump(text)
    except PinochleError:
        return False
    return True


def are_trumps(cells: Sequence[str]) -> bool:
    """Whether most cells name a trump. Asking for most rules out a column of the seats N, E, S and W."""
    return 2 * sum(map(is_trump, cells)) > len(cells)


@functools.lru_cache(maxsize=256)
def count_cards(text: str) -> int:
    """How many cards the text names, or 0 if it is no hand."""
    try:
        return 0 if is_first_name(text) else len(Hand(text))
    except PinochleError:
        return 0


def is_first_name(text: str) -> bool:
    """Whether it is a word such as "Dana" or "Ann", which the letters of ranks and suits happen to spell."""
    return bool(_NAME_OF_CARD_LETTERS.fullmatch(text))


def mentions_cards(text: str) -> bool:
    """Whether the text is a hand, or seems meant for one: "KH 8H" does, and "Tuesday club" does not."""
    return bool(_CARD_SIGNS.search(text) or count_cards(text)) and not is_trump(text)


def is_filler(line: str) -> bool:
    """Whether a line is empty, a comment, or a rule drawn under the header."""
    return len(line) <= 1_000 and bool(_FILLER.fullmatch(line))


def lacks_hand_and_trump(hand: str, trump: str, cells: Sequence[str]) -> bool:
    """Whether a row is a line of totals or a remark. A row with cards in any cell is not."""
    if is_trump(trump) or any(_CARD_SIGNS.search(cell) and mentions_cards(cell) for cell in cells):
        return False
    return not (hand + trump).strip() or any(_SUMMARY.fullmatch(fold(cell)) for cell in cells)
