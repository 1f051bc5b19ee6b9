# The quick net, which plays and buries cards in playouts. It scores all the ranks of a suit at once.
#
# Each fact picks a row, as in the full net, but a row has units of its own for each rank: see ranks.h.
# So there are no rows for an option, and no pass over the options.

from libc.stdint cimport int16_t, uint32_t, uint64_t

from ...cards.cardset cimport CardSet
from ...cards.word cimport (
    LANES, Word, bit_at, inlined_word, lanes_of, load_columns, lowest_bit, lowest_of_64, most,
    settle_in_register,
)
from ...rules.ruleset cimport RuleSet
from ..player cimport Sight
from .facts cimport SuitFacts, by_suit, facts_head, note_facts_to_follow, note_facts_to_lead
from .net cimport FACT_ROWS, QUICK_HEADS, ROW_BYTES, Rows, in_lane
from .reading cimport Reading, read_table


cdef extern from "ranks.h" nogil:
    enum:
        RANK_UNITS "PN_RANK_UNITS"
        SUIT_UNITS "PN_SUIT_UNITS"
    ctypedef struct Ranks "pn_ranks":
        pass
    Ranks load_ranks "pn_load_ranks"(const void* row)
    void store_ranks "pn_store_ranks"(void* row, Ranks ranks)
    Ranks add_ranks "pn_add_ranks"(Ranks ranks, const void* row)
    # Raises each of the eight 16-bit keys at `best` to that of a rank whose bit is in `legal`.
    void keep_best "pn_keep_best"(void* best, Ranks ranks, size_t suit, size_t legal)
    size_t byte_at "pn_byte_at"(const Word* word, size_t place)  # 4 * lane, plus the byte from the lowest
    # A bit for each of 64 places, from the first, whose byte is not 0.
    uint64_t bytes_in "pn_bytes_in"(const Word* word, size_t first)


cdef enum:
    MOST_COMMON_ROWS = 6
    ACE_TEN_KING = 0xFFF000


# The facts of one decision in each lane.
ctypedef struct Glance:
    Word common[MOST_COMMON_ROWS]  # as offsets in bytes
    SuitFacts suits
    int first_suit_row


cdef inline bint suits_quick_net(const RuleSet* rules) noexcept nogil:
    """It is told of no stock, and takes the aces, tens and kings for the cards that count most."""
    return (not rules.stock and rules.counters & ACE_TEN_KING == ACE_TEN_KING
            and not rules.high_counters & ~ACE_TEN_KING)


cdef inline int common_rows(bint follows) noexcept nogil:
    return 4 if follows else MOST_COMMON_ROWS


cdef inline int quick_facts(bint follows) noexcept nogil:
    return 4 if follows else 5


cdef inline void take_glance(const Sight* sight, Glance* glance, bint follows) noexcept nogil:
    cdef Rows rows = Rows(
        &glance.common[0], 1, 0, QUICK_HEADS + facts_head(sight.rules, sight.table) * FACT_ROWS)
    cdef Reading reading
    read_table(sight, &reading)
    if follows:
        note_facts_to_follow(&rows, sight, &reading, &glance.suits)
    else:
        note_facts_to_lead(&rows, sight, &reading, &glance.suits)
    glance.first_suit_row = rows.next_row


cdef inline const char* tables_for(
    const Glance* glance, const char* suit_rows, bint follows, size_t place
) noexcept nogil:
    """A *place* is 4 * lane + suit. Each context has a table of 256 rows for each fact."""
    suit_rows += byte_at(&glance.suits.context, place) * (quick_facts(follows) * 256 * ROW_BYTES)
    settle_in_register(suit_rows)
    return suit_rows


cdef inline const char* suit_row(
    const Glance* glance, const char* tables, int fact, size_t place
) noexcept nogil:
    return tables + byte_at(&glance.suits.fact[fact], place) * ROW_BYTES + fact * 256 * ROW_BYTES


cdef inline Ranks common_sum(
    const Glance* glance, const char* weights, bint follows, size_t lane
) noexcept nogil:
    cdef Ranks ranks = load_ranks(weights + in_lane(glance.common, lane))
    cdef int index
    for index in range(1, common_rows(follows)):
        ranks = add_ranks(ranks, weights + in_lane(glance.common + index, lane))
    return ranks


cdef inline Ranks suit_sum(
    Ranks ranks, const Glance* glance, const char* suit_rows, bint follows, size_t place
) noexcept nogil:
    cdef const char* tables = tables_for(glance, suit_rows, follows, place)
    cdef int fact
    for fact in range(quick_facts(follows)):
        ranks = add_ranks(ranks, suit_row(glance, tables, fact, place))
    return ranks


cdef inline CardSet card_of_keys(const uint32_t* keys) noexcept nogil:
    cdef Word columns[4]
    cdef Word best = 0
    cdef int index
    load_columns(columns, keys, 4)
    for index in range(3):
        best = most(best, most(columns[index] >> 16, columns[index] & 0xFFFF))
    return bit_at(~best & 31)


cdef inline CardSet best_card(
    const Sight* sight, const char* weights, CardSet legal, bint follows
) noexcept nogil:
    cdef Ranks common[LANES]
    cdef Word keys[4]  # four words for each lane
    cdef Word ranks = by_suit(legal)
    cdef Glance glance
    cdef uint64_t places
    # A single lane is always summed, or GCC warns that its sum may be read unset.
    cdef uint32_t lanes = lanes_of(legal) if LANES > 1 else 1
    cdef size_t place, lane, first = 0
    # Each branch is compiled apart, knowing what was tested, and so with no loops or spare planes.
    if sight.rules.copies <= 4 and sight.rules.players == 5:
        take_glance(sight, &glance, follows)
    else:
        take_glance(sight, &glance, follows)
    cdef const char* suit_rows = weights + <size_t>glance.first_suit_row * ROW_BYTES
    keys[0] = keys[1] = keys[2] = keys[3] = 0
    while lanes:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        store_ranks(common + lane, common_sum(&glance, weights, follows, lane))
    while first < 4 * LANES:
        places = bytes_in(&ranks, first)
        while places:
            place, places = first + lowest_of_64(places), places & (places - 1)
            keep_best(<char*>keys + place // 4 * 16,
                      suit_sum(load_ranks(common + place // 4), &glance, suit_rows, follows, place),
                      place % 4, byte_at(&ranks, place))
        first += 64
    return card_of_keys(<const uint32_t*><char*>keys)


cdef inline CardSet quick_card(const Sight* sight, const int16_t* weights, CardSet legal) noexcept nogil:
    """The card to play or bury. In a lane where `legal` is empty, it means nothing."""
    if sight.table.clock.trick_size:
        return inlined_word(best_card(sight, <const char*>weights, legal, True))
    return inlined_word(best_card(sight, <const char*>weights, legal, False))
