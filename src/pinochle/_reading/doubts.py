"""Rows that can be scored as they were split, but were probably meant another way."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Sequence

from .._cards.suits import Suit
from .._cards.words import RANK_NAME
from .._core import Hand
from .._support.errors import PinochleError, quote
from .._support.text import fold
from .cells import MOST_CELLS, count_cards, is_trump, mentions_cards
from .layout import MAX_TITLE, FileLayout
from .lines import DELIMITERS, OneCell, split_line
from .warnings import Warnings

# A quick test that rules out most notes and numbers, which the full notation is slow to refuse.
_MAY_BE_CARDS = re.compile(
    rf"(?![\W0-9]*$)(?:{RANK_NAME}|spade|heart|diamond|club|of|two|three|four"
    r"|[\W_akqjtnshdc]|(?:10|9)(?![0-8])|x?[1-8]x?\b)++$|[\U0001f0a0-\U0001f0ff]|\s*[♠-♧]",
    re.IGNORECASE,
)
_RANKS = frozenset("AKQJT")
_FOR_CARDS = re.compile(
    r"hand(?!i)|card|widow|kitty|blind|lead|\bled|bur[iy]|pass|meld|trick|play(?!er)|dr[ae]w", re.IGNORECASE
)
# A bare number before a card. "2 kings of hearts" and "2 x AS" are plainly counts.
_NUMBER = re.compile(rf"(?<![^\s,;])([0-9]{{1,9}})(?:\t| +(?!{RANK_NAME}|cop|of|[ x×*]))", re.IGNORECASE)
_NUMBERED = re.compile(r"[0-9]+ *\t")
_LABEL = re.compile(r"#?[0-9]+[.)] |#[0-9]+ |[^:]{1,40}: ")


class Doubts:
    """`check` raises where a row is surely misread, and gives a warning where it may be."""

    def __init__(self, layout: FileLayout, unit: str, warnings: Warnings) -> None:
        self._layout, self._unit, self._warnings = layout, unit, warnings
        # Without a header, the hand may also have spilled into the cell before it.
        beside = [layout.hand + 1] if layout.header else [layout.hand + 1, layout.hand - 1]
        self._beside = [
            (column, bool(_FOR_CARDS.search(layout.names[column])))
            for column in beside
            if column != layout.trump and 0 <= column < len(layout.names)
        ]
        self.check: Callable[[int, list[str], Hand], None] | None = None
        if self._beside or not layout.delimiter:
            self.check = self._check_spill if layout.delimiter else self._check_line

    def _warn(self, kind: str, text: str, number: int) -> None:
        self._warnings.about_row(kind, f"{self._unit} {number}: {text}")

    def _check_spill(self, number: int, cells: list[str], hand: Hand) -> None:
        for column, for_cards in self._beside:
            cell = cells[column]
            if (for_cards and len(hand) > 1) or not _MAY_BE_CARDS.match(cell):
                continue
            # A rank on its own may go with the hand's last suit.
            if not count_cards(f"{cells[self._layout.hand]}, {cell}" if cell.strip() in _RANKS else cell):
                continue
            why = f"the cell beside the hand holds cards too, {quote(cell)}"
            how = "put a whole hand in one cell, in quotes if it holds the separator"
            if len(hand) == 1 and not for_cards:
                raise PinochleError(f"{why}; {how}", code="ambiguous")
            self._warn("with cards beside the hand", f"{why}, which are not scored; {how}", number)

    def _check_line(self, number: int, cells: list[str], hand: Hand) -> None:
        (line,) = cells
        if line[0] in "12345678" and _may_be_numbered(line):
            why = f"the number could be the row's, or count the first card: {quote(line)}"
            if _NUMBERED.match(line):
                raise PinochleError(why, code="ambiguous")
            self._warn("with a number in front", f"{why}; it is read as a count", number)
        if "," in line or ";" in line or "\t" in line or "|" in line or '"' in line:  # quicker than a loop
            for mark in DELIMITERS + " " * (line[0] == '"'):
                if mark in line and line[0] not in "[{(" and not isinstance(cells, OneCell):
                    self._check_cells(number, line, mark)

    def _check_cells(self, number: int, line: str, mark: str) -> None:
        """A line of a list may be several cells, which must not merge into one hand."""
        quoted = '"' in line
        if not quoted and mark != "\t" and f"{mark} " in line:  # people group a hand so: "KH QH, QS JD"
            return
        parts = list(filter(None, split_line(line, mark) if quoted else line.split(mark)))
        if len(parts) < 2 or max(map(len, parts)) < 4 or not all(map(count_cards, parts)):
            return
        if sum(count_cards(part) > 1 for part in parts) < (1 if quoted else 2):
            return
        if quoted or not _are_suits(parts):
            raise PinochleError(
                f"more than one cell holds a hand: {quote(line)}; put each hand on a line of its own, "
                "or add a header that names one column 'hand'",
                code="ambiguous",
            )
        if len(parts) == 2:
            self._warn("of two cells", f"its two cells are read as one hand: {quote(line)}", number)

    def check_joined(self, number: int, text: str, cells: list[str]) -> None:
        """Two stray quotes, or two ditto marks, turn the rows between them into part of a cell."""
        lines, layout = text.split("\n"), self._layout
        hand = "".join(cells[layout.hand : layout.hand + 1])
        if "\n" in hand and count_cards(hand):
            parts = [line for line in hand.split("\n") if count_cards(line) > 1]
            # With one column, lines such as "KH QH" could be separate rows, so more proof is needed.
            may_be_suits = layout.delimiter or len(parts) == len(Suit) or all(map(_lone_suit, parts))
            swallows = len(parts) > 1 and not (may_be_suits and _are_suits(parts))
        else:
            own = number != layout.header  # one of the lines may be the row itself
            swallows = sum(map(self._is_row, lines)) > own
        if swallows:
            self._warnings.about_row(
                "with a quoted cell that holds rows",
                f"{self._unit}s {number} to {number + len(lines) - 1}: a quoted cell holds what look like "
                "rows, and they are not scored on their own; look for a stray quote or a ditto mark",
            )

    def _is_row(self, line: str) -> bool:
        """Whether the line has a hand or a trump in the right column, read with or without quoting."""
        delimiter, hand, trump = self._layout.delimiter, self._layout.hand, self._layout.trump
        return any(
            count_cards(cells[hand]) or (trump is not None and is_trump(cells[trump]))
            for cells in (split_line(line, delimiter), line.split(delimiter or "\n"))
            if len(cells) > max(hand, trump or 0)
        )


def _are_suits(parts: Sequence[str]) -> bool:
    """Whether each part is all of one suit, and no two are of the same."""
    suits = [{card.suit for card in Hand(part)} for part in parts[:MOST_CELLS]]
    return sum(map(len, suits)) == len(set().union(*suits)) == len(suits)


def check_list(rows: list[str], *, has_header: bool) -> None:
    """Refuse a file that is no list of hands, and above all one whose lines would pass for hands."""
    if _are_numbered(rows):
        cause = (
            "the rows seem to be numbered, and a number could also count the first card; put a comma or a "
            "tab after each number, or write a count as in 'JD x2'"
        )
    elif _is_diagram(rows):
        cause = "each line holds one suit, but a line is one hand; put a hand's four suits on one line"
    elif rows and all(map(_is_labelled, rows)):
        cause = "a name or a number stands before each hand; put a comma or a tab after it, and no other sign"
    elif not has_header and len(rows) > 1 and not any(map(_starts_with_cards, rows)):
        cause = (
            "found no hands, and no header with a column named 'hand' and separated by commas, semicolons "
            f"or tabs, under a title of at most {MAX_TITLE} lines; each hand must be in one cell"
        )
    else:
        return
    raise PinochleError(f"{cause}; the rows start with {quote(rows[0])}", code="ambiguous", field="file")


def _starts_with_cards(row: str) -> bool:
    return bool(count_cards(row) or re.match(r"\W*(?:10|\w)[SHDC♠♥♦♣]\b", row))


def _is_labelled(row: str) -> bool:
    """Whether a row would be a hand without its label, as in "Ann: KH QH" or "1. KH QH"."""
    label = _LABEL.match(row)
    return label is not None and not count_cards(row) and count_cards(row[label.end() :]) > 1


def _may_be_numbered(row: str) -> bool:
    """Whether a row starts with a number that is not a rank, and no other card in it has one."""
    start = _NUMBER.match(row)
    if not start or start[1] in ("9", "10"):
        return False
    return not _NUMBER.search(row, start.end()) and count_cards(row[start.end() :]) > 0


def _are_numbered(rows: list[str]) -> bool:
    """Whether the rows' first numbers count up, or most rows start with what may be a row number."""
    numbers = [int(start[1]) for row in rows if (start := _NUMBER.match(row))]
    counts_up = numbers[:3] in ([0, 1, 2], [1, 2], [1, 2, 3], [2, 3, 4], [3, 4, 5], [4, 5, 6])
    if len(numbers) > max(1, len(rows) - 2) and counts_up:
        return True
    return 2 * sum(map(_may_be_numbered, rows)) > max(2, sum(map(mentions_cards, rows)))


def _is_diagram(rows: list[str]) -> bool:
    """Whether four rows in turn are the four suits of one hand, each under its heading."""
    suits = list(map(_lone_suit, rows))
    return any(len(set(suits[first : first + 4]) - {None}) == 4 for first in range(len(suits)))


def _lone_suit(row: str) -> Suit | None:
    with contextlib.suppress(PinochleError):
        suit = Suit(re.split(r"[\s:]|(?<=[♠♥♦♣])", fold(row), maxsplit=1)[0])
        if not count_cards(row) or {card.suit for card in Hand(row)} == {suit}:
            return suit
    return None
