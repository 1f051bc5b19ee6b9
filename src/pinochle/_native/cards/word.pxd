# A Word is 32 bits of each of LANES deals, which are played side by side.
#
# Cython is told that it is an integer. It is one in `_core`, where LANES is 1; in `_lanes` it is a vector.
# Code compiled for both must not branch on a Word: it uses `choose`, `when` and `unless`, for which any
# lane that is not 0 is true. Options of the rules are the same in every lane, and stay ordinary branches.

from libc.stdint cimport int8_t, int32_t, uint32_t, uint64_t


cdef extern from "word.h" nogil:
    ctypedef uint32_t Word "pn_word"
    enum:
        LANES "PN_LANES"

    Word choose "pn_choose"(Word test, Word then, Word otherwise)
    Word when "pn_when"(Word test, Word then)  # or else 0
    Word unless "pn_unless"(Word test, Word otherwise)  # or else 0
    Word one_if "pn_one_if"(Word test)  # or else 0

    # These take their arguments as signed. A comparison gives all ones or 0.
    Word less "pn_less"(Word a, Word b)
    Word equal "pn_equal"(Word a, Word b)
    Word least "pn_least"(Word a, Word b)
    Word most "pn_most"(Word a, Word b)
    Word scaled_down "pn_scaled_down"(Word a, int bits)
    Word quotient "pn_quotient"(Word a, Word b)  # toward zero; exact below 2**22, and `b` must not be 0

    Word count "pn_count"(Word bits)
    Word count_nibble "pn_count_nibble"(Word bits)  # of the lowest four bits
    Word bit_at "pn_bit_at"(Word place)  # from 0 to 31
    Word look_up "pn_look_up"(const int32_t* row, Word index)  # in a row of eight

    bint any_lane "pn_any"(Word test)
    uint32_t lanes_of "pn_lanes_of"(Word test)  # a bit for each lane that is not 0
    uint32_t first_lane "pn_first_lane"(Word word)

    Word load "pn_load"(const void* words)
    Word load_bytes "pn_load_bytes"(const int8_t* numbers)
    void store "pn_store"(void* words, Word word)
    # Four Words, from or to a row of four for each lane. The rows lie `stride` words apart.
    void load_columns "pn_load_columns"(Word* columns, const uint32_t* rows, size_t stride)
    void store_columns "pn_store_columns"(uint32_t* rows, size_t stride, const Word* columns)

    # For plain integers.
    int popcount "pn_popcount"(uint32_t bits)
    int lowest_bit "pn_lowest_bit"(uint32_t bits)
    int lowest_of_64 "pn_lowest_of_64"(uint64_t bits)
    int highest_bit "pn_highest_bit"(uint32_t bits)
    uint64_t wide_product "pn_wide_product"(uint64_t* a, uint64_t b)  # the upper half; the lower goes to `a`
    void prefetch "PN_PREFETCH"(const void* address)
    void settle_in_register "PN_SETTLED"(const char* address)
    bint inlined "PN_INLINED"(bint call)  # compiles the call, and all that it calls, as one piece
    Word inlined_word "PN_INLINED"(Word call)


cdef enum:
    MAX_LANES = 32
    YES = -1  # as a Word, all ones


cdef inline Word same(uint32_t value) noexcept nogil:
    """The value in every lane."""
    return value


cdef inline uint64_t high_product(uint64_t a, uint32_t b) noexcept nogil:
    return wide_product(&a, b)


cdef inline Word clamped(Word value, Word low, Word high) noexcept nogil:
    return least(most(value, low), high)
