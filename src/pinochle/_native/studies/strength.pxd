# Samples of a hand's strength: the unseen cards are dealt once, and played with each suit as trump.

from libc.stdint cimport uint32_t, uint64_t

from ..cards.cards cimport MAX_CARDS, Cards, plus
from ..cards.cardset cimport just
from ..cards.packed cimport cards_from_counts
from ..cards.random cimport SAMPLING, Random, stream
from ..cards.word cimport MAX_LANES
from ..inference.sampler cimport Sampler, draw_samples
from ..inference.unseen cimport Unseen, scatter, unseen_by_first_seat, write_piles
from ..rules.auction cimport least_bid_from
from ..rules.deal cimport Deal
from ..rules.dealing cimport ASIDE, Dealt, luck_of
from ..rules.legal cimport nameable_suits
from ..rules.ruleset cimport RuleSet
from ..rules.score cimport Outcome, rounded
from ..rules.sides cimport one_seat
from ..rules.steps cimport skip_auction
from ..rules.table cimport AUCTION, NAMING, Table
from ..trials.kernels cimport Job, Kernels, Plan
from .counter cimport Counter, count_figure


# A figure's topic is SUIT_TOPICS * suit + one of the first six below. A sample's total goes under just
# one of the three TOTALs.
cdef enum:
    OWN_MELD = 0
    PARTNER_MELD = 1
    SIDE_TRICKS = 2
    TOTAL_COUNTED = 3
    TOTAL_UNDER_MINIMUM = 4
    TOTAL_UNNAMEABLE = 5
    SUIT_TOPICS = 6
    AFTER_WIDOW = 4  # in place of a suit: the player names trump after seeing the widow


ctypedef struct Study:
    const Kernels* kernels
    Job job  # from the point where the seat has the contract
    Deal start
    int seat
    uint64_t seed


cdef inline void begin_study(Study* study, const RuleSet* rules, const Deal* view, int seat) noexcept nogil:
    """In the auction the seat gets the contract as cheaply as it can. The caller sets the other fields."""
    cdef Table* table = &study.start.table
    study.start, study.seat, study.job.rules, study.job.start = view[0], seat, rules, &study.start
    cdef int bid = table.bid if table.bidder == one_seat(seat) else least_bid_from(rules, table, 0)
    if table.clock.step == AUCTION or table.bidder != one_seat(seat):
        skip_auction(rules, table, one_seat(seat), bid if bid else table.bid)


cdef inline void deal_sample(
    const Study* study, const Unseen* unseen, uint64_t number, Dealt* dealt
) noexcept nogil:
    """Deal the unknown cards at random. That is enough only if nothing but the known cards is evidence."""
    cdef Random random = stream(study.seed, SAMPLING, number)
    cdef unsigned char cards[MAX_CARDS]
    scatter(study.job.rules, unseen, &random, cards)
    write_piles(study.job.rules, unseen, cards, dealt)
    dealt.luck = luck_of(number)


cdef inline void fill_lanes(const Kernels* kernels, Dealt* dealt, int count) noexcept nogil:
    cdef int lane
    for lane in range(count, kernels.lanes):
        dealt[lane] = dealt[0]


cdef inline void play_suit(
    const Study* study, const Dealt* dealt, int suit, Outcome* outcomes
) noexcept nogil:
    """A suit that may not be named is played all the same, so that every suit has every sample."""
    cdef Plan plan
    plan.seat = plan.trump = 0
    plan.size, plan.moves[0], plan.steps[0] = suit != AFTER_WIDOW, just(suit), NAMING
    study.kernels.play(&study.job, dealt, &plan, outcomes, NULL)


cdef inline int side_total(const RuleSet* rules, const Outcome* outcome) noexcept nogil:
    """With the trick points rounded as the rules ask."""
    return outcome.side_meld + rounded(rules, outcome.side_taken)


