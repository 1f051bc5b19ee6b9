/* A pn_word is 32 bits of each of PN_LANES deals. The rules are written on it once, for every width.
 *
 * With no path defined it is a plain integer, and this is C. On a vector path it is a C++ class with an
 * integer's operators, built on the few operations that the path's own header gives for one register.
 * word.pxd says what each function does. */
#ifndef PINOCHLE_WORD_H
#define PINOCHLE_WORD_H

#include <stddef.h>
#include <string.h>

#include "compiler.h"

#if defined(PINOCHLE_AVX512)
#include "word_avx512.h"
#elif defined(PINOCHLE_AVX2)
#include "word_avx2.h"
#elif defined(PINOCHLE_SSE2)
#include "word_sse2.h"
#elif defined(PINOCHLE_NEON)
#include "word_neon.h"
#endif

#ifndef PN_REGISTER_LANES

#define PN_LANES 1
typedef uint32_t pn_word;

PN_INLINE pn_word pn_choose(pn_word test, pn_word a, pn_word b) { return pn_select(test, a, b); }
PN_INLINE pn_word pn_when(pn_word test, pn_word a) { return a & (0u - (test != 0)); }
PN_INLINE pn_word pn_unless(pn_word test, pn_word a) { return a & (0u - (test == 0)); }
PN_INLINE pn_word pn_one_if(pn_word test) { return test != 0; }
PN_INLINE pn_word pn_less(pn_word a, pn_word b) { return 0u - ((int32_t)a < (int32_t)b); }
PN_INLINE pn_word pn_equal(pn_word a, pn_word b) { return 0u - (a == b); }
PN_INLINE pn_word pn_least(pn_word a, pn_word b) { return (int32_t)a < (int32_t)b ? a : b; }
PN_INLINE pn_word pn_most(pn_word a, pn_word b) { return (int32_t)a < (int32_t)b ? b : a; }
PN_INLINE pn_word pn_scaled_down(pn_word a, int bits) { return (pn_word)((int32_t)a >> bits); }
PN_INLINE pn_word pn_count(pn_word a) { return (pn_word)pn_popcount(a); }
PN_INLINE pn_word pn_count_nibble(pn_word a) { return (pn_word)"\0\1\1\2\1\2\2\3\1\2\2\3\2\3\3\4"[a & 15]; }
PN_INLINE pn_word pn_bit_at(pn_word place) { return 1u << place; }
PN_INLINE pn_word pn_look_up(const int32_t *row, pn_word index) { return (pn_word)row[index & 7]; }
PN_INLINE pn_word pn_quotient(pn_word a, pn_word b) {
    return (pn_word)(int32_t)((float)(int32_t)a / (float)(int32_t)b);
}
PN_INLINE uint32_t pn_lanes_of(pn_word a) { return a != 0; }
PN_INLINE int pn_any(pn_word a) { return a != 0; }
PN_INLINE uint32_t pn_first_lane(pn_word a) { return a; }
PN_INLINE pn_word pn_load(const void *from) {
    pn_word a;
    memcpy(&a, from, sizeof a);
    return a;
}
PN_INLINE pn_word pn_load_bytes(const int8_t *from) { return (pn_word)(int32_t)*from; }
PN_INLINE void pn_store(void *to, pn_word a) { memcpy(to, &a, sizeof a); }
PN_INLINE void pn_load_columns(pn_word *columns, const uint32_t *rows, size_t stride) {
    (void)stride;
    memcpy(columns, rows, 16);
}
PN_INLINE void pn_store_columns(uint32_t *rows, size_t stride, const pn_word *columns) {
    (void)stride;
    memcpy(rows, columns, 16);
}

#else

/* A second register gives the CPU independent work while the first waits for a result. */
#ifndef PN_REGISTERS
#define PN_REGISTERS 2
#endif
#define PN_LANES (PN_REGISTERS * PN_REGISTER_LANES)
#define PN_EACH(statement) for (int i = 0; i < PN_REGISTERS; i++) { statement; }

struct pn_word {
    reg r[PN_REGISTERS];
    pn_word() = default;
    PN_METHOD pn_word(uint32_t all) { PN_EACH(r[i] = r_all(all)) }
    /* Left to itself, GCC copies the struct through memory in 16-byte pieces. */
    PN_METHOD pn_word(const pn_word &other) { PN_EACH(r[i] = other.r[i]) }
    PN_METHOD pn_word &operator=(const pn_word &other) { PN_EACH(r[i] = other.r[i]) return *this; }
};

#define PN_MAP(expression) { pn_word out; PN_EACH(out.r[i] = expression) return out; }
#define PN_BINARY(name, operation) \
    PN_INLINE pn_word name(const pn_word &a, const pn_word &b) PN_MAP(operation(a.r[i], b.r[i]))

