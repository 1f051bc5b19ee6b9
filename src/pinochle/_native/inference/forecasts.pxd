# The tables by which sharing.pxd deals: each pile's odds for each card, and its forecasts.

from libc.stdint cimport uint32_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from ..cards.cards cimport MAX_COPIES, copies_of
from ..cards.cardset cimport KINDS, CardSet, just
from ..policy.player cimport Experience
from ..rules.dealing cimport ASIDE, PILES
from .bounds cimport Bounds, Unshown, allows, fair_odds, find_bounds, habit_of, lean_to_keeping
from .evidence cimport Evidence, aside_is_buried
from .layout cimport WRONG_PARTNER
from .unseen cimport places_in


cdef enum:
    COUNTS = MAX_COPIES + 1
    MOST_RISKS = 5  # a queen of spades is in a run, a marriage, a pinochle, queens around and a roundhouse
    BALANCINGS = 6


# With so many `copies` of a card, a pile comes nearer to a meld that it did not show.
ctypedef struct Risk:
    uint32_t meld  # a bit
    int copies
    double escape  # the chance that the later cards do not complete the meld


# What one pile may get of one card.
ctypedef struct Share:
    double odds[COUNTS][COUNTS]  # by the copies held and the copies buried
    double lean[COUNTS][COUNTS]  # a factor in those odds that only steers the dealing
    int most_held, most_buried, risk_count
    Risk risks[MOST_RISKS]


# A pile with unknown cards. Buried cards belong to the bidder's.
ctypedef struct Taker:
    int pile, room, buried_room
    Bounds bounds
    Share* shares  # by card
    double* forecasts  # by step, room and buried room: the odds that the cards from that step on fill them


ctypedef struct Sharing:
    int taker_count, steps
    Taker takers[PILES]
    unsigned char order[KINDS]
    unsigned char copies[KINDS]  # unknown, by card
    uint32_t faults  # that are plain from the known cards alone
    void* memory


cdef inline int rooms_of(const Taker* taker) noexcept nogil:
    return (taker.room + 1) * (taker.buried_room + 1)


cdef inline void scale(Share* share, double each_held, double each_buried, double* means) noexcept nogil:
    """Multiply the odds for each copy, and make them sum to 1. Adds the mean held and buried to `means`."""
    cdef double total = 0, row = 1, factor
    cdef int held, buried
    for held in range(share.most_held + 1):
        factor, row = row, row * each_held
        for buried in range(share.most_buried + 1):
            share.odds[held][buried] *= factor
            total += share.odds[held][buried]
            factor *= each_buried
    factor = 1 / total if total else 0
    for held in range(share.most_held + 1):
        for buried in range(share.most_buried + 1):
            share.odds[held][buried] *= factor
            means[0] += held * share.odds[held][buried]
            means[1] += buried * share.odds[held][buried]


cdef inline double ratio(double wanted, double found) noexcept nogil:
    return wanted / found if found else 1


cdef inline void balance(Sharing* sharing) noexcept nogil:
    """Scale the odds until, on average, each pile is filled and each card is used up (Sinkhorn's method).

    Every layout's odds change by the same factor, but a pile's forecast then allows for the other piles.
    """
    cdef double by_card[KINDS]
    cdef double taken[KINDS]
    cdef double filled[2]
    cdef double means[2]
    cdef Taker* taker
    cdef int index, step, card
    for card in range(KINDS):
        by_card[card] = 1
    for _ in range(BALANCINGS):
        for card in range(KINDS):
            taken[card] = 0
        for index in range(sharing.taker_count):
            taker, filled[0], filled[1] = &sharing.takers[index], 0, 0
            for step in range(sharing.steps):
                card = sharing.order[step]
                scale(&taker.shares[card], by_card[card], by_card[card], filled)
            for step in range(sharing.steps):
                card, means[0], means[1] = sharing.order[step], 0, 0
                scale(&taker.shares[card], ratio(taker.room, filled[0]), ratio(taker.buried_room, filled[1]),
                      means)
                taken[card] += means[0] + means[1]
        for card in range(KINDS):
            by_card[card] = ratio(sharing.copies[card], taken[card])


cdef inline void set_share(
    const Evidence* evidence, const Experience* habits, Taker* taker, int card, int copies
) noexcept nogil:
    cdef Share* share = &taker.shares[card]
    cdef double means[2]
    cdef double odds, lean
    cdef int held, buried
    for held in range(min(copies, taker.room) + 1):
        for buried in range(min(copies - held, taker.buried_room) + 1):
            if allows(evidence, &taker.bounds, taker.pile, card, held, buried):
                lean = lean_to_keeping(evidence, &taker.bounds, taker.pile, card, held + buried)
                odds = fair_odds(evidence, &taker.bounds, taker.pile, card, held, buried)
                share.odds[held][buried], share.lean[held][buried] = odds * lean, lean
                share.most_held, share.most_buried = held, max(share.most_buried, buried)
    means[0] = means[1] = 0
    scale(share, habit_of(evidence, habits, taker.pile, card, False),
          habit_of(evidence, habits, taker.pile, card, True), means)


cdef inline void order_cards(Sharing* sharing) noexcept nogil:
    """The cards that fewest hands can take come first, and the freest are left to fill the gaps."""
    cdef int freedom[KINDS]
    cdef const Taker* taker
    cdef int card, index, meld, place
    cdef bint is_risky
    for card in range(KINDS):
        freedom[card] = 0
        for index in range(sharing.taker_count):
            taker, is_risky = &sharing.takers[index], False
            for meld in range(taker.bounds.unshown_count):
                is_risky |= taker.bounds.unshown[meld].cards & just(card) != 0
            freedom[card] += 4 - is_risky if taker.shares[card].most_held else 0
        if sharing.copies[card]:
            place = sharing.steps
            while place and freedom[sharing.order[place - 1]] > freedom[card]:
                sharing.order[place] = sharing.order[place - 1]
                place -= 1
            sharing.order[place] = card
            sharing.steps += 1


