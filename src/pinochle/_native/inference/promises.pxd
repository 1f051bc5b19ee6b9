# Deals the unseen cards during the auction, where seats have promised meld or claimed a misdeal.
#
# Common promises are met by dealing again. For a rare one, the seat is first given a *core*: a least set of
# cards that keeps the promise. A hand may hold several cores, so it counts only when it came from the first
# of them in the list (Karp and Luby's method).

from libc.math cimport sqrt
from libc.stdint cimport uint32_t
from libc.stdlib cimport malloc, qsort
from libc.string cimport memcpy, memset

from ..cards.cards cimport (
    MAX_CARDS, MAX_COPIES, Cards, beyond, copies_of, either, minus, remove_card, repeated, size_of,
)
from ..cards.cardset cimport KINDS, NINE, CardSet, card_of, just, rank_of, suit_of
from ..cards.packed cimport cards_from_counts
from ..cards.random cimport Random
from ..cards.word cimport lowest_bit
from ..rules.auction cimport has_misdeal
from ..rules.dealing cimport PILES, Dealt, count_cards, shuffle
from ..rules.meld cimport meld_total
from ..rules.ruleset cimport MAX_PLAYERS
from ..rules.sides cimport one_seat
from .bounds cimport MOST_MELD_SETS, list_plain_melds
from .evidence cimport Evidence
from .lots cimport draw_lot, uniform
from .unseen cimport places_in


cdef enum:
    MOST_CORES = 1 << 15
    MOST_LOOKS = 1 << 20  # at sets of cards, in the search for one seat's cores
    TRIAL_DEALS = 400
    RARE = 500  # Cores are used if fewer than one deal in so many keeps all the promises.
    REDEALS = 32


ctypedef struct Core:
    Cards cards  # with the seat's known cards
    double odds, odds_so_far


ctypedef struct Promise:
    int seat
    int kept  # in so many of the trial deals
    int core_count, looks, part_count
    Core* cores  # the likeliest first
    CardSet parts[MOST_MELD_SETS]  # A core is made of multiples of these.


ctypedef struct Promises:
    int size
    Promise promises[MAX_PLAYERS]  # the rarest first
    bint has_cores, is_impossible


# The cards that are still to be dealt, and the room for them.
ctypedef struct Pool:
    int size
    int room[PILES]
    unsigned char copies[KINDS]


cdef inline bint is_enough(const Evidence* evidence, int seat, const Cards* hand) noexcept nogil:
    if evidence.view.table.misdeal & one_seat(seat):
        return has_misdeal(evidence.rules, hand) != 0
    return <int>meld_total(&evidence.rules.melds, hand, 0) >= evidence.least_meld[seat]


cdef inline bint keeps_promise(const Evidence* evidence, int seat, const Cards* hand) noexcept nogil:
    return is_enough(evidence, seat, hand) and not (
        0 < evidence.most_meld[seat] < <int>meld_total(&evidence.rules.melds, hand, 0))


cdef inline void fill_pool(const Evidence* evidence, Pool* pool) noexcept nogil:
    cdef int index
    pool.size = evidence.unseen.size
    memset(pool.copies, 0, sizeof(pool.copies))
    for index in range(pool.size):
        pool.copies[evidence.unseen.cards[index]] += 1
    for index in range(PILES):
        pool.room[index] = places_in(&evidence.unseen, index)


cdef inline double take_cards(Pool* pool, int seat, const Cards* cards) noexcept nogil:
    """Returns in how many ways a random hand holds these cards, on average: 0 if they cannot be had."""
    cdef double ways = 1
    cdef CardSet rest
    cdef int plane, card
    for plane in range(MAX_COPIES):
        rest = cards.plane[plane]
        while rest:
            card, rest = lowest_bit(rest), rest & (rest - 1)
            if not pool.copies[card] or not pool.room[seat]:
                return 0
            ways *= <double>(pool.copies[card] * pool.room[seat]) / (pool.size * (plane + 1))
            pool.copies[card] -= 1
            pool.room[seat] -= 1
            pool.size -= 1
    return ways


# Listing cores


cdef inline double rough_chance(
    const Evidence* evidence, const Pool* whole, int seat, const Cards* hand
) noexcept nogil:
    """That the seat holds these cards. It is 0 only if it cannot."""
    cdef Cards needed = minus(hand, &evidence.known[seat])
    cdef Pool pool = whole[0]
    cdef double chance = take_cards(&pool, seat, &needed)
    cdef int card, copies
    for card in range(KINDS if chance else 0):
        copies = copies_of(&needed, card)
        for _ in range(pool.copies[card] if copies else 0):
            chance *= 1 - <double>(pool.room[seat] * copies) / (pool.size * (copies + 1))
    return chance


cdef inline bint is_least(const Evidence* evidence, int seat, const Cards* hand) noexcept nogil:
    cdef CardSet rest = beyond(hand, &evidence.known[seat], MAX_COPIES)
    cdef Cards fewer
    while rest:
        fewer = hand[0]
        remove_card(&fewer, lowest_bit(rest))
        if is_enough(evidence, seat, &fewer):
            return False
        rest &= rest - 1
    return True


cdef inline int multiples_of(const Cards* hand, CardSet part) noexcept nogil:
    cdef int count = 0
    while count < MAX_COPIES and hand.plane[count] & part == part:
        count += 1
    return count


