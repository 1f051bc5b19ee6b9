"""Exact odds, as fractions, found by counting and never by sampling.

In both functions `draw` cards join `hand` at random from the rest of the deck. By default they fill it
to the size of a dealt hand, so a hand that is full draws none: for the widow, say `draw=rules.widow`.
"""

from __future__ import annotations

from fractions import Fraction

from ._analysis.odds.draws import resolve_draw, resolve_trumps
from ._analysis.odds.meld_counts import count_by_meld
from ._analysis.odds.set_counts import count_completing
from ._cards.types import HandLike, TrumpLike
from ._core import hand_in_deck
from ._ruleset import DEFAULT_RULES, RulesLike

__all__ = ["chance", "meld_distribution"]


def meld_distribution(
    trump: TrumpLike, *, hand: HandLike = "", draw: int | None = None, rules: RulesLike = DEFAULT_RULES
) -> dict[int, Fraction]:
    """The chance of each total of meld that the hand can have after the draw, in rising order of points.

    `trump` is a suit, None for no trump, or "best" for whichever suit melds most after the draw.

    >>> meld_distribution("S", hand="KS", draw=1)
    {0: Fraction(75, 79), 4: Fraction(4, 79)}
    """
    trumps, drawing = resolve_trumps(trump), resolve_draw(hand, draw, rules)
    ways = drawing.ways
    return {points: Fraction(count, ways) for points, count in count_by_meld(drawing, trumps).items()}


def chance(
    *sets: HandLike, hand: HandLike = "", draw: int | None = None, rules: RulesLike = DEFAULT_RULES
) -> Fraction:
    """The chance that after the draw the hand holds every card of at least one of the sets.

    The cards already in `hand` count towards a set: with one ace of spades, "AS AS" asks for one more.

    >>> chance("QS JD", "KS QS", hand="QS", draw=1)
    Fraction(8, 79)
    """
    drawing = resolve_draw(hand, draw, rules)
    wanted = [hand_in_deck(cards, drawing.rules) for cards in sets]
    return Fraction(count_completing(drawing, wanted), drawing.ways)


def __dir__() -> list[str]:
    return list(__all__)
