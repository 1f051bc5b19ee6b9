# A *core* is a least set of cards that keeps a seat's promise. This lists them, and draws one for each seat.

from libc.math cimport INFINITY
from libc.stdlib cimport malloc, qsort
from libc.string cimport memset

from ..cards.cards cimport (
    MAX_COPIES, Cards, add_card, beyond, copies_of, either, minus, no_cards, plus, remove_card, repeated,
    size_of,
)
from ..cards.cardset cimport KINDS, NINE, CardSet, card_of, just
from ..cards.random cimport Random, random_below
from ..cards.word cimport lowest_bit
from ..rules.auction cimport has_misdeal
from ..rules.dealing cimport PILES
from ..rules.meld cimport meld_total
from ..rules.ruleset cimport MAX_PLAYERS
from ..rules.sides cimport one_seat
from .bounds cimport MOST_MELD_SETS, list_plain_melds
from .evidence cimport Evidence
from .lots cimport uniform
from .unseen cimport places_in


cdef enum:
    MOST_CORES = 1 << 14
    MOST_LOOKS = 1 << 20  # at sets of cards, in the search for one seat's cores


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
    double chance  # that a plain deal keeps them all, roughly
    int cored  # how many of them have cores
    bint is_impossible
    bint is_tight  # whether cores that are drawn apart nearly always clash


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
    cdef Core* core
    cdef int part, count, earlier
    promise.looks += 1
    if not chance or promise.looks > MOST_LOOKS or promise.core_count == MOST_CORES:
        return
    if is_enough(evidence, promise.seat, hand):
        if is_least(evidence, promise.seat, hand):
            core = &promise.cores[promise.core_count]
            core.cards = hand[0]
            core.odds, core.odds_so_far = chance, 0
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
    promises.cored += promise.core_count > 0
    return True


# Drawing cores


cdef inline Cards unseen_cards(const Evidence* evidence) noexcept nogil:
    cdef Cards cards = no_cards()
    cdef int place
    for place in range(evidence.unseen.size):
        add_card(&cards, evidence.unseen.cards[place])
    return cards


cdef inline Cards left_by(
    const Evidence* evidence, const Promise* promise, int core, const Cards* unseen
) noexcept nogil:
    cdef Cards cards = plus(unseen, &evidence.known[promise.seat])
    return minus(&cards, &promise.cores[core].cards)


cdef inline double odds_within(
    const Evidence* evidence, const Promise* promise, const Cards* unseen, double mark, int* last
) noexcept nogil:
    """Add up the odds of the cores that these cards allow, until they pass `mark` at the core `last`."""
    cdef Cards cards = plus(unseen, &evidence.known[promise.seat])
    cdef double total = 0
    cdef int core
    for core in range(promise.core_count):
        if not beyond(&promise.cores[core].cards, &cards, MAX_COPIES):
            total, last[0] = total + promise.cores[core].odds, core
            if total > mark:
                break
    return total


cdef inline void drop_clashing_cores(const Evidence* evidence, Promises* promises) noexcept nogil:
    """Drop each core that leaves some other seat with none."""
    cdef Cards left, unseen = unseen_cards(evidence)
    cdef Promise* promise
    cdef const Promise* other
    cdef int index, core, kept, rival, unused
    for index in range(promises.cored):
        promise, kept = &promises.promises[index], 0
        for core in range(promise.core_count):
            left = left_by(evidence, promise, core, &unseen)
            for rival in range(promises.cored):
                other = &promises.promises[rival]
                if rival != index and not odds_within(evidence, other, &left, 0, &unused):
                    break
            else:
                promise.cores[kept] = promise.cores[core]
                kept += 1
        promise.core_count = kept
        promises.is_impossible |= not kept
        add_up_odds(promise)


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


cdef inline double draw_apart(const Promises* promises, Random* random, int* chosen) noexcept nogil:
    """Draw each seat's core without regard to the others. Returns the odds of the choice."""
    cdef double odds = 1
    cdef int index
    for index in range(promises.cored):
        chosen[index] = draw_core(&promises.promises[index], random)
        odds *= promises.promises[index].cores[chosen[index]].odds
    return odds


cdef inline double chance_in_turn(
    const Evidence* evidence, const Promises* promises, int first, Random* random, int* chosen
) noexcept nogil:
    """That the seats get these cores, if each draws from those that are left. With `random`, they do draw."""
    cdef Cards unseen = unseen_cards(evidence)
    cdef const Promise* promise
    cdef double total, chance = 1
    cdef int turn, index, unused
    for turn in range(promises.cored):
        index = (first + turn) % promises.cored
        promise = &promises.promises[index]
        total = odds_within(evidence, promise, &unseen, INFINITY, &unused)
        if not total:
            return 0
        if random != NULL:
            odds_within(evidence, promise, &unseen, uniform(random) * total, &chosen[index])
        chance *= promise.cores[chosen[index]].odds / total
        unseen = left_by(evidence, promise, chosen[index], &unseen)
    return chance


cdef inline double draw_in_turn(
    const Evidence* evidence, const Promises* promises, Random* random, int* chosen
) noexcept nogil:
    """Slower than `draw_apart`, but the cores never clash. Any seat may go first, so none is favoured."""
    cdef int turn, first = random_below(random, promises.cored)
    cdef double odds = chance_in_turn(evidence, promises, first, random, chosen)
    for turn in range(1, promises.cored if odds else 0):
        odds += chance_in_turn(evidence, promises, first + turn, NULL, chosen)
    return odds
