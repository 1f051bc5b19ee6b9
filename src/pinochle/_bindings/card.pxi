# Card, and the cards of a set as objects.

cimport cython

from pinochle._native.cards.cardset cimport CardSet, card_of, just, rank_of, suit_of
from pinochle._native.cards.word cimport highest_bit, lowest_bit

from pinochle._cards.suits import Rank, Suit
from pinochle._support.schemas import as_text

cdef tuple RANKS = tuple(Rank)
cdef tuple CARD_NAMES = tuple([f"{rank}{suit}" for rank in RANKS for suit in SUITS])


@cython.final
@cython.total_ordering
cdef class Card:
    """One card, from text (`Card("10♠")`) or from its rank and suit (`Card(Rank.TEN, Suit.SPADES)`).

    Cards sort by suit, S H D C, and within a suit from low to high.

    Args:
        card: The card's text, or with `suit`, its rank.
        suit: The suit, if `card` is a rank.

    >>> card = pn.Card("10♠")
    >>> card, card.rank, card.suit
    (Card('TS'), Rank.TEN, Suit.SPADES)
    """

    cdef int card

    __get_pydantic_core_schema__ = as_text("AS", also=("array", "object"))

    def __cinit__(self, card, suit=None, /):
        self.card = read_card(card) if suit is None else card_of(Suit(suit).value, Rank(card).value)

    @property
    def suit(self):
        """The card's Suit."""
        return SUITS[suit_of(self.card)]

    @property
    def rank(self):
        """The card's Rank."""
        return RANKS[rank_of(self.card)]

    def svg(self):
        """The card's face as SVG, 54 wide and 76 high. It scales to any size.

        >>> "<title>QS</title>" in pn.Card("Q♠").svg()
        True
        """
        from pinochle._cards.pictures import card_svg

        return card_svg(self.rank, self.suit)

    @staticmethod
    def back_svg():
        """The back of a card as SVG, of the same size as a face.

        >>> pn.Card.back_svg().startswith("<svg")
        True
        """
        from pinochle._cards.pictures import back_svg

        return back_svg()

    def __str__(self):
        return CARD_NAMES[self.card]

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Card('{self}')"

    def __eq__(self, other):
        return self.card == (<Card>other).card if type(other) is Card else NotImplemented

    def __lt__(self, other):
        if type(other) is not Card:
            return NotImplemented
        return (suit_of(self.card), self.card) < (suit_of((<Card>other).card), (<Card>other).card)

    def __hash__(self):
        return self.card

    def __reduce__(self):
        return Card, (str(self),)


cdef tuple CARDS = tuple([Card(name) for name in CARD_NAMES])


cdef inline object card_among(CardSet card):
    return CARDS[lowest_bit(card)] if card else None


cdef tuple distinct_cards(CardSet cards, tuple names):
    """Each card's entry in `names`, in the order of a hand."""
    cdef list found = []
    cdef CardSet rest
    cdef int suit, card
    for suit in range(4):
        rest = cards & 0x111111 << suit
        while rest:
            card = highest_bit(rest)
            rest ^= just(card)
            found.append(names[card])
    return tuple(found)
