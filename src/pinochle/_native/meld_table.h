/* A rule set's meld values, shared by the scalar kernel (meld.pxd) and its vector twin (meld_vector.h). */
#ifndef PINOCHLE_MELD_TABLE_H
#define PINOCHLE_MELD_TABLE_H

#include <stdint.h>

enum {
    PN_RUN, PN_ROYAL_MARRIAGE, PN_MARRIAGE, PN_PINOCHLE, PN_ACES, PN_KINGS, PN_QUEENS, PN_JACKS, PN_DIX,
    PN_ROUNDHOUSE, PN_RUN_EXTRA, PN_MELD_ROWS
};

enum { PN_USED, PN_SHARED, PN_COUNTED };

typedef struct {
    int32_t by_count[PN_MELD_ROWS][8];
    int32_t by_tally[PN_MELD_ROWS][16]; /* by_count of the nibble's number of bits */
    uint32_t run_ranks, roundhouse_ranks; /* a full nibble for each rank */
    int run_marriage;
    int has_run_extra, has_roundhouse_bonus;
} pn_meld_table;

#endif
