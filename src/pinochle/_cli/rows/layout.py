"""What kind of file this is, judged from its first lines, and where its hands are."""

from __future__ import annotations

import csv
import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ... import Hand
from ..._cards.notation import read_trump
from ..._cards.suits import find_suit, fold
from ..._support.errors import PinochleError, quote
from ..streams import warn
from .lines import MAX_ROW, Lines

MAX_TITLE = 50  # lines with text on them

_MOST_CELLS = 30  # that are tried as hands in a line whose columns have no names
_DELIMITERS = ",;\t|"
_ROLES = {
    "hand": "hand",
    "hands": "hand",
    "cards": "cards",
    "trump": "trump",
    "trumps": "trump",
    "trumpsuit": "trump",
}
_RECORD = re.compile(r'\s*\{.*"\s*(?:hands?|cards)\s*"\s*:', re.IGNORECASE)
_WHOLE_JSON = re.compile(r'\s*(?:[\[{]\s*$|\[\s*\{.*"(?:hand|cards)"\s*:)', re.IGNORECASE)
# "#7" is a row's number, and "#N/A" or "#REF!" a spreadsheet's error where a hand should be.
_COMMENT = r"\s*(?:#(?![0-9]|N/A|[A-Z/0]+[!?])|//|```).*"
_FILLER = re.compile(rf"""[\s,;|"]*|{_COMMENT}|[\s|:+=-]*[-=]{{3}}[\s|:+=-]*""")
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,9})(?:\t| +(?![A-Za-z]{3}|[ x×*]))")


class Layout(NamedTuple):
    """With no delimiter a line is one hand, or with `records` one JSON value."""

    header: int = 0  # its line, or 0 for none
    columns: tuple[str, ...] = ("hand",)
    delimiter: str = ""
    hand: int = 0
    trump: int | None = None
    padded: bool = False  # spaces stand around the delimiters, and are no part of the cells
    records: bool = False


@functools.lru_cache(maxsize=256)
def role_of(name: str) -> str | None:
    """Whether a column with this name holds the "hand", its "cards" or the "trump"."""
    return _ROLES.get(re.sub(r"\([^()]*\)|[\s_#*:?-]", "", fold(name)))


def is_filler(line: str) -> bool:
    """Whether a line is empty, a comment, or a rule drawn under the header."""
    return len(line) <= 1_000 and bool(_FILLER.fullmatch(line))


def holds_hand(line: str, delimiter: str) -> bool:
    """Whether a line that is about to be passed over looks like a row."""
    return any(_count_cards(cell) > 1 for cell in _cells(line, delimiter)[:_MOST_CELLS])


def find_layout(lines: Lines) -> Layout:
    head = _written(lines.head(_is_enough))
    if not head:
        return Layout()
    if _WHOLE_JSON.match(head[0][1]):
        raise PinochleError("the file is one JSON document; write JSON Lines, with one object on each line")
    if any(_RECORD.match(line) for _, line in head) and not _headers(head[:1]):
        return Layout(records=True)
    first_hand = next((number for number, line in head if _count_cards(line)), None)
    headers = [h for h in _headers(head) if h.delimiter or first_hand is None or h.header < first_hand]
    if headers:
        return _choose_columns(_likeliest(headers, head), head)
    rows = [line for _, line in head if not is_filler(line)]
    if headless := _common_headless(rows):
        if not headless.delimiter and _are_numbered(rows):
            raise PinochleError(
                "the rows are numbered; take the numbers off, or give them a column under a header such as "
                f"'number,hand'; the file starts with {quote(rows[0])}"
            )
        if not headless.delimiter and _is_diagram(rows):
            raise PinochleError(
                "each line holds one suit, but a line is one hand; put a hand's four suits on one line; "
                f"the file starts with {quote(rows[0])}"
            )
        return headless
    if (
        first_hand is None
        and len(rows) > 1
        and not any(re.match(r"\W*(?:10|\w)[SHDC♠♥♦♣]\b", row) for row in rows)
    ):
        raise PinochleError(
            "found no hands, and no header with a column named 'hand' and separated by commas, semicolons "
            f"or tabs, under a title of at most {MAX_TITLE} lines; the file starts with {quote(rows[0])}"
        )
    return Layout()


def _written(lines: list[str]) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip(' \t,;"')][: MAX_TITLE + 1]


def _is_enough(lines: list[str]) -> bool:
    head = _written(lines)
    if len(head) > MAX_TITLE or len(lines) + sum(map(len, lines)) > MAX_ROW:
        return True
    return any(_RECORD.match(line) or any(holds_hand(line, mark) for mark in _DELIMITERS) for _, line in head)


def _cells(line: str, delimiter: str) -> list[str]:
    if not delimiter:
        return [line.strip()]
    return [
        cell.strip()
        for cell in next(csv.reader([line[:MAX_ROW]], delimiter=delimiter, skipinitialspace=True))
    ]


@functools.lru_cache(maxsize=256)
def _count_cards(text: str) -> int:
    try:
        return len(Hand(text))
    except PinochleError:
        return 0


