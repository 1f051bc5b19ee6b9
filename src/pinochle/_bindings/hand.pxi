# Hand: an immutable multiset of cards.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp

from pinochle._native.cards.cards cimport MAX_COPIES, Cards, beyond, minus, plus, too_many
from pinochle._native.cards.cardset cimport KINDS, card_in_hand_order, rank_of, suit_of
from pinochle._native.cards.packed cimport Packed, malformed, pack, tally_at, unpack
from pinochle._native.cards.word cimport count_nibble, popcount

from pinochle._support.errors import NotationError, PinochleError, quote
from pinochle._support.schemas import as_text

# The bits that a suit's word may set. The first half holds copies 1 to 4 of each rank, and the second half
# copies 5 and 6.
cdef uint32_t ANY_DECK[2]
ANY_DECK[0], ANY_DECK[1] = 0xFFFFFF, 0x333333


cdef inline int copies_in(const Packed* hand, int card) noexcept:
    return (count_nibble(tally_at(hand.half[0][suit_of(card)], rank_of(card)))
            + count_nibble(tally_at(hand.half[1][suit_of(card)], rank_of(card))))


cdef list cards_in(const Packed* hand, tuple names):
    """Each card's entry in `names`, in the order of a hand."""
    cdef list cards = []
    cdef int place, card
    for place in range(KINDS):
        card = card_in_hand_order(place)
        for _ in range(copies_in(hand, card)):
            cards.append(names[card])
    return cards


cdef inline Hand packed_hand(const Packed* packed):
    cdef Hand hand = Hand.__new__(Hand)
    hand.packed = packed[0]
    return hand


cdef inline Hand hand_of(Cards cards):
    cdef Packed packed = pack(&cards, 2 if cards.plane[4] else 1)
    return packed_hand(&packed)


cdef tuple NO_CARDS = ()


@cython.final
@cython.freelist(16)
cdef class Hand:
    """An immutable multiset of cards, from text or from any iterable of cards.

    It has `len`, iteration, `in`, `+` and `-`, and lists its cards by suit, from high to low.

    Args:
        cards: Text such as "AS KH" or "♠ A  ♥ K", or an iterable of Cards or of their text. By default, none.

    >>> hand = pn.Hand("♥ K Q  ♠ A A")
    >>> hand, len(hand), "KH QH" in hand
    (Hand('AS AS KH QH'), 4, True)
    >>> hand - "AS" + "JD"
    Hand('AS KH QH JD')
    """

    cdef Packed packed

    __get_pydantic_core_schema__ = as_text("AS TS KS QS JS JD", also=("array", "object"))

    def __cinit__(self, cards=NO_CARDS):
        if cards is not NO_CARDS:
            read_packed(&self.packed, cards, "cards")

    @staticmethod
    def from_mask(mask):
        """The hand whose `mask` this is.

        >>> pn.Hand.from_mask(pn.Hand("QS JD").mask)
        Hand('QS JD')
        """
        cdef Packed packed
        cdef int word
        if isinstance(mask, bool) or not hasattr(mask, "__index__"):
            raise TypeError(f"a mask must be a whole number, got {quote(mask)}")
        bits = mask.__index__()
        for word in range(8):
            packed.half[word // 4][word % 4] = bits & 0xFFFFFFFF
            bits >>= 32
        if bits or malformed(&packed, ANY_DECK, 2):
            raise NotationError(f"not a hand's mask: {quote(mask)}", field="mask")
        return packed_hand(&packed)

    @property
    def mask(self):
        """The hand as 128 bits: a word a suit, spades lowest, a nibble a rank and a bit a copy.

        Fifth and sixth copies are a second 128 bits above those.
        """
        cdef int word
        mask = 0
        for word in range(7, -1, -1):
            mask = mask << 32 | self.packed.half[word // 4][word % 4]
        return mask

    def count(self, card):
        """How many copies of `card`, a Card or its text, the hand holds.

        >>> pn.Hand("AS AS KH").count("AS")
        2
        """
        return copies_in(&self.packed, read_card(card))

    def svg(self, *, felt=True):
        """The cards fanned out as SVG, with red and black suits in turn. Without `felt` it has no background.

        >>> "<title>AS KH JC QD</title>" in pn.Hand("AS KH QD JC").svg(felt=False)
        True
        """
        from pinochle._cards.pictures import hand_svg

        return hand_svg(faces(self), felt)

    def __len__(self):
        cdef int suit, size = 0
        for suit in range(4):
            size += popcount(self.packed.half[0][suit])
            size += popcount(self.packed.half[1][suit]) if self.packed.half[1][suit] else 0
        return size

    def __iter__(self):
        return iter(cards_in(&self.packed, CARDS))

    def __contains__(self, cards):
        cdef Cards held = unpack(&self.packed, 2), wanted = read_hand(cards)
        return not beyond(&wanted, &held, MAX_COPIES)

    def __add__(self, cards):
        cdef Cards held = unpack(&self.packed, 2), more = read_hand(cards)
        if too_many(&held, &more):
            raise NotationError(
                f"cannot add {hand_of(more)}: "
                f"no deck has seven copies of {card_among(too_many(&held, &more))}", code="too_many_copies")
        return hand_of(plus(&held, &more))

    def __sub__(self, cards):
        cdef Cards held = unpack(&self.packed, 2), gone = read_hand(cards)
        if beyond(&gone, &held, MAX_COPIES):
            raise PinochleError(
                f"cannot remove {hand_of(gone)}: {hand_of(minus(&gone, &held))} is not in {self!r}",
                code="impossible")
        return hand_of(minus(&held, &gone))

    def __eq__(self, other):
        if type(other) is not Hand:
            return NotImplemented
        return memcmp(&self.packed, &(<Hand>other).packed, sizeof(Packed)) == 0

    def __hash__(self):
        cdef uint64_t mixed = 0
        cdef int suit
        for suit in range(4):
            mixed += self.packed.half[0][suit] | <uint64_t>self.packed.half[1][suit] << 32
            mixed *= 0x9E3779B97F4A7C15ULL
            mixed ^= mixed >> 32
        return <Py_ssize_t>mixed

    def __str__(self):
        return " ".join(cards_in(&self.packed, CARD_NAMES))

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Hand('{self}')"

    def __reduce__(self):
        return Hand, (str(self),)

    def _repr_svg_(self):
        return self.svg()


cdef list faces(Hand hand):
    return [(card.rank, card.suit) for card in hand]
