# Leans the dealing toward the hands that explain the moves heard, so that fewer candidates are wasted.
#
# Most of a seat's surprise comes from single cards: it would have played that ace if it had it. So the
# surprise in a trial run is fitted as a sum over the cards, by how many copies of each the seat holds.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from ..cards.cardset cimport KINDS, rank_of, suit_of
from ..rules.dealing cimport ASIDE, PILES, Dealt
from ..rules.ruleset cimport MAX_PLAYERS
from .evidence cimport Evidence
from .forecasts cimport COUNTS, Share, Sharing, Taker, forecast
from .hearing cimport likelihood_of


cdef enum:
    MOST_FITTED = 256
    SWEEPS = 3
    DOUBTERS = 4  # imagined hands with no surprise, which keep a rare holding's effect small


# Candidates, and how surprising each seat's moves are in them.
ctypedef struct Observed:
    int size
    uint32_t counts[MOST_FITTED][PILES][4]
    int32_t surprise[MOST_FITTED][MAX_PLAYERS]


cdef inline void observe(Observed* observed, const Dealt* dealt, int count) noexcept nogil:
    cdef int index
    for index in range(count):
        memcpy(observed.counts[observed.size + index], dealt[index].counts, sizeof(dealt.counts))
    observed.size += count


cdef inline void fit_card(
    const Observed* observed, const Evidence* evidence, int seat, int card, double* effects,
    double* unexplained,
) noexcept nogil:
    """Move the effect of each number of the card's copies to where it explains most."""
    cdef unsigned char held[MOST_FITTED]
    cdef double changes[COUNTS]
    cdef int hands[COUNTS]
    cdef uint32_t unknown
    cdef int index, copies, suit = suit_of(card)
    for copies in range(COUNTS):
        changes[copies], hands[copies] = -DOUBTERS * effects[copies], DOUBTERS
    for index in range(observed.size):
        unknown = observed.counts[index][seat][suit] - evidence.unseen.known[seat][suit]
        held[index] = copies = unknown >> 4 * rank_of(card) & 15
        changes[copies] += unexplained[index]
        hands[copies] += 1
    for copies in range(COUNTS):
        changes[copies] /= hands[copies]
        effects[copies] += changes[copies]
    for index in range(observed.size):
        unexplained[index] -= changes[held[index]]


cdef inline void lean_taker(
    const Sharing* sharing, Taker* taker, const Observed* observed, const Evidence* evidence
) noexcept nogil:
    cdef double effects[KINDS][COUNTS]
    cdef double unexplained[MOST_FITTED]
    cdef double mean = 0, lean
    cdef Share* share
    cdef int index, step, held, buried
    memset(effects, 0, sizeof(effects))
    for index in range(observed.size):
        mean += <double>observed.surprise[index][taker.pile] / observed.size
    for index in range(observed.size):
        unexplained[index] = observed.surprise[index][taker.pile] - mean
    for index in range(SWEEPS * sharing.steps if mean else 0):
        step = index % sharing.steps
        fit_card(observed, evidence, taker.pile, sharing.order[step], effects[step], unexplained)
    for step in range(sharing.steps):
        share = &taker.shares[sharing.order[step]]
        for held in range(share.most_held + 1):
            lean = likelihood_of(<int>effects[step][held])
            for buried in range(share.most_buried + 1):
                share.odds[held][buried] *= lean
                share.lean[held][buried] *= lean


cdef inline void lean_sharing(
    Sharing* sharing, const Observed* observed, const Evidence* evidence
) noexcept nogil:
    cdef int index
    for index in range(sharing.taker_count):
        if sharing.takers[index].pile != ASIDE:
            lean_taker(sharing, &sharing.takers[index], observed, evidence)
    forecast(sharing, evidence)
