/* The few vector operations that meld_vector.h needs, on 32-bit lanes, for AVX2 and for NEON. */
#ifndef PINOCHLE_LANES_H
#define PINOCHLE_LANES_H

#include "compiler.h"

#if defined(PINOCHLE_AVX2)

#include <immintrin.h>

#define PN_BACKEND "avx2"
#define PN_LANES 8
typedef __m256i lanes;

#define v_and _mm256_and_si256
#define v_or _mm256_or_si256
#define v_add _mm256_add_epi32
#define v_subtract _mm256_sub_epi32
#define v_equal _mm256_cmpeq_epi32
#define v_right _mm256_srli_epi32

PN_INLINE lanes v_without(lanes a, lanes b) { return _mm256_andnot_si256(b, a); }
PN_INLINE lanes v_all(uint32_t word) { return _mm256_set1_epi32((int)word); }
PN_INLINE int v_any(lanes a) { return !_mm256_testz_si256(a, a); }
PN_INLINE void v_store(int32_t *out, lanes a) { _mm256_storeu_si256((__m256i *)out, a); }
PN_INLINE lanes v_widen(const int8_t *bytes) { return _mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)bytes)); }

/* The number of bits in each byte, of which only the low nibble may be set. */
PN_INLINE lanes v_count(lanes nibbles) {
    return _mm256_shuffle_epi8(_mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                                                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4), nibbles);
}

/* Only the low three bits of an index matter. */
PN_INLINE lanes v_look_up(const int32_t row[8], lanes index) {
    return _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)row), index);
}

PN_INLINE void v_transpose(lanes v[4]) {
    lanes a = _mm256_unpacklo_epi32(v[0], v[1]), b = _mm256_unpackhi_epi32(v[0], v[1]);
    lanes c = _mm256_unpacklo_epi32(v[2], v[3]), d = _mm256_unpackhi_epi32(v[2], v[3]);
    v[0] = _mm256_unpacklo_epi64(a, c), v[1] = _mm256_unpackhi_epi64(a, c);
    v[2] = _mm256_unpacklo_epi64(b, d), v[3] = _mm256_unpackhi_epi64(b, d);
}

/* Rows of four words in memory, and a vector for each of the four columns. */
PN_INLINE void v_load_columns(const uint32_t *rows, lanes v[4]) {
    for (int i = 0; i < 4; i++)
        v[i] = _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)rows + i)),
                                       _mm_loadu_si128((const __m128i *)rows + i + 4), 1);
    v_transpose(v);
}
PN_INLINE void v_store_columns(int32_t *rows, lanes v[4]) {
    v_transpose(v);
    for (int i = 0; i < 4; i++) {
        _mm_storeu_si128((__m128i *)rows + i, _mm256_castsi256_si128(v[i]));
        _mm_storeu_si128((__m128i *)rows + i + 4, _mm256_extracti128_si256(v[i], 1));
    }
}

#elif defined(PINOCHLE_NEON)

#include <arm_neon.h>
#include <string.h>

#define PN_BACKEND "neon"
#define PN_LANES 4
typedef uint32x4_t lanes;

#define v_and vandq_u32
#define v_or vorrq_u32
#define v_add vaddq_u32
#define v_subtract vsubq_u32
#define v_equal vceqq_u32
#define v_right vshrq_n_u32
#define v_without vbicq_u32
#define v_all vdupq_n_u32

PN_INLINE int v_any(lanes a) { return vmaxvq_u32(a) != 0; }
PN_INLINE void v_store(int32_t *out, lanes a) { vst1q_u32((uint32_t *)out, a); }
PN_INLINE lanes v_count(lanes nibbles) { return vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(nibbles))); }

PN_INLINE lanes v_widen(const int8_t *bytes) {
    uint32_t four;
    memcpy(&four, bytes, 4);
    return vreinterpretq_u32_s32(vmovl_s16(vget_low_s16(vmovl_s8(vreinterpret_s8_u32(vdup_n_u32(four))))));
}

PN_INLINE lanes v_look_up(const int32_t row[8], lanes index) {
    uint8x16x2_t bytes = {{vld1q_u8((const uint8_t *)row), vld1q_u8((const uint8_t *)(row + 4))}};
    lanes places = vmlaq_n_u32(v_all(0x03020100), v_and(index, v_all(7)), 0x04040404);
    return vreinterpretq_u32_u8(vqtbl2q_u8(bytes, vreinterpretq_u8_u32(places)));
}

PN_INLINE void v_load_columns(const uint32_t *rows, lanes v[4]) {
    uint32x4x4_t columns = vld4q_u32(rows);
    for (int i = 0; i < 4; i++) v[i] = columns.val[i];
}
PN_INLINE void v_store_columns(int32_t *rows, lanes v[4]) {
    uint32x4x4_t columns = {{v[0], v[1], v[2], v[3]}};
    vst4q_u32((uint32_t *)rows, columns);
}

#else

#define PN_BACKEND "portable"

#endif

#endif
