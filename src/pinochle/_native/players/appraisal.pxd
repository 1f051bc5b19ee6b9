# What the rule player thinks a hand is worth. Estimates are in 1/256 points.

from libc.stdint cimport int64_t, uint32_t

from ..rules.bits cimport ACE, EACH_RANK, NONE, TEN, Mask, popcount, tally_at
from ..rules.book cimport FEATURES, Book, Fit
from ..rules.deal cimport nameable_suits
from ..rules.meld cimport plain_points, trump_gain


cdef enum:
    POINT = 256
    # The features up to here are about tricks. The rest are about meld that cards still to come may fill.
    TRICK_FEATURES = 5


ctypedef struct Features:
    int value[FEATURES]

ctypedef struct Appraisal:
    int trump  # the best suit that may be named, or NONE
    int meld
    int plain  # the part of the meld that counts whatever trump is
    int64_t total  # that the side can expect


cdef inline Features features_of(const Book* book, const Mask* hand, int trump) noexcept nogil:
    cdef uint32_t trumps = hand.suit[trump], aces = 0
    cdef int suit, run_gaps = popcount(book.melds.run_ranks & EACH_RANK & ~trumps)
    cdef Features features
    for suit in range(4):
        aces |= tally_at(hand.suit[suit], ACE) << 4 * suit
    features.value[0] = 1
    features.value[1] = popcount(trumps)
    features.value[2] = popcount(tally_at(trumps, ACE))
    features.value[3] = popcount(tally_at(trumps, TEN))
    features.value[4] = popcount(aces)
    features.value[5] = run_gaps == 1
    features.value[6] = run_gaps == 2
    features.value[7] = popcount(aces & 0x1111) == 3
    return features


cdef inline int64_t estimate(const Fit* fit, const Features* features, int count) noexcept nogil:
    """From the first `count` features."""
    cdef int64_t total = 0
    cdef int index
    for index in range(count):
        total += fit.weight[index] * features.value[index]
    return total


cdef inline int64_t suit_worth(
    const Book* book, const Mask* hand, int trump, bint cards_to_come
) noexcept nogil:
    """The side's expected total, less the meld that the hand has with no trump."""
    cdef Features features = features_of(book, hand, trump)
    cdef int64_t worth = POINT * <int64_t>trump_gain(&book.melds, hand.suit[trump])
    if cards_to_come:
        return worth + estimate(&book.experience.contract, &features, FEATURES)
    return worth + estimate(&book.experience.tricks, &features, TRICK_FEATURES)


cdef inline Appraisal appraise(const Book* book, const Mask* hand, bint cards_to_come) noexcept nogil:
    cdef uint32_t suits = nameable_suits(book, hand)
    cdef int64_t best = -(1LL << 60), ranked
    cdef int suit, plain = plain_points(&book.melds, hand)
    cdef Appraisal appraisal = Appraisal(NONE, 0, 0, 0)
    if not suits:
        return appraisal
    for suit in range(4):
        # The suit rides in the low bits, so that one maximum finds both.
        ranked = 4 * suit_worth(book, hand, suit, cards_to_come) + suit
        best = max(best, ranked if suits >> suit & 1 else best)
    appraisal.trump, appraisal.plain = best & 3, plain
    appraisal.meld = plain + trump_gain(&book.melds, hand.suit[appraisal.trump])
    appraisal.total = POINT * <int64_t>plain + (best >> 2)
    return appraisal
