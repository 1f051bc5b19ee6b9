# The gradients of both nets, and the step that follows them.
#
# Floats use only operations that IEEE 754 rounds one way, in a fixed order, so every machine learns alike.

from libc.math cimport sqrtf
from libc.stdint cimport int8_t, int16_t
from libc.string cimport memset

from pinochle._native.cards.word cimport Word, lowest_bit
from pinochle._native.policy.learned.net cimport (
    FACT_HEADS, FACT_STEP, MOST_OPTIONS, ONE, QUICK_HEADS, ROW_BYTES, UNITS, Decision, Units, add_rows,
    in_lane, load_units, store_units,
)
from pinochle._native.policy.learned.quick cimport (
    RANK_UNITS, SUIT_UNITS, Glance, Ranks, common_rows, common_sum, quick_facts, store_ranks, suit_row,
    suit_sum, tables_for,
)

cdef enum:
    QUICK_ONE = 12  # a weight of 1.0 in the quick net
    SHARPENING = 2  # The quick net aims at the full net's scores times this, since only the best card counts.


ctypedef struct Gradient:
    int16_t* net
    float* full  # UNITS sums for each row of the full net
    float* quick  # SUIT_UNITS sums for each row of the quick one
    unsigned char* touched  # by row


cdef inline float exponential(float power) noexcept nogil:
    """About e ** power, for a power of 0 or less. libm's exp would differ from machine to machine."""
    cdef float value = 1 + max(power, <float>-30) / 64
    for _ in range(6):
        value *= value
    return value


cdef inline float score_in(const Word* score, int lane) noexcept nogil:
    return <float><int>in_lane(score, lane) / (ONE * ONE)


cdef inline void pull_full_row(Gradient* gradient, size_t row, const float* pull) noexcept nogil:
    cdef float* sums = gradient.full + UNITS * row
    cdef int unit
    gradient.touched[row] = True
    for unit in range(UNITS):
        sums[unit] += pull[unit]


