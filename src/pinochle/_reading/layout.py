"""Where the hands of a table or a list are, judged from its first lines."""

from __future__ import annotations

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._support.errors import PinochleError, quote
from .cells import (
    MOST_CELLS,
    are_trumps,
    check_calculated,
    count_cards,
    is_filler,
    is_first_name,
    is_trump,
    mentions_cards,
)
from .entries import find_hand, find_named, find_trump, names_hand, only_one
from .lines import DELIMITERS, Line, Lines, split_all, split_line
from .warnings import Warnings

MAX_TITLE = 50  # lines with text on them

_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)\b", re.IGNORECASE)
_RANK_LIKE = re.compile(r"[AKQJTN]\w?")
_KEY = re.compile(r'"([^"\\]{1,40})"\s*:')


class FileLayout(NamedTuple):
    """How the lines split into cells, and what the columns hold. With no delimiter a line is one hand."""

    header: int = 0  # its line, or 0 for none
    names: tuple[str, ...] = ("hand",)
    delimiter: str = ""
    hand: int = 0
    trump: int | None = None
    padded: bool = False  # spaces stand around the delimiters, and are no part of the cells


def is_record(line: str) -> bool:
    """Whether a line starts a JSON object with a key for the hand, or one such as "hand1"."""
    keys = set(_KEY.findall(line)) if line.lstrip().startswith("{") else ()
    return names_hand(keys) or any(key.lower().startswith("hand") for key in keys)


def holds_hand(line: str, delimiter: str) -> bool:
    return any(count_cards(cell) > 1 for cell in split_line(line, delimiter)[:MOST_CELLS])


def first_lines(lines: Lines) -> list[Line]:
    """The first lines with text, enough to get past a title. From a pipe, wait only for one hand."""

    def written(some: Iterable[Line]) -> Iterator[Line]:
        return itertools.islice((line for line in some if line[1].strip(' \t,;"')), MAX_TITLE + 1)

    for _, line in written(lines.ahead()):
        if lines.waits and (is_record(line) or any(holds_hand(line, mark) for mark in DELIMITERS)):
            break
    return list(written(itertools.islice(lines.ahead(), len(lines.unread))))


class Head:
    """The first rows, as each delimiter would split them."""

    def __init__(self, lines: Lines) -> None:
        last = max((number for number, _ in first_lines(lines)), default=0)
        self.lines = {number: line for number, line in lines.unread if number <= last and line}
        self.rows = {mark: split_all(self.lines.items(), mark) for mark in ("", *DELIMITERS)}
        self.filler = {number for number, line in self.lines.items() if is_filler(line)}

    def rows_under(self, layout: FileLayout) -> dict[int, list[str]]:
        rows = self.rows[layout.delimiter].items()
        return {
            number: cells for number, cells in rows if number > layout.header and number not in self.filler
        }

    def column(self, layout: FileLayout, column: int) -> list[str]:
        """The cells of the column that are not empty."""
        return [row[column] for row in self.rows_under(layout).values() if column < len(row) and row[column]]

    def names_cards(self, layout: FileLayout) -> bool:
        """Whether a column that is named for hands holds cards."""
        named = itertools.islice(itertools.chain(*find_named(layout.names).hands), MOST_CELLS)
        return any(mentions_cards(cell) for column in named for cell in self.column(layout, column))

    def has_named_hands(self) -> bool:
        return (layout := self.header()) is not None and self.names_cards(layout)

    def header(self) -> FileLayout | None:
        """The likeliest header. A title may say "Hands" too, so prefer more names, then rows just below."""
        headers = list(self._headers())
        candidates = {layout.header for layout in headers}
        written = [number for number in self.lines if number not in self.filler]
        titles = {above for above, below in itertools.pairwise(written) if below in candidates}

        def likelihood(layout: FileLayout) -> tuple[bool, ...]:
            has_trump, is_full = bool(find_named(layout.names).trumps), _filled(layout.names) > 1
            return has_trump, is_full and self.names_cards(layout), is_full, layout.header not in titles

        return max(headers, key=likelihood, default=None)

    def _headers(self) -> Iterator[FileLayout]:
        """Every reading of a row as a header that names a column of hands."""
        for delimiter, rows in self.rows.items():
            for number, names in rows.items():
                if (len(names) > 1 or not delimiter) and names_hand(names):
                    if not any(count_cards(name) > 1 and mentions_cards(name) for name in names[:MOST_CELLS]):
                        yield FileLayout(number, tuple(names), delimiter)
                elif not delimiter and count_cards(names[0]):
                    break


def _filled(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))


def find_layout(head: Head, warnings: Warnings) -> FileLayout:
    if _MARKUP.match(next((line for line in head.lines.values() if line.strip()), "")):
        why = "the file is XML or a web page; save it as CSV, .xlsx or .ods"
        raise PinochleError(why, code="bad_file", field="file")
    named, inferred = head.header(), _by_content(head)
    if inferred and not (named and _is_trusted(named, inferred, head)):
        return _finish(inferred, head, warnings, by_name=False)
    if named and named.delimiter:
        return _finish(_by_name(named, head), head, warnings, by_name=True)
    if not named:
        _check_one_column(head)
    return named or FileLayout()


