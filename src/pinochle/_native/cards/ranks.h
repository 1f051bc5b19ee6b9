/* One row of the quick net: eight units of 8 bits for each of a suit's six ranks. Sums saturate.
 *
 * A rank's score is the sum of its first four units less that of its last four, each cut off below zero. The
 * last four are counted down from 127, so that no score is negative and one sum of differences finds it.
 * A card's *key* is 32 times its score plus 31 less its number, so the greatest key names the best card. */
#ifndef PINOCHLE_RANKS_H
#define PINOCHLE_RANKS_H

#include "word.h"

enum { PN_RANK_UNITS = 8, PN_SUIT_UNITS = 6 * PN_RANK_UNITS };
#define PN_COUNTED_DOWN 0x7F7F7F7F00000000

/* What a suit's keys end in, by its legal ranks, which are a byte of `by_suit` in learned/facts.pxd. Any other
 * rank's key is negative. */
#define PN_END(legal, rank) ((legal) >> (rank / 2 + rank % 2 * 4) & 1 ? 31 - 4 * rank : INT16_MIN)
#define PN_ENDS(n) {PN_END(n, 0), PN_END(n, 1), PN_END(n, 2), PN_END(n, 3), PN_END(n, 4), PN_END(n, 5), -1, -1}
#define PN_4_ENDS(n) PN_ENDS(n), PN_ENDS(n + 1), PN_ENDS(n + 2), PN_ENDS(n + 3)
#define PN_16_ENDS(n) PN_4_ENDS(n), PN_4_ENDS(n + 4), PN_4_ENDS(n + 8), PN_4_ENDS(n + 12)
#define PN_64_ENDS(n) PN_16_ENDS(n), PN_16_ENDS(n + 16), PN_16_ENDS(n + 32), PN_16_ENDS(n + 48)
static const int16_t pn_key_ends[128][8] = {PN_64_ENDS(0), PN_64_ENDS(64)};
static const int16_t pn_suit_ends[4][8] = {{0}, {1, 1, 1, 1, 1, 1}, {2, 2, 2, 2, 2, 2}, {3, 3, 3, 3, 3, 3}};

PN_INLINE size_t pn_byte_at(const pn_word *word, size_t place) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    place ^= 3;
#endif
    return ((const uint8_t *)word)[place];
}

/* No byte may be over 127. */
PN_INLINE uint64_t pn_bytes_in(const pn_word *word, size_t first) {
    uint64_t places = 0;
#if defined(PN_X86_64) && PN_LANES > 1
    for (size_t i = 0; i < 64 && i < 4 * PN_LANES; i += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)((const char *)word + first + i));
        places |= (uint64_t)_mm_movemask_epi8(_mm_cmpgt_epi8(bytes, _mm_setzero_si128())) << i;
    }
#else
    for (size_t i = 0; i < 16 && i < PN_LANES; i++) {
        uint32_t bytes;
        memcpy(&bytes, (const char *)word + first + 4 * i, 4);
        places |= (uint64_t)(((bytes + 0x7F7F7F7Fu) & 0x80808080u) * 0x204081u >> 28) << 4 * i;
    }
#endif
    return places;
}

#if defined(PN_X86_64)

#include <emmintrin.h>
#define q_load(from) _mm_loadu_si128((const __m128i *)(from))

#define q_joined(low, middle, high) _mm_packs_epi32(_mm_packs_epi32(low, middle), _mm_packs_epi32(high, high))

#if defined(PINOCHLE_AVX512)

typedef struct { __m512i all; } pn_ranks;  /* with the 16 spare bytes at the row's end */

PN_INLINE pn_ranks pn_load_ranks(const void *row) { return {_mm512_loadu_si512(row)}; }
PN_INLINE pn_ranks pn_add_ranks(pn_ranks ranks, const void *row) {
    return {_mm512_adds_epi8(ranks.all, _mm512_loadu_si512(row))};
}
PN_INLINE void pn_store_ranks(void *row, pn_ranks ranks) { _mm512_storeu_si512(row, ranks.all); }
PN_INLINE __m128i q_scores(pn_ranks ranks) {
    __m512i kept = _mm512_max_epi8(ranks.all, _mm512_setzero_si512());
    return _mm512_cvtepi64_epi16(_mm512_sad_epu8(kept, _mm512_set1_epi64(PN_COUNTED_DOWN)));
}

#elif defined(PINOCHLE_AVX2)

typedef struct { __m256i low; __m128i high; } pn_ranks;

PN_INLINE pn_ranks pn_load_ranks(const void *row) {
    pn_ranks ranks = {_mm256_loadu_si256((const __m256i *)row), q_load((const char *)row + 32)};
    return ranks;
}
PN_INLINE pn_ranks pn_add_ranks(pn_ranks ranks, const void *row) {
    pn_ranks more = pn_load_ranks(row);
    pn_ranks sum = {_mm256_adds_epi8(ranks.low, more.low), _mm_adds_epi8(ranks.high, more.high)};
    return sum;
}
PN_INLINE void pn_store_ranks(void *row, pn_ranks ranks) {
    _mm256_storeu_si256((__m256i *)row, ranks.low);
    _mm_storeu_si128((__m128i *)row + 2, ranks.high);
}
PN_INLINE __m128i q_scores(pn_ranks ranks) {
    __m256i down = _mm256_set1_epi64x(PN_COUNTED_DOWN);
    __m256i low = _mm256_sad_epu8(_mm256_max_epi8(ranks.low, _mm256_setzero_si256()), down);
    __m128i high = _mm_sad_epu8(_mm_max_epi8(ranks.high, _mm_setzero_si128()), _mm256_castsi256_si128(down));
    return q_joined(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1), high);
}