cdef inline void find_cores(
    const Evidence* evidence, const Pool* pool, Promise* promise, const Cards* hand, int first_part
) noexcept nogil:
    """Add parts in order. One that adds to an earlier part too is skipped, so no set is reached twice."""
    cdef double chance = rough_chance(evidence, pool, promise.seat, hand)
    cdef Cards more
    cdef int part, count, earlier
    promise.looks += 1
    if not chance or promise.looks > MOST_LOOKS or promise.core_count == MOST_CORES:
        return
    if is_enough(evidence, promise.seat, hand):
        if is_least(evidence, promise.seat, hand):
            promise.cores[promise.core_count] = Core(hand[0], chance, 0)
            promise.core_count += 1
        return
    for part in range(first_part, promise.part_count):
        for count in range(multiples_of(hand, promise.parts[part]) + 1, evidence.rules.copies + 1):
            more = repeated(promise.parts[part], count)
            more = either(&more, hand)
            for earlier in range(part):
                if multiples_of(&more, promise.parts[earlier]) > multiples_of(hand, promise.parts[earlier]):
                    break
            else:
                if size_of(&more) <= evidence.rules.hand_size:
                    find_cores(evidence, pool, promise, &more, part + 1)


cdef inline int likelier_first(const void* one, const void* other) noexcept nogil:
    """No two cores compare equal, so every C library gives the same order."""
    cdef const Core* first = <const Core*>one
    cdef const Core* second = <const Core*>other
    cdef int plane
    if first.odds != second.odds:
        return -1 if first.odds > second.odds else 1
    for plane in range(MAX_COPIES):
        if first.cards.plane[plane] != second.cards.plane[plane]:
            return -1 if first.cards.plane[plane] > second.cards.plane[plane] else 1
    return 0


cdef inline void add_up_odds(Promise* promise) noexcept nogil:
    cdef double total = 0
    cdef int index
    for index in range(promise.core_count):
        total += promise.cores[index].odds
        promise.cores[index].odds_so_far = total


cdef inline bint list_cores(const Evidence* evidence, Promises* promises, Promise* promise) noexcept nogil:
    """False if memory runs out. If the cores are too many to list, the seat goes without."""
    cdef Pool pool
    cdef int suit
    promise.cores = <Core*>malloc(MOST_CORES * sizeof(Core))
    if promise.cores == NULL:
        return False
    promise.part_count = list_plain_melds(evidence.rules, promise.parts)
    if evidence.view.table.misdeal & one_seat(promise.seat):
        promise.part_count = 4
        for suit in range(4):
            promise.parts[suit] = just(card_of(suit, NINE))
    fill_pool(evidence, &pool)
    find_cores(evidence, &pool, promise, &evidence.known[promise.seat], 0)
    if promise.looks > MOST_LOOKS or promise.core_count == MOST_CORES:
        promise.core_count = 0
    elif not promise.core_count:
        promises.is_impossible = True
    qsort(promise.cores, promise.core_count, sizeof(Core), likelier_first)
    add_up_odds(promise)
    promises.has_cores |= promise.core_count > 0
    return True


cdef inline void even_the_odds(Promises* promises) noexcept nogil:
    """Try the rarer cores more often, for when the likely ones of different seats need the same cards."""
    cdef Promise* promise
    cdef int index, core
    for index in range(promises.size):
        promise = &promises.promises[index]
        for core in range(promise.core_count):
            promise.cores[core].odds = sqrt(promise.cores[core].odds)
        add_up_odds(promise)


# Dealing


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


cdef inline int draw_core(const Promise* promise, Random* random) noexcept nogil:
    cdef int low = 0, high = promise.core_count - 1, middle
    cdef double mark = uniform(random) * promise.cores[high].odds_so_far
    while low < high:
        middle = (low + high) // 2
        if promise.cores[middle].odds_so_far <= mark:
            low = middle + 1
        else:
            high = middle
    return low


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
    cdef double weight = 1
    cdef int index, card, size = 0
    memset(needed, 0, sizeof(needed))
    for index in range(promises.size):
        promise, chosen[index] = &promises.promises[index], 0
        if promise.core_count:
            chosen[index] = draw_core(promise, random)
            needed[promise.seat] = minus(&promise.cores[chosen[index]].cards, &evidence.known[promise.seat])
            weight *= take_cards(&pool, promise.seat, &needed[promise.seat])
            weight /= promise.cores[chosen[index]].odds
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
    for _ in range(REDEALS):
        if promises.has_cores:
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
    cdef double chance = 1
    cdef int seat, kept, place
    for seat in range(evidence.rules.players):
        if seat != evidence.viewer and (
                evidence.least_meld[seat] or evidence.view.table.misdeal & one_seat(seat)):
            kept, place = times_kept(evidence, seat, random), promises.size
            while place and promises.promises[place - 1].kept > kept:
                promises.promises[place] = promises.promises[place - 1]
                place -= 1
            promises.promises[place].seat, promises.promises[place].kept = seat, kept
            promises.size += 1
            chance *= <double>kept / TRIAL_DEALS
    for place in range(promises.size if chance * RARE < 1 else 0):
        if 4 * promises.promises[place].kept < TRIAL_DEALS:
            if not list_cores(evidence, promises, &promises.promises[place]):
                return False
    return True
