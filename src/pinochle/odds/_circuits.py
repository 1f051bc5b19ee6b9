"""A condition on the cards still to be drawn, and what is left of it once some of them are known.

Every condition is built from two kinds of gate: "all of these hold", and "this weighted sum lies between two
bounds". A gate is a positive number, and its negative is its negation. Gates that are written alike get the
same number, so draws that leave the same condition still to meet can be counted together.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ._budget import Budget

TRUE, FALSE = 1, -1

_PARTS_A_STEP = 8

AllOf: TypeAlias = tuple[int, ...]  # gates, in rising order
Weighted: TypeAlias = tuple[tuple[int, int], ...]  # gates, each with its weight


@dataclass(frozen=True, slots=True, eq=False)
class Terms:
    """A weighted sum of the cards drawn from some piles, as a linked list in the order of the draw."""

    pile: int
    weight: int
    rest: Terms | None
    least: int
    most: int


class Between(NamedTuple):
    """A gate that holds if `terms`, plus the weights of the `gates` that hold, is from `low` to `high`."""

    terms: Terms | None
    gates: Weighted
    low: int
    high: int


class Circuit:
    """The gates of one question. It holds the budget for the work on them."""

    def __init__(self, limits: Sequence[int], size: int) -> None:
        """`limits` is the most cards that each pile can give to a draw of `size`."""
        self.gates: list[AllOf | Between] = [(), ()]
        self._numbers: dict[AllOf | Between, int] = {(): TRUE}
        self._all_ofs: dict[int, AllOf] = {TRUE: ()}
        self._terms: dict[tuple[int, int, Terms | None], Terms] = {}
        self._limits, self._size = limits, size
        self.budget = Budget(
            f"this condition is too tangled to count exactly in a draw of {size}",
            "Ask about fewer counts that overlap, or a smaller draw",
        )

    def terms(self, weights: dict[int, int]) -> Terms | None:
        """The sum that gives each pile this weight."""
        terms, below, above, lightest, heaviest = None, 0, 0, 0, 0
        for pile, weight in sorted(weights.items(), reverse=True):
            below += min(weight, 0) * self._limits[pile]
            above += max(weight, 0) * self._limits[pile]
            lightest, heaviest = min(lightest, weight), max(heaviest, weight)
            least, most = max(below, lightest * self._size), min(above, heaviest * self._size)
            terms = self._terms.setdefault((pile, weight, terms), Terms(pile, weight, terms, least, most))
        return terms

    def all_of(self, gates: Iterable[int]) -> int:
        """The gate that holds where all of these do."""
        parts = set(gates)
        if FALSE in parts:
            return FALSE
        for inner in self._all_ofs.keys() & parts:
            parts.remove(inner)
            parts.update(self._all_ofs[inner])
        if len(parts) == 1:
            return parts.pop()
        gate = tuple(sorted(parts))
        number = self._number(gate)
        self._all_ofs[number] = gate
        return number

    def between(self, terms: Terms | None, gates: Sequence[tuple[int, int]], low: int, high: int) -> int:
        """The gate for a `Between`, normalised so that equivalent ones share a gate."""
        least, most = (terms.least, terms.most) if terms else (0, 0)
        undecided: Weighted = ()
        if gates:
            weights: dict[int, int] = {}
            for gate, weight in gates:
                if gate == TRUE:
                    low, high = low - weight, high - weight
                elif gate != FALSE:
                    weights[gate] = weights.get(gate, 0) + weight
                    least, most = least + min(weight, 0), most + max(weight, 0)
            undecided = tuple(sorted(weights.items()))
        if low <= least:
            if high >= most:
                return TRUE
            return FALSE if high < least else -self._number(Between(terms, undecided, high + 1, most))
        if low > most:
            return FALSE
        return self._number(Between(terms, undecided, low, min(high, most)))

    def _number(self, gate: AllOf | Between) -> int:
        number = self._numbers.setdefault(gate, len(self.gates))
        if number == len(self.gates):
            self.gates.append(gate)
        return number


class Remainders(dict[int, int]):
    """What is left of each gate once `drawn` cards have come from `pile`. The earlier piles are known."""

    def __init__(self, circuit: Circuit, pile: int, drawn: int) -> None:
        super().__init__({TRUE: TRUE, FALSE: FALSE})
        self._circuit, self._pile, self._drawn = circuit, pile, drawn

    def __missing__(self, number: int) -> int:
        circuit, left = self._circuit, abs(number)
        gate = circuit.gates[left]
        if isinstance(gate, Between):
            terms, gates, low, high = gate
            circuit.budget.spend(1 + len(gates) // 2)
            if terms and terms.pile == self._pile:
                gained = terms.weight * self._drawn
                terms, low, high = terms.rest, low - gained, high - gained
            if gates or terms is not gate.terms:
                left = circuit.between(terms, [(self[part], weight) for part, weight in gates], low, high)
        else:
            circuit.budget.spend(1 + len(gate) // _PARTS_A_STEP)
            left = circuit.all_of(map(self.__getitem__, gate))
        left = self[number] = left if number > 0 else -left
        return left
