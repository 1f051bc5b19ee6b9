"""The arguments that questions about odds share: the draw from the rest of the deck, and the trump."""

from __future__ import annotations

from math import comb
from typing import NamedTuple

from .._cards.suits import Suit
from .._cards.types import HandLike, TrumpLike
from .._core import Hand, hand_in_deck, resolve_trump, whole_deck
from .._ruleset import Rules, RulesLike, resolve_rules
from .._support.checks import whole
from .._support.errors import NotationError, PinochleError, quote
from .._support.text import fold


class Draw(NamedTuple):
    """`size` cards of `unseen` join `hand`."""

    hand: Hand
    unseen: Hand
    size: int
    rules: Rules

    @property
    def ways(self) -> int:
        """How many equally likely draws there are, telling the copies of a card apart."""
        return comb(len(self.unseen), self.size)

    @property
    def count_bits(self) -> int:
        """The bits for each count in a series: an integer that packs the ways to draw 0, 1, 2 ... cards.

        Every count up to `size` cards fits. A later one may overflow, but only into counts that are not read.
        """
        return comb(len(self.unseen), min(self.size, len(self.unseen) // 2)).bit_length()

    def completions(self, series: int, others: int) -> int:
        """How many whole draws a series stands for, if the rest may be any of so many `others`."""
        bits, total = self.count_bits, 0
        for drawn in range(min(series.bit_length() // bits, self.size) + 1):
            total += (series >> bits * drawn) % (1 << bits) * comb(others, self.size - drawn)
        return total


def resolve_draw(hand: HandLike, draw: int | None, rules: RulesLike) -> Draw:
    """The arguments, checked. With no `draw`, the hand is filled to the size of a dealt one."""
    rules = resolve_rules(rules)
    held = hand_in_deck(hand, rules)
    unseen = whole_deck(rules) - held
    if draw is None:
        return Draw(held, unseen, max(rules.hand_size - len(held), 0), rules)
    try:
        return Draw(held, unseen, whole("draw", draw, 0, len(unseen)), rules)
    except PinochleError as error:
        error.args = (f"{error}: the hand leaves {len(unseen)} of {rules.deck_size} cards",)
        raise


def resolve_trumps(trump: TrumpLike) -> tuple[Suit, ...]:
    """The suits that may be trump after the draw: all four for "best", one, or none."""
    if isinstance(trump, str) and fold(trump) == "best":
        return tuple(Suit)
    try:
        suit = resolve_trump(trump)
    except NotationError as error:
        raise NotationError(
            f"expected a suit (S, H, D or C), 'best', or None for no trump, got {quote(trump)}",
            field="trump",
            span=error.span,
        ) from None
    return () if suit is None else (suit,)
