"""What every format is read into: cells under named columns, of which one holds the hand."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .._core import Hand
from .._support.errors import PinochleError, quote
from .._support.text import fold
from .cells import MOST_CELLS, are_trumps, is_trump, mentions_cards
from .lines import Split
from .warnings import Warnings

_NAMES = {"hand": "hand", "hands": "hand", "cards": "cards"} | dict.fromkeys(
    ("trump", "trumps", "trumpsuit"), "trump"
)
# Longer names, which count where no column has one of the above: "Hand dealt", "my_cards", "Trump called".
_OWNER = "(?:my|your|the|players?|pinochle)?"
_HELD = "(?:dealt|held|starting|initial|original|final)?"
_CALLED = "(?:called|named|chosen|declared|picked|selected|final)?"
_LONG_HAND = re.compile(rf"{_OWNER}{_HELD}(?:hands?|(?:hand)?cards|holdings?){_HELD}(?:inhand|text|string)?")
_LONG_TRUMP = re.compile(rf"{_OWNER}{_CALLED}(?:suitof)?trumps?(?:suit)?{_CALLED}")

Sample = Callable[[int], list[str]]  # some cells of a column, none of them empty


class Columns(NamedTuple):
    """Distinct names, and the positions among them of the hand and of the trump."""

    names: tuple[str, ...] = ()
    hand: int | None = None
    trump: int | None = None


Entry = tuple[Columns, Split]


class Entries(NamedTuple):
    """A file's rows as cells. `check` sees each with its hand, and raises if it was surely misread."""

    batches: Iterator[Iterable[Entry]]
    unit: str
    columns: Columns | None = None  # if all rows have the same
    check: Callable[[int, list[str], Hand], None] | None = None


class NamedColumns(NamedTuple):
    """The positions of the columns whose names say "hand" or "trump"."""

    hands: list[list[int]]  # grouped by their name, with the likeliest name first
    trumps: list[int]
    surely_trump: bool  # false for a long name such as "Trump called", whose column may hold yes or no


@functools.lru_cache(maxsize=256)
def find_named(names: tuple[str, ...]) -> NamedColumns:
    words = [re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\s_#*:?.'`-]", "", fold(name)) for name in names]

    def exactly(role: str) -> list[int]:
        return [column for column, word in enumerate(words) if _NAMES.get(word) == role]

    def loosely(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, word in enumerate(words) if word not in _NAMES and pattern.fullmatch(word)]

    hands = [columns for columns in (exactly("hand"), exactly("cards"), loosely(_LONG_HAND)) if columns]
    return NamedColumns(hands, exactly("trump") or loosely(_LONG_TRUMP), bool(exactly("trump")))


def names_hand(names: Iterable[str]) -> bool:
    return bool(find_named(tuple(names)).hands)


def may_name_trump(name: str) -> bool:
    return bool(re.search("trum|suit", name, re.IGNORECASE))


def find_hand(names: tuple[str, ...], sample: Sample, what: str) -> int:
    """The column that is named for hands. "Hand" may also head numbers, so cards count most, then words."""
    named = find_named(names).hands
    cards = ([column for column in columns if any(map(mentions_cards, sample(column)))] for columns in named)
    words = ([column for column in columns if not "".join(sample(column)).isdigit()] for columns in named)
    return only_one(next(filter(None, itertools.chain(cards, words)), named[0]), names, what, "hand")


def find_trump(
    names: tuple[str, ...], hand: int, sample: Sample, what: str, warnings: Warnings
) -> int | None:
    """The column that is named for trumps. If there is none, any that may hold them is pointed out."""
    _, trumps, surely = find_named(names)
    trumps = [
        column for column in trumps if surely or not sample(column) or any(map(is_trump, sample(column)))
    ]
    if trumps:
        return only_one(trumps, names, what, "trump")
    for column, name in enumerate(names[:MOST_CELLS]):
        if column != hand and (may_name_trump(name) or are_trumps(sample(column))):
            point_out_trump(name, what, warnings)
    return None


def point_out_trump(name: str, what: str, warnings: Warnings) -> None:
    warnings.about_file(
        f"the {what} {quote(name)} is only carried through; name it 'trump' if it holds the trump"
    )


def only_one(columns: Sequence[int], names: Sequence[str], what: str, role: str) -> int:
    if len(columns) > 1:
        given = quote([names[column] for column in columns])
        why = f"more than one {what} could hold the {role}: {given}; keep just one {what} named {role!r}"
        raise PinochleError(why, code="ambiguous", field="file")
    return columns[0]
