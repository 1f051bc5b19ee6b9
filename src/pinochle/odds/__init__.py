"""Exact odds, as fractions, found by counting and never by sampling.

>>> pn.odds.chance("QS QS JD JD", rules="single-deck")
Fraction(11, 4324)
"""

# A question is a `Formula`, built by operators (`_conditions`) or from words (`_words`, `_clauses`,
# `_named_melds`). `_wiring` makes it one of `_circuits`, which `_condition_counts` counts within a `_budget`.
# Plain sets of cards (`_set_counts`), meld (`_meld_parts`, `_meld_counts`) and `_splits` are counted apart.

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import comb

from .._cards.types import HandLike, TrumpLike
from .._core import hand_in_deck
from .._ruleset import DEFAULT_RULES, RulesLike, resolve_rules
from .._support.checks import whole
from .._support.errors import about, quote
from ._condition_counts import count_meeting
from ._conditions import Condition, Count, as_condition, count, holds
from ._draws import resolve_draw, resolve_trumps
from ._formulas import Formula, combined, with_words_read
from ._meld_counts import count_by_meld
from ._set_counts import count_completing
from ._splits import checked_sizes, count_splits
from ._words import read_words

__all__ = ["Condition", "Count", "chance", "count", "holds", "meld_distribution", "read_condition", "split"]


def meld_distribution(
    trump: TrumpLike, *, hand: HandLike = "", draw: int | None = None, rules: RulesLike = DEFAULT_RULES
) -> dict[int, Fraction]:
    """The chance of each total of meld that the hand can have after the draw, in rising order of points.

    Args:
        trump: A suit, None for no trump, or "best" for whichever suit melds most after the draw.
        hand: The cards already held.
        draw: How many more join them, at random from the rest of the deck. By default they fill a dealt hand,
            so a full one draws none: for the widow, say `draw=rules.widow`.
        rules: A `Rules`, a preset's name or a rule file's `Path`.

    >>> pn.odds.meld_distribution("S", hand="KS", draw=1)
    {0: Fraction(75, 79), 4: Fraction(4, 79)}
    """
    trumps, drawing = resolve_trumps(trump), resolve_draw(hand, draw, rules)
    every = drawing.ways
    return {points: Fraction(ways, every) for points, ways in count_by_meld(drawing, trumps).items()}


def chance(
    *sets: Condition | HandLike,
    hand: HandLike = "",
    draw: int | None = None,
    trump: TrumpLike = "best",
    rules: RulesLike = DEFAULT_RULES,
) -> Fraction:
    """The chance that after the draw the hand meets at least one of the conditions or sets of cards.

    The cards already held count, towards a set and in a `count` alike: with one ace of spades, "AS AS" asks
    for one more.

    Args:
        *sets: Each is cards that must all be held, a condition in words, or a `Condition`.
        hand: The cards already held.
        draw: How many more join them, at random from the rest of the deck. By default they fill a dealt hand,
            so a full one draws none: for the widow, say `draw=rules.widow`.
        trump: The suit for words such as "run" and "6 trumps". By default a run may be in any suit.
        rules: A `Rules`, a preset's name or a rule file's `Path`.

    >>> pn.odds.chance("QS JD", "KS QS", hand="QS", draw=1)
    Fraction(8, 79)
    >>> pn.odds.chance("5+ nines", rules="single-deck")
    Fraction(63293, 3811606)
    """
    trumps, drawing = resolve_trumps(trump), resolve_draw(hand, draw, rules)

    def read(text: str) -> Formula:
        return as_condition(read_words(text, trumps, drawing.rules))

    with about("sets"):
        wanted = [with_words_read(as_condition(each), read) for each in sets]
        choices = [part for each in wanted for part in (each.operands if each.operator == "or" else [each])]
        if all(each.operator == "holds" for each in choices):
            ways = count_completing(drawing, [hand_in_deck(each.cards, drawing.rules) for each in choices])
        else:
            ways = count_meeting(drawing, wanted[0] if len(wanted) == 1 else combined("or", *wanted))
    return Fraction(ways, drawing.ways)


def read_condition(text: str, *, trump: TrumpLike = "best", rules: RulesLike = DEFAULT_RULES) -> Condition:
    """The condition that `chance` takes this text for, so that it can be shown or joined with others.

    Args:
        text: Cards, melds by name and counts, joined by "and", "or" and "not".
        trump: The suit for words such as "run" and "6 trumps". By default a run may be in any suit.
        rules: A `Rules`, a preset's name or a rule file's `Path`.

    >>> pn.odds.read_condition("10+ hearts and no pinochle")
    <Condition: hearts >= 10 and not (QS JD)>
    """
    if not isinstance(text, str):
        raise TypeError(f"a condition in words must be text, got {quote(text)}")
    trumps, rules = resolve_trumps(trump), resolve_rules(rules)
    with about("text"):
        return read_words(text, trumps, rules)


def split(cards: int, hands: Iterable[int], *, ordered: bool = True) -> dict[tuple[int, ...], Fraction]:
    """The chance of each way that so many `cards` can lie in `hands` of these sizes, the likeliest first.

    A key has the number in each hand. With `ordered=False` it is a shape, longest first, whoever holds what.

    >>> pn.odds.split(2, (3, 3))
    {(1, 1): Fraction(3, 5), (2, 0): Fraction(1, 5), (0, 2): Fraction(1, 5)}
    >>> pn.odds.split(2, (3, 3), ordered=False)
    {(1, 1): Fraction(3, 5), (2, 0): Fraction(2, 5)}
    """
    with about("hands"):
        sizes = checked_sizes(hands)
    with about("cards"):
        cards = whole(f"the cards in hands of {sizes}", cards, 0, sum(sizes))
    every, splits = comb(sum(sizes), cards), count_splits(cards, sizes, ordered)
    likeliest = sorted(((ways, each) for each, ways in splits.items()), reverse=True)
    return {each: Fraction(ways, every) for ways, each in likeliest}


def __dir__() -> list[str]:
    return list(__all__)
