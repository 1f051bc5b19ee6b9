"""Turns a formula into a circuit for one draw: sorts the unseen cards into piles, and orders the piles."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import reduce
from math import prod
from operator import or_
from typing import NamedTuple

from .._cards.suits import Rank, Suit
from .._core import Card, Hand, hand_in_deck
from ._circuits import Circuit
from ._draws import Draw
from ._formulas import COMPARISONS, Formula

# Here a card is its place in this list, and a set of cards has a bit for each.
_CARDS = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_PLACES = {
    name: [place for place, card in enumerate(_CARDS) if name in (card, card.suit, card.rank)]
    for name in (*Suit, *Rank, *_CARDS)
}
# Limits on the search for a good order of the piles.
_MOST_ORDERS = 12  # partial orders that are kept
_MOST_SCOPES = 60  # parts of the condition that an order is judged by


class _Sum(NamedTuple):
    """A count: a constant, a weight for each card drawn, and a weight for each condition that holds."""

    constant: int
    cards: dict[int, int]
    conditions: dict[Formula, int]


class Wiring:
    """The `circuit` for a condition, and the `sizes` of its piles in the order in which they are drawn."""

    def __init__(self, condition: Formula, draw: Draw) -> None:
        self._draw = draw
        self._held = [draw.hand.count(card) for card in _CARDS]
        self._unseen = [draw.unseen.count(card) for card in _CARDS]
        self._of_card = {card: self._of_cards({place}, 0) for place, card in enumerate(_CARDS)}
        self._sums: dict[Formula, _Sum] = {}
        self._scopes: dict[Formula, int] = {}
        self._gates: dict[Formula, int] = {}
        self._holdings: dict[tuple[Card, int], int] = {}
        # The distinct lists of (card, weight) in the comparisons. The dict serves as an ordered set.
        self._weighings: dict[tuple[tuple[int, int], ...], None] = {}
        # Maps the cards that a part of the condition depends on to about how many states that part can have.
        self._widths: dict[int, int] = {}
        self._survey(condition)
        piles = _in_order(self._piles(), self._widths)
        self.sizes = [sum(self._unseen[card] for card in pile) for pile in piles]
        self._pile_of = {card: number for number, pile in enumerate(piles) for card in pile}
        self.circuit = Circuit([min(cards, draw.size) for cards in self.sizes], draw.size)

    def gate(self, condition: Formula) -> int:
        if condition not in self._gates:
            self._gates[condition] = self._new_gate(condition)
        return self._gates[condition]

    def _new_gate(self, condition: Formula) -> int:
        circuit = self.circuit
        if condition.operator == "holds":
            return circuit.all_of([self._holding(*wanted) for wanted in Counter(condition.cards).items()])
        if condition.operator in COMPARISONS:
            return self._compare(self._sums[condition], condition.operator)
        gates = list(map(self.gate, condition.operands))
        match condition.operator:
            case "and":
                return circuit.all_of(gates)
            case "xor":
                return circuit.between(None, [(gate, 1) for gate in gates], 1, 1)
            case "or":
                return -circuit.all_of([-gate for gate in gates])
        return -gates[0]

    def _holding(self, card: Card, copies: int) -> int:
        """The gate for so many copies of a card, which many sets share."""
        if (card, copies) not in self._holdings:
            self._holdings[card, copies] = self._compare(self._of_cards(set(_PLACES[card]), -copies), ">=")
        return self._holdings[card, copies]

    def _compare(self, total: _Sum, comparison: str) -> int:
        """The gate that compares the sum with 0."""
        terms = self.circuit.terms({self._pile_of[card]: weight for card, weight in total.cards.items()})
        gates = [(self.gate(condition), weight) for condition, weight in total.conditions.items()]
        low = 1 - total.constant if comparison in (">", "<=") else -total.constant
        most = (terms.most if terms else 0) + sum(max(weight, 0) for _, weight in gates)
        gate = self.circuit.between(terms, gates, low, low if comparison in ("=", "!=") else max(most, low))
        return -gate if comparison in ("!=", "<", "<=") else gate

    def _survey(self, condition: Formula) -> int:
        """Check the condition, note its weighings and widths, and return the cards that it depends on."""
        if condition in self._scopes:
            return self._scopes[condition]
        totals, parts, width = [], list(condition.operands), 2
        if condition.operator == "holds":
            hand_in_deck(condition.cards, self._draw.rules)
            totals = [self._of_card[card] for card in dict.fromkeys(condition.cards)]
        elif condition.operator in COMPARISONS:
            left, right = map(self._sum, condition.operands)
            total = self._sums[condition] = _added([(1, left), (-1, right)])
            totals, parts, width = [total], list(total.conditions), self._width(total)
        scope = reduce(or_, map(self._survey, parts), 0)
        for total in totals:
            self._weighings[tuple(total.cards.items())] = None
            scope |= _bits(list(total.cards))
        self._widths[scope] = max(self._widths.get(scope, 0), width)
        self._scopes[condition] = scope
        return scope

    def _sum(self, count: Formula) -> _Sum:
        if count.operator == "number":
            return _Sum(count.number, {}, {})
        if count.operator not in ("count", "+", "*"):
            return _Sum(0, {}, {count: 1})
        if count in self._sums:
            return self._sums[count]
        if count.operator == "count":
            for name in count.names:
                if not isinstance(name, Suit):
                    hand_in_deck(Hand(_CARDS[_PLACES[name][0]]), self._draw.rules)
            total = self._of_cards({card for name in count.names for card in _PLACES[name]}, 0)
        else:
            weight = count.number if count.operator == "*" else 1
            total = _added([(weight, self._sum(operand)) for operand in count.operands])
        self._sums[count] = total
        return total

    def _of_cards(self, cards: set[int], constant: int) -> _Sum:
        held = sum(self._held[card] for card in cards)
        return _Sum(held + constant, {card: 1 for card in sorted(cards) if self._unseen[card]}, {})

    def _width(self, total: _Sum) -> int:
        weights = [*total.cards.values(), *total.conditions.values()]
        values = min(sum(self._unseen[card] for card in total.cards), self._draw.size) + len(total.conditions)
        # A sum that moves only one way is settled once it has passed its goal.
        if min(weights, default=0) >= 0 or max(weights) <= 0:
            values = min(values, abs(total.constant))
        return values + 1

    def _piles(self) -> list[list[int]]:
        """The cards that matter, in piles. Cards share a pile if every comparison weighs them alike."""
        weights = defaultdict(list)
        for number, weighing in enumerate(self._weighings):
            for card, weight in weighing:
                weights[card].append((number, weight))
        piles = defaultdict(list)
        for card in sorted(weights):
            piles[tuple(weights[card])].append(card)
        return list(piles.values())


def _added(terms: list[tuple[int, _Sum]]) -> _Sum:
    constant = 0
    cards: defaultdict[int, int] = defaultdict(int)
    conditions: defaultdict[Formula, int] = defaultdict(int)
    for factor, term in terms:
        constant += factor * term.constant
        for card, weight in term.cards.items():
            cards[card] += factor * weight
        for condition, weight in term.conditions.items():
            conditions[condition] += factor * weight
    return _Sum(constant, {card: weight for card, weight in cards.items() if weight}, conditions)


def _in_order(piles: list[list[int]], widths: dict[int, int]) -> list[list[int]]:
    """The piles in an order that leaves few parts of the condition half decided at a time: a beam search."""
    cards = list(map(_bits, piles))
    scopes = [(scope, width) for scope, width in widths.items() if scope not in cards]
    scopes = sorted(scopes, key=lambda item: -item[1])[:_MOST_SCOPES]
    # Maps the cards decided so far to the cheapest order of their piles, as (cost in states, order).
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for _ in piles:
        ways: dict[int, tuple[int, tuple[int, ...]]] = {}
        for decided, (cost, order) in best.items():
            for number, more in enumerate(cards):
                if not decided & more:
                    ways.setdefault(decided | more, (cost, (*order, number)))
        for decided, (cost, order) in ways.items():
            states = prod(width for scope, width in scopes if 0 != scope & decided != scope)
            ways[decided] = cost + states, order
        best = dict(sorted(ways.items(), key=lambda item: item[1])[:_MOST_ORDERS])
    return [piles[number] for number in min(best.values())[1]]


def _bits(cards: list[int]) -> int:
    return sum(1 << card for card in cards)
