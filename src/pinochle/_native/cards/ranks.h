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

/* Keys lie in eight slots, in the order of the ranks' bits in a byte of `by_suit` in learned/facts.pxd. */
#define PN_SLOTS(suit) {31 - suit, 23 - suit, 15 - suit, 0, 27 - suit, 19 - suit, 11 - suit, 0}
static const uint16_t pn_key_ends[4][8] = {PN_SLOTS(0), PN_SLOTS(1), PN_SLOTS(2), PN_SLOTS(3)};
static const uint16_t pn_slot_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};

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

#if defined(PINOCHLE_AVX2) || defined(PINOCHLE_AVX512)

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
PN_INLINE void q_scores(pn_ranks ranks, __m128i pairs[3]) {
    __m256i down = _mm256_set1_epi64x(PN_COUNTED_DOWN);
    __m256i low = _mm256_sad_epu8(_mm256_max_epi8(ranks.low, _mm256_setzero_si256()), down);
    pairs[0] = _mm256_castsi256_si128(low), pairs[1] = _mm256_extracti128_si256(low, 1);
    pairs[2] = _mm_sad_epu8(_mm_max_epi8(ranks.high, _mm_setzero_si128()), _mm256_castsi256_si128(down));
}

#else

#define q_add _mm_adds_epi8
#define q_store(to, pair) _mm_storeu_si128((__m128i *)(to), pair)
typedef struct { __m128i pair[3]; } pn_ranks;

PN_INLINE void q_scores(pn_ranks ranks, __m128i pairs[3]) {
    for (int i = 0; i < 3; i++) {
        __m128i kept = _mm_and_si128(ranks.pair[i], _mm_cmpgt_epi8(ranks.pair[i], _mm_setzero_si128()));
        pairs[i] = _mm_sad_epu8(kept, _mm_set1_epi64x(PN_COUNTED_DOWN));
    }
}

#endif

PN_INLINE void pn_keep_best(void *best, pn_ranks ranks, size_t suit, size_t legal) {
    __m128i pairs[3], bits = _mm_and_si128(_mm_set1_epi16((short)legal), q_load(pn_slot_bits));
    q_scores(ranks, pairs);
    __m128i keys = _mm_or_si128(_mm_or_si128(_mm_slli_epi64(pairs[0], 5), _mm_slli_epi64(pairs[1], 21)),
                                _mm_or_si128(_mm_slli_epi64(pairs[2], 37), q_load(pn_key_ends[suit])));
    keys = _mm_andnot_si128(_mm_cmpeq_epi16(bits, _mm_setzero_si128()), keys);
    _mm_storeu_si128((__m128i *)best, _mm_max_epi16(keys, q_load(best)));
}

#elif defined(PINOCHLE_NEON)

#define q_load(from) vld1q_s8((const int8_t *)(from))
#define q_add vqaddq_s8
#define q_store(to, pair) vst1q_s8((int8_t *)(to), pair)
typedef struct { int8x16_t pair[3]; } pn_ranks;

PN_INLINE void pn_keep_best(void *best, pn_ranks ranks, size_t suit, size_t legal) {
    uint64x2_t scores = vdupq_n_u64(0);
    for (int i = 2; i >= 0; i--) {
        uint8x16_t kept = vreinterpretq_u8_s8(vmaxq_s8(ranks.pair[i], vdupq_n_s8(0)));
        kept = vabdq_u8(kept, vreinterpretq_u8_u64(vdupq_n_u64(PN_COUNTED_DOWN)));
        scores = vpadalq_u32(vshlq_n_u64(scores, 16), vpaddlq_u16(vpaddlq_u8(kept)));
    }
    uint16x8_t keys = vorrq_u16(vshlq_n_u16(vreinterpretq_u16_u64(scores), 5), vld1q_u16(pn_key_ends[suit]));
    keys = vandq_u16(keys, vtstq_u16(vdupq_n_u16((uint16_t)legal), vld1q_u16(pn_slot_bits)));
    vst1q_u32((uint32_t *)best,
              vreinterpretq_u32_u16(vmaxq_u16(keys, vreinterpretq_u16_u32(vld1q_u32((uint32_t *)best)))));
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
    uint16_t keys[8];
    memcpy(keys, best, sizeof keys);
    for (int rank = 0; rank < 6; rank++) {
        int slot = rank / 2 + rank % 2 * 4, score = 0;
        for (int i = 0; i < PN_RANK_UNITS; i++) {
            int unit = ranks.unit[PN_RANK_UNITS * rank + i], kept = unit > 0 ? unit : 0;
            score += i < PN_RANK_UNITS / 2 ? kept : 127 - kept;
        }
        int key = legal & pn_slot_bits[slot] ? 32 * score + pn_key_ends[suit][slot] : 0;
        if (key > keys[slot]) keys[slot] = (uint16_t)key;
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
