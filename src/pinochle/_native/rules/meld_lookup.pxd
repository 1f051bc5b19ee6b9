# A hand's total meld from tables, which is the quickest way without vectors.
#
# meld.pxd works out every entry. The tables hold for hands of up to four copies, without a roundhouse bonus.

from libc.stdint cimport int32_t, uint32_t

from ..cards.cardset cimport ACE, DIAMONDS, EACH_RANK, JACK, KING, NONE, QUEEN, SPADES
from ..cards.packed cimport Packed, least_tally, tally_of
from ..cards.word cimport first_lane
from .meld cimport plain_points, trump_gain
from .ruleset cimport MeldTable


# The indexes are raw tallies (0, 1, 3, 7 or 15), so most entries are never read and take no cache.
ctypedef struct MeldLookup:
    bint applies
    uint32_t run_ranks
    int32_t marriages[256]  # by kings and queens
    int32_t pinochles[16]
    int32_t aces[16]
    int32_t dix[16]
    int32_t other_arounds[4096]  # by the sets of kings, queens and jacks
    int32_t runs[4096]  # what being trump adds, but for the dix: by kings, queens and runs


cdef inline int plain_of(
    const MeldTable* table, uint32_t spades, uint32_t diamonds, uint32_t rest
) noexcept nogil:
    cdef Packed hand
    hand.half[0][SPADES], hand.half[0][DIAMONDS] = spades, diamonds
    hand.half[0][1] = hand.half[0][3] = rest
    return first_lane(plain_points(table, &hand, 1))


cdef inline int gain_of_trumps(const MeldTable* table, uint32_t trumps) noexcept nogil:
    return first_lane(trump_gain(table, trumps, 0, 1))


cdef inline void prepare_lookup(MeldLookup* lookup, const MeldTable* table) noexcept nogil:
    cdef uint32_t tally, pair, suit
    cdef int count, kings, queens
    lookup.applies = not table.has_roundhouse_bonus
    lookup.run_ranks = table.run_ranks
    for count in range(5):
        tally = tally_of(count)
        lookup.pinochles[tally] = plain_of(table, tally << 4 * QUEEN, tally << 4 * JACK, 0)
        lookup.aces[tally] = plain_of(table, tally << 4 * ACE, tally << 4 * ACE, tally << 4 * ACE)
        lookup.dix[tally] = gain_of_trumps(table, tally)
    for kings in range(5):
        for queens in range(5):
            pair = tally_of(kings) << 4 | tally_of(queens)
            lookup.marriages[pair] = plain_of(table, pair << 4 * QUEEN, 0, 0)
            for count in range(5):
                tally = tally_of(count)
                suit = pair << 4 * QUEEN | tally << 4 * JACK
                lookup.other_arounds[suit >> 4] = (
                    plain_of(table, suit, suit, suit) - 4 * lookup.marriages[pair]
                    - lookup.pinochles[tally & pair])
                suit = pair << 4 * QUEEN | tally * (table.run_ranks & EACH_RANK)
                lookup.runs[pair << 4 | tally] = gain_of_trumps(table, suit) - lookup.dix[suit & 15]


cdef inline uint32_t kings_and_queens(uint32_t suit) noexcept nogil:
    return suit >> 4 * (KING - 1) & 255


cdef inline int looked_up_gain(const MeldLookup* lookup, uint32_t trumps) noexcept nogil:
    cdef uint32_t runs = first_lane(least_tally(trumps, lookup.run_ranks))
    return lookup.runs[kings_and_queens(trumps) << 4 | runs] + lookup.dix[trumps & 15]


cdef inline int looked_up_meld(const MeldLookup* lookup, const uint32_t* suits, int trump) noexcept nogil:
    """Every index is masked, so even a malformed hand cannot read outside the tables."""
    cdef uint32_t sets = suits[0] & suits[1] & suits[2] & suits[3]
    cdef int suit, points = lookup.other_arounds[sets >> 4 & 4095] + lookup.aces[sets >> 4 * ACE & 15]
    points += lookup.pinochles[suits[SPADES] >> 4 * QUEEN & suits[DIAMONDS] >> 4 * JACK & 15]
    for suit in range(4):
        points += lookup.marriages[kings_and_queens(suits[suit])]
    return points if trump == NONE else points + looked_up_gain(lookup, suits[trump])
