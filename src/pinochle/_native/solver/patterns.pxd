# What matters about one suit of an ending: who holds its cards, in order, and their points.
#
# The exact ranks do not matter, so many endings have the same patterns, and share what the solver proves.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ..cards.cardset cimport ACE, card_of, just
from .ending cimport BySeat, Ending, count_all, on_side, one_for
from .transpositions cimport Key


cdef enum:
    PATTERNS_A_SUIT = 256


ctypedef struct Pattern:
    Key key
    int won, lost  # points that the side, or its opponents, will take however the play goes


# The patterns lately met, by the suit's layout.
ctypedef struct Patterns:
    uint64_t layouts[4][PATTERNS_A_SUIT]
    Pattern known[4][PATTERNS_A_SUIT]


cdef inline void clear_patterns(Patterns* patterns, const Ending* ending) noexcept nogil:
    cdef int suit
    for suit in range(4):  # A layout's number only falls in play, so slots above it are never read.
        memset(patterns.layouts[suit], 255,
               min(ending.layouts[suit] + 1, <uint64_t>PATTERNS_A_SUIT) * sizeof(uint64_t))


cdef inline Key stirred(Key key, uint64_t word) noexcept nogil:
    key.low = (key.low ^ word) * 0x9E3779B97F4A7C15ULL
    key.high = (key.high + word) * 0xBF58476D1CE4E5B9ULL
    key.low ^= key.low >> 32
    key.high ^= key.high >> 29
    return key


cdef inline bint is_one_seats(BySeat counts) noexcept nogil:
    """Whether just one seat holds any.

    A seat's count is at most 36, and so lies in the low six bits of its byte. Bits of different seats are
    therefore at least three apart.
    """
    cdef BySeat lowest = counts & -counts
    return counts >> 3 < lowest or (counts >> 6 < lowest and lowest & 0x0707070707070707ULL != 0)


cdef inline Key suit_key(const Ending* ending, int suit) noexcept nogil:
    """Neighbouring ranks of equal points that one seat holds alone count as copies of one card."""
    cdef Key key = Key(0x243F6A8885A308D3ULL, 0x13198A2E03707344ULL)
    cdef int rank, points, run_points = 0
    cdef BySeat held, both, run = 0
    for rank in range(ACE + 1):
        held, points = ending.holders[card_of(suit, rank)], ending.rules.card_points[card_of(suit, rank)]
        if held:
            both = held | run
            if points != run_points or not is_one_seats(both):
                key = stirred(stirred(key, run), run_points)
                run, run_points = 0, points
            run += held
    return stirred(stirred(stirred(key, run), run_points), suit)


cdef inline int master_points(const Ending* ending, int trump, BySeat opponents) noexcept nogil:
    """The points on trumps that are above all of the opponents'."""
    cdef int rank, card, points = 0
    for rank in range(ACE, -1, -1):
        card = card_of(trump, rank)
        if ending.holders[card] & opponents:
            break
        points += count_all(ending.holders[card]) * ending.rules.card_points[card]
    return points


cdef inline void read_pattern(Pattern* pattern, const Ending* ending, int suit) noexcept nogil:
    cdef BySeat side = 0
    cdef int seat
    pattern.key, pattern.won, pattern.lost = suit_key(ending, suit), 0, 0
    if ending.trumps & just(suit):
        for seat in range(ending.rules.players):
            side |= 255 * one_for(seat) * on_side(ending, seat)
        pattern.won, pattern.lost = master_points(ending, suit, ~side), master_points(ending, suit, side)


cdef inline const Pattern* pattern_of(Patterns* patterns, const Ending* ending, int suit) noexcept nogil:
    cdef uint64_t layout = ending.layouts[suit], slot = layout % PATTERNS_A_SUIT
    if patterns.layouts[suit][slot] != layout:
        patterns.layouts[suit][slot] = layout
        read_pattern(&patterns.known[suit][slot], ending, suit)
    return &patterns.known[suit][slot]
