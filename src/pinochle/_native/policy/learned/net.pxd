# The learned player's full net, and the Decision that describes a position and its options to it.
#
# Each small feature picks one row of UNITS weights. To score an option, add the rows of the position, of the
# option's suit and of the option itself; set negative sums to 0; and take the dot product with the output
# row. It is all integers.
# The features are worked out in lanes; the rows are then added up for one lane after another.

from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ...cards.word cimport (
    LANES, Word, choose, clamped, lanes_of, least, less, lowest_bit, lowest_of_64, one_if, unless, when,
)
from ...rules.table cimport Move
from ..player cimport Player


cdef extern from "units.h" nogil:
    enum:
        UNITS "PN_UNITS"
    ctypedef struct Units "pn_units":
        pass
    Units load_units "pn_load_units"(const void* row)
    void store_units "pn_store_units"(void* row, Units units)
    Units add_units "pn_add_units"(Units units, const void* row)
    int32_t output_of "pn_output_of"(Units units, const void* row)


cdef enum:
    ONE = 256  # a weight of 1.0 in fixed point, so a score of 1.0 is ONE * ONE
    ROW_BYTES = 64
    MOST_COMMON = 24
    MOST_BY_SUIT = 12
    MOST_BY_OPTION = 8
    MOST_OPTIONS = 24
    MOST_CASES = 2048  # of one feature

# Each kind of choice has a *head*: rows of its own, the first of which is its output row.
# Weights of version 1 are these rows alone, so the features that pick them must keep their meaning and order.
cdef enum:
    CARD_ROWS = 3072
    EXCHANGE_ROWS = 1536
    CARD_HEADS = 0  # eight: for leading and following, under each `duty_class` and with a stock
    EXCHANGE_HEADS = 8 * CARD_ROWS  # three: giving, returning and burying
    AUCTION_HEAD = EXCHANGE_HEADS + 3 * EXCHANGE_ROWS
    NAMING_HEAD = AUCTION_HEAD + 2048
    CALLING_HEAD = NAMING_HEAD + 640
    OPENING_HEAD = CALLING_HEAD + 128

# Further rows of the same heads, which are 0 in weights of version 1; and then the quick net's.
cdef enum:
    FACT_HEADS = 1 << 15  # ten: see `facts_head`
    FACT_ROWS = 10752
    PASSING_FACTS = FACT_HEADS + 10 * FACT_ROWS  # two: giving and returning
    AUCTION_FACTS = PASSING_FACTS + 2 * EXCHANGE_ROWS
    QUICK_HEADS = AUCTION_FACTS + 1024  # ten, likewise
    ROWS = QUICK_HEADS + 10 * FACT_ROWS
    FACT_STEP = 4  # The further rows are multiples of this, so that a file holds each weight in a byte.


# A fact about a position: `index` says which of `size` cases holds, and so picks a row of weights.
ctypedef struct Feature:
    Word index
    int size


# Where features are being written down.
ctypedef struct Rows:
    Word* out
    int stride, count, next_row


# One decision in each lane: the rows that its features picked, as offsets in bytes, and its options.
ctypedef struct Decision:
    Word common[MOST_COMMON]
    Word by_suit[MOST_BY_SUIT][4]
    Word by_option[MOST_BY_OPTION][MOST_OPTIONS]
    Word has_suit[4]  # whether it has an option
    Word offered[MOST_OPTIONS]  # whether the lane has such an option
    Word suit[MOST_OPTIONS]  # its number, if the head has rows by suit
    Move move[MOST_OPTIONS]
    Word score[MOST_OPTIONS]
    Word deciding  # the lanes that are asked
    Word best_score
    Move best
    int head, common_count, suit_count, option_count, options
    int end_row, row_limit  # where its rows end, and where they must


cdef inline Feature one_of(Word index, int size) noexcept nogil:
    cdef Feature feature
    feature.index, feature.size = index, size
    return feature


cdef inline Feature flag(Word test) noexcept nogil:
    return one_of(one_if(test), 2)


cdef inline Feature upto(Word number, int highest) noexcept nogil:
    return one_of(least(number, highest), highest + 1)


cdef inline Feature between(Word number, int low, int high) noexcept nogil:
    return one_of(clamped(number, low, high) - low, high - low + 1)


cdef inline Feature cross(Feature a, Feature b) noexcept nogil:
    return one_of(a.index * b.size + b.index, a.size * b.size)


cdef inline Feature cross3(Feature a, Feature b, Feature c) noexcept nogil:
    return cross(cross(a, b), c)


cdef inline Feature cross4(Feature a, Feature b, Feature c, Feature d) noexcept nogil:
    return cross(cross(a, b), cross(c, d))


cdef inline Feature flags(Word a, Word b, Word c, Word d) noexcept nogil:
    return one_of(when(a, 8) | when(b, 4) | when(c, 2) | when(d, 1), 16)


cdef inline Rows begin_suit(Decision* decision, int first_row, int suit) noexcept nogil:
    return Rows(&decision.by_suit[0][suit], 4, 0, first_row)


cdef inline void note(Rows* rows, Feature feature) noexcept nogil:
    """The mask keeps the row within the net, whatever the feature."""
    rows.out[rows.count * rows.stride] = ((feature.index & MOST_CASES - 1) + rows.next_row) * ROW_BYTES
    rows.count += 1
    rows.next_row += feature.size