cdef inline bint chooses_after_widow(const Study* study) noexcept nogil:
    return study.start.table.clock.step != NAMING


cdef inline bint may_name(const Study* study, const Dealt* dealt, const Outcome* outcome) noexcept nogil:
    cdef const RuleSet* rules = study.job.rules
    if not rules.trump_needs_marriage:
        return True
    cdef Cards hand = cards_from_counts(dealt.counts[study.seat], 1)
    cdef Cards widow = cards_from_counts(dealt.counts[ASIDE], 1)
    if chooses_after_widow(study):
        hand = plus(&hand, &widow)
    return nameable_suits(rules, &hand) & outcome.trumps != 0


cdef inline void count_outcome(
    Counter* counter, const RuleSet* rules, int seat, int suit, bint nameable, const Outcome* outcome
) noexcept nogil:
    cdef int first = SUIT_TOPICS * suit, own = outcome.meld[seat]
    cdef int total = TOTAL_COUNTED if outcome.highest_made else TOTAL_UNDER_MINIMUM
    count_figure(counter, first + OWN_MELD, own)
    count_figure(counter, first + PARTNER_MELD, outcome.side_meld - own)
    count_figure(counter, first + SIDE_TRICKS, outcome.side_taken)
    count_figure(counter, first + (total if nameable else TOTAL_UNNAMEABLE), side_total(rules, outcome))


cdef inline void count_samples(
    Counter* counter, const Study* study, const Sampler* sampler, uint64_t first,
    uint64_t end, uint32_t suits,
) noexcept nogil:
    """`suits` has a bit for each suit to play. The choice after the widow is played wherever there is one."""
    cdef Dealt dealt[MAX_LANES]
    cdef Outcome outcomes[MAX_LANES]
    cdef int count, suit, lane
    while first < end:
        count = <int>min(end - first, study.kernels.lanes - first % study.kernels.lanes)
        draw_samples(sampler, study.seed, first, count, dealt)
        fill_lanes(study.kernels, dealt, count)
        for suit in range(4 + chooses_after_widow(study)):
            if suit != AFTER_WIDOW and not suits & just(suit):
                continue
            play_suit(study, dealt, suit, outcomes)
            for lane in range(count):
                count_outcome(counter, study.job.rules, study.seat, suit,
                              may_name(study, &dealt[lane], &outcomes[lane]), &outcomes[lane])
        first += count


cdef inline void add_total(uint64_t* sums, uint64_t total) noexcept nogil:
    """`sums` is the sum, and then the low and high words of the sum of squares."""
    sums[0] += total
    sums[1] += total * total
    sums[2] += sums[1] < total * total


cdef inline void sum_many_hands(
    const Study* study, const Cards* hands, uint64_t samples, uint64_t first, uint64_t end, uint64_t* sums
) noexcept nogil:
    """Trial n is sample n % samples of hand n // samples, so that no lanes are idle between hands.

    `hands` and `sums`, which has three words for each suit of each, start at the hand of the first trial.
    """
    cdef const RuleSet* rules = study.job.rules
    cdef Dealt dealt[MAX_LANES]
    cdef Outcome outcomes[MAX_LANES]
    cdef Unseen unseen
    cdef uint64_t trial, start = first, skipped = first // samples
    cdef int count, suit, lane
    while first < end:
        count = <int>min(end - first, <uint64_t>study.kernels.lanes)
        for lane in range(count):
            trial = first + lane
            if trial % samples == 0 or trial == start:
                unseen_by_first_seat(rules, &unseen, &hands[trial // samples - skipped])
            deal_sample(study, &unseen, trial % samples, &dealt[lane])
        fill_lanes(study.kernels, dealt, count)
        for suit in range(4):
            play_suit(study, dealt, suit, outcomes)
            for lane in range(count):
                add_total(sums + 12 * ((first + lane) // samples - skipped) + 3 * suit,
                          side_total(rules, &outcomes[lane]))
        first += count
