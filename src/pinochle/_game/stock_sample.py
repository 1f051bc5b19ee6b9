"""From the cards as they may lie now, in a game with a stock, back to a deal that leads there."""

from __future__ import annotations

from collections import Counter
from random import Random

from .._core import Card, Hand, Inference, Position


class _Arrivals:
    """When each unseen card of one seat came to it: it was dealt, or drawn from a place in the stock."""

    def __init__(self, hand_size: int, stock: list[Card | None], random: Random) -> None:
        self.dealt: list[Card] = []
        self._stock, self._random = stock, random
        self._open: list[int | None] = [None] * hand_size
        self.known: Counter[Card] = Counter()  # to be in the hand, on the table or not
        self.tabled: Counter[Card] = Counter()

    def draw(self, place: int) -> None:
        self._open.append(place)

    def reveal(self, card: Card, latest: bool) -> None:
        """The card was one of those that had arrived unseen by now: any of them, or the `latest`."""
        if self._open:
            place = self._open.pop(-1 if latest else int(self._random.random() * len(self._open)))
            if place is None:
                self.dealt.append(card)
            else:
                self._stock[place] = card

    def show_concealed(self, card: Card, latest: bool) -> None:
        if self.known[card] == self.tabled[card]:
            self.reveal(card, latest)
            self.known[card] += 1


def dealt_with_stock(view: Position, seed: int, latest: bool) -> tuple[list[Hand], list[Card]]:
    """Each seat's hand as dealt, and the stock. With `latest`, each card arrives as late as it can.

    A meld that lacks no card tells which of its cards were not concealed then, so the caller must check.
    """
    rules, own, turned, tablings = view.rules, view._viewer(), view._first_turned(), view._tablings()
    now, rest = Inference(view).draw_rest(seed)
    stock: list[Card | None] = [*[None] * (rules.stock - 1 - len(rest)), *rest, turned]
    seats = [_Arrivals(rules.hand_size, stock, Random(2 * seed + seat)) for seat in range(2)]
    drawn, top, nine = iter(view._drawn()), 0, Card(f"9{view.trump}")
    for place, (seat, action) in enumerate(zip(view._turns(), view.actions, strict=True)):
        cards = seats[seat]
        if action.kind == "draw":
            for drawer in (seat, 1 - seat):
                if top == rules.stock - 1 and turned is not None:
                    seats[drawer].known[turned] += 1
                elif drawer == own:
                    stock[top] = next(drawn)
                else:
                    seats[drawer].draw(top)
                top += 1
        elif action.kind == "dix" and turned not in (None, nine):
            cards.show_concealed(nine, latest)
            cards.known.update({nine: -1, Card(str(turned)): 1})
            turned = nine
        elif seat != own and action.card is not None:
            if not cards.known[action.card]:
                cards.show_concealed(action.card, latest)
            cards.known[action.card] -= 1
            cards.tabled[action.card] = max(cards.tabled[action.card] - 1, 0)
        for card in tablings.get(place, ()):
            cards.show_concealed(card, latest)
            cards.tabled[card] += 1
    for seat, cards in enumerate(seats):
        for card in (Counter(now[seat]) - cards.known).elements() if seat != own else ():
            cards.reveal(card, False)
    hands = [view._dealt(seat) if seat == own else Hand(seats[seat].dealt) for seat in range(2)]
    return hands, [card for card in stock if card is not None]
