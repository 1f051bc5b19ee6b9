/* One SSE2 register, which every x86-64 CPU has. */
#include <emmintrin.h>

#define PN_REGISTER_LANES 4
typedef PN_UNALIASED(__m128i, 16) reg;
#define X(name) _mm_##name
#define BITS(name) _mm_##name##_si128
#include "word_x86.h"

PN_INLINE reg r_equal(reg a, reg b) { return X(cmpeq_epi32)(a, b); }
PN_INLINE reg r_less(reg a, reg b) { return X(cmpgt_epi32)(b, a); }
PN_INLINE reg r_is_zero(reg a) { return r_equal(a, BITS(setzero)()); }
PN_INLINE reg r_blend(reg mask, reg a, reg b) { return r_xor(b, r_and(mask, r_xor(a, b))); }
PN_INLINE reg r_when(reg test, reg a) { return BITS(andnot)(r_is_zero(test), a); }
PN_INLINE reg r_unless(reg test, reg a) { return r_and(r_is_zero(test), a); }
PN_INLINE reg r_one_if(reg test) { return r_when(test, r_all(1)); }
PN_INLINE reg r_choose(reg test, reg a, reg b) { return r_blend(r_is_zero(test), b, a); }
PN_INLINE reg r_least(reg a, reg b) { return r_blend(r_less(a, b), a, b); }
PN_INLINE reg r_most(reg a, reg b) { return r_blend(r_less(a, b), b, a); }
PN_INLINE uint32_t r_lanes_of(reg a) { return 0xFu ^ (uint32_t)X(movemask_ps)(X(castsi128_ps)(r_is_zero(a))); }

PN_INLINE reg r_multiply(reg a, reg b) {
    reg even = X(mul_epu32)(a, b), odd = X(mul_epu32)(X(srli_epi64)(a, 32), X(srli_epi64)(b, 32));
    return X(unpacklo_epi32)(X(shuffle_epi32)(even, 8), X(shuffle_epi32)(odd, 8));
}

/* The number of bits in each nibble. */
PN_INLINE reg r_count_nibbles(reg a) {
    a = r_subtract(a, r_and(r_right(a, 1), X(set1_epi8)(0x55)));
    return r_add(r_and(a, X(set1_epi8)(0x33)), r_and(r_right(a, 2), X(set1_epi8)(0x33)));
}
PN_INLINE reg r_count(reg a) {
    a = r_count_nibbles(a);
    a = r_and(r_add(a, r_right(a, 4)), X(set1_epi8)(15));
    return X(madd_epi16)(X(srli_epi16)(r_add(a, X(slli_epi16)(a, 8)), 8), X(set1_epi16)(1));
}

/* As a float's exponent. 2**31 is out of range, for which the conversion gives just that bit. */
PN_INLINE reg r_bit_at(reg place) {
    return X(cvttps_epi32)(X(castsi128_ps)(r_left(r_add(place, r_all(127)), 23)));
}
PN_INLINE reg r_look_up(const int32_t *row, reg index) {
    index = r_and(index, r_all(7));
    return X(setr_epi32)(row[X(cvtsi128_si32)(index)], row[X(extract_epi16)(index, 2)],
                         row[X(extract_epi16)(index, 4)], row[X(extract_epi16)(index, 6)]);
}
PN_INLINE reg r_load_bytes(const int8_t *from) { return X(setr_epi32)(from[0], from[1], from[2], from[3]); }
PN_INLINE reg r_load_rows(const uint32_t *first, size_t) { return r_load_row(first); }
PN_INLINE void r_store_rows(uint32_t *first, size_t, reg a) { r_store_row(first, a); }
