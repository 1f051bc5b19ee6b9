# What a side can expect if this hand takes the contract, by the linear fits of studies/practice.pxd.

from libc.stdint cimport uint32_t

from ...cards.cards cimport MAX_COPIES, Cards
from ...cards.cardset cimport ACE, EACH_RANK, TEN, CardSet, whole_suit
from ...cards.packed cimport Packed, in_suit, pack
from ...cards.word cimport Word, choose, count, count_nibble, equal, less, when
from ...rules.legal cimport nameable_suits
from ...rules.meld cimport plain_points, trump_gain
from ...rules.ruleset cimport RuleSet
from ..player cimport FIT_FEATURES, Experience, Fit


# The first TRICK_FEATURES features predict tricks. The rest are melds that the widow or the pass may fill.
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


cdef inline void note_aces(const RuleSet* rules, const Cards* hand, Shape* shape) noexcept nogil:
    """The features that are the same whatever trump is."""
    cdef Word aces = 0
    cdef int k
    for k in range(MAX_COPIES if rules.melds.halves > 1 else 4):
        aces |= hand.plane[k] >> 4 * ACE << 4 * k
    shape.value[CONSTANT], shape.value[ALL_ACES] = 1, count(aces)
    shape.value[ONE_FROM_ACES] = equal(count_nibble(aces), 3) & 1


cdef inline void note_trumps(const RuleSet* rules, Word low, Word high, Shape* shape) noexcept nogil:
    """`low` and `high` are the trump suit's word in each half."""
    cdef Word run_gaps = count(rules.melds.run_ranks & EACH_RANK & ~low)
    shape.value[TRUMPS] = count(low)
    shape.value[TRUMP_ACES] = count_nibble(low >> 4 * ACE)
    shape.value[TRUMP_TENS] = count_nibble(low >> 4 * TEN)
    shape.value[ONE_FROM_RUN] = equal(run_gaps, 1) & 1
    shape.value[TWO_FROM_RUN] = equal(run_gaps, 2) & 1
    if rules.melds.halves > 1:
        shape.value[TRUMPS] += count(high)
        shape.value[TRUMP_ACES] += count_nibble(high >> 4 * ACE)
        shape.value[TRUMP_TENS] += count_nibble(high >> 4 * TEN)


cdef inline Shape shape_of(const RuleSet* rules, const Cards* hand, CardSet trumps) noexcept nogil:
    cdef Packed packed = pack(hand, rules.melds.halves)
    cdef Shape shape
    note_aces(rules, hand, &shape)
    note_trumps(rules, in_suit(packed.half[0], trumps), in_suit(packed.half[1], trumps), &shape)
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
    note_aces(rules, hand, &shape)
    for suit in range(4):
        note_trumps(rules, packed.half[0][suit], packed.half[1][suit], &shape)
        gain = suit_gain(rules, &packed, suit)
        worth = (gain << experience.fine) + estimate(fit, &shape)
        better = suits & 1 << suit & ~less(worth, best)
        best = choose(better, worth, best)
        appraisal.meld = choose(better, gain, appraisal.meld)
        appraisal.trumps = choose(better, whole_suit(suit), appraisal.trumps)
    appraisal.plain = when(suits, plain_points(&rules.melds, &packed, rules.melds.halves))
    appraisal.meld += appraisal.plain
    appraisal.total = when(suits, (appraisal.plain << experience.fine) + best)
    return appraisal
