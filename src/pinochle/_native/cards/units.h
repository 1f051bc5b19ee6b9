/* One row of the learned player's net: 32 integers of 16 bits, in as few registers as the path allows.
 * Sums wrap, so every path gives the same result for any weights. */
#ifndef PINOCHLE_UNITS_H
#define PINOCHLE_UNITS_H

#include "word.h"

#define PN_UNITS 32

#if defined(PINOCHLE_AVX512)

#define PN_UNIT_REGISTERS 1
typedef __m512i pn_unit_register;
#define u_load(from) _mm512_loadu_si512(from)
#define u_add _mm512_add_epi16
#define u_products(a, b) _mm512_madd_epi16(_mm512_max_epi16(a, _mm512_setzero_si512()), b)
#define u_add_products _mm512_add_epi32
#define u_halves(a) _mm256_add_epi32(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64(a, 1))
#define u_quarters(a) _mm_add_epi32(_mm256_castsi256_si128(u_halves(a)), _mm256_extracti128_si256(u_halves(a), 1))

#elif defined(PINOCHLE_AVX2)

#define PN_UNIT_REGISTERS 2
typedef __m256i pn_unit_register;
#define u_load(from) _mm256_loadu_si256((const __m256i *)(from))
#define u_add _mm256_add_epi16
#define u_products(a, b) _mm256_madd_epi16(_mm256_max_epi16(a, _mm256_setzero_si256()), b)
#define u_add_products _mm256_add_epi32
#define u_quarters(a) _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1))

#elif defined(PN_X86_64)

#include <emmintrin.h>
#define PN_UNIT_REGISTERS 4
typedef __m128i pn_unit_register;
#define u_load(from) _mm_loadu_si128((const __m128i *)(from))
#define u_add _mm_add_epi16
#define u_products(a, b) _mm_madd_epi16(_mm_max_epi16(a, _mm_setzero_si128()), b)
#define u_add_products _mm_add_epi32
#define u_quarters(a) (a)

#endif

#ifdef PN_UNIT_REGISTERS

typedef struct { pn_unit_register r[PN_UNIT_REGISTERS]; } pn_units;

PN_INLINE pn_units pn_load_units(const void *row) {
    pn_units units;
    for (int i = 0; i < PN_UNIT_REGISTERS; i++) units.r[i] = u_load((const pn_unit_register *)row + i);
    return units;
}
PN_INLINE void pn_store_units(void *row, pn_units units) {
    for (int i = 0; i < PN_UNIT_REGISTERS; i++) ((pn_unit_register *)row)[i] = units.r[i];
}
PN_INLINE pn_units pn_add_units(pn_units units, const void *row) {
    for (int i = 0; i < PN_UNIT_REGISTERS; i++) units.r[i] = u_add(units.r[i], u_load((const pn_unit_register *)row + i));
    return units;
}
PN_INLINE int32_t pn_output_of(pn_units units, const void *row) {
    pn_unit_register products = u_products(units.r[0], u_load(row));
    for (int i = 1; i < PN_UNIT_REGISTERS; i++)
        products = u_add_products(products, u_products(units.r[i], u_load((const pn_unit_register *)row + i)));
    __m128i sum = u_quarters(products);
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}

#else

/* Compilers for Arm vectorise these loops by themselves. */
typedef struct { int16_t unit[PN_UNITS]; } pn_units;

PN_INLINE pn_units pn_load_units(const void *row) {
    pn_units units;
    memcpy(&units, row, sizeof units);
    return units;
}
PN_INLINE void pn_store_units(void *row, pn_units units) { memcpy(row, &units, sizeof units); }
PN_INLINE pn_units pn_add_units(pn_units units, const void *row) {
    for (int i = 0; i < PN_UNITS; i++) units.unit[i] = (int16_t)(units.unit[i] + ((const int16_t *)row)[i]);
    return units;
}
PN_INLINE int32_t pn_output_of(pn_units units, const void *row) {
    uint32_t sum = 0;
    for (int i = 0; i < PN_UNITS; i++) sum += (uint32_t)((units.unit[i] > 0 ? units.unit[i] : 0) * ((const int16_t *)row)[i]);
    return (int32_t)sum;
}

#endif

#endif
