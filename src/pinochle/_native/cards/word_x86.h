/* The register operations that SSE2, AVX2 and AVX-512 spell alike. The header that includes this one defines
 * X and BITS, which turn an operation's name into the intrinsic for its width. */

#define r_and BITS(and)
#define r_or BITS(or)
#define r_xor BITS(xor)
#define r_add X(add_epi32)
#define r_subtract X(sub_epi32)

PN_INLINE reg r_all(uint32_t word) { return X(set1_epi32)((int)word); }
PN_INLINE reg r_left(reg a, int bits) { return X(slli_epi32)(a, bits); }
PN_INLINE reg r_right(reg a, int bits) { return X(srli_epi32)(a, bits); }
PN_INLINE reg r_signed_right(reg a, int bits) { return X(srai_epi32)(a, bits); }
PN_INLINE reg r_load(const uint32_t *from) { return BITS(loadu)((const reg *)from); }
PN_INLINE void r_store(uint32_t *to, reg a) { BITS(storeu)((reg *)to, a); }
PN_INLINE __m128i r_load_row(const uint32_t *from) { return _mm_loadu_si128((const __m128i *)from); }
PN_INLINE void r_store_row(uint32_t *to, __m128i row) { _mm_storeu_si128((__m128i *)to, row); }

PN_INLINE reg r_quotient(reg a, reg b) { return X(cvttps_epi32)(X(div_ps)(X(cvtepi32_ps)(a), X(cvtepi32_ps)(b))); }

PN_INLINE void r_transpose(reg &a, reg &b, reg &c, reg &d) {
    reg ab_low = X(unpacklo_epi32)(a, b), ab_high = X(unpackhi_epi32)(a, b);
    reg cd_low = X(unpacklo_epi32)(c, d), cd_high = X(unpackhi_epi32)(c, d);
    a = X(unpacklo_epi64)(ab_low, cd_low), b = X(unpackhi_epi64)(ab_low, cd_low);
    c = X(unpacklo_epi64)(ab_high, cd_high), d = X(unpackhi_epi64)(ab_high, cd_high);
}

#if PN_REGISTER_LANES > 4

#define r_multiply X(mullo_epi32)
#define r_least X(min_epi32)
#define r_most X(max_epi32)
PN_INLINE reg r_bit_at(reg place) { return X(sllv_epi32)(r_all(1), place); }
PN_INLINE reg r_one_if(reg test) { return X(min_epu32)(test, r_all(1)); }

/* The number of bits in each byte, whose high nibble must be zero. */
PN_INLINE reg r_count_nibbles(reg a) {
    return X(shuffle_epi8)(EACH_ROW(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)), a);
}
PN_INLINE reg r_count(reg a) {
    reg low = X(set1_epi8)(15);
    reg bytes = X(add_epi8)(r_count_nibbles(r_and(a, low)), r_count_nibbles(r_and(r_right(a, 4), low)));
    return X(madd_epi16)(X(maddubs_epi16)(bytes, X(set1_epi8)(1)), X(set1_epi16)(1));
}

#endif
