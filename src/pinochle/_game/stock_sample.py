"""What a view of a game with a stock tells of when each unseen card can have come.

An arrival is one card coming to a hand, in the deal or by a draw. What a seat has played or shown limits the
arrivals at which each of its cards can have come.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from .._core import Card, Hand, Inference, NoLayoutError, Position, whole_deck


class Arrivals(NamedTuple):
    """The fields of `Arrivals` in `_native/inference/arrivals.pxd`."""

    places: list[int]
    ends: list[int]
    windows: list[_Window]
    shown: int
    not_before: list[dict[Card, int]]
    held: list[Hand]
    seen: dict[int, Card]


class _Window(NamedTuple):
    """The card came in one of the arrivals from `first` up to `end`."""

    card: Card
    first: int
    end: int


class _UnseenHand:
    """How one unseen hand was made: each card was dealt, or drawn from a place in the stock."""

    def __init__(self, dealt: range) -> None:
        self.places = list(dealt)
        self.known: Counter[Card] = Counter()  # the cards known to be in the hand, tabled ones included
        self.tabled: Counter[Card] = Counter()
        self.not_before: dict[Card, int] = {}
        self.shown: list[_Window] = []

    def show_concealed(self, card: Card) -> None:
        if self.known[card] == self.tabled[card]:
            self.shown.append(_Window(card, self.not_before.get(card, 0), len(self.places)))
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
        self.not_before[card] = len(self.places)


def arrivals_in(view: Position) -> Arrivals:
    rules, (hands, seen) = view.rules, _follow_arrivals(view)
    places, ends, windows, not_before, held = list[int](), [], list[_Window](), [], []
    for seat in range(2):
        hand, start = hands.get(seat, _UnseenHand(range(0))), len(places)
        places += hand.places
        ends.append(len(places))
        windows += [_Window(card, start + first, start + end) for card, first, end in hand.shown]
        not_before.append({card: start + first for card, first in hand.not_before.items()})
        held.append(list(hand.known.elements()) if seat in hands else view._hand(seat))
    places += [place for place in range(rules.stock) if place not in seen and place not in places]
    shown = Counter(window.card for window in windows)
    concealed = Counter(whole_deck(rules)) - Counter(seen.values()) - shown
    if len(windows) + concealed.total() != len(places):
        raise NoLayoutError
    # The cards with the least freedom are placed first.
    windows.sort(key=lambda window: (window.end, -window.first))
    for card in sorted(
        concealed, key=lambda card: (all(card not in each for each in not_before), -shown[card])
    ):
        windows += [_Window(card, 0, len(places))] * concealed[card]
    return Arrivals(places, ends, windows, shown.total(), not_before, list(map(Hand, held)), seen)


def draw_deal(view: Position, inference: Inference, seed: int) -> tuple[list[Hand], list[Card]]:
    """Each seat's hand as it may have been dealt, and the stock."""
    cards = inference.draw_places(seed)
    hands = [Hand([cards[place] for place in _dealt_places(view, seat)]) for seat in range(2)]
    return hands, cards[: view.rules.stock]


def _dealt_places(view: Position, seat: int) -> range:
    first = view.rules.stock + seat * view.rules.hand_size
    return range(first, first + view.rules.hand_size)


def _first_turned(view: Position) -> Card:
    turned = view._first_turned()
    assert turned is not None
    return turned


def _follow_arrivals(view: Position) -> tuple[dict[int, _UnseenHand], dict[int, Card]]:
    """The unseen hands, and the cards that this seat knows by their places."""
    rules, own, turned, tablings = view.rules, view._viewer(), _first_turned(view), view._tablings()
    seats = {seat: _UnseenHand(_dealt_places(view, seat)) for seat in range(2) if seat != own}
    own_draws, seen = iter(view._drawn()), {rules.stock - 1: turned}
    if own is not None:
        seen |= zip(_dealt_places(view, own), view._dealt(own), strict=True)
    top, nine = 0, Card(f"9{view.trump}")
    for place, (seat, action) in enumerate(zip(view._turns(), view.actions, strict=True)):
        for drawer in (seat, 1 - seat) if action.kind == "draw" else ():
            if top == rules.stock - 1:
                if drawer in seats:
                    seats[drawer].known[turned] += 1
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
    return seats, seen
