# What `_core` asks of the loops that run in lanes. Nothing here holds a Word, so it is the same at any width.

from libc.stdint cimport int8_t, int32_t, uint32_t, uint64_t

from ..cards.cards cimport MAX_CARDS
from ..policy.player cimport Lineup, Player
from ..rules.dealing cimport Dealt
from ..rules.ruleset cimport RuleSet


# Besides a suit, or NONE, a batch of hands takes these for its trump.
cdef enum:
    TRUMP_BY_ROW = 4
    EVERY_TRUMP = 5


cdef enum:
    RAISE_BITS = 6  # A plan raises the bid by at least one part in 2**RAISE_BITS.


# Moves that are made for the players, each as soon as the deal is at its step.
ctypedef struct Plan:
    int size
    uint32_t moves[MAX_CARDS]
    unsigned char steps[MAX_CARDS]
    uint32_t seat  # Unless it is nobody, this seat raises as far as `limit`, and then passes.
    uint32_t limit
    uint32_t trump  # Unless it is 0, that seat names this suit, or concedes if it may not.


cdef enum:
    BIT = 16  # of surprise, which halves a hand's likelihood


# Moves that were made. A move is *telling* if it is to count as evidence of the mover's hand.
ctypedef struct Replay:
    int size
    const uint32_t* moves
    const unsigned char* telling


ctypedef struct Job:
    const RuleSet* rules
    const Lineup* lineup
    const void* start  # a Deal of one lane, whose cards are replaced; or NULL, to start from the beginning


# The loops of one path. `dealt`, `at_lead` and `outcomes` have an entry for each lane.
ctypedef struct Kernels:
    int lanes
    # Scores the hands' meld. `rows` must be a multiple of `lanes`. False if any hand is malformed.
    bint (*score_rows)(const RuleSet* rules, const uint32_t* hands, size_t rows, int halves, int trump,
                       const int8_t* trumps, int32_t* out) noexcept nogil
    # Plays each deal out, and writes its Outcome. `at_lead`, unless NULL, gets the hands at the first lead.
    void (*play)(
        const Job* job, const Dealt* dealt, const Plan* plan, void* outcomes, Dealt* at_lead
    ) noexcept nogil
    # The same for the deals with these numbers, which it shuffles itself.
    void (*play_numbered)(const Job* job, uint64_t seed, uint64_t first, void* outcomes) noexcept nogil
    # Adds to `surprise`, by seat and then by lane, how unlikely the lineup's first player finds the moves.
    void (*weigh)(const Job* job, const Dealt* dealt, const Replay* replay, int32_t* surprise) noexcept nogil
