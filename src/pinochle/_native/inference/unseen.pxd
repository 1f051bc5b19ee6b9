# The cards whose places are unknown, and dealing them out where nothing more is known.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ..cards.cards cimport (
    MAX_CARDS, MAX_COPIES, Cards, beyond, list_cards, minus, no_cards, repeated, size_of,
)
from ..cards.packed cimport count_by_suit
from ..cards.random cimport Random
from ..rules.dealing cimport ASIDE, PILES, Dealt, count_cards, shuffle
from ..rules.ruleset cimport RuleSet


ctypedef struct Unseen:
    int size
    unsigned char cards[MAX_CARDS]
    int first[PILES + 1]  # the places of a pile run from its entry to the next
    uint32_t known[PILES][4]  # as in a Dealt


cdef inline int places_in(const Unseen* unseen, int pile) noexcept nogil:
    return unseen.first[pile + 1] - unseen.first[pile]


cdef inline bint set_unseen(
    Unseen* unseen, const Cards* unplayed, const Cards* known, const int* sizes
) noexcept nogil:
    """Fill in `unseen` from each pile's known cards and its size. False if they do not fit."""
    cdef Cards rest = unplayed[0]
    cdef int pile, places
    unseen.first[0] = 0
    for pile in range(PILES):
        places = sizes[pile] - size_of(&known[pile])
        if places < 0 or beyond(&known[pile], &rest, MAX_COPIES):
            return False
        rest = minus(&rest, &known[pile])
        count_by_suit(unseen.known[pile], &known[pile])
        unseen.first[pile + 1] = unseen.first[pile] + places
    unseen.size = list_cards(&rest, unseen.cards)
    return unseen.size == unseen.first[PILES]


cdef inline void unseen_by_first_seat(const RuleSet* rules, Unseen* unseen, const Cards* hand) noexcept nogil:
    """What seat 0 does not see when it is dealt this hand. The deck must hold the hand."""
    cdef Cards deck = repeated(rules.deck, rules.copies)
    cdef Cards known[PILES]
    cdef int sizes[PILES]
    cdef int pile
    for pile in range(PILES):
        known[pile], sizes[pile] = no_cards(), rules.hand_size if pile < rules.players else 0
    known[0], sizes[ASIDE] = hand[0], rules.widow
    set_unseen(unseen, &deck, known, sizes)


cdef inline void write_piles(
    const RuleSet* rules, const Unseen* unseen, const unsigned char* cards, Dealt* dealt
) noexcept nogil:
    """Write each pile to `dealt`: its known cards, and its share of `cards`."""
    cdef int index, pile, suit
    for index in range(rules.players + 1):
        pile = index if index < rules.players else <int>ASIDE
        count_cards(rules, dealt.counts[pile], cards + unseen.first[pile], places_in(unseen, pile))
        for suit in range(4):
            dealt.counts[pile][suit] += unseen.known[pile][suit]


cdef inline void scatter(
    const RuleSet* rules, const Unseen* unseen, Random* random, unsigned char* cards
) noexcept nogil:
    cdef int first_hand = unseen.first[1] if unseen.first[1] else unseen.first[2]
    memcpy(cards, unseen.cards, MAX_CARDS)
    shuffle(rules, random, cards, unseen.size, max(first_hand, 1), NULL)
