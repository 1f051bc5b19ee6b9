# Cards as bits.
#
# A *tally* is a nibble with one bit a copy, filled from the bottom, so AND keeps the smaller count.
# A suit's word holds a tally for each rank, and a Mask holds the four words.
# A *card* is 4 * rank + suit, which makes `card & ~3` the shift of its tally.
# *Kinds* is a set of distinct cards, with bit `card` for each: its lowest bit has the lowest rank.

from libc.stdint cimport uint32_t, uint64_t


cdef extern from "compiler.h" nogil:
    int popcount "pn_popcount"(uint32_t bits)
    int lowest "pn_lowest_bit"(uint32_t bits)
    int highest "pn_highest_bit"(uint32_t bits)
    uint64_t high_product "pn_high_product"(uint64_t a, uint32_t b)
    uint32_t select "pn_select"(uint32_t test, uint32_t result, uint32_t otherwise)


cdef enum:
    NONE = -1
    SPADES = 0
    DIAMONDS = 2
    NINE = 0
    JACK = 1
    QUEEN = 2
    KING = 3
    TEN = 4
    ACE = 5
    KINDS = 24
    MAX_CARDS = 96
    MAX_PLAYERS = 8
    EACH_RANK = 0x111111
    ALL_KINDS = 0xFFFFFF


ctypedef uint32_t Kinds

ctypedef struct Mask:
    uint32_t suit[4]


cdef inline int card_of(int suit, int rank) noexcept nogil:
    return 4 * rank + suit


cdef inline int suit_of(int card) noexcept nogil:
    return card & 3


cdef inline int rank_of(int card) noexcept nogil:
    return card >> 2


