/* Runs the vector meld kernel on each case that neon.py writes to standard input. */
#include <stdio.h>

#include "meld_vector.h"

enum { MAX_ROWS = 64 };

static struct {
    pn_meld_table table;
    uint32_t deck, rows;
    int32_t trump;
    uint32_t hands[MAX_ROWS][4];
    int8_t trumps[MAX_ROWS];
} question;

int main(void) {
    while (fread(&question, sizeof question, 1, stdin)) {
        struct { uint32_t scored; int32_t points[4 * MAX_ROWS]; } answer = {0, {0}};
        answer.scored = (uint32_t)pn_meld_vectors(&question.table, question.deck, (const uint32_t *)question.hands,
                                                  question.rows, question.trump, question.trumps, answer.points);
        fwrite(&answer, sizeof answer, 1, stdout);
    }
    return 0;
}
