/* One AVX-512 register, with the subsets F, BW, DQ and VL. */
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ == 12
/* GCC 12 warns about the registers that its own header leaves undefined on purpose. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#else
#include <immintrin.h>
#endif

#define PN_REGISTER_LANES 16
typedef __m512i reg;
#define X(name) _mm512_##name
#define BITS(name) _mm512_##name##_si512
#define EACH_ROW _mm512_broadcast_i32x4
#include "word_x86.h"

#ifdef __GNUC__
/* Written so, a comparison that feeds a choice stays in its mask register. */
typedef int32_t signed_reg __attribute__((vector_size(64)));
PN_INLINE reg r_equal(reg a, reg b) { return (reg)((signed_reg)a == (signed_reg)b); }
PN_INLINE reg r_less(reg a, reg b) { return (reg)((signed_reg)a < (signed_reg)b); }
PN_INLINE reg r_choose(reg test, reg a, reg b) { return (reg)((signed_reg)test != 0 ? (signed_reg)a : (signed_reg)b); }
#else
PN_INLINE reg r_equal(reg a, reg b) { return X(movm_epi32)(X(cmpeq_epi32_mask)(a, b)); }
PN_INLINE reg r_less(reg a, reg b) { return X(movm_epi32)(X(cmpgt_epi32_mask)(b, a)); }
PN_INLINE reg r_choose(reg test, reg a, reg b) { return X(mask_blend_epi32)(X(test_epi32_mask)(test, test), b, a); }
#endif
PN_INLINE reg r_when(reg test, reg a) { return r_choose(test, a, BITS(setzero)()); }
PN_INLINE reg r_unless(reg test, reg a) { return r_choose(test, BITS(setzero)(), a); }
PN_INLINE uint32_t r_lanes_of(reg a) { return X(test_epi32_mask)(a, a); }
PN_INLINE reg r_look_up(const int32_t *row, reg index) {
    return X(permutexvar_epi32)(index, X(broadcast_i32x8)(_mm256_loadu_si256((const __m256i *)row)));
}
PN_INLINE reg r_load_bytes(const int8_t *from) { return X(cvtepi8_epi32)(r_load_row((const uint32_t *)from)); }
PN_INLINE reg r_load_rows(const uint32_t *first, size_t stride) {
    reg rows = X(inserti32x4)(EACH_ROW(r_load_row(first)), r_load_row(first + stride), 1);
    rows = X(inserti32x4)(rows, r_load_row(first + 2 * stride), 2);
    return X(inserti32x4)(rows, r_load_row(first + 3 * stride), 3);
}
PN_INLINE void r_store_rows(uint32_t *first, size_t stride, reg a) {
    r_store_row(first, X(castsi512_si128)(a));
    r_store_row(first + stride, X(extracti32x4_epi32)(a, 1));
    r_store_row(first + 2 * stride, X(extracti32x4_epi32)(a, 2));
    r_store_row(first + 3 * stride, X(extracti32x4_epi32)(a, 3));
}