def _is_trump(text: str) -> bool:
    try:
        read_trump(text)
    except PinochleError:
        return False
    return True


def _headers(head: Iterable[tuple[int, str]]) -> list[Layout]:
    """Every reading of a line as a header that names a column of hands."""
    found = []
    for number, line in head:
        if _RECORD.match(line):
            continue
        for delimiter in ("", *_DELIMITERS):
            names = _cells(line, delimiter)
            if (len(names) > 1 or not delimiter) and any(
                role_of(name) in ("hand", "cards") for name in names
            ):
                padded = bool(delimiter) and f"{delimiter} " in line
                found.append(Layout(number, tuple(names), delimiter, padded=padded))
    return found


def _likeliest(headers: list[Layout], head: list[tuple[int, str]]) -> Layout:
    """A title may say "Hands" too. The header is the fuller, or else the one that has rows under it."""
    candidates = {layout.header for layout in headers}
    titles = {above for (above, _), (below, _) in itertools.pairwise(head) if below in candidates}

    def likelihood(layout: Layout) -> tuple[bool, ...]:
        names = layout.columns
        return "trump" in map(role_of, names), sum(map(bool, names)) > 1, layout.header not in titles

    return max(headers, key=likelihood)


def _are_numbered(rows: list[str]) -> bool:
    """Whether the rows start 1, 2, 3, which would pass for counts of their first cards."""
    numbers = [int(start[1]) for row in rows if (start := _ROW_NUMBER.match(row))]
    counts_up = numbers[:3] in ([0, 1, 2], [1, 2], [1, 2, 3], [2, 3, 4], [3, 4, 5], [4, 5, 6])
    return len(numbers) > max(1, len(rows) - 2) and counts_up


def _is_diagram(rows: list[str]) -> bool:
    """Whether four rows in turn are the four suits of one hand, each under its heading."""
    suits = [find_suit(re.split(r"[\s:]|(?<=[♠♥♦♣])", fold(row), maxsplit=1)[0]) for row in rows]
    alone = [
        suit if not _count_cards(row) or {card.suit for card in Hand(row)} == {suit} else None
        for suit, row in zip(suits, rows, strict=True)
    ]
    return any(len(set(alone[first : first + 4]) - {None}) == 4 for first in range(len(alone)))


def _choose_columns(layout: Layout, head: list[tuple[int, str]]) -> Layout:
    if not layout.delimiter:
        return layout._replace(columns=(layout.columns[0].strip('"'),))
    roles = list(map(role_of, layout.columns))
    for role in ("hand", "cards", "trump"):
        if roles.count(role) > 1:
            raise PinochleError(
                f"line {layout.header}: more than one column is named {role!r}; rename the others"
            )
    rows = [_cells(line, layout.delimiter) for number, line in head if number > layout.header]
    # With both, one is often a number: which hand it is, or how many cards it has.
    hand = max(
        (roles.index(role) for role in ("hand", "cards") if role in roles),
        key=lambda column: any(_count_cards(row[column]) for row in rows if column < len(row)),
    )
    # A spreadsheet with a card in each cell has one heading over them all.
    after = hand + 1
    if not "".join(layout.columns[after : after + 1]):
        for row in rows:
            if after < len(row) and _count_cards(row[hand]) and _count_cards(row[after]):
                raise PinochleError(
                    f"the hand seems to go on in a column with no name, at {quote(row[after])}; put each "
                    "hand in one cell, in quotes if it holds the separator, or name that column"
                )
    width = 1 + max(column for row in (layout.columns, *rows) for column, cell in enumerate(row) if cell)
    trump = roles.index("trump") if "trump" in roles else None
    for name in layout.columns[:_MOST_CELLS] if trump is None else ():
        if re.search("trum|suit", name, re.IGNORECASE):
            warn(f"the column {quote(name)} is only carried through; name it 'trump' if it holds the trump")
    return layout._replace(columns=layout.columns[:width], hand=hand, trump=trump)


def _common_headless(rows: list[str]) -> Layout | None:
    """The layout that most rows have. One row is not enough, as "AS KS,H" may be a slip for "AS KS,KH"."""
    votes = Counter(_headless(row) or (Layout() if _count_cards(row) else None) for row in rows)
    del votes[None]
    return next((layout for layout, count in votes.items() if 2 * count > votes.total()), None)


def _headless(line: str) -> Layout | None:
    """The layout of a row such as "AS KS QS,S", which has one cell of cards and one suit."""
    for delimiter in _DELIMITERS:
        cells = _cells(line, delimiter)[:_MOST_CELLS]
        hands = [column for column, cell in enumerate(cells) if _count_cards(cell)]
        trumps = [column for column, cell in enumerate(cells) if _is_trump(cell)]
        if len(hands) == len(trumps) == 1:
            names = {hands[0]: "hand", trumps[0]: "trump"}
            columns = tuple(names.get(column, "") for column in range(len(cells)))
            return Layout(0, columns, delimiter, hands[0], trumps[0], padded=f"{delimiter} " in line)
    return None
