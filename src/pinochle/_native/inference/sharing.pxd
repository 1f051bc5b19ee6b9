# Deals the unseen cards once the auction is over, when a plain shuffle would almost never fit the evidence.
#
# It shares out all the copies of one card at a step. Each way to share them has its true odds, times a
# forecast of how easily each pile can then be filled. The forecasts are divided out of the layout's weight,
# so a poor one costs time but adds no bias.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ..cards.cardset cimport rank_of, suit_of
from ..cards.random cimport Random
from ..rules.dealing cimport ASIDE, PILES, Dealt
from .evidence cimport Evidence
from .forecasts cimport COUNTS, Share, Sharing, Taker, rooms_of
from .lots cimport draw_lot


# A pile as it is filled, and what it would make of the card that is being shared out.
ctypedef struct Filling:
    int room, buried_room
    uint32_t near  # the unshown melds of which it has every card so far
    const double* forecast  # for the next step, with the rooms as they are now
    double escape[COUNTS]  # by the copies that it takes
    double odds[COUNTS]
    double onward[COUNTS]  # the odds that it and the later piles take so many together


cdef inline double odds_of(
    const Taker* taker, const Share* share, const Filling* filling, int held, int buried
) noexcept nogil:
    if held > filling.room:
        return 0
    return share.odds[held][buried] * filling.forecast[-held * (taker.buried_room + 1) - buried]


cdef inline void weigh_shares(
    const Taker* taker, const Share* share, Filling* filling, int step, int copies
) noexcept nogil:
    cdef int taken, buried, index
    filling.forecast = (taker.forecasts + (step + 1) * rooms_of(taker)
                        + filling.room * (taker.buried_room + 1) + filling.buried_room)
    for taken in range(COUNTS):
        filling.escape[taken] = 1
    for index in range(share.risk_count):
        if filling.near & share.risks[index].meld:
            for taken in range(share.risks[index].copies, copies + 1):
                filling.escape[taken] *= share.risks[index].escape
    for taken in range(copies + 1):
        filling.odds[taken] = odds_of(taker, share, filling, taken, 0)
        for buried in range(1, min(taken, filling.buried_room) + 1):
            filling.odds[taken] += odds_of(taker, share, filling, taken - buried, buried)
        filling.odds[taken] *= filling.escape[taken]


cdef inline double take_share(
    const Taker* taker, int card, int taken, Filling* filling, Random* random, Dealt* dealt
) noexcept nogil:
    """Returns how much this share was favoured beyond its true odds."""
    cdef const Share* share = &taker.shares[card]
    cdef double odds[COUNTS]
    cdef double total = 0
    cdef int index, buried = 0, most_buried = min(taken, filling.buried_room)
    if most_buried:
        for buried in range(most_buried + 1):
            odds[buried] = odds_of(taker, share, filling, taken - buried, buried)
            total += odds[buried]
        buried = draw_lot(random, odds, most_buried + 1, total)
        dealt.counts[ASIDE][suit_of(card)] += <uint32_t>buried << 4 * rank_of(card)
    dealt.counts[taker.pile][suit_of(card)] += <uint32_t>(taken - buried) << 4 * rank_of(card)
    filling.room -= taken - buried
    filling.buried_room -= buried
    for index in range(share.risk_count):
        filling.near &= ~(share.risks[index].meld * (taken < share.risks[index].copies))
    return (share.lean[taken - buried][buried] * filling.escape[taken]
            * filling.forecast[(buried - taken) * (taker.buried_room + 1) - buried])


cdef inline double share_out(
    const Sharing* sharing, const Evidence* evidence, Random* random, Dealt* dealt
) noexcept nogil:
    """Deal a layout, and return its weight: 0 at a dead end."""
    cdef Filling fillings[PILES]
    cdef Filling* filling
    cdef double odds[COUNTS]
    cdef double weight = 1, forecast, total
    cdef int step, card, copies, index, taken, together, last = sharing.taker_count - 1
    memcpy(dealt.counts, evidence.unseen.known, sizeof(dealt.counts))
    for index in range(last + 1):
        filling = &fillings[index]
        filling.room, filling.buried_room = sharing.takers[index].room, sharing.takers[index].buried_room
        filling.near = ~0U
    for step in range(sharing.steps):
        card = sharing.order[step]
        copies = sharing.copies[card]
        for index in range(last, -1, -1):
            filling = &fillings[index]
            weigh_shares(&sharing.takers[index], &sharing.takers[index].shares[card], filling, step, copies)
            for together in range(0 if index else copies, copies + 1):
                total = filling.odds[together] if index == last else 0
                for taken in range(0 if index == last else together + 1):
                    total += filling.odds[taken] * filling[1].onward[together - taken]
                filling.onward[together] = total
        weight, forecast = weight * fillings[0].onward[copies], 1
        if not weight:
            return 0
        for index in range(last + 1):
            filling, taken = &fillings[index], copies
            if copies and index < last:
                for taken in range(copies + 1):
                    odds[taken] = filling.odds[taken] * filling[1].onward[copies - taken]
                taken = draw_lot(random, odds, copies + 1, filling.onward[copies])
            forecast *= take_share(&sharing.takers[index], card, taken, filling, random, dealt)
            copies -= taken
        weight /= forecast
    return weight
