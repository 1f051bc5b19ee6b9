"""A count or a condition as the tree of operations that its author wrote, and that tree in words."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass

from .._cards.suits import Rank, Suit
from .._core import Card, Hand
from .._support.errors import PinochleError

MAX_DEPTH = 100  # Formulas are walked by recursion.
MAX_OPERANDS = 100_000

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_BINDING = {"or": 1, "xor": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4), "+": 5, "*": 6}
_NO_CARDS = Hand()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Formula:
    """An operator with its operands. A condition has the value 1 where it holds, and 0 elsewhere.

    The leaves are "number", "count" (of the suits, ranks and cards in `names`), "holds" (all of `cards`)
    and "words" (a `text` that is not yet read). A "*" multiplies its one operand by `number`.
    """

    operator: str
    operands: tuple[Formula, ...] = ()
    number: int = 0
    names: tuple[Suit | Rank | Card, ...] = ()
    cards: Hand = _NO_CARDS
    text: str = ""
    depth: int = 0
    leaves: int = 1  # as written out, where a part that is used twice counts twice

    def __str__(self) -> str:
        if self.leaves > MAX_OPERANDS:
            return f"a formula of {self.leaves:,} parts"
        match self.operator, self.operands:
            case "number", _:
                return str(self.number)
            case "holds", _:
                return str(self.cards) or "any hand"
            case "words", _:
                return repr(self.text)
            case "count", _:
                words = [_plural(name) for name in self.names]
                return words[0] if len(words) == 1 else f"[{' '.join(words)}]"
            case "not", [operand]:
                return f"not ({operand})"
            case "*", [operand]:
                return ("-" if self.number == -1 else f"{self.number} * ") + self._inside(operand)
        return f" {self.operator} ".join(map(self._inside, self.operands)).replace(" + -", " - ")

    def _inside(self, operand: Formula) -> str:
        binding, own = _BINDING.get(operand.operator, 9), _BINDING[self.operator]
        # Not every reader knows that "and" binds before "or".
        bracket = binding <= own or operand.operator == "and" or (operand.operator == "holds" and own > 3)
        return f"({operand})" if bracket else str(operand)


def combined(operator: str, *operands: Formula, number: int = 0) -> Formula:
    """The operator applied. A long chain of "+", "and" or "or" stays flat."""
    parts: list[Formula] = []
    depth = 0
    for operand in operands:
        joins = operand.operator == operator and operator in ("+", "and", "or")
        parts += operand.operands if joins else (operand,)
        depth = max(depth, operand.depth + (not joins))
    if depth > MAX_DEPTH or len(parts) > MAX_OPERANDS:
        why = f"this condition is too tangled: the limit is {MAX_DEPTH} levels of {MAX_OPERANDS:,} parts"
        raise PinochleError(why, code="too_large")
    return Formula(operator, tuple(parts), number, depth=depth, leaves=sum(each.leaves for each in operands))


def with_words_read(formula: Formula, read: Callable[[str], Formula]) -> Formula:
    """The formula, with the condition that each of its texts states in place of that text."""
    if not formula.operands:
        return read(formula.text) if formula.operator == "words" else formula

    @functools.cache  # A part that is used twice stays one part.
    def rebuilt(part: Formula) -> Formula:
        if part.operator == "words":
            return read(part.text)
        operands = tuple(map(rebuilt, part.operands))
        return part if operands == part.operands else combined(part.operator, *operands, number=part.number)

    return rebuilt(formula)


def _plural(name: Suit | Rank | Card) -> str:
    return str(name) if isinstance(name, Card) else name.name.lower().removesuffix("s") + "s"
