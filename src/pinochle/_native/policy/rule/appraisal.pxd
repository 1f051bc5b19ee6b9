# What a hand is worth to its side as the bidder's, by the lines that practice has fitted.

from libc.stdint cimport uint32_t

from ...cards.cards cimport Cards, length, size_among
from ...cards.cardset cimport ACE, TEN, CardSet, whole_rank, whole_suit
from ...cards.packed cimport Packed, pack
from ...cards.word cimport Word, choose, count, equal, less, when
from ...rules.legal cimport nameable_suits
from ...rules.meld cimport plain_points, trump_gain
from ...rules.ruleset cimport RuleSet
from ..player cimport FIT_FEATURES, Experience, Fit


# The features up to TRICK_FEATURES are about tricks. The rest are about meld that cards to come may fill.
cdef enum:
    CONSTANT, TRUMPS, TRUMP_ACES, TRUMP_TENS, ALL_ACES, ONE_FROM_RUN, TWO_FROM_RUN, ONE_FROM_ACES
    TRICK_FEATURES = 5


ctypedef struct Shape:
    Word value[FIT_FEATURES]

ctypedef struct Appraisal:
    CardSet trumps  # the best suit that may be named; if there is none, all four fields are 0
    Word meld
    Word plain  # the part of the meld that counts whatever trump is
    Word total  # that the side can expect, in fine points


cdef inline Shape shape_of(const RuleSet* rules, const Cards* hand, CardSet trumps) noexcept nogil:
    cdef Word run_gaps = count(rules.melds.run_ranks & trumps & ~hand.plane[0])
    cdef Shape shape
    shape.value[CONSTANT] = 1
    shape.value[TRUMPS] = length(hand, trumps, rules.copies)
    shape.value[TRUMP_ACES] = length(hand, trumps & whole_rank(ACE), rules.copies)
    shape.value[TRUMP_TENS] = length(hand, trumps & whole_rank(TEN), rules.copies)
    shape.value[ALL_ACES] = size_among(hand, whole_rank(ACE))
    shape.value[ONE_FROM_RUN] = equal(run_gaps, 1) & 1
    shape.value[TWO_FROM_RUN] = equal(run_gaps, 2) & 1
    shape.value[ONE_FROM_ACES] = equal(count(hand.plane[0] & whole_rank(ACE)), 3) & 1
    return shape


cdef inline Word estimate(const Fit* fit, const Shape* shape) noexcept nogil:
    cdef Word total = 0
    cdef int index
    for index in range(FIT_FEATURES):
        total += shape.value[index] * <uint32_t>fit.weight[index]
    return total


cdef inline Word suit_gain(const RuleSet* rules, const Packed* hand, int suit) noexcept nogil:
    return trump_gain(&rules.melds, hand.half[0][suit], hand.half[1][suit], rules.melds.halves)


cdef inline Appraisal appraise(
    const RuleSet* rules, const Experience* experience, const Cards* hand, bint cards_to_come
) noexcept nogil:
    cdef const Fit* fit = &experience.contract if cards_to_come else &experience.tricks
    cdef Packed packed = pack(hand, rules.melds.halves)
    cdef Word suits = nameable_suits(rules, hand), best = -(1 << 30), gain, worth, better
    cdef Appraisal appraisal
    cdef Shape shape
    cdef int suit
    appraisal.trumps = appraisal.meld = 0
    for suit in range(4):
        shape, gain = shape_of(rules, hand, whole_suit(suit)), suit_gain(rules, &packed, suit)
        worth = (gain << experience.fine) + estimate(fit, &shape)
        better = suits & 1 << suit & ~less(worth, best)
        best = choose(better, worth, best)
        appraisal.meld = choose(better, gain, appraisal.meld)
        appraisal.trumps = choose(better, whole_suit(suit), appraisal.trumps)
    appraisal.plain = when(suits, plain_points(&rules.melds, &packed, rules.melds.halves))
    appraisal.meld += appraisal.plain
    appraisal.total = when(suits, (appraisal.plain << experience.fine) + best)
    return appraisal
