"""Every way of writing cards beyond the plain notation that the core reads itself.

Text goes through `lexer`, then `articles` tells "a" from an ace, `groups` gives each rank its suit and
`counts` says how many there are; `conditions` refuses what only looks like cards. Lists and records, as
objects or as text (`literals`), go through `objects`. Nothing is guessed: what has two readings is refused.
"""

from __future__ import annotations

import re

from ..._support.errors import NotationError, quote
from ..._support.text import fold
from ..suits import Suit, find_suit, whole_span
from .objects import read_cards
from .source import MAX_TEXT, Source
from .text import read_written

__all__ = ["MAX_TEXT", "Source", "read_cards", "read_trump", "read_written"]

_NO_TRUMP = re.compile(r"none|n[/.]?t\.?|no[ _-]*trumps?\.?")
_SAYS_TRUMP = re.compile(r"^trumps?(?: is| are)?\b|(?:\bis |\bare |\b)trumps?\W*$|^in\b")


def read_trump(text: str) -> Suit | None:
    """The suit that the text names, or None if it says that there is no trump."""
    if (suit := find_suit(text)) is not None:
        return suit
    if len(text) <= MAX_TEXT:
        if _NO_TRUMP.fullmatch(plain := fold(text)):
            return None
        if (suit := find_suit(_SAYS_TRUMP.sub("", plain))) is not None:
            return suit
    raise NotationError(
        f"expected a trump suit (S, H, D or C, its name or its symbol) or 'none', got {quote(text)}",
        field="trump",
        span=whole_span(text),
    )
