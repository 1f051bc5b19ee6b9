"""Where the hands of a table or a list are, judged from its first lines."""

from __future__ import annotations

import re
from collections import Counter

from ..._support.errors import PinochleError, quote
from ..streams import warn
from .cells import (
    MOST_CELLS,
    are_trumps,
    choose_hand,
    count_cards,
    find_named,
    is_first_name,
    is_trump,
    mentions_cards,
    only_one,
    point_out_trump,
)
from .delimited import DELIMITERS
from .doubts import check_list
from .head import Head, Layout, first_lines
from .lines import Lines

_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)\b", re.IGNORECASE)
_RANK_LIKE = re.compile(r"[AKQJTN]\w?")


def find_layout(lines: Lines) -> Layout:
    if not (written := first_lines(lines)):
        return Layout()
    if _MARKUP.match(written[0][1]):
        raise PinochleError("the file is XML or a web page; save it as CSV, .xlsx or .ods")
    head = Head(lines)
    layout = head.header()
    if found := _unless_named(layout, head):
        return _finish(found, head, by_name=False)
    if layout and layout.delimiter:
        return _finish(_by_name(layout, head), head, by_name=True)
    layout = layout or Layout()
    check_list([cells[0] for cells in head.rows_under(layout)], has_header=bool(layout.header))
    return layout


def _by_name(layout: Layout, head: Head) -> Layout:
    hand = choose_hand(layout.columns, lambda column: head.has_cards(layout, column), "column")
    # A spreadsheet with a card in each cell has one heading over them all.
    after = hand + 1
    if not "".join(layout.columns[after : after + 1]):
        for row in head.rows_under(layout):
            if after < len(row) and count_cards(row[hand]) and count_cards(row[after]):
                raise PinochleError(
                    f"the hand seems to go on in a column with no name, at {quote(row[after])}; put each "
                    "hand in one cell, in quotes if it holds the separator, or name that column"
                )
    return layout._replace(hand=hand)


def _unless_named(named: Layout | None, head: Head) -> Layout | None:
    """The layout inferred from the rows' contents, or None if the `named` header should be used."""
    if not named or sum(map(bool, named.columns)) < 2:
        return _by_content(head)
    if head.names_cards(named) or not (found := _by_content(head)):
        return None
    # The header is trusted even if the hands under it are bad, unless "Hand" is a column of row numbers.
    cells = head.column(named, find_named(named.columns).hands[0][0])
    return found if found.header != named.header or "".join(cells).isdigit() else None


def _by_content(head: Head) -> Layout | None:
    """The layout in which one column plainly holds the hands, as in "Ann,KH QH". Each row has a vote."""
    splits = {mark: dict(head.rows[mark]) for mark in DELIMITERS}
    votes: Counter[tuple[str, int]] = Counter()
    for number, line in head.lines.items():
        if head.is_filler(number):
            continue
        is_hand = bool(count_cards(line))
        for mark, rows in splits.items():
            cells = rows.get(number, [])[:MOST_CELLS]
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
            return _with_header(Layout(columns=(), delimiter=mark, hand=column), head)
    return None


def _lone_hand(cells: list[str]) -> int | None:
    """The one cell with cards, if others are filled and none of them seems a mistyped part of the hand."""
    hands = [column for column, cell in enumerate(cells) if mentions_cards(cell)]
    if len(hands) != 1 or sum(map(bool, cells)) < 2:
        return None
    (hand,) = hands
    if any(map(is_trump, cells)):
        return hand if count_cards(cells[hand]) else None
    if any(map(_RANK_LIKE.fullmatch, cells[hand + 1 : hand + 2])):
        return None
    return hand if count_cards(cells[hand]) > 1 else None  # one card may be a person's initials


def _with_header(layout: Layout, head: Head) -> Layout:
    """The last row of words above the first cards is a header, whatever its names."""
    for number, cells in head.rows[layout.delimiter]:
        if head.is_filler(number):
            continue
        if any(map(mentions_cards, cells[:MOST_CELLS])):
            break
        name = "".join(cells[layout.hand : layout.hand + 1])
        is_words = not any(cell[:1].isdigit() or is_trump(cell) for cell in cells[:MOST_CELLS])
        if name and is_words and sum(map(bool, cells)) > 1:
            layout = layout._replace(header=number, columns=tuple(cells))
        elif find_named(tuple(cells)).hands:  # a title, or one name over several columns
            layout = layout._replace(header=number, columns=tuple(cells) if name and layout.hand else ())
    return layout


def _finish(layout: Layout, head: Head, *, by_name: bool) -> Layout:
    """Settle the columns' names, the trump and the padding."""
    rows = (layout.columns, *head.rows_under(layout))
    width = 1 + max(column for row in rows for column, cell in enumerate(row) if cell)
    names = list(layout.columns[:width])
    if not by_name:
        names += [""] * (width - len(names))
        names[layout.hand] = names[layout.hand] or "hand"
        if not find_named((names[layout.hand],)).hands:
            warn(f"no column is named 'hand', so {quote(names[layout.hand])} is read as the hands")
    if (trump := _find_trump(layout, names, head)) is not None:
        names[trump] = names[trump] or "trump"
    sample = head.lines[layout.header] if layout.columns else "".join(head.lines.values())
    return layout._replace(columns=tuple(names), trump=trump, padded=f"{layout.delimiter} " in sample)


def _find_trump(layout: Layout, names: list[str], head: Head) -> int | None:
    """The column of trumps: found by its name, or with no header, as the only column of suits."""
    others = [column for column in range(len(names))[:MOST_CELLS] if column != layout.hand]
    _, trumps, surely = find_named(tuple(names))
    if not layout.columns:
        suits = [column for column in others if are_trumps(head.column(layout, column))]
        trumps = suits if len(suits) == 1 else []
    elif not surely:
        filled = {column: head.column(layout, column) for column in trumps}
        trumps = [column for column, cells in filled.items() if not cells or any(map(is_trump, cells))]
    if trumps:
        return only_one(trumps, names, "column", "trump")
    for column in others:
        point_out_trump(names[column] or f"column_{column + 1}", head.column(layout, column), "column")
    return None
