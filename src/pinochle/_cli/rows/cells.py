"""What a cell holds, and what a column's name says that it holds."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ... import Hand, Suit, score_meld
from ..._support.errors import PinochleError, quote
from ..._support.text import fold
from ..streams import warn

MOST_CELLS = 50  # how many cells of a row are tried as hands

# "#7" is a row's number, and "#N/A" or "#REF!" a spreadsheet's error where a hand should be.
COMMENT = r"(?:#(?![0-9]|N/A|[A-Z/0]+[!?])|//|```).*"
_FILLER = re.compile(rf"""[\s,;|"]*|\s*{COMMENT}|[\s|:+=-]*[-=]{{3}}[\s|:+=-]*""")
_SUIT_NAME = "(?:spade|heart|diamond|club)s?"
_CARD_SIGNS = re.compile(
    rf"(?<![^\W_])(?:(?:10|[0-9akqjtx])[shdc])+(?![^\W_])|[♠-♧\U0001f0a0-\U0001f0ff]"
    rf"|\bof {_SUIT_NAME}\b|\b{_SUIT_NAME}:",
    re.IGNORECASE,
)
_NAME_OF_CARD_LETTERS = re.compile(r"\s*(?!Jack)[AKQJTNSHDC][akqjtnshdc]{2,}\s*")
_KEY = re.compile(r'"([^"\\]{1,40})"\s*:')
_SUMMARY = re.compile(r"\W*(?:(?:grand|sub)\W?)?(?:totals?|sum|average|avg|mean|count)\b[^,;|\t]{0,30}")

_NAMES = {
    "hand": "hand",
    "hands": "hand",
    "cards": "cards",
    "trump": "trump",
    "trumps": "trump",
    "trumpsuit": "trump",
}
# Longer names, which count where no column has one of the above: "Hand dealt", "my_cards", "Trump called".
_OWNER = "(?:my|your|the|players?|pinochle)?"
_HELD = "(?:dealt|held|starting|initial|original|final)?"
_CALLED = "(?:called|named|chosen|declared|picked|selected|final)?"
_LONG_HAND = re.compile(rf"{_OWNER}{_HELD}(?:hands?|(?:hand)?cards|holdings?){_HELD}(?:inhand|text|string)?")
_LONG_TRUMP = re.compile(rf"{_OWNER}{_CALLED}(?:suitof)?trumps?(?:suit)?{_CALLED}")


class Named(NamedTuple):
    """The positions of the columns whose names say "hand" or "trump"."""

    hands: list[list[int]]  # grouped by their name, with the likeliest name first
    trumps: list[int]
    surely_trump: bool  # "Trump called" might hold yes or no instead


@functools.lru_cache(maxsize=256)
def find_named(names: tuple[str, ...]) -> Named:
    words = [re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\s_#*:?.'`-]", "", fold(name)) for name in names]

    def exactly(role: str) -> list[int]:
        return [column for column, word in enumerate(words) if _NAMES.get(word) == role]

    def loosely(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, word in enumerate(words) if word not in _NAMES and pattern.fullmatch(word)]

    hands = [columns for columns in (exactly("hand"), exactly("cards"), loosely(_LONG_HAND)) if columns]
    return Named(hands, exactly("trump") or loosely(_LONG_TRUMP), bool(exactly("trump")))


def choose_hand(names: tuple[str, ...], has_cards: Callable[[int], bool], what: str) -> int:
    """The column of hands. One with cards is preferred, since "Hand" may head a column of numbers."""
    named = find_named(names).hands
    filled = ([column for column in columns if has_cards(column)] for columns in named)
    return only_one(next(filter(None, filled), named[0]), names, what, "hand")


def only_one(columns: Sequence[int], names: Sequence[str], what: str, role: str) -> int:
    if len(columns) > 1:
        given = quote([names[column] for column in columns])
        raise PinochleError(f"more than one {what} could hold the {role}: {given}; rename all but one")
    return columns[0]


def may_name_trump(name: str) -> bool:
    return bool(re.search("trum|suit", name, re.IGNORECASE))


def point_out_trump(name: str, cells: Sequence[str], what: str) -> None:
    """Say so if a column that is only carried through has the name or the contents of a trump."""
    if may_name_trump(name) or are_trumps(cells):
        warn(f"the {what} {quote(name)} is only carried through; name it 'trump' if it holds the trump")


def read_trump(text: str) -> Suit | None:
    """The suit that the text names, as the library reads any `trump` argument."""
    return score_meld("", text).trump


@functools.lru_cache(maxsize=256)
def is_trump(text: str) -> bool:
    try:
        read_trump(text)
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


def is_record(line: str) -> bool:
    """Whether a line starts a JSON object with a key for the hand."""
    return line.lstrip().startswith("{") and bool(find_named(tuple(set(_KEY.findall(line)))).hands)


def lacks_hand_and_trump(hand: str, trump: str, cells: Sequence[str]) -> bool:
    """Whether a row is a line of totals or a remark. A row with cards in any cell is not."""
    if is_trump(trump) or any(_CARD_SIGNS.search(cell) and mentions_cards(cell) for cell in cells):
        return False
    return not (hand + trump).strip() or any(_SUMMARY.fullmatch(fold(cell)) for cell in cells)
