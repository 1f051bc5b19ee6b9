# Leans the dealing toward the hands that explain the moves heard, so that fewer candidates are wasted.
#
# Most of a seat's surprise comes from single cards: it would have played that ace if it had it. So the
# surprise in a trial run is fitted as a sum over the cards, by how many copies of each the seat holds.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from ..cards.cardset cimport KINDS, just, rank_of, suit_of
from ..rules.dealing cimport ASIDE, PILES, Dealt
from ..rules.ruleset cimport MAX_PLAYERS
from .arrivals cimport Arrivals
from .evidence cimport Evidence
from .forecasts cimport COUNTS, Share, Sharing, forecast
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


# The surprise that a seat's holding so many copies of a card adds.
ctypedef struct Effects:
    double of[KINDS][COUNTS]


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


cdef inline void fit_seat(
    const Observed* observed, const Evidence* evidence, int seat, Effects* effects
) noexcept nogil:
    cdef double unexplained[MOST_FITTED]
    cdef double mean = 0
    cdef int index, card
    memset(effects, 0, sizeof(Effects))
    for index in range(observed.size):
        mean += <double>observed.surprise[index][seat] / observed.size
    for index in range(observed.size):
        unexplained[index] = observed.surprise[index][seat] - mean
    for _ in range(SWEEPS if mean else 0):
        for card in range(KINDS):
            if evidence.rules.stock or evidence.hidden & just(card):
                fit_card(observed, evidence, seat, card, effects.of[card], unexplained)


cdef inline void lean_share(Share* share, const double* effects) noexcept nogil:
    cdef double lean
    cdef int held, buried
    for held in range(share.most_held + 1):
        lean = likelihood_of(<int>effects[held])
        for buried in range(share.most_buried + 1):
            share.odds[held][buried] *= lean
            share.lean[held][buried] *= lean


cdef inline void lean_sharing(
    Sharing* sharing, const Observed* observed, const Evidence* evidence
) noexcept nogil:
    cdef Effects effects
    cdef int index, card
    for index in range(sharing.taker_count):
        if sharing.takers[index].pile != ASIDE:
            fit_seat(observed, evidence, sharing.takers[index].pile, &effects)
            for card in range(KINDS):
                lean_share(&sharing.takers[index].shares[card], effects.of[card])
    forecast(sharing, evidence)


cdef inline void lean_arrivals(
    Arrivals* arrivals, const Observed* observed, const Evidence* evidence
) noexcept nogil:
    cdef Effects effects
    cdef int seat, card, held
    for seat in range(2):
        fit_seat(observed, evidence, seat, &effects)
        for card in range(KINDS):
            for held in range(COUNTS - 1):
                arrivals.lean[seat][card][held] = <int>(effects.of[card][held + 1] - effects.of[card][held])
