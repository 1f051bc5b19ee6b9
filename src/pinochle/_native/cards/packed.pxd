# The packed form of a hand, which users see too: a word for each suit, with a nibble for each rank and a
# bit for each copy.
#
# Such a nibble is a *tally*. It fills from the bottom, so AND keeps the smaller count.
# The fifth and sixth copies have a second *half* of four words, in the same layout.

from libc.stdint cimport uint32_t

from .cards cimport Cards
from .cardset cimport EACH_RANK, CardSet
from .word cimport Word, when


ctypedef struct Packed:
    Word half[2][4]


cdef inline uint32_t tally_of(int count) noexcept nogil:
    return (<uint32_t>1 << count) - 1


cdef inline Word tally_at(Word suit, int rank) noexcept nogil:
    return suit >> 4 * rank & 15


cdef inline Word least_tally(Word suit, uint32_t ranks) noexcept nogil:
    """The smallest tally among `ranks`, which has a full nibble for each."""
    suit |= ~ranks
    suit &= suit >> 12
    return suit & suit >> 4 & suit >> 8 & 15


cdef inline Word counts_of(Word suit) noexcept nogil:
    """Each tally as a plain number in its nibble."""
    suit -= suit >> 1 & 0x555555
    return (suit & 0x333333) + (suit >> 2 & 0x333333)


cdef inline void pack_counts(Packed* hand, int suit, Word counts, int halves) noexcept nogil:
    """Set a suit from a plain number, of 0 to 6, in each nibble."""
    cdef Word one = counts & EACH_RANK, two = counts >> 1 & EACH_RANK, four = counts >> 2 & EACH_RANK
    hand.half[0][suit] = (one + 3 * (two + (one & two))) | 15 * four
    if halves > 1:
        hand.half[1][suit] = (four & (one | two)) | (four & two) << 1


cdef inline Word malformed(const Packed* hand, const uint32_t* deck, int halves) noexcept nogil:
    """Not 0 if a tally has a gap, or goes beyond `deck`, which has a suit's word for each half."""
    cdef Word held, gaps, faults = 0
    cdef int half, suit
    for half in range(halves):
        held = gaps = 0
        for suit in range(4):
            held |= hand.half[half][suit]
            gaps |= hand.half[half][suit] >> 1 & ~hand.half[half][suit]
            if half:
                faults |= hand.half[1][suit] & ~(hand.half[0][suit] >> 3) & EACH_RANK
        faults |= (held & ~deck[half]) | (gaps & 0x777777)
    return faults


cdef inline Word in_suit(const Word* suits, CardSet suit) noexcept nogil:
    """That suit's word, or 0 for no suit."""
    return (when(suit & 1, suits[0]) | when(suit & 2, suits[1])
            | when(suit & 4, suits[2]) | when(suit & 8, suits[3]))


cdef inline void swap_bits(Word* low, Word* high, int apart, uint32_t mask) noexcept nogil:
    cdef Word change = (low[0] >> apart ^ high[0]) & mask
    low[0] ^= change << apart
    high[0] ^= change


cdef inline void transpose(Word* out, Word a, Word b, Word c, Word d) noexcept nogil:
    """Four suits to four planes, or back: within each rank, bit i of word j becomes bit j of word i."""
    swap_bits(&a, &b, 1, 0x555555)
    swap_bits(&c, &d, 1, 0x555555)
    swap_bits(&a, &c, 2, 0x333333)
    swap_bits(&b, &d, 2, 0x333333)
    out[0], out[1], out[2], out[3] = a, b, c, d


cdef inline Packed pack(const Cards* cards, int halves) noexcept nogil:
    cdef Packed hand
    cdef int suit
    transpose(hand.half[0], cards.plane[0], cards.plane[1], cards.plane[2], cards.plane[3])
    for suit in range(4):
        hand.half[1][suit] = 0
    if halves > 1:
        transpose(hand.half[1], cards.plane[4], cards.plane[5], 0, 0)
    return hand


cdef inline void count_by_suit(Word* counts, const Cards* cards) noexcept nogil:
    """For each suit, the copies of each rank as a plain number in its nibble."""
    cdef Packed hand = pack(cards, 2)
    cdef int suit
    for suit in range(4):
        counts[suit] = counts_of(hand.half[0][suit]) + counts_of(hand.half[1][suit])


cdef inline Cards unpack(const Packed* hand, int halves) noexcept nogil:
    cdef Cards cards
    cdef Word more[4]
    transpose(cards.plane, hand.half[0][0], hand.half[0][1], hand.half[0][2], hand.half[0][3])
    cards.plane[4] = cards.plane[5] = 0
    if halves > 1:
        transpose(more, hand.half[1][0], hand.half[1][1], hand.half[1][2], hand.half[1][3])
        cards.plane[4], cards.plane[5] = more[0], more[1]
    return cards


cdef inline Packed packed_from_counts(const Word* counts) noexcept nogil:
    cdef Packed hand
    cdef int suit
    for suit in range(4):
        pack_counts(&hand, suit, counts[suit], 2)
    return hand


cdef inline Cards cards_from_counts(const Word* counts, int halves) noexcept nogil:
    cdef Packed hand = packed_from_counts(counts)
    return unpack(&hand, halves)
