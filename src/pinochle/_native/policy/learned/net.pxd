# The learned player's net, and the Choice that describes a position and its options to the net.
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
    ROWS = 1 << 15
    ROW_BYTES = 64
    MOST_COMMON = 16
    MOST_BY_SUIT = 6
    MOST_BY_OPTION = 6
    MOST_OPTIONS = 24

# Each kind of choice has a *head*: rows of its own, the first of which is its output row.
cdef enum:
    CARD_ROWS = 3072
    EXCHANGE_ROWS = 1536
    CARD_HEADS = 0  # eight: for leading and following, under each `duty_class` and with a stock
    EXCHANGE_HEADS = 8 * CARD_ROWS  # three: giving, returning and burying
    AUCTION_HEAD = EXCHANGE_HEADS + 3 * EXCHANGE_ROWS
    NAMING_HEAD = AUCTION_HEAD + 2048
    CALLING_HEAD = NAMING_HEAD + 640
    OPENING_HEAD = CALLING_HEAD + 128


# A fact about a position: `index` says which of `size` cases holds, and so picks a row of weights.
ctypedef struct Feature:
    Word index
    int size


# Where features are being written down.
ctypedef struct Rows:
    Word* out
    int stride, count, next_row


# One decision in each lane: the rows that its features picked, as offsets in bytes, and its options.
ctypedef struct Choice:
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
    int head, common_count, suit_count, option_count, options, end_row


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


cdef inline Rows begin_suit(Choice* choice, int first_row, int suit) noexcept nogil:
    return Rows(&choice.by_suit[0][suit], 4, 0, first_row)


cdef inline void note(Rows* rows, Feature feature) noexcept nogil:
    """The mask keeps the row within the net, whatever the feature."""
    rows.out[rows.count * rows.stride] = ((feature.index + rows.next_row) & (ROWS - 1)) * ROW_BYTES
    rows.count += 1
    rows.next_row += feature.size


cdef inline Rows begin_choice(Choice* choice, int head, Word deciding) noexcept nogil:
    """Returns the place for the features that all the options share."""
    choice.head, choice.deciding = head, deciding
    choice.suit_count = choice.option_count = choice.options = 0
    return Rows(&choice.common[0], 1, 0, head + 1)


cdef inline Rows begin_option(Choice* choice, int first_row, Word offered, Move move) noexcept nogil:
    choice.offered[choice.options], choice.move[choice.options] = when(choice.deciding, offered), move
    choice.score[choice.options] = 0
    return Rows(&choice.by_option[0][choice.options], MOST_OPTIONS, 0, first_row)


cdef inline void end_option(Choice* choice, const Rows* rows) noexcept nogil:
    choice.option_count, choice.end_row = rows.count, rows.next_row
    choice.options += 1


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


cdef inline void sum_common(const Choice* choice, const char* weights, Units* sums, int count) noexcept nogil:
    # A single lane is always summed, or GCC warns that its sum may be read unset.
    cdef uint32_t lanes = lanes_of(choice.deciding) if LANES > 1 else 1
    cdef Units first
    cdef int lane
    while lanes:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        first = load_units(weights + in_lane(choice.common, lane))
        store_units(sums + lane, add_rows(first, weights, choice.common + 1, count - 1, 1, lane))


cdef inline void sum_options(
    Choice* choice, const char* weights, int common_rows, int suit_rows, int option_rows
) noexcept nogil:
    """Score every offered option. A *place* is option * LANES + lane, or the same for a suit.

    One loop over places is quicker than a short loop for each option, whose end the CPU mispredicts.
    """
    cdef const char* output = weights + choice.head * ROW_BYTES
    cdef Units common[LANES]
    cdef Units by_suit[4 * LANES]
    cdef Units* shared
    cdef Units units
    cdef uint64_t places
    cdef uint32_t place
    cdef int first = 0
    sum_common(choice, weights, common, common_rows)
    while first < (4 if suit_rows else 0):
        places = places_in(choice.has_suit, first, 4)
        while places:
            place, places = first * LANES + lowest_of_64(places), places & (places - 1)
            units = add_rows(
                load_units(common + place % LANES), weights, choice.by_suit[0], suit_rows, 4, place
            )
            store_units(by_suit + place, units)
        first += 64 // LANES
    first = 0
    while first < choice.options:
        places = places_in(choice.offered, first, choice.options)
        while places:
            place, places = first * LANES + lowest_of_64(places), places & (places - 1)
            shared = &by_suit[in_lane(choice.suit, place) * LANES] if suit_rows else &common[0]
            units = load_units(shared + place % LANES)
            units = add_rows(units, weights, choice.by_option[0], option_rows, MOST_OPTIONS, place)
            set_in_lane(choice.score, place, output_of(units, output))
        first += 64 // LANES


cdef inline void score_options(Choice* choice, const int16_t* net) noexcept nogil:
    """Of equal options, the first is the best."""
    cdef const char* weights = <const char*>net
    cdef Word better, none_yet = 1
    cdef int option
    # Nearly all choices are of a card to follow with or to lead. With constant sizes, the loops unroll.
    if choice.common_count == 11 and choice.suit_count == 2 and choice.option_count == 3:
        sum_options(choice, weights, 11, 2, 3)
    elif choice.common_count == 8 and choice.suit_count == 4 and choice.option_count == 3:
        sum_options(choice, weights, 8, 4, 3)
    else:
        sum_options(choice, weights, choice.common_count, choice.suit_count, choice.option_count)
    choice.best = choice.best_score = 0
    for option in range(choice.options):
        better = when(none_yet | less(choice.best_score, choice.score[option]), choice.offered[option])
        choice.best = choose(better, choice.move[option], choice.best)
        choice.best_score = choose(better, choice.score[option], choice.best_score)
        none_yet = unless(better, none_yet)


cdef inline Move decide(Choice* choice, const Player* player) noexcept nogil:
    score_options(choice, player.weights)
    if player.coach != NULL:
        player.coach(player.trainer, choice)
    return choice.best
