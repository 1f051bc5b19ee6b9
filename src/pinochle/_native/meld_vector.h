/* The vector twin of meld.pxd's plain_points and trump_gain: a hand in each lane, under any meld options. */
#ifndef PINOCHLE_MELD_VECTOR_H
#define PINOCHLE_MELD_VECTOR_H

#include <stddef.h>

#include "lanes.h"
#include "meld_table.h"

/* Besides a suit, or -1 for no trump, the kernel takes these. */
enum { PN_TRUMP_BY_ROW = 4, PN_EVERY_TRUMP = 5 };

#ifdef PN_LANES

#define V_TALLY(word, rank) v_and(v_right(word, 4 * (rank)), v_all(15))

PN_INLINE lanes v_marriages(lanes suit) { return v_count(v_and(V_TALLY(suit, 2), v_right(suit, 12))); }

PN_INLINE lanes v_least_count(lanes word, uint32_t ranks) {
    word = v_or(word, v_all(~ranks));
    word = v_and(word, v_right(word, 12));
    return v_count(v_and(v_and(word, v_right(word, 4)), V_TALLY(word, 2)));
}

PN_INLINE lanes v_plain_points(const pn_meld_table *table, const lanes suit[4]) {
    lanes sets = v_and(v_and(suit[0], suit[1]), v_and(suit[2], suit[3]));
    lanes jacks_kings_aces = v_count(v_and(v_right(sets, 4), v_all(0x0F0F0F)));
    lanes pinochles = v_count(v_and(V_TALLY(suit[0], 2), v_right(suit[2], 4)));
    lanes points = v_look_up(table->by_count[PN_PINOCHLE], pinochles);
    points = v_add(points, v_look_up(table->by_count[PN_JACKS], jacks_kings_aces));
    points = v_add(points, v_look_up(table->by_count[PN_KINGS], v_right(jacks_kings_aces, 8)));
    points = v_add(points, v_look_up(table->by_count[PN_ACES], v_right(jacks_kings_aces, 16)));
    points = v_add(points, v_look_up(table->by_count[PN_QUEENS], v_count(V_TALLY(sets, 2))));
    for (int i = 0; i < 4; i++) points = v_add(points, v_look_up(table->by_count[PN_MARRIAGE], v_marriages(suit[i])));
    if (table->has_roundhouse_bonus)
        points = v_add(points, v_look_up(table->by_count[PN_ROUNDHOUSE], v_least_count(sets, table->roundhouse_ranks)));
    return points;
}

PN_INLINE lanes v_trump_gain(const pn_meld_table *table, lanes trumps) {
    lanes runs = v_least_count(trumps, table->run_ranks), pairs = v_marriages(trumps), royal = pairs;
    lanes points = v_add(v_look_up(table->by_count[PN_RUN], runs),
                         v_look_up(table->by_count[PN_DIX], v_count(v_and(trumps, v_all(15)))));
    if (table->has_run_extra) {
        lanes no_run = v_equal(runs, v_all(0));
        lanes kings = v_look_up(table->by_count[PN_RUN_EXTRA], v_subtract(v_count(V_TALLY(trumps, 3)), runs));
        lanes queens = v_look_up(table->by_count[PN_RUN_EXTRA], v_subtract(v_count(V_TALLY(trumps, 2)), runs));
        points = v_add(points, v_without(v_add(kings, queens), no_run));
        royal = v_and(pairs, no_run);
    } else if (table->run_marriage == PN_USED) {
        royal = v_subtract(pairs, runs);
    } else if (table->run_marriage == PN_SHARED) {
        royal = v_without(pairs, v_equal(pairs, runs));
    }
    points = v_add(points, v_look_up(table->by_count[PN_ROYAL_MARRIAGE], royal));
    return v_subtract(points, v_look_up(table->by_count[PN_MARRIAGE], pairs));
}

PN_INLINE lanes v_trump_words(const lanes suit[4], lanes trump) {
    lanes words = v_all(0);
    for (uint32_t i = 0; i < 4; i++) words = v_or(words, v_and(suit[i], v_equal(trump, v_all(i))));
    return words;
}

/* Inlined with a constant `trump`, so that each case is a loop of its own. */
PN_INLINE int v_meld_rows(const pn_meld_table *table, uint32_t deck, const uint32_t *hands, size_t rows,
                          int trump, const int8_t *trumps, int32_t *out) {
    lanes held = v_all(0), gaps = v_all(0), suit[4];
    for (size_t row = 0; row < rows; row += PN_LANES) {
        /* As a number, since a pointer may not pass the array's end; a prefetch there is harmless. */
        uintptr_t ahead = (uintptr_t)(hands + 4 * row) + 2048;
        for (int line = 0; line < PN_LANES / 4; line++) PN_PREFETCH((const void *)(ahead + 64 * line));
        v_load_columns(hands + 4 * row, suit);
        for (int i = 0; i < 4; i++) {
            held = v_or(held, suit[i]);
            gaps = v_or(gaps, v_without(v_right(suit[i], 1), suit[i]));
        }
        lanes points = v_plain_points(table, suit);
        if (trump == PN_EVERY_TRUMP) {
            for (int i = 0; i < 4; i++) suit[i] = v_add(points, v_trump_gain(table, suit[i]));
            v_store_columns(out + 4 * row, suit);
        } else if (trump == PN_TRUMP_BY_ROW) {
            v_store(out + row, v_add(points, v_trump_gain(table, v_trump_words(suit, v_widen(trumps + row)))));
        } else {
            v_store(out + row, trump < 0 ? points : v_add(points, v_trump_gain(table, suit[trump & 3])));
        }
    }
    return !v_any(v_or(v_without(held, v_all(deck)), v_and(gaps, v_all(0x777777))));
}

/* Scores the rows that fill whole vectors, and returns their number; or 0, if any is malformed. */
static size_t pn_meld_vectors(const pn_meld_table *table, uint32_t deck, const uint32_t *hands, size_t rows,
                              int trump, const int8_t *trumps, int32_t *out) {
    const pn_meld_table own = *table; /* A copy that no store to `out` can change stays in registers. */
    rows -= rows % PN_LANES;
#define PN_CASE(trump) case trump: return v_meld_rows(&own, deck, hands, rows, trump, trumps, out) ? rows : 0
    switch (trump) {
        PN_CASE(-1); PN_CASE(0); PN_CASE(1); PN_CASE(2); PN_CASE(3); PN_CASE(PN_TRUMP_BY_ROW); PN_CASE(PN_EVERY_TRUMP);
    }
    return 0;
}

#else

#define pn_meld_vectors(table, deck, hands, rows, trump, trumps, out) ((size_t)0)

#endif

#endif
