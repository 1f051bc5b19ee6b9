"""Samples a deal of a game with a stock, by working back from how the cards may lie now.

An arrival is one card coming to a hand, in the deal or by a draw. What a seat has played or shown limits the
arrivals at which each of its cards can have come.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from .._core import Card, Hand, Inference, Position, splitmix64

_TRIES = 300


class _Window(NamedTuple):
    """The card came to its seat in one of these arrivals."""

    card: Card
    arrivals: range


class _Arrivals:
    """How one unseen hand was made: each card was dealt, or drawn from a place in the stock."""

    def __init__(self, hand_size: int) -> None:
        self.places: list[int | None] = [None] * hand_size
        self.known: Counter[Card] = Counter()  # the cards known to be in the hand, tabled ones included
        self.tabled: Counter[Card] = Counter()
        self._not_before: dict[Card, int] = {}
        self._shown: list[_Window] = []

    def show_concealed(self, card: Card) -> None:
        if self.known[card] == self.tabled[card]:
            self._shown.append(self.window(card))
            self.known[card] += 1

    def play(self, card: Card) -> None:
        if not self.known[card]:
            self.show_concealed(card)
        self.known[card] -= 1
        self.tabled[card] = max(self.tabled[card] - 1, 0)

    def lay_down(self, cards: Hand) -> None:
        for card in cards:
            self.show_concealed(card)
            self.tabled[card] += 1

    def has_none_concealed(self, card: Card) -> None:
        self._not_before[card] = len(self.places)

    def window(self, card: Card) -> _Window:
        return _Window(card, range(self._not_before.get(card, 0), len(self.places)))

    def arrange(self, held: list[Card], stock: list[Card], random: Random, early: bool) -> list[Card] | None:
        """Choose a card for each arrival, or return None if that fails.

        A `held` card that fits no free arrival is swapped with a card of the stock. Arrivals are chosen at
        random, or with `early`, the first free one is taken. Since the windows of shown cards come in the
        order of their ends, `early` places them all whenever that is possible.
        """
        cards: dict[int, Card] = {}

        def place(window: _Window) -> bool:
            if free := [arrival for arrival in window.arrivals if arrival not in cards]:
                cards[free[0 if early else int(random.random() * len(free))]] = window.card
            return bool(free)

        if not all(map(place, self._shown)):
            return None
        for card in sorted(held, key=lambda card: -self._not_before.get(card, 0)):
            if not place(self.window(card)):
                other = next((at for at, each in enumerate(stock) if place(self.window(each))), None)
                if other is None:
                    return None
                stock[other] = card
        return [cards[arrival] for arrival in range(len(self.places))]


def deals_with_stock(view: Position, seed: int) -> Iterator[tuple[list[Hand], list[Card]]]:
    """Yield tries at each seat's hand as dealt, and the stock.

    The first nearly always fits the view, but the caller must check.
    """
    rules, turned = view.rules, _first_turned(view)
    seats, seen, at_last_draw = _follow_arrivals(view)
    # Only an onlooker needs `at_last_draw`. Once the stock is gone, a seat knows that the other hand holds
    # every card that it has not seen.
    inference = Inference(view, at_last_draw if len(seats) == 2 else {})
    for attempt, key in enumerate(splitmix64(seed, _TRIES)):
        now, rest = inference.draw_rest(key)
        hands, drawn, random = [view._dealt(0), view._dealt(1)], dict(seen), Random(key)
        for seat, arrivals in seats.items():
            held = list((Counter(now[seat]) - arrivals.known).elements())
            if (cards := arrivals.arrange(held, rest, random, early=attempt % 10 == 9)) is None:
                break
            hands[seat] = Hand(cards[: rules.hand_size])
            drawn |= {at: card for at, card in zip(arrivals.places, cards, strict=True) if at is not None}
        else:
            yield hands, [*(drawn[at] for at in sorted(drawn)), *rest, turned]


def _first_turned(view: Position) -> Card:
    turned = view._first_turned()
    assert turned is not None
    return turned


def _follow_arrivals(view: Position) -> tuple[dict[int, _Arrivals], dict[int, Card], dict[int | None, Hand]]:
    """The unseen hands, this seat's draws by place, and what each hand was known to hold at the last draw."""
    rules, own, turned, tablings = view.rules, view._viewer(), _first_turned(view), view._tablings()
    seats = {seat: _Arrivals(rules.hand_size) for seat in range(2) if seat != own}
    own_draws, seen, at_last_draw = iter(view._drawn()), {}, dict[int | None, Hand]()
    top, nine = 0, Card(f"9{view.trump}")
    for place, (seat, action) in enumerate(zip(view._turns(), view.actions, strict=True)):
        for drawer in (seat, 1 - seat) if action.kind == "draw" else ():
            if top == rules.stock - 1:
                if drawer in seats:
                    seats[drawer].known[turned] += 1
                at_last_draw = {each: Hand(list(cards.known.elements())) for each, cards in seats.items()}
            elif drawer in seats:
                seats[drawer].places.append(top)
            else:
                seen[top] = next(own_draws)
            top += 1
        if action.kind == "dix" and turned != nine:
            if seat in seats:
                seats[seat].show_concealed(nine)
                seats[seat].known.update({nine: -1, turned: 1})
            turned = nine
        elif seat in seats and action.card is not None:
            seats[seat].play(action.card)
        elif seat in seats and place in tablings:
            seats[seat].lay_down(tablings[place])
            for card in (action.cards or ()) if place in view._spare_melds() else ():
                if card in tablings[place]:
                    break
                seats[seat].has_none_concealed(card)
    return seats, seen, at_last_draw