#else

#define q_add _mm_adds_epi8
#define q_store(to, pair) _mm_storeu_si128((__m128i *)(to), pair)
typedef struct { __m128i pair[3]; } pn_ranks;

PN_INLINE __m128i q_scores(pn_ranks ranks) {
    __m128i pairs[3];
    for (int i = 0; i < 3; i++) {
        __m128i kept = _mm_and_si128(ranks.pair[i], _mm_cmpgt_epi8(ranks.pair[i], _mm_setzero_si128()));
        pairs[i] = _mm_sad_epu8(kept, _mm_set1_epi64x(PN_COUNTED_DOWN));
    }
    return q_joined(pairs[0], pairs[1], pairs[2]);
}

#endif

PN_INLINE void pn_keep_best(void *best, pn_ranks ranks, size_t suit, size_t legal) {
    __m128i ends = _mm_xor_si128(q_load(pn_key_ends[legal]), q_load(pn_suit_ends[suit]));
    __m128i keys = _mm_or_si128(_mm_slli_epi16(q_scores(ranks), 5), ends);
    _mm_storeu_si128((__m128i *)best, _mm_max_epi16(keys, q_load(best)));
}

#elif defined(PINOCHLE_NEON)

#define q_load(from) vld1q_s8((const int8_t *)(from))
#define q_add vqaddq_s8
#define q_store(to, pair) vst1q_s8((int8_t *)(to), pair)
typedef struct { int8x16_t pair[3]; } pn_ranks;

PN_INLINE void pn_keep_best(void *best, pn_ranks ranks, size_t suit, size_t legal) {
    uint16x8_t sums[3];
    for (int i = 0; i < 3; i++) {
        uint8x16_t kept = vreinterpretq_u8_s8(vmaxq_s8(ranks.pair[i], vdupq_n_s8(0)));
        sums[i] = vpaddlq_u8(vabdq_u8(kept, vreinterpretq_u8_u64(vdupq_n_u64(PN_COUNTED_DOWN))));
    }
    uint16x8_t scores = vpaddq_u16(vpaddq_u16(sums[0], sums[1]), vpaddq_u16(sums[2], sums[2]));
    int16x8_t ends = veorq_s16(vld1q_s16(pn_key_ends[legal]), vld1q_s16(pn_suit_ends[suit]));
    int16x8_t keys = vorrq_s16(vreinterpretq_s16_u16(vshlq_n_u16(scores, 5)), ends);
    q_store(best, vreinterpretq_s8_s16(vmaxq_s16(keys, vreinterpretq_s16_s8(q_load(best)))));
}

#else

typedef struct { int8_t unit[PN_SUIT_UNITS]; } pn_ranks;

PN_INLINE pn_ranks pn_load_ranks(const void *row) {
    pn_ranks ranks;
    memcpy(&ranks, row, sizeof ranks);
    return ranks;
}
PN_INLINE void pn_store_ranks(void *row, pn_ranks ranks) { memcpy(row, &ranks, sizeof ranks); }
PN_INLINE pn_ranks pn_add_ranks(pn_ranks ranks, const void *row) {
    for (int i = 0; i < PN_SUIT_UNITS; i++) {
        int sum = ranks.unit[i] + ((const int8_t *)row)[i];
        ranks.unit[i] = (int8_t)(sum < -128 ? -128 : sum > 127 ? 127 : sum);
    }
    return ranks;
}
PN_INLINE void pn_keep_best(void *best, pn_ranks ranks, size_t suit, size_t legal) {
    int16_t keys[8];
    memcpy(keys, best, sizeof keys);
    for (int rank = 0; rank < 6; rank++) {
        int score = 0;
        for (int i = 0; i < PN_RANK_UNITS; i++) {
            int unit = ranks.unit[PN_RANK_UNITS * rank + i], kept = unit > 0 ? unit : 0;
            score += i < PN_RANK_UNITS / 2 ? kept : 127 - kept;
        }
        int key = 32 * score | (pn_key_ends[legal][rank] ^ pn_suit_ends[suit][rank]);
        if (key > keys[rank]) keys[rank] = (int16_t)key;
    }
    memcpy(best, keys, sizeof keys);
}

#endif

#ifdef q_add

PN_INLINE pn_ranks pn_load_ranks(const void *row) {
    pn_ranks ranks;
    for (int i = 0; i < 3; i++) ranks.pair[i] = q_load((const char *)row + 16 * i);
    return ranks;
}
PN_INLINE void pn_store_ranks(void *row, pn_ranks ranks) {
    for (int i = 0; i < 3; i++) q_store((char *)row + 16 * i, ranks.pair[i]);
}
PN_INLINE pn_ranks pn_add_ranks(pn_ranks ranks, const void *row) {
    for (int i = 0; i < 3; i++) ranks.pair[i] = q_add(ranks.pair[i], q_load((const char *)row + 16 * i));
    return ranks;
}

#endif

#endif
