"""`Count` and `Condition`: questions about a hand, written with Python's operators."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import islice
from typing import NoReturn, SupportsIndex, TypeAlias, cast

from .._cards.suits import RANK_WORDS, SUIT_WORDS, Rank, Suit, find_suit, whole_span
from .._cards.types import CardLike, HandLike
from .._cards.words import RANK_NAME
from .._core import Card, Hand
from .._support.errors import NotationError, PinochleError, about, quote
from .._support.frames import is_frame
from .._support.text import fold
from ._formulas import Formula, combined

Countable: TypeAlias = Suit | Rank | CardLike

MAX_NAMES = 200
PLAIN_CARDS = re.compile(r"(?:(?:10|[AKQJT9])[SHDC♠♥♦♣](?:[ ,]+|$))*", re.IGNORECASE)

_PLURAL_RANK = re.compile(rf"\b({RANK_NAME})s\b", re.IGNORECASE)
_BRACKETS = "put each comparison in parentheses, as in (hearts >= 4) & (spades == 0)"


class Count:
    """A number that depends on the hand, from `odds.count`.

    Compare it with a whole number or with another count to get a `Condition`. Counts may be added,
    subtracted, and multiplied by a whole number.

    >>> from pinochle.odds import count
    >>> count("A") + count("T") >= 2 * count("9")
    <Condition: aces + tens >= 2 * nines>
    """

    __slots__ = ("_formula",)
    __array_ufunc__ = None  # so that a NumPy integer on the left defers to the methods here

    def __init__(self, formula: Formula) -> None:
        if not isinstance(formula, Formula):
            raise TypeError("counts and conditions come from odds.count and odds.holds")
        self._formula = formula

    def __eq__(self, other: Count | SupportsIndex) -> Condition:  # type: ignore[override]
        return compared(self, "=", other)

    def __ne__(self, other: Count | SupportsIndex) -> Condition:  # type: ignore[override]
        return compared(self, "!=", other)

    def __lt__(self, other: Count | SupportsIndex) -> Condition:
        return compared(self, "<", other)

    def __le__(self, other: Count | SupportsIndex) -> Condition:
        return compared(self, "<=", other)

    def __gt__(self, other: Count | SupportsIndex) -> Condition:
        return compared(self, ">", other)

    def __ge__(self, other: Count | SupportsIndex) -> Condition:
        return compared(self, ">=", other)

    def __add__(self, other: Count | SupportsIndex) -> Count:
        return Count(combined("+", self._formula, _as_number(other)))

    def __radd__(self, other: SupportsIndex) -> Count:
        start = _as_number(other)
        # The built-in `sum` starts from 0.
        return Count(combined("+", start, self._formula) if start.number else self._formula)

    def __sub__(self, other: Count | SupportsIndex) -> Count:
        return self + -Count(_as_number(other))

    def __rsub__(self, other: SupportsIndex) -> Count:
        return other + -self

    def __neg__(self) -> Count:
        return self * -1

    def __mul__(self, other: SupportsIndex) -> Count:
        if isinstance(other, Count):
            raise TypeError("a count can be multiplied only by a whole number, and not by another count")
        return Count(combined("*", self._formula, number=_as_number(other).number))

    __rmul__ = __mul__

    def __and__(self, other: Condition | HandLike) -> Condition:
        return Condition(combined("and", as_condition(self), as_condition(other)))

    def __rand__(self, other: HandLike) -> Condition:
        return Condition(as_condition(other)) & cast(Condition, self)

    def __or__(self, other: Condition | HandLike) -> Condition:
        return Condition(combined("or", as_condition(self), as_condition(other)))

    def __ror__(self, other: HandLike) -> Condition:
        return Condition(as_condition(other)) | cast(Condition, self)

    def __xor__(self, other: Condition | HandLike) -> Condition:
        return Condition(combined("xor", as_condition(self), as_condition(other)))

    def __rxor__(self, other: HandLike) -> Condition:
        return Condition(as_condition(other)) ^ cast(Condition, self)

    def __invert__(self) -> Condition:
        return Condition(combined("not", as_condition(self)))

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a condition on a hand yet to be drawn is neither true nor false: use & for 'and', | for 'or' "
            "and ~ for 'not', and ask odds.chance. For 3 <= hearts <= 5, write (hearts >= 3) & (hearts <= 5)"
        )

    def __str__(self) -> str:
        return str(self._formula)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def __reduce__(self) -> tuple[type[Count], tuple[Formula]]:
        return type(self), (self._formula,)


class Condition(Count):
    """Something that may be true of the hand, for `odds.chance`.

    Join conditions, sets of cards and conditions in words with `&`, `|`, `^` and `~`. As a `bool` is an
    `int`, a condition is also a count, of 1 where it holds and 0 elsewhere.

    >>> (pn.odds.count("H") >= 6) & ~pn.odds.holds("KH QH")
    <Condition: hearts >= 6 and not (KH QH)>
    """

    __slots__ = ()

    @property
    def cards(self) -> Hand | None:
        """The cards, if holding them is the whole condition, and otherwise None."""
        return self._formula.cards if self._formula.operator == "holds" else None


def count(*cards: Countable | Iterable[Countable]) -> Count:
    """How many of some cards the hand holds after the draw. Compared, it is a condition for `chance`.

    Args:
        *cards: Suits, ranks and cards, or lists of those. A card that is named twice over, as the ace of
            hearts is in `["A", "H"]`, counts once.

    >>> pn.odds.count("H") == 4
    <Condition: hearts = 4>
    >>> pn.odds.count(["A", "10", "KS"]) > pn.odds.count("spades")
    <Condition: [aces tens KS] > spades>
    """
    with about("cards"):
        names = [name for argument in cards for item in _items(argument) for name in _names(item)]
    return Count(Formula("count", names=tuple(dict.fromkeys(names))))


def holds(cards: HandLike) -> Condition:
    """That the hand holds all these `cards`: a set of cards as a condition, which can be negated or added.

    >>> pn.odds.holds("KS QS") + pn.odds.holds("KH QH") == 1
    <Condition: (KS QS) + (KH QH) = 1>
    """
    with about("cards"):
        return Condition(Formula("holds", cards=Hand(cards)))


def compared(left: Count | int, sign: str, right: object) -> Condition:
    """The condition that one of the `COMPARISONS` holds. A number goes on the right: 3 < x is x > 3."""
    if isinstance(right, Count) and not isinstance(left, Count):
        left, sign, right = right, sign.translate(str.maketrans("<>", "><")), left
    return Condition(combined(sign, _as_number(left), _as_number(right)))


def all_of(conditions: Iterable[Condition]) -> Condition:
    return reduce(operator.and_, conditions)


def any_of(conditions: Iterable[Condition]) -> Condition:
    return reduce(operator.or_, conditions)


def as_condition(value: object) -> Formula:
    """The formula of a condition, of a set of cards, or of words that `chance` will read under its rules."""
    if isinstance(value, str) and not PLAIN_CARDS.fullmatch(value):
        return Formula("words", text=value)
    if isinstance(value, Condition):
        return value._formula
    if isinstance(value, Count):
        raise TypeError(f"a count is not a condition until it is compared: {_BRACKETS}")
    if hasattr(value, "__index__"):
        raise TypeError(f"expected a condition or cards, got {quote(value)}: {_BRACKETS}")
    if isinstance(value, list | tuple) and any(isinstance(each, Condition) for each in value):
        raise TypeError(f"join conditions with & for all of them, or | for any, got {quote(value)}")
    return Formula("holds", cards=Hand(cast(HandLike, value)))


def _as_number(value: object) -> Formula:
    if isinstance(value, Count):
        return value._formula
    if isinstance(value, bool | Suit | Rank) or not isinstance(value, SupportsIndex):
        raise TypeError(f"a count goes with a whole number or another count, got {quote(value)}")
    return Formula("number", number=operator.index(value))


def _items(argument: object) -> list[object]:
    if isinstance(argument, str | bytes | Mapping) or is_frame(argument) or hasattr(argument, "suit"):
        return [argument]
    items = list(islice(argument, MAX_NAMES + 1)) if isinstance(argument, Iterable) else [argument]
    if len(items) > MAX_NAMES:
        raise PinochleError(f"a count takes at most {MAX_NAMES} suits, ranks and cards", code="too_large")
    return items


def _names(item: object) -> list[Suit | Rank | Card]:
    if isinstance(item, Suit | Rank):
        return [item]
    if isinstance(item, int) and item in (9, 10):
        return [Rank(str(item))]
    if isinstance(item, str):
        return names_in(item)
    if item is None or hasattr(item, "__float__") or isinstance(item, bytes | Count):
        raise TypeError(f"expected a suit, a rank or a card to count, got {quote(item)}")
    return list(Hand(cast(HandLike, item)))


def names_in(text: str) -> list[Suit | Rank | Card]:
    """The suits, the ranks or the cards that the text names."""
    if (suit := find_suit(text)) is not None:
        return [suit]
    singular = _PLURAL_RANK.sub(r"\1 ", text)  # as long as the text, so that a refusal's span holds
    words = fold(singular).replace(",", " ").split()
    # Ranks beside suits are cards, as in "A K spades".
    for known in (RANK_WORDS, SUIT_WORDS):
        if words and all(word in known for word in words):
            return [known[word] for word in words]
    if not (cards := Hand(singular)):
        raise NotationError(
            f"expected a suit, a rank or a card to count, got {quote(text)}", span=whole_span(text)
        )
    return list(cards)
