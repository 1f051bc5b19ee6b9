# Deals the unseen cards during the auction, where seats have promised meld or claimed a misdeal.
#
# Common promises are met by dealing again. For a rare one, the seat is first given a core. A hand may hold
# several cores, so it counts only when it came from the first of them in the list (Karp and Luby's method).

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

from ..cards.cards cimport MAX_CARDS, MAX_COPIES, Cards, beyond, copies_of, minus
from ..cards.cardset cimport KINDS, CardSet, just, rank_of, suit_of
from ..cards.packed cimport cards_from_counts
from ..cards.random cimport Random
from ..rules.dealing cimport PILES, Dealt, count_cards, shuffle
from ..rules.ruleset cimport MAX_PLAYERS
from ..rules.sides cimport one_seat
from .cores cimport (
    Pool, Promise, Promises, draw_apart, draw_in_turn, drop_clashing_cores, fill_pool, keeps_promise,
    list_cores, take_cards,
)
from .evidence cimport Evidence
from .lots cimport draw_lot
from .unseen cimport places_in


cdef enum:
    TRIAL_DEALS = 400
    RARE = 500  # Cores are used if fewer than one deal in so many keeps all the promises.
    REDEALS = 32


cdef inline Cards deal_pile(
    const Evidence* evidence, Random* random, unsigned char* cards, int size, int room, uint32_t* counts
) noexcept nogil:
    """Add the last `room` of the cards to a pile's `counts`, once they have been drawn at random."""
    cdef uint32_t drawn[4]
    cdef int suit
    shuffle(evidence.rules, random, cards, size, size - room if room < size else size, NULL)
    count_cards(evidence.rules, drawn, cards + size - room, room)
    for suit in range(4):
        counts[suit] += drawn[suit]
    return cards_from_counts(counts, evidence.rules.melds.halves)


cdef inline bint deal_rest(
    const Promises* promises, const Evidence* evidence, const Pool* pool, unsigned char* cards,
    const int* chosen, Random* random, Dealt* dealt,
) noexcept nogil:
    """Deal the pool's `cards`. False as soon as a hand breaks its promise, or holds a core before its own."""
    cdef const Promise* promise
    cdef uint32_t done = 0
    cdef int index, core, size = pool.size
    cdef Cards hand
    for index in range(promises.size):
        promise = &promises.promises[index]
        hand = deal_pile(evidence, random, cards, size, pool.room[promise.seat], dealt.counts[promise.seat])
        if not keeps_promise(evidence, promise.seat, &hand):
            return False
        for core in range(chosen[index]):
            if not beyond(&promise.cores[core].cards, &hand, MAX_COPIES):
                return False
        size -= pool.room[promise.seat]
        done |= just(promise.seat)
    for index in range(PILES):
        if pool.room[index] and not done & just(index):
            deal_pile(evidence, random, cards, size, pool.room[index], dealt.counts[index])
            size -= pool.room[index]
    return True


cdef inline double deal_card(
    const Evidence* evidence, Pool* pool, int card, const Cards* needed, Random* random, Dealt* dealt
) noexcept nogil:
    """Deal a card's copies beyond those `needed` for each seat's core, and return their weight.

    A hand with a spare copy could have got its core in more ways, and must not be more likely for that.
    """
    cdef double odds[PILES]
    cdef int own[PILES]
    cdef int spare[PILES]
    cdef double weight = 1, total
    cdef int pile
    for pile in range(PILES):
        own[pile] = copies_of(&needed[pile], card) if needed[pile].plane[0] & just(card) else 0
        spare[pile] = 0
    for _ in range(pool.copies[card]):
        total = 0
        for pile in range(PILES):
            odds[pile] = pool.room[pile]
            if own[pile]:
                odds[pile] *= (spare[pile] + 1.0) / (own[pile] + spare[pile] + 1)
            total += odds[pile]
        weight *= total / pool.size
        pile = draw_lot(random, odds, PILES, total)
        spare[pile] += 1
        pool.room[pile] -= 1
        pool.size -= 1
    pool.copies[card] = 0
    for pile in range(PILES):
        dealt.counts[pile][suit_of(card)] += <uint32_t>(own[pile] + spare[pile]) << 4 * rank_of(card)
    return weight


