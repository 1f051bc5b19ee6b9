"""Refuses text that names cards only by accident, as the condition "9+ hearts and no clubs" does."""

from __future__ import annotations

import re

from ..suits import Rank, Suit
from ..words import SUIT
from .groups import Group
from .source import Source
from .tokens import Form

_WHY = "it reads as a condition, and not as cards; name each card, as in 'AS 10H'"
_NUMBER = r"(?<![\w♠♥♦♣])(?:9|10|nine|ten)"
_SIGNS = re.compile(
    rf"""  [<>!=]=
         | (?<![^\s(&|,]) [~!] (?=[\w(♠♥♦♣])                 # a negation
         | {_NUMBER} \+ (?![\w♠♥♦♣])
         | (?<![^\s(]) [akqjt] \+ (?=[ ]*{SUIT})
         | {_NUMBER} [ ]* (?:\+|plus) (?=[ ]*(?:[a-z]{{4,}}s\b|{SUIT}[ ]*$))
         | ^[ ]* (?:9|nine) [ ]*[-/][ ]* (?:10|ten) (?=[ ][a-z]{{4,}}s\b)
    """,
    re.VERBOSE,
)
_BESIDE_LENGTHS = re.compile(r"=|(?<!-)>|\b(?:have|had|hold|held|got|dealt)\b(?= .*\b\w{4,}s\b)")
_SPOKEN_VOID = re.compile(
    rf"\b(?:no|(?:void|none|nil|nothing|empty|no cards) +(?:in|of)) +{SUIT}(?! *:)|^ *{SUIT} void *$"
)


def check_signs(source: Source) -> None:
    """Refuse a comparison, a negation or a "so many or more", whose signs would pass for separators."""
    if sign := _SIGNS.search(source.folded):
        raise source.refuse(*sign.span(), _WHY)


def check_lengths(source: Source, groups: list[Group]) -> None:
    """Refuse the lengths of suits: "hearts > 9", "I have ten spades", "no clubs".

    A hand may have "no clubs" too, if it is told suit by suit: all four of them, or with no "and".
    """
    only_numbers = all(map(_may_be_length, groups))
    is_list = " and no " not in source.folded and not any(group.joined for group in groups)
    by_suit = is_list or len({group.suit.value for group in groups}) == len(Suit)
    for void in _SPOKEN_VOID.finditer(source.folded):
        if only_numbers or (void[0].startswith("no ") and not by_suit):
            raise source.refuse(*void.span(), _WHY)
    has_ranks = any(group.ranks for group in groups)
    if only_numbers and has_ranks and _BESIDE_LENGTHS.search(source.folded):
        raise source.doubt(0, len(source.folded), "it could be a length or a card; write a card like '10H'")


def _may_be_length(group: Group) -> bool:
    """Whether the suit has a lone nine or ten, or no rank at all."""
    if not (ranks := group.ranks):
        return True
    lone = len(ranks) == 1 and not group.joined and not group.suit.after_of
    is_number = ranks[0].form is Form.NAME or ranks[0].end - ranks[0].start > 1
    return lone and (ranks[0].value == Rank.NINE.value or (ranks[0].value == Rank.TEN.value and is_number))