def _is_trusted(named: FileLayout, inferred: FileLayout, head: Head) -> bool:
    """A header is trusted even if the hands under it are bad, unless "Hand" heads the rows' numbers."""
    if _filled(named.names) < 2:
        return False
    cells = head.column(named, find_named(named.names).hands[0][0])
    return head.names_cards(named) or (inferred.header == named.header and not "".join(cells).isdigit())


def _by_name(layout: FileLayout, head: Head) -> FileLayout:
    hand = find_hand(layout.names, functools.partial(head.column, layout), "column")
    # A spreadsheet with a card in each cell has one heading over them all.
    after = hand + 1
    if not "".join(layout.names[after : after + 1]):
        for row in head.rows_under(layout).values():
            if after < len(row) and count_cards(row[hand]) and count_cards(row[after]):
                raise PinochleError(
                    f"the hand seems to go on in a column with no name, at {quote(row[after])}; put each "
                    "hand in one cell, in quotes if it holds the separator, or name that column",
                    code="ambiguous",
                    field="file",
                )
    return layout._replace(hand=hand)


def _by_content(head: Head) -> FileLayout | None:
    """The layout in which one column plainly holds the hands, as in "Ann,KH QH". Each row has a vote."""
    votes: Counter[tuple[str, int]] = Counter()
    for number, line in head.lines.items():
        if number in head.filler:
            continue
        is_hand = bool(count_cards(line))
        for mark in DELIMITERS:
            cells = head.rows[mark].get(number, [])[:MOST_CELLS]
            # "A, K of hearts" is one hand, but "KH QH,H,10" does not end in a ten of hearts.
            may_split = not is_hand or mark == "\t" or any(is_trump(c) or is_first_name(c) for c in cells)
            if may_split and (column := _lone_hand(cells)) is not None:
                votes[mark, column] += 1
                break
        else:  # a hand beside an empty cell fits either layout
            votes["", 0] += is_hand and line == line.strip(DELIMITERS)
    # A delimiter needs half the votes: in a list of hands, one "AS KS,H" is likely a slip for "AS KS,KH".
    for (mark, column), count in votes.items():
        if mark and 2 * count >= votes.total():
            return _with_header(FileLayout(names=(), delimiter=mark, hand=column), head)
    return None


def _lone_hand(cells: list[str]) -> int | None:
    """The one cell with cards, if others are filled and none of them seems a mistyped part of the hand."""
    hands = [column for column, cell in enumerate(cells) if mentions_cards(cell)]
    if len(hands) != 1 or _filled(cells) < 2:
        return None
    (hand,) = hands
    if any(map(is_trump, cells)):
        return hand if count_cards(cells[hand]) else None
    if any(map(_RANK_LIKE.fullmatch, cells[hand + 1 : hand + 2])):
        return None
    return hand if count_cards(cells[hand]) > 1 else None  # one card may be a person's initials


def _with_header(layout: FileLayout, head: Head) -> FileLayout:
    """The last row of words above the first cards is a header, whatever its names."""
    for number, cells in head.rows_under(layout).items():
        if any(map(mentions_cards, cells[:MOST_CELLS])):
            break
        name = "".join(cells[layout.hand : layout.hand + 1])
        is_words = not any(cell[:1].isdigit() or is_trump(cell) for cell in cells[:MOST_CELLS])
        if name and is_words and _filled(cells) > 1:
            layout = layout._replace(header=number, names=tuple(cells))
        elif names_hand(cells):  # a title, or one name over several columns
            layout = layout._replace(header=number, names=tuple(cells) if name and layout.hand else ())
    return layout


def _check_one_column(head: Head) -> None:
    """Refuse a header such as "north,south", which has whole hands under more than one of its names."""
    for mark, hand in itertools.product(DELIMITERS, (0, 1)):  # the first name may be missing, over an index
        layout = _with_header(FileLayout(names=(), delimiter=mark, hand=hand), head)
        columns = range(len(layout.names))[:MOST_CELLS]
        if hands := [at for at in columns if any(count_cards(cell) > 1 for cell in head.column(layout, at))]:
            only_one(hands, layout.names, "column", "hand")


def _finish(layout: FileLayout, head: Head, warnings: Warnings, *, by_name: bool) -> FileLayout:
    """Settle the columns' names, the trump and the padding."""
    rows = (layout.names, *head.rows_under(layout).values())
    width = 1 + max(column for row in rows for column, cell in enumerate(row) if cell)
    names, sample = list(layout.names[:width]), functools.partial(head.column, layout)
    if not by_name:
        names += [""] * (width - len(names))
        names[layout.hand] = names[layout.hand] or "hand"
        if not names_hand([names[layout.hand]]):
            warnings.about_file(
                f"no column is named 'hand', so {quote(names[layout.hand])} is read as the hands"
            )
    if not layout.names:  # with no header, the only column of suits is the trump
        suits = [column for column in range(width)[:MOST_CELLS] if are_trumps(sample(column))]
        if len(suits) == 1 and suits != [layout.hand]:
            names[suits[0]] = "trump"
    titled = tuple(name or f"column_{position}" for position, name in enumerate(names, 1))
    trump = find_trump(titled, layout.hand, sample, "column", warnings)
    if trump is None:  # A formula with no result could be the name of its column, or with no header a trump.
        for cell in layout.names or itertools.chain(*rows):
            check_calculated(cell)
    text = head.lines[layout.header] if layout.names else "".join(head.lines.values())
    return layout._replace(names=titled, trump=trump, padded=f"{layout.delimiter} " in text)
