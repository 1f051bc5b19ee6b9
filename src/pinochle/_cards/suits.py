"""Suits and ranks, and the words and symbols that name them."""

from __future__ import annotations

import enum
import functools
from typing import TYPE_CHECKING

from .._support.errors import NotationError, quote
from .._support.schemas import as_text
from .._support.text import fold as fold


class Suit(enum.Enum):
    """A suit, from its letter, name, symbol or number.

    >>> pn.Suit("h") is pn.Suit("Hearts") is pn.Suit("♥") is pn.Suit(1) is pn.Suit.HEARTS
    True
    >>> str(pn.Suit.HEARTS), pn.Suit.HEARTS.symbol
    ('H', '♥')
    """

    _value_: int
    if TYPE_CHECKING:  # An enum's value is otherwise of the type Any.

        @property
        def value(self) -> int: ...

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    __get_pydantic_core_schema__ = as_text("S", "H")

    @property
    def symbol(self) -> str:
        """One of ♠ ♥ ♦ ♣."""
        return "♠♥♦♣"[self._value_]

    def __str__(self) -> str:
        return "SHDC"[self._value_]

    def __repr__(self) -> str:
        return f"Suit.{self._name_}"

    def __index__(self) -> int:
        return self._value_

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        if isinstance(value, str) and (suit := find_suit(value)) is not None:
            return suit
        raise NotationError(
            f"expected a suit (S, H, D or C, its name or its symbol), got {quote(value)}",
            field="suit",
            span=whole_span(value),
        )


@functools.total_ordering
class Rank(enum.Enum):
    """A rank, from its letter or name. Ranks are ordered as in a trick: the ten is next to the ace.

    >>> pn.Rank("10"), pn.Rank.KING < pn.Rank.TEN < pn.Rank.ACE
    (Rank.TEN, True)
    """

    _value_: int
    if TYPE_CHECKING:  # An enum's value is otherwise of the type Any.

        @property
        def value(self) -> int: ...

    NINE = 0
    JACK = 1
    QUEEN = 2
    KING = 3
    TEN = 4
    ACE = 5

    __get_pydantic_core_schema__ = as_text("A", "T")

    def __str__(self) -> str:
        return "9JQKTA"[self._value_]

    def __repr__(self) -> str:
        return f"Rank.{self._name_}"

    def __index__(self) -> int:
        return self._value_

    def __lt__(self, other: Rank) -> bool:
        return self._value_ < other._value_ if isinstance(other, Rank) else NotImplemented

    @classmethod
    def _missing_(cls, value: object) -> Rank:
        if isinstance(value, str) and (rank := RANK_WORDS.get(fold(value))) is not None:
            return rank
        raise NotationError(
            f"expected a rank (A, T, K, Q, J or 9, or its name), got {quote(value)}",
            field="rank",
            span=whole_span(value),
        )


def whole_span(value: object) -> tuple[int, int] | None:
    """The span of a text that is wrong as a whole, without the spaces around it. Only text has one."""
    if not isinstance(value, str):
        return None
    end = len(value.rstrip())
    return end - len(value.strip()), end


def find_suit(text: str) -> Suit | None:
    """The one suit that the text names, perhaps twice over as in "♥ Hearts"."""
    if len(text) > _MAX_SUIT_TEXT:
        return None
    words = fold(text).removeprefix("suit.").translate(_SUIT_APART).split()
    suits = set(map(SUIT_WORDS.get, words))
    return suits.pop() if len(suits) == 1 else None


_MAX_SUIT_TEXT = 1_000
_SUIT_APART = str.maketrans(dict.fromkeys("()[].,;:!", " ") | {symbol: f" {symbol} " for symbol in "♠♥♦♣"})

SUIT_WORDS = {
    word: suit
    for suit in Suit
    for word in (str(suit).lower(), suit.name.lower(), suit.name.lower().removesuffix("s"), suit.symbol)
}
RANK_WORDS = {word: rank for rank in Rank for word in (str(rank).lower(), rank.name.lower())}
RANK_WORDS |= {"10": Rank.TEN, "n": Rank.NINE}