cdef inline Rows begin_decision(Decision* decision, int head, Word deciding) noexcept nogil:
    """Returns the place for the features that all the options share."""
    decision.head, decision.deciding, decision.row_limit = head, deciding, FACT_HEADS
    decision.suit_count = decision.option_count = decision.options = 0
    return Rows(&decision.common[0], 1, 0, head + 1)


cdef inline int turn_to_facts(Decision* decision, Rows* rows, int first_row, int size) noexcept nogil:
    """Go on in the head's further rows. Returns the next of its first rows."""
    cdef int next_row = rows.next_row
    rows.next_row, decision.row_limit = first_row, first_row + size
    return next_row


cdef inline Rows begin_option(Decision* decision, int first_row, Word offered, Move move) noexcept nogil:
    decision.offered[decision.options] = when(decision.deciding, offered)
    decision.move[decision.options], decision.score[decision.options] = move, 0
    return Rows(&decision.by_option[0][decision.options], MOST_OPTIONS, 0, first_row)


cdef inline void end_option(Decision* decision, const Rows* rows) noexcept nogil:
    decision.option_count, decision.end_row = rows.count, rows.next_row
    decision.options += 1


cdef inline uint32_t in_lane(const Word* word, size_t lane) noexcept nogil:
    cdef uint32_t value
    memcpy(&value, <const char*>word + 4 * lane, 4)
    return value


cdef inline void set_in_lane(Word* word, size_t lane, int32_t value) noexcept nogil:
    memcpy(<char*>word + 4 * lane, &value, 4)


cdef inline Units add_rows(
    Units units, const char* weights, const Word* rows, int count, int stride, size_t place
) noexcept nogil:
    cdef int index
    for index in range(count):
        units = add_units(units, weights + in_lane(rows + index * stride, place))
    return units


cdef inline uint64_t places_in(const Word* words, int first, int end) noexcept nogil:
    """A bit for each lane that is not 0, in as many words from `first` as 64 bits have room for."""
    cdef uint64_t places = 0
    cdef int index
    for index in range(min(end - first, 64 // LANES)):
        places |= <uint64_t>lanes_of(words[first + index]) << index * LANES
    return places


cdef inline void sum_common(
    const Decision* decision, const char* weights, Units* sums, int count
) noexcept nogil:
    # A single lane is always summed, or GCC warns that its sum may be read unset.
    cdef uint32_t lanes = lanes_of(decision.deciding) if LANES > 1 else 1
    cdef Units first
    cdef int lane
    while lanes:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        first = load_units(weights + in_lane(decision.common, lane))
        store_units(sums + lane, add_rows(first, weights, decision.common + 1, count - 1, 1, lane))


cdef inline void sum_options(
    Decision* decision, const char* weights, int common_rows, int suit_rows, int option_rows
) noexcept nogil:
    """Score every offered option. A *place* is option * LANES + lane, or the same for a suit.

    One loop over places is quicker than a short loop for each option, whose end the CPU mispredicts.
    """
    cdef const char* output = weights + decision.head * ROW_BYTES
    cdef Units common[LANES]
    cdef Units by_suit[4 * LANES]
    cdef Units* shared
    cdef Units units
    cdef uint64_t places
    cdef uint32_t place
    cdef int first = 0
    sum_common(decision, weights, common, common_rows)
    while first < (4 if suit_rows else 0):
        places = places_in(decision.has_suit, first, 4)
        while places:
            place, places = first * LANES + lowest_of_64(places), places & (places - 1)
            units = add_rows(
                load_units(common + place % LANES), weights, decision.by_suit[0], suit_rows, 4, place
            )
            store_units(by_suit + place, units)
        first += 64 // LANES
    first = 0
    while first < decision.options:
        places = places_in(decision.offered, first, decision.options)
        while places:
            place, places = first * LANES + lowest_of_64(places), places & (places - 1)
            shared = &by_suit[in_lane(decision.suit, place) * LANES] if suit_rows else &common[0]
            units = load_units(shared + place % LANES)
            units = add_rows(units, weights, decision.by_option[0], option_rows, MOST_OPTIONS, place)
            set_in_lane(decision.score, place, output_of(units, output))
        first += 64 // LANES


cdef inline void score_options(Decision* decision, const int16_t* net) noexcept nogil:
    """Of equal options, the first is the best."""
    cdef const char* weights = <const char*>net
    cdef Word better, none_yet = 1
    cdef int option
    # Nearly all choices are of a card to follow with or to lead. With constant sizes, the loops unroll.
    if decision.common_count == 20 and decision.suit_count == 8 and decision.option_count == 4:
        sum_options(decision, weights, 20, 8, 4)
    elif decision.common_count == 23 and decision.suit_count == 12 and decision.option_count == 4:
        sum_options(decision, weights, 23, 12, 4)
    else:
        sum_options(decision, weights, decision.common_count, decision.suit_count, decision.option_count)
    decision.best = decision.best_score = 0
    for option in range(decision.options):
        better = when(none_yet | less(decision.best_score, decision.score[option]), decision.offered[option])
        decision.best = choose(better, decision.move[option], decision.best)
        decision.best_score = choose(better, decision.score[option], decision.best_score)
        none_yet = unless(better, none_yet)


cdef inline Move decide(Decision* decision, const Player* player) noexcept nogil:
    score_options(decision, player.weights)
    if player.coach != NULL:
        player.coach(player.trainer, decision)
    return decision.best