PN_BINARY(operator&, r_and)
PN_BINARY(operator|, r_or)
PN_BINARY(operator^, r_xor)
PN_BINARY(operator+, r_add)
PN_BINARY(operator-, r_subtract)
PN_BINARY(operator*, r_multiply)
PN_BINARY(pn_when, r_when)
PN_BINARY(pn_unless, r_unless)
PN_BINARY(pn_less, r_less)
PN_BINARY(pn_equal, r_equal)
PN_BINARY(pn_least, r_least)
PN_BINARY(pn_most, r_most)
PN_BINARY(pn_quotient, r_quotient)
PN_INLINE pn_word operator~(const pn_word &a) { return a ^ ~0u; }
PN_INLINE pn_word operator-(const pn_word &a) { return 0u - a; }
PN_INLINE pn_word operator<<(const pn_word &a, int bits) PN_MAP(r_left(a.r[i], bits))
PN_INLINE pn_word operator>>(const pn_word &a, int bits) PN_MAP(r_right(a.r[i], bits))
PN_INLINE pn_word pn_scaled_down(const pn_word &a, int bits) PN_MAP(r_signed_right(a.r[i], bits))
PN_INLINE pn_word pn_one_if(const pn_word &test) PN_MAP(r_one_if(test.r[i]))
PN_INLINE pn_word pn_count(const pn_word &a) PN_MAP(r_count(a.r[i]))
PN_INLINE pn_word pn_count_nibble(const pn_word &a) PN_MAP(r_count_nibbles(r_and(a.r[i], r_all(15))))
PN_INLINE pn_word pn_bit_at(const pn_word &place) PN_MAP(r_bit_at(place.r[i]))
PN_INLINE pn_word pn_look_up(const int32_t *row, const pn_word &index) PN_MAP(r_look_up(row, index.r[i]))
PN_INLINE pn_word pn_choose(const pn_word &test, const pn_word &a, const pn_word &b)
    PN_MAP(r_choose(test.r[i], a.r[i], b.r[i]))
PN_INLINE pn_word pn_load(const void *from) PN_MAP(r_load((const uint32_t *)from + i * PN_REGISTER_LANES))
PN_INLINE pn_word pn_load_bytes(const int8_t *from) PN_MAP(r_load_bytes(from + i * PN_REGISTER_LANES))
PN_INLINE void pn_store(void *to, const pn_word &a) { PN_EACH(r_store((uint32_t *)to + i * PN_REGISTER_LANES, a.r[i])) }

PN_INLINE uint32_t pn_lanes_of(const pn_word &a) {
    uint32_t lanes = 0;
    PN_EACH(lanes |= r_lanes_of(a.r[i]) << i * PN_REGISTER_LANES)
    return lanes;
}
PN_INLINE int pn_any(const pn_word &a) {
    reg all = a.r[0];
    PN_EACH(all = r_or(all, a.r[i]))
    return r_lanes_of(all) != 0;
}
PN_INLINE uint32_t pn_first_lane(const pn_word &a) {
    uint32_t first;
    memcpy(&first, (const void *)a.r, sizeof first);
    return first;
}

/* Row n is loaded into 128-bit block n / 4 of register n % 4. A 4 x 4 transpose within each block then puts
 * that row's four words in lane n of the four registers. */
PN_INLINE void pn_load_columns(pn_word *columns, const uint32_t *rows, size_t stride) {
    for (int i = 0; i < PN_REGISTERS; i++) {
        const uint32_t *first = rows + i * PN_REGISTER_LANES * stride;
        reg a = r_load_rows(first, 4 * stride), b = r_load_rows(first + stride, 4 * stride);
        reg c = r_load_rows(first + 2 * stride, 4 * stride), d = r_load_rows(first + 3 * stride, 4 * stride);
        r_transpose(a, b, c, d);
        columns[0].r[i] = a, columns[1].r[i] = b, columns[2].r[i] = c, columns[3].r[i] = d;
    }
}
PN_INLINE void pn_store_columns(uint32_t *rows, size_t stride, const pn_word *columns) {
    for (int i = 0; i < PN_REGISTERS; i++) {
        uint32_t *first = rows + i * PN_REGISTER_LANES * stride;
        reg a = columns[0].r[i], b = columns[1].r[i], c = columns[2].r[i], d = columns[3].r[i];
        r_transpose(a, b, c, d);
        r_store_rows(first, 4 * stride, a), r_store_rows(first + stride, 4 * stride, b);
        r_store_rows(first + 2 * stride, 4 * stride, c), r_store_rows(first + 3 * stride, 4 * stride, d);
    }
}

#endif

#endif
