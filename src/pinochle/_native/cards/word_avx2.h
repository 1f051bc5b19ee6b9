/* One AVX2 register. */
#include <immintrin.h>

#define PN_REGISTER_LANES 8
typedef PN_UNALIASED(__m256i, 32) reg;
#define X(name) _mm256_##name
#define BITS(name) _mm256_##name##_si256
#define EACH_ROW _mm256_broadcastsi128_si256
#include "word_x86.h"

PN_INLINE reg r_equal(reg a, reg b) { return X(cmpeq_epi32)(a, b); }
PN_INLINE reg r_less(reg a, reg b) { return X(cmpgt_epi32)(b, a); }
PN_INLINE reg r_is_zero(reg a) { return r_equal(a, BITS(setzero)()); }
PN_INLINE reg r_when(reg test, reg a) { return BITS(andnot)(r_is_zero(test), a); }
PN_INLINE reg r_unless(reg test, reg a) { return r_and(r_is_zero(test), a); }
PN_INLINE reg r_choose(reg test, reg a, reg b) { return X(blendv_epi8)(a, b, r_is_zero(test)); }
PN_INLINE uint32_t r_lanes_of(reg a) { return 0xFFu ^ (uint32_t)X(movemask_ps)(X(castsi256_ps)(r_is_zero(a))); }
PN_INLINE reg r_look_up(const int32_t *row, reg index) {
    return X(permutevar8x32_epi32)(r_load((const uint32_t *)row), index);
}
PN_INLINE reg r_load_bytes(const int8_t *from) { return X(cvtepi8_epi32)(_mm_loadl_epi64((const __m128i *)from)); }
PN_INLINE reg r_load_rows(const uint32_t *first, size_t stride) {
    return X(inserti128_si256)(X(castsi128_si256)(r_load_row(first)), r_load_row(first + stride), 1);
}
PN_INLINE void r_store_rows(uint32_t *first, size_t stride, reg a) {
    r_store_row(first, X(castsi256_si128)(a));
    r_store_row(first + stride, X(extracti128_si256)(a, 1));
}
