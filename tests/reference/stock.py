"""A deal of the two-handed game: the stock, and melds made one at a time."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from .cards import SUITS, in_order
from .meld import AROUNDS
from .table import Table
from .tricks import legal_cards


class Row(NamedTuple):
    """A row of the meld table, so many times at once."""

    name: str
    count: int
    points: int
    cards: list

    @property
    def family(self):
        """Which of the three classes it is in."""
        return "arounds" if self.name in AROUNDS else "pinochles" if self.name == "pinochle" else "sequences"

    def is_lesser_than(self, other):
        if (self.name, other.name) == ("royal_marriage", "run"):
            return True
        return self.name == other.name and self.count < other.count


@dataclass(eq=False)
class Copy:
    """One card on the table, with the last meld that it served in each class."""

    card: str
    served: dict = field(default_factory=dict)


def possible_melds(trump, options):
    """Every meld that the table allows, by the text of its action."""
    singles = [("run", [rank + trump for rank in options["run_cards"]])]
    singles += [
        ("royal_marriage" if suit == trump else "marriage", ["K" + suit, "Q" + suit]) for suit in SUITS
    ]
    singles += [("pinochle", ["QS", "JD"])]
    singles += [(name, [rank + suit for suit in SUITS]) for name, rank in AROUNDS.items()]
    found = {}
    for name, cards in singles:
        values = options["melds"][name]
        for count in range(1, options["copies"] + 1):
            if values[count - 1] > (count * values[0] if count > 1 else 0):
                meld = Row(name, count, values[count - 1], in_order(cards * count))
                found[" ".join(["meld", *meld.cards])] = meld
    return found


class StockDeal(Table):
    """`hands` include the tabled cards. A concealed copy has served in nothing, so it needs no record."""

    def __init__(self, hands, stock, dealer, options):
        super().__init__(hands, [], dealer, options, stock)
        self.phase = "play"
        self.first_turned = self.turned
        self.trump = self.turned[1]
        self.possible = possible_melds(self.trump, options)
        self.copies = [[], []]  # by seat, in the order in which they were tabled
        self.draws = [[], []]
        self.meld, self.shown = [0, 0], [[], []]
        self.melds_made = []  # (seat, the Row, the lesser Rows that it was built on)
        self.has_melded = False
        if self.turned[0] == "9":
            self.meld[dealer] = options["melds"]["dix"][0]

    @property
    def turned(self):
        return self.stock[-1] if self.stock else None

    @property
    def tabled(self):
        return [in_order(copy.card for copy in copies) for copies in self.copies]

    def concealed(self):
        """Of the seat on turn, as a Counter."""
        return Counter(self.hands[self.turn]) - Counter(copy.card for copy in self.copies[self.turn])

    def tabled_copies(self, card):
        """In the order in which they are taken. The sort is stable, so of equals the first tabled leads."""
        copies = [copy for copy in self.copies[self.turn] if copy.card == card]
        return sorted(copies, key=lambda copy: -len(copy.served))

    def legal_actions(self):
        if self.phase == "over":
            return []
        if self.phase == "play":
            trick = [] if self.stock else self.trick  # with a stock, as free as a lead
            cards = legal_cards(self.hands[self.turn], trick, self.trump, self.options)
            return [f"play {card}" for card in cards]
        concealed = self.concealed()
        melds = [text for text, meld in self.possible.items() if self.copies_for(meld, concealed)]
        return [*([] if self.has_melded else melds), *["dix"] * ("9" + self.trump in concealed), "draw"]

    def is_free(self, copy, meld):
        if meld.family not in copy.served:
            return True
        return self.options["meld_upgrade"] != "none" and copy.served[meld.family].is_lesser_than(meld)

    def copies_for(self, meld, concealed):
        """The copies that the meld would use, with a new one for each concealed card. None if it cannot."""
        taken = {}
        for card in dict.fromkeys(meld.cards):
            free = [copy for copy in self.tabled_copies(card) if self.is_free(copy, meld)]
            taken[card] = (free + [Copy(card) for _ in range(concealed[card])])[: meld.count]
            if len(taken[card]) < meld.count:
                return None
        if all(copy in self.copies[self.turn] for copies in taken.values() for copy in copies):
            spare = [card for card in meld.cards if concealed[card]]
            if not spare:
                return None
            taken[spare[0]][-1] = Copy(spare[0])
        return [copy for copies in taken.values() for copy in copies]

    def put_on_the_table(self, copy):
        self.copies[self.turn].append(copy)
        self.shown[self.turn].append(copy.card)

    def on_meld(self, *cards):
        meld = self.possible[" ".join(["meld", *cards])]
        copies = self.copies_for(meld, self.concealed())
        lesser = [copy.served[meld.family] for copy in copies if meld.family in copy.served]
        points = meld.points
        if lesser and self.options["meld_upgrade"] == "difference":
            points = max(0, points - max(each.points for each in lesser))
        self.meld[self.turn] += points
        for copy in copies:
            copy.served[meld.family] = meld
            if copy not in self.copies[self.turn]:
                self.put_on_the_table(copy)
        self.melds_made.append((self.turn, meld, lesser))
        self.has_melded = True

    def on_dix(self):
        nine = "9" + self.trump
        self.meld[self.turn] += self.options["melds"]["dix"][0]
        if self.turned == nine:
            self.put_on_the_table(Copy(nine))
        else:
            self.hands[self.turn].remove(nine)
            self.hands[self.turn].append(self.turned)
            self.stock[-1] = nine

    def on_draw(self):
        for seat in (self.turn, self.left_of(self.turn)):
            card = self.stock.pop(0)
            self.hands[seat].append(card)
            self.draws[seat].append(card)
        self.phase, self.has_melded = "play", False
        if not self.stock:
            self.copies = [[], []]

    def on_play(self, card):
        if tabled := self.tabled_copies(card):
            self.copies[self.turn].remove(tabled[0])
        super().on_play(card)
        if self.stock and not self.trick:
            self.phase = "meld"

    def known_to(self, seat):
        # A card taken for the dix is the one first turned.
        return super().known_to(seat) | {
            "drawn": list(self.draws[seat]),
            "first_turned": self.first_turned,
            "turned": self.turned,
            "stock_size": len(self.stock),
            "tabled": self.tabled,
        }