cdef inline int card_from_code(int code) noexcept nogil:
    """Arrays and notation number the cards suit * 6 + rank."""
    return card_of(code // 6, code % 6)


cdef inline Kinds just(int card) noexcept nogil:
    return <Kinds>1 << card


cdef inline Kinds suit_kinds(int suit) noexcept nogil:
    return 0 if suit == NONE else <Kinds>EACH_RANK << suit


cdef inline Kinds suit_mates(int card) noexcept nogil:
    return <Kinds>EACH_RANK << suit_of(card)


cdef inline Kinds rank_kinds(int rank) noexcept nogil:
    return <Kinds>15 << 4 * rank


cdef inline Kinds above(int card) noexcept nogil:
    """The higher cards of the same suit."""
    return (<Kinds>(EACH_RANK << 4) << card) & ALL_KINDS


cdef inline Kinds narrow(Kinds cards, Kinds wanted) noexcept nogil:
    """The wanted cards if there are any, or else all of them."""
    return select(cards & wanted, cards & wanted, cards)


cdef inline uint32_t tally_at(uint32_t word, int rank) noexcept nogil:
    return (word >> 4 * rank) & 15


cdef inline uint32_t tally_of(int count) noexcept nogil:
    return (<uint32_t>1 << count) - 1


cdef inline uint32_t least_tally(uint32_t word, uint32_t ranks) noexcept nogil:
    """The smallest tally among `ranks`, which has a full nibble for each."""
    word |= ~ranks
    word &= word >> 12
    return word & (word >> 4) & (word >> 8) & 15


cdef inline uint32_t counts_of(uint32_t word) noexcept nogil:
    """Each tally as a plain number in its nibble."""
    word -= (word >> 1) & 0x555555
    return (word & 0x333333) + ((word >> 2) & 0x333333)


cdef inline uint32_t tallies_of(uint32_t counts) noexcept nogil:
    """The inverse of counts_of, for counts of 0 to 4."""
    cdef uint32_t one = counts & EACH_RANK, two = (counts >> 1) & EACH_RANK, four = (counts >> 2) & EACH_RANK
    return one + 3 * (two + (one & two)) + 15 * four


cdef inline Mask each_suit(uint32_t word) noexcept nogil:
    cdef Mask mask
    cdef int suit
    for suit in range(4):
        mask.suit[suit] = word
    return mask


cdef inline bint well_formed(const Mask* mask, uint32_t deck) noexcept nogil:
    """Whether every tally is filled from the bottom, and within the deck's word."""
    cdef uint32_t faults = 0
    cdef int suit
    for suit in range(4):
        faults |= ((mask.suit[suit] >> 1) & 0x777777 & ~mask.suit[suit]) | (mask.suit[suit] & ~deck)
    return faults == 0


cdef inline int size_of(const Mask* mask) noexcept nogil:
    return popcount(mask.suit[0]) + popcount(mask.suit[1]) + popcount(mask.suit[2]) + popcount(mask.suit[3])


cdef inline int copies_of(const Mask* mask, int card) noexcept nogil:
    return popcount(tally_at(mask.suit[suit_of(card)], rank_of(card)))


cdef inline Kinds kinds_of(const Mask* mask) noexcept nogil:
    return ((mask.suit[0] & EACH_RANK) | (mask.suit[1] & EACH_RANK) << 1
            | (mask.suit[2] & EACH_RANK) << 2 | (mask.suit[3] & EACH_RANK) << 3)


cdef inline Kinds kinds_beyond(const Mask* mask, const Mask* other) noexcept nogil:
    """The cards of which `mask` holds more copies than `other`."""
    cdef Kinds kinds = 0
    cdef uint32_t word
    cdef int suit
    for suit in range(4):
        word = mask.suit[suit] & ~other.suit[suit]
        word |= word >> 2
        kinds |= ((word | word >> 1) & EACH_RANK) << suit
    return kinds


cdef inline int size_beyond(const Mask* mask, const Mask* other) noexcept nogil:
    """How many of the cards of `mask` are not in `other`."""
    cdef int suit, size = 0
    for suit in range(4):
        size += popcount(mask.suit[suit] & ~other.suit[suit])
    return size


cdef inline void add_card(Mask* mask, int card) noexcept nogil:
    """The mask must hold fewer than four of the card."""
    cdef uint32_t first = <uint32_t>1 << (card & ~3)
    mask.suit[suit_of(card)] |= (mask.suit[suit_of(card)] & 15 * first) + first


cdef inline Kinds remove_card(Mask* mask, int card) noexcept nogil:
    """The mask must hold the card. Returns the card as a set if that was its last copy."""
    cdef uint32_t first = <uint32_t>1 << (card & ~3)
    cdef uint32_t top = ((mask.suit[suit_of(card)] & 15 * first) + first) >> 1
    mask.suit[suit_of(card)] ^= top
    return (top & first) << suit_of(card)


cdef inline bint fit_together(const Mask* mask, const Mask* other, int copies) noexcept nogil:
    """Whether the two hold at most `copies` of each card between them."""
    cdef uint32_t sums = 0
    cdef int suit
    for suit in range(4):
        sums |= counts_of(mask.suit[suit]) + counts_of(other.suit[suit]) + (7 - copies) * EACH_RANK
    return sums & 8 * EACH_RANK == 0


cdef inline Mask plus(const Mask* mask, const Mask* other) noexcept nogil:
    """The two must fit together."""
    cdef Mask both
    cdef int suit
    for suit in range(4):
        both.suit[suit] = tallies_of(counts_of(mask.suit[suit]) + counts_of(other.suit[suit]))
    return both


cdef inline Mask minus(const Mask* mask, const Mask* other) noexcept nogil:
    """The cards of `mask` that are not in `other`."""
    cdef Mask rest
    cdef int suit
    for suit in range(4):
        rest.suit[suit] = tallies_of(counts_of(mask.suit[suit] & ~other.suit[suit]))
    return rest


cdef inline int list_cards(const Mask* mask, unsigned char* cards) noexcept nogil:
    """Write out the cards, spades first and each suit from its lowest rank. Returns their number."""
    cdef int suit, size = 0
    cdef uint32_t word
    for suit in range(4):
        word = mask.suit[suit]
        while word:
            cards[size] = (lowest(word) & ~3) + suit
            size += 1
            word &= word - 1
    return size
