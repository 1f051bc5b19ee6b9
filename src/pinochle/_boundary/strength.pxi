# The loop behind `hand_strength`.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from pinochle._native.rules.bits cimport Mask, each_suit, list_cards, minus, size_beyond, size_of
from pinochle._native.rules.book cimport Book
from pinochle._native.runs.strength cimport AFTER_WIDOW, SUIT_TOPICS, Setup, count_sample


cdef int read_setup(Setup* setup, const Book* book, known) except -1:
    cdef Mask unseen = each_suit(book.deck)
    cdef Mask* cards
    cdef int seat
    memset(setup, 0, sizeof(Setup))
    for seat in range(book.players + 1):
        cards = &setup.known[seat]
        read_hand(cards, known[seat])
        setup.missing[seat] = (book.widow if seat == book.players else book.hand_size) - size_of(cards)
        if setup.missing[seat] < 0 or size_beyond(cards, &unseen) or (seat == 0 and setup.missing[0]):
            raise ValueError("the known cards do not fit a deal")
        unseen = minus(&unseen, cards)
    setup.unseen_count = list_cards(&unseen, setup.unseen)
    return 0


def count_samples(rules, known, uint64_t seed, uint64_t first, uint64_t count):
    """`known` is the cards known of each seat, and then of the widow."""
    cdef RuleBook compiled = book_for(rules)
    cdef const Book* book = practised(compiled)
    cdef Counts counts = Counts()
    cdef Setup setup
    cdef uint64_t number
    read_setup(&setup, book, known)
    with nogil:
        for number in range(first, first + count):
            count_sample(&counts.counter, book, &setup, seed, number)
    return counts.complete()


def sample_figures(Counts counts not None):
    """For each suit, and then for the choice after the widow, {figure: times} for each topic in order."""
    cdef dict topics = counts.by_topic()
    return [
        [topics.get(SUIT_TOPICS * suit + topic, {}) for topic in range(SUIT_TOPICS)]
        for suit in range(AFTER_WIDOW + 1)
    ]