cdef inline void pull_full_rows(
    Gradient* gradient, const float* pull, const Word* rows, int count, int stride, int lane
) noexcept nogil:
    cdef int index
    for index in range(count):
        pull_full_row(gradient, in_lane(rows + index * stride, lane) // ROW_BYTES, pull)


cdef inline void pull_scores(
    Gradient* gradient, const Decision* decision, int lane, const int* options, const float* pulls, int count
) noexcept nogil:
    """Raise the full net's score of each of these options by its pull."""
    cdef const char* weights = <const char*>gradient.net
    cdef const int16_t* output = gradient.net + UNITS * decision.head
    cdef int16_t units[UNITS]
    cdef float on_output[UNITS]
    cdef float on_common[UNITS]
    cdef float on_option[UNITS]
    cdef const Word* suit_rows
    cdef const Word* option_rows
    cdef Units sums, common = load_units(weights + in_lane(decision.common, lane))
    cdef int index, unit, suit
    cdef float pull
    common = add_rows(common, weights, decision.common + 1, decision.common_count - 1, 1, lane)
    memset(on_output, 0, sizeof(on_output))
    memset(on_common, 0, sizeof(on_common))
    for index in range(count):
        suit = in_lane(decision.suit + options[index], lane) if decision.suit_count else 0
        suit_rows = &decision.by_suit[0][suit]
        option_rows = &decision.by_option[0][options[index]]
        sums = add_rows(common, weights, suit_rows, decision.suit_count, 4, lane)
        store_units(units, add_rows(sums, weights, option_rows, decision.option_count, MOST_OPTIONS, lane))
        pull = pulls[index] / ONE
        for unit in range(UNITS):
            on_option[unit] = pull * <float>(output[unit] * (units[unit] > 0))
            on_output[unit] += pull * <float>(units[unit] * (units[unit] > 0))
            on_common[unit] += on_option[unit]
        pull_full_rows(gradient, on_option, suit_rows, decision.suit_count, 4, lane)
        pull_full_rows(gradient, on_option, option_rows, decision.option_count, MOST_OPTIONS, lane)
    pull_full_rows(gradient, on_common, decision.common, decision.common_count, 1, lane)
    pull_full_row(gradient, decision.head, on_output)


cdef inline void pull_quick_row(Gradient* gradient, size_t row, const float* pull) noexcept nogil:
    cdef float* sums = gradient.quick + SUIT_UNITS * (row - QUICK_HEADS)
    cdef int unit
    gradient.touched[row] = True
    for unit in range(SUIT_UNITS):
        sums[unit] += pull[unit]


cdef inline int unit_sign(int unit) noexcept nogil:
    return 1 if unit % RANK_UNITS < RANK_UNITS // 2 else -1


cdef inline void to_chances(float* scores, int count) noexcept nogil:
    cdef float best = scores[0], total = 0
    cdef int index
    for index in range(count):
        best = max(best, scores[index])
    for index in range(count):
        scores[index] = exponential(scores[index] - best)
        total += scores[index]
    for index in range(count):
        scores[index] /= total


cdef inline void imitate(
    Gradient* gradient, const Decision* decision, const Glance* glance, bint follows, int lane
) noexcept nogil:
    """Pull the quick net's chances for the cards toward the full net's."""
    cdef const char* weights = <const char*>gradient.net
    cdef const char* suit_rows = weights + glance.first_suit_row * ROW_BYTES
    cdef const char* tables
    cdef const char* row
    cdef Ranks common = common_sum(glance, weights, follows, lane)
    cdef int8_t units[4][SUIT_UNITS]
    cdef float pulls[4][SUIT_UNITS]
    cdef float on_common[SUIT_UNITS]
    cdef float wanted[MOST_OPTIONS]
    cdef float chances[MOST_OPTIONS]
    cdef int cards[MOST_OPTIONS]
    cdef int option, suit, unit, first, score, index, count = 0
    cdef float worst = 0
    for suit in range(4):
        if in_lane(decision.has_suit + suit, lane):
            store_ranks(units[suit], suit_sum(common, glance, suit_rows, follows, 4 * lane + suit))
    for option in range(decision.options):
        if in_lane(decision.offered + option, lane):
            cards[count], score = lowest_bit(in_lane(decision.move + option, lane)), 0
            suit, first = cards[count] & 3, (cards[count] >> 2) * RANK_UNITS
            for unit in range(RANK_UNITS):
                score += unit_sign(unit) * max(units[suit][first + unit], 0)
            wanted[count] = SHARPENING * score_in(decision.score + option, lane)
            chances[count] = <float>score / QUICK_ONE
            count += 1
    to_chances(wanted, count)
    to_chances(chances, count)
    for index in range(count):
        worst = max(worst, wanted[index] - chances[index])
    if worst < 0.004:  # There is next to nothing to learn.
        return
    memset(pulls, 0, sizeof(pulls))
    memset(on_common, 0, sizeof(on_common))
    for index in range(count):
        suit, first = cards[index] & 3, (cards[index] >> 2) * RANK_UNITS
        for unit in range(RANK_UNITS):
            pulls[suit][first + unit] = (wanted[index] - chances[index]) * <float>(
                unit_sign(unit) * (units[suit][first + unit] > 0) * (units[suit][first + unit] < 127))
    for suit in range(4):
        if in_lane(decision.has_suit + suit, lane):
            for unit in range(SUIT_UNITS):
                on_common[unit] += pulls[suit][unit]
            tables = tables_for(glance, suit_rows, follows, 4 * lane + suit)
            for index in range(quick_facts(follows)):
                row = suit_row(glance, tables, index, 4 * lane + suit)
                pull_quick_row(gradient, (row - weights) // ROW_BYTES, pulls[suit])
    for index in range(common_rows(follows)):
        pull_quick_row(gradient, in_lane(glance.common + index, lane) // ROW_BYTES, on_common)


# How one part of the nets follows its gradient. A gradient well under `floor` is followed in proportion.
ctypedef struct Pace:
    float rate, floor, decay


ctypedef struct Paces:
    Pace first, further, quick


cdef inline void follow(
    float* state, float* one, float* other, int units, Pace pace, float limit
) noexcept nogil:
    """A step of RMSProp. `state` has a row's weights, and then their mean squared gradients."""
    cdef float weight, pull
    cdef int unit
    for unit in range(units):
        pull = one[unit] + other[unit]
        state[units + unit] = <float>0.98 * state[units + unit] + <float>0.02 * pull * pull
        weight = state[unit] * (1 - pace.rate * pace.decay)
        weight += pace.rate * pull / (sqrtf(state[units + unit]) + pace.floor)
        state[unit] = min(max(weight, -limit), limit)
    memset(one, 0, units * sizeof(float))
    memset(other, 0, units * sizeof(float))


cdef inline int nearest(float number) noexcept nogil:
    return <int>(number + <float>4096.5) - 4096


cdef inline void follow_row(
    Gradient* one, Gradient* other, int row, float* full, float* quick, const Paces* paces
) noexcept nogil:
    cdef int16_t* weights = one.net + UNITS * row
    cdef int unit, place = UNITS * row if row < QUICK_HEADS else SUIT_UNITS * (row - QUICK_HEADS)
    cdef float* state = (full if row < QUICK_HEADS else quick) + 2 * place
    one.touched[row] = other.touched[row] = False
    if row < FACT_HEADS:
        follow(state, one.full + place, other.full + place, UNITS, paces.first, 5)
        for unit in range(UNITS):
            weights[unit] = nearest(state[unit] * ONE)
    elif row < QUICK_HEADS:
        follow(state, one.full + place, other.full + place, UNITS, paces.further,
               <float>127 * FACT_STEP / ONE)
        for unit in range(UNITS):
            weights[unit] = FACT_STEP * nearest(state[unit] * (ONE // FACT_STEP))
    else:
        follow(state, one.quick + place, other.quick + place, SUIT_UNITS, paces.quick, <float>127 / QUICK_ONE)
        for unit in range(SUIT_UNITS):
            (<int8_t*>weights)[unit] = nearest(state[unit] * QUICK_ONE)
