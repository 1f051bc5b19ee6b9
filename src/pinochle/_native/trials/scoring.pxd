# Scores the meld of an array of packed hands, a hand in each lane.

from libc.stdint cimport int8_t, int32_t, uint32_t, uintptr_t

from ..cards.cardset cimport NONE
from ..cards.packed cimport Packed, malformed
from ..cards.word cimport (
    LANES, Word, any_lane, equal, inlined, load_bytes, load_columns, prefetch, store, store_columns,
)
from ..rules.meld cimport plain_points, trump_gain
from ..rules.ruleset cimport MeldTable, RuleSet
from .kernels cimport EVERY_TRUMP, TRUMP_BY_ROW


cdef enum:
    BYTES_AHEAD = 2048


cdef inline Word numbered_suit(const Word* suits, Word number) noexcept nogil:
    """0 for any number but a suit's."""
    return ((suits[0] & equal(number, 0)) | (suits[1] & equal(number, 1))
            | (suits[2] & equal(number, 2)) | (suits[3] & equal(number, 3)))


cdef inline bint score_halves(
    const RuleSet* rules, const uint32_t* hands, size_t rows, int halves, int trump, const int8_t* trumps,
    int32_t* out,
) noexcept nogil:
    cdef MeldTable table = rules.melds  # `out` cannot alias a local copy, so it may stay in registers.
    cdef uint32_t deck[2]
    cdef Packed hand
    cdef Word by_suit[4]
    cdef Word points, number, low, high, faults = 0
    cdef size_t group, row
    cdef int half, suit, line
    deck[0], deck[1] = rules.packed_deck[0], rules.packed_deck[1]
    for suit in range(4):
        hand.half[1][suit] = 0
    for group in range(rows // LANES):
        row = group * LANES
        for line in range(LANES * halves // 4):
            # Added as integers, since a pointer may not pass the array's end. A prefetch there is harmless.
            prefetch(<const void*>(<uintptr_t>(hands + 4 * halves * row) + BYTES_AHEAD + 64 * line))
        for half in range(halves):
            load_columns(hand.half[half], hands + 4 * (halves * row + half), 4 * halves)
        faults |= malformed(&hand, deck, halves)
        points = plain_points(&table, &hand, halves)
        if trump == EVERY_TRUMP:
            for suit in range(4):
                by_suit[suit] = points + trump_gain(&table, hand.half[0][suit], hand.half[1][suit], halves)
            store_columns(<uint32_t*>out + 4 * row, 4, by_suit)
            continue
        if trump != NONE:
            if trump == TRUMP_BY_ROW:
                number = load_bytes(trumps + row)
                low, high = numbered_suit(hand.half[0], number), numbered_suit(hand.half[1], number)
            else:
                low, high = hand.half[0][trump], hand.half[1][trump]
            points += trump_gain(&table, low, high, halves)
        store(out + row, points)
    return not any_lane(faults)


cdef inline bint score_rows(
    const RuleSet* rules, const uint32_t* hands, size_t rows, int halves, int trump, const int8_t* trumps,
    int32_t* out,
) noexcept nogil:
    if halves == 1:
        return inlined(score_halves(rules, hands, rows, 1, trump, trumps, out))
    return inlined(score_halves(rules, hands, rows, 2, trump, trumps, out))
