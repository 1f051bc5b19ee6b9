# Deals the unseen cards of a game with a stock.
#
# Every unseen card came from a *place*: one in the stock, or one in a hand as it was dealt. A card that a
# seat has shown came from one of the places that the seat had drawn by then. If its twin came from one of
# those too, either could have been the one shown. That deal can be reached in two ways, so each counts half.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

from ..cards.cards cimport MAX_CARDS, MAX_COPIES
from ..cards.cardset cimport KINDS, just, rank_of, suit_of
from ..cards.random cimport Random
from ..rules.dealing cimport Dealt, shuffle
from .evidence cimport Evidence
from .hearing cimport likelihood_of
from .lots cimport draw_lot


# A card came from one of the places from `first` up to `end`.
ctypedef struct Window:
    int card, first, end


ctypedef struct Arrivals:
    int size, shown
    # Each seat's places in the order of their arrival, and then the rest of the stock. Each is an index into
    # a Dealt's `stock`, where the hands as they were dealt follow the stock itself.
    unsigned char places[MAX_CARDS]
    int ends[2]  # of each seat's places
    int not_before[2][KINDS]  # the first of them from which a copy that it still conceals can have come
    Window windows[MAX_CARDS]  # one for each unseen card: first those shown, in the order of their ends
    unsigned char seen[MAX_CARDS]  # the cards from all the other places, as in a Dealt's `stock`
    int lean[2][KINDS][MAX_COPIES]  # the surprise that one more copy in a seat's hand is expected to add
    uint32_t held[2][4]  # the cards that each seat is known to hold, as in a Dealt


cdef inline int holder_of(const Arrivals* arrivals, int place) noexcept nogil:
    """The seat, or 2 for the stock."""
    return (place >= arrivals.ends[0]) + (place >= arrivals.ends[1])


cdef inline void shuffle_stock(const Evidence* evidence, Random* random, Dealt* dealt) noexcept nogil:
    """Nothing tells of the order of the cards that still lie face down."""
    cdef int size = evidence.view.table.stock.size
    shuffle(evidence.rules, random, dealt.stock + evidence.rules.stock - size, size - 1, 1, NULL)


cdef inline double deal_arrivals(
    const Arrivals* arrivals, const Evidence* evidence, Random* random, Dealt* dealt
) noexcept nogil:
    """Deal a layout, and return its weight: 0 at a dead end."""
    cdef double odds[MAX_CARDS]
    cdef unsigned char is_free[MAX_CARDS]
    cdef unsigned char twins[KINDS][MAX_COPIES]  # the windows of each card's shown copies
    cdef unsigned char twin_count[KINDS]
    cdef unsigned char ways[MAX_CARDS]  # by window, how many copies could have been the one shown
    cdef const Window* window
    cdef const Window* twin
    cdef double lean[2]
    cdef double weight = 1, total, factor
    cdef int index, place, copy, other, seat, card, held
    memset(is_free, 1, sizeof(is_free))
    memset(twin_count, 0, sizeof(twin_count))
    memset(dealt.counts, 0, sizeof(dealt.counts))
    memcpy(dealt.stock, arrivals.seen, MAX_CARDS)
    memcpy(dealt.counts, arrivals.held, sizeof(arrivals.held))
    for index in range(arrivals.size):
        window = &arrivals.windows[index]
        total = 0
        card = window.card
        for place in range(window.first, window.end):
            odds[place] = is_free[place]
        for seat in range(2 if index >= arrivals.shown else 0):
            held = dealt.counts[seat][suit_of(card)] >> 4 * rank_of(card) & 15
            lean[seat] = likelihood_of(arrivals.lean[seat][card][min(held, MAX_COPIES - 1)])
            if evidence.lacks[seat] & just(card):
                lean[seat] = 0
            for place in range(arrivals.ends[0] * seat, arrivals.ends[seat]):
                odds[place] *= lean[seat] if place >= arrivals.not_before[seat][card] else 0
        for copy in range(twin_count[card]):
            other = twins[card][copy]
            twin = &arrivals.windows[other]
            factor = ways[other] / (ways[other] + 1.0)
            for place in range(max(twin.first, window.first), min(twin.end, window.end)):
                odds[place] *= factor
        for place in range(window.first, window.end):
            total += odds[place]
        if not total:
            return 0
        weight *= total / (arrivals.size - index)
        place = window.first + draw_lot(random, odds + window.first, window.end - window.first, total)
        is_free[place], dealt.stock[arrivals.places[place]], seat = 0, card, holder_of(arrivals, place)
        for copy in range(twin_count[card]):
            other = twins[card][copy]
            ways[other] += arrivals.windows[other].first <= place < arrivals.windows[other].end
        if index < arrivals.shown:
            twins[card][twin_count[card]], ways[index] = index, 1
            twin_count[card] += 1
        elif seat < 2:
            dealt.counts[seat][suit_of(card)] += just(4 * rank_of(card))
            weight /= lean[seat]
    return weight