cdef inline double deal_around_cores(
    const Promises* promises, const Evidence* evidence, const Pool* whole, Random* random, Dealt* dealt
) noexcept nogil:
    cdef unsigned char cards[MAX_CARDS]
    cdef Cards needed[PILES]
    cdef int chosen[MAX_PLAYERS]
    cdef const Promise* promise
    cdef Pool pool = whole[0]
    cdef CardSet in_cores = 0
    cdef int index, card, size = 0
    memset(chosen, 0, sizeof(chosen))
    cdef double odds = (
        draw_in_turn(evidence, promises, random, chosen) if promises.is_tight
        else draw_apart(promises, random, chosen))
    cdef double weight = 1 / odds if odds else 0
    memset(needed, 0, sizeof(needed))
    for index in range(promises.cored):
        promise = &promises.promises[index]
        needed[promise.seat] = minus(&promise.cores[chosen[index]].cards, &evidence.known[promise.seat])
        weight *= take_cards(&pool, promise.seat, &needed[promise.seat])
        in_cores |= needed[promise.seat].plane[0]
        if not weight:
            return 0
    memcpy(dealt.counts, evidence.unseen.known, sizeof(dealt.counts))
    for card in range(KINDS):
        if in_cores & just(card):
            weight *= deal_card(evidence, &pool, card, needed, random, dealt)
        for _ in range(pool.copies[card]):
            cards[size] = card
            size += 1
    return weight if deal_rest(promises, evidence, &pool, cards, chosen, random, dealt) else 0


cdef inline double deal_promised(
    const Promises* promises, const Evidence* evidence, Random* random, Dealt* dealt
) noexcept nogil:
    """Deal a layout, and return its weight: 0 if a few tries all fail."""
    cdef unsigned char cards[MAX_CARDS]
    cdef int chosen[MAX_PLAYERS]
    cdef double weight
    cdef Pool pool
    fill_pool(evidence, &pool)
    memcpy(cards, evidence.unseen.cards, MAX_CARDS)
    memset(chosen, 0, sizeof(chosen))
    for _ in range(1 if promises.is_tight else REDEALS):
        if promises.cored:
            weight = deal_around_cores(promises, evidence, &pool, random, dealt)
        else:
            memcpy(dealt.counts, evidence.unseen.known, sizeof(dealt.counts))
            weight = deal_rest(promises, evidence, &pool, cards, chosen, random, dealt)
        if weight:
            return weight
    return 0


cdef inline int times_kept(const Evidence* evidence, int seat, Random* random) noexcept nogil:
    cdef unsigned char cards[MAX_CARDS]
    cdef uint32_t counts[4]
    cdef int kept = 0
    cdef Cards hand
    memcpy(cards, evidence.unseen.cards, MAX_CARDS)
    for _ in range(TRIAL_DEALS):
        memcpy(counts, evidence.unseen.known[seat], sizeof(counts))
        hand = deal_pile(
            evidence, random, cards, evidence.unseen.size, places_in(&evidence.unseen, seat), counts)
        kept += keeps_promise(evidence, seat, &hand)
    return kept


cdef inline bint prepare_promises(
    Promises* promises, const Evidence* evidence, Random* random
) noexcept nogil:
    """`promises` must be zeroed. False if memory runs out. The caller frees each promise's `cores`."""
    cdef int seat, kept, place
    promises.chance = 1
    for seat in range(evidence.rules.players):
        if seat != evidence.viewer and (
                evidence.least_meld[seat] or evidence.view.table.misdeal & one_seat(seat)):
            kept, place = times_kept(evidence, seat, random), promises.size
            while place and promises.promises[place - 1].kept > kept:
                promises.promises[place] = promises.promises[place - 1]
                place -= 1
            promises.promises[place].seat, promises.promises[place].kept = seat, kept
            promises.size += 1
            promises.chance *= max(kept, 0.5) / TRIAL_DEALS
    for place in range(promises.size if promises.chance * RARE < 1 else 0):
        if place == promises.cored and 4 * promises.promises[place].kept < TRIAL_DEALS:
            if not list_cores(evidence, promises, &promises.promises[place]):
                return False
    if promises.cored > 1:
        drop_clashing_cores(evidence, promises)
    return True