cdef inline double chance_of_at_least(const Share* share, int copies) noexcept nogil:
    cdef double chance = 0
    cdef int held, buried
    for held in range(share.most_held + 1):
        for buried in range(max(copies - held, 0), share.most_buried + 1):
            chance += share.odds[held][buried]
    return chance


cdef inline void set_risks(const Sharing* sharing, Taker* taker, CardSet hidden) noexcept nogil:
    cdef const Unshown* unshown
    cdef Share* share
    cdef double completed, escape
    cdef int meld, step, card, copies
    cdef bint is_last
    for card in range(KINDS):
        taker.shares[card].risk_count = 0
    for meld in range(taker.bounds.unshown_count):
        unshown, completed, is_last = &taker.bounds.unshown[meld], 1, True
        if unshown.cards & ~hidden or not unshown.cards & (unshown.cards - 1):
            continue
        for step in range(sharing.steps - 1, -1, -1):
            card = sharing.order[step]
            if unshown.cards & just(card):
                share, copies = &taker.shares[card], unshown.copies + 1 - copies_of(&taker.bounds.known, card)
                # A forecast may be 0 only where that is certain.
                escape = 0 if is_last else max(1 - completed, 0.02)
                share.risks[share.risk_count] = Risk(just(meld), copies, escape)
                share.risk_count += 1
                completed, is_last = completed * chance_of_at_least(share, copies), False


cdef inline void set_forecasts(const Sharing* sharing, Taker* taker) noexcept nogil:
    cdef int rooms = rooms_of(taker), width = taker.buried_room + 1
    cdef int step, held, buried, room, buried_room
    cdef const Share* share
    cdef double* now
    memset(taker.forecasts, 0, sharing.steps * rooms * sizeof(double))
    taker.forecasts[sharing.steps * rooms] = 1
    for step in range(sharing.steps - 1, -1, -1):
        share, now = &taker.shares[sharing.order[step]], taker.forecasts + step * rooms
        for held in range(share.most_held + 1):
            for buried in range(share.most_buried + 1):
                for room in range(held, taker.room + 1):
                    for buried_room in range(buried, width):
                        now[room * width + buried_room] += share.odds[held][buried] * now[
                            rooms + (room - held) * width + buried_room - buried]


cdef inline void forecast(Sharing* sharing, const Evidence* evidence) noexcept nogil:
    """Call this after any change to the odds."""
    cdef Taker* taker
    cdef int index
    balance(sharing)
    for index in range(sharing.taker_count):
        taker = &sharing.takers[index]
        set_risks(sharing, taker, evidence.hidden)
        set_forecasts(sharing, taker)
        if not taker.forecasts[rooms_of(taker) - 1]:
            sharing.faults |= just(taker.pile)


cdef inline uint32_t known_faults(const Evidence* evidence, const Taker* taker) noexcept nogil:
    cdef int index, card
    if taker.bounds.barred & taker.bounds.known.plane[0]:
        return WRONG_PARTNER
    for index in range(taker.bounds.unshown_count):
        if not taker.bounds.unshown[index].cards:
            return just(taker.pile)
    for card in range(KINDS):
        if not evidence.hidden & just(card) and not allows(evidence, &taker.bounds, taker.pile, card, 0, 0):
            return just(taker.pile)
    return 0


cdef inline bint prepare_sharing(
    Sharing* sharing, const Evidence* evidence, const Experience* habits
) noexcept nogil:
    """`sharing` must be zeroed. False if memory runs out. The caller frees `sharing.memory`."""
    cdef int pile, index, card, forecasts = 0, buried = places_in(&evidence.unseen, ASIDE)
    cdef Taker* taker
    for index in range(evidence.unseen.size):
        sharing.copies[evidence.unseen.cards[index]] += 1
    for pile in range(PILES):
        if pile != evidence.viewer and (pile < evidence.rules.players or pile == ASIDE):
            taker = &sharing.takers[sharing.taker_count]
            taker.pile, taker.room = pile, places_in(&evidence.unseen, pile)
            if aside_is_buried(evidence):
                taker.room *= pile != ASIDE
                taker.buried_room = buried * (pile == evidence.bidder)
            find_bounds(evidence, pile, &taker.bounds)
            sharing.faults |= known_faults(evidence, taker)
            if pile != ASIDE or taker.room:
                sharing.taker_count += 1
                forecasts += (KINDS + 1) * rooms_of(taker)
    sharing.memory = calloc(sharing.taker_count * KINDS * sizeof(Share) + forecasts * sizeof(double), 1)
    if sharing.memory == NULL:
        return False
    cdef double* spare = <double*>(<Share*>sharing.memory + sharing.taker_count * KINDS)
    for index in range(sharing.taker_count):
        taker = &sharing.takers[index]
        taker.shares, taker.forecasts = <Share*>sharing.memory + index * KINDS, spare
        spare += (KINDS + 1) * rooms_of(taker)
        for card in range(KINDS):
            if sharing.copies[card]:
                set_share(evidence, habits, taker, card, sharing.copies[card])
    order_cards(sharing)
    forecast(sharing, evidence)
    return True
