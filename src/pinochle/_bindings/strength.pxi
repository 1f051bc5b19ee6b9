# The loops behind `hand_strength`, for one hand and for arrays.

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint32_t, uint64_t

from pinochle._native.cards.cards cimport Cards, size_of
from pinochle._native.cards.packed cimport Packed, malformed, unpack
from pinochle._native.cards.word cimport MAX_LANES
from pinochle._native.inference.sampler cimport draw_samples
from pinochle._native.rules.dealing cimport Dealt
from pinochle._native.rules.score cimport Outcome
from pinochle._native.rules.table cimport AUCTION, NAMING, Table
from pinochle._native.studies.strength cimport (
    AFTER_WIDOW, SUIT_TOPICS, Study, begin_study, count_outcome, count_samples as count_strength,
    sum_many_hands,
)


cdef int read_study(Study* study, Position view, Seating seating, uint64_t seed) except -1:
    cdef const Table* table = &view.deal.table
    if (not view.sees or seating.compiled.rules != view.compiled.rules
            or table.clock.step not in (AUCTION, NAMING)
            or (table.saw_widow and view.sees != table.bidder)):
        raise ValueError("this seat cannot be given the contract")
    begin_study(study, &view.compiled.ruleset, &view.deal, only_seat(view.sees))
    study.kernels, study.job.lineup, study.seed = seating.kernels, &seating.lineup, seed
    return 0


def count_samples(
    Inference inference not None, Seating seating not None, uint64_t seed, uint64_t first, uint64_t count,
    uint32_t suits,
):
    cdef Counts counts = Counts()
    cdef Study study
    read_study(&study, inference.view, seating, seed)
    with nogil:
        count_strength(&counts.counter, &study, &inference.sampler, first, first + count, suits)
    return counts.complete()


def draw_for_strength(Inference inference not None, uint64_t seed, uint64_t number):
    """The hands and then the widow of one sample, for players that act through Python."""
    cdef Dealt dealt[MAX_LANES]
    draw_samples(&inference.sampler, seed, number, 1, dealt)
    return piles_of(&inference.view.compiled.ruleset, dealt)


def count_contract(Counts counts not None, Position deal not None, int suit, bint nameable):
    """Count one played sample under its suit. Suit 4 stands for the one chosen after the widow."""
    cdef Outcome outcome = outcome_of(deal)
    count_outcome(&counts.counter, &deal.compiled.ruleset, deal.bidder, suit, nameable, &outcome)
    counts.complete()


def sample_figures(Counts counts not None):
    """{figure: times} by topic, for each suit and for the choice after the widow."""
    cdef dict topics = counts.by_topic()
    return [
        [topics.get(SUIT_TOPICS * suit + topic, {}) for topic in range(SUIT_TOPICS)]
        for suit in range(AFTER_WIDOW + 1)
    ]


def first_undealt(rules, hands, int words):
    """The first of the packed hands that these rules could not have dealt, or -1."""
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef int halves = halves_in(words)
    cdef Buffer source = rows_of(hands, 4 * words)
    cdef Packed hand
    cdef Cards cards
    cdef Py_ssize_t row
    for row in range(source.count):
        hand = packed_row(<uint32_t*>source.data, row, halves)
        cards = unpack(&hand, 2)
        if malformed(&hand, compiled.ruleset.packed_deck, 2) or size_of(&cards) != compiled.ruleset.hand_size:
            return row
    return -1


def sum_totals(Position view not None, Seating seating not None, hands, int words, uint64_t samples,
               uint64_t seed, uint64_t first, uint64_t count, sums):
    """Play `count` trials from number `first`, and add each hand's totals to its row of `sums`.

    Trial `first` must belong to the first of the packed `hands`. `view` is that of any hand in seat 0 before
    the auction.
    """
    cdef int halves = halves_in(words)
    cdef Buffer source = rows_of(hands, 4 * words), target = rows_of(sums, 96, source.count, True)
    cdef Study study
    cdef Packed hand
    cdef Py_ssize_t row
    read_study(&study, view, seating, seed)
    if not samples or not count or (first % samples + count - 1) // samples >= <uint64_t>source.count:
        raise ValueError("the trials do not fit the hands")
    if first_undealt(view.compiled.rules, hands, words) >= 0:
        raise ValueError("a row is not a dealt hand")
    cdef Cards* cards = <Cards*>PyMem_Malloc(source.count * sizeof(Cards))
    if cards == NULL:
        raise MemoryError
    try:
        for row in range(source.count):
            hand = packed_row(<uint32_t*>source.data, row, halves)
            cards[row] = unpack(&hand, 2)
        with nogil:
            sum_many_hands(&study, cards, samples, first, first + count, <uint64_t*>target.data)
    finally:
        PyMem_Free(cards)
