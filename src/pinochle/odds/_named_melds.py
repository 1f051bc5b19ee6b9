"""A meld by name as a condition on the cards. A multiple holds its singles, so a double pinochle is two."""

from __future__ import annotations

from collections.abc import Set

from .._cards.suits import Suit
from .._core import Card
from .._melds.names import Named
from .._ruleset import Rules
from ._conditions import Condition, Count, any_of, count, holds

_NEVER = ~holds("")


class MeldCount:
    """How often the hand holds a meld. In the suits of `runs`, a marriage must be one that no run uses."""

    def __init__(self, meld: Named, rules: Rules, runs: Set[Suit] = frozenset()) -> None:
        self._meld, self._rules = meld, rules
        uses_marriage = rules.run_marriage != "counted" or rules.run_extra
        self._runs = runs if meld.name == "marriage" and uses_marriage else frozenset()

    def compared(self, sign: str, number: int) -> Condition:
        """That the hand holds so many. More than one double pinochle is a triple."""
        multiple = self._meld.multiple
        enough = self._at_least(number, multiple)
        more = (
            self._at_least(1, multiple + 1)
            if number == 1 < multiple
            else self._at_least(number + 1, multiple)
        )
        exact = enough if more is _NEVER else enough & ~more if number else ~more
        return {">=": enough, ">": more, "<": ~enough, "<=": ~more, "=": exact, "!=": ~exact}[sign]

    def _at_least(self, number: int, multiple: int) -> Condition:
        suits = self._meld.suits
        if number == 0:
            return holds("")
        most = self._rules.copies * max(len(self._meld.ranks), 1)  # in one suit
        if number * multiple > most * (1 if number == 1 else len(suits)) or multiple > most:
            return _NEVER
        if number == 1 or len(suits) == 1:
            return any_of(self._held_in(suit, number * multiple) for suit in suits)
        levels = range(multiple, most + 1, multiple)
        return _sum([self._held_in(suit, times) for suit in suits for times in levels]) >= number

    def _held_in(self, suit: Suit, times: int) -> Condition:
        """That this suit has the meld so many times."""
        meld, rules = self._meld, self._rules
        if meld.ranks:
            runs = self._times(Named("run"), suit)
            spare = count([Card(rank, suit) for rank in meld.ranks]) - len(meld.ranks) * runs
            return holds(meld.cards(suit, rules)) & (spare >= times)
        if suit in self._runs:
            return self._times(meld, suit) - self._times(Named("run"), suit) >= times
        return holds([*meld.cards(suit, rules)] * times)

    def _times(self, meld: Named, suit: Suit) -> Count:
        cards = [*meld.cards(suit, self._rules)]
        return _sum([holds(cards * times) for times in range(1, self._rules.copies + 1)])


def _sum(conditions: list[Condition]) -> Count:
    first: Count = conditions[0]
    return sum(conditions[1:], first)
