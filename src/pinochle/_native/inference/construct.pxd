# A first layout, built to meet the evidence that a random deal would almost never meet.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from ..cards.cards cimport MAX_CARDS, Cards, add_card, minus, remove_card
from ..cards.cardset cimport just
from ..cards.random cimport Random, random_below
from ..rules.dealing cimport PILES, shuffle
from ..rules.ruleset cimport MAX_PLAYERS
from .evidence cimport Evidence
from .layout cimport has_promised_meld
from .unseen cimport Unseen, places_in, scatter


cdef enum:
    REDEALS = 3000  # tries at dealing a seat its promised meld, before an example's cards are used
    MOST_EXAMPLES = 16


# Ways in which all the promises of meld can be kept: the cards that each seat then needs.
ctypedef struct Examples:
    int size
    Cards needs[MOST_EXAMPLES][MAX_PLAYERS]


# Piles that are being filled.
ctypedef struct Filling:
    const Evidence* evidence
    unsigned char* cards
    int filled[PILES]
    uint32_t visited  # a bit a pile


cdef inline bint find_place(Filling* filling, int card, int first_pile) noexcept nogil:
    """Put the card in a pile that may hold it, moving other cards to make room. False if there is no way."""
    cdef const Unseen* unseen = &filling.evidence.unseen
    cdef int turn, pile, place
    for turn in range(PILES):
        pile = (first_pile + turn) % PILES
        if filling.filled[pile] < places_in(unseen, pile) and not filling.evidence.lacks[pile] & just(card):
            filling.cards[unseen.first[pile] + filling.filled[pile]] = card
            filling.filled[pile] += 1
            return True
    for turn in range(PILES):
        pile = (first_pile + turn) % PILES
        if not filling.visited & just(pile) and not filling.evidence.lacks[pile] & just(card):
            filling.visited |= just(pile)
            for place in range(unseen.first[pile], unseen.first[pile + 1]):
                if find_place(filling, filling.cards[place], first_pile):
                    filling.cards[place] = card
                    return True
    return False


cdef inline bint deal_by_duties(
    const Evidence* evidence, Random* random, unsigned char* cards
) noexcept nogil:
    """Deal at random, but give no seat a card that it has shown it lacks."""
    cdef unsigned char shuffled[MAX_CARDS]
    cdef Filling filling
    cdef int pile, place
    filling.evidence, filling.cards = evidence, cards
    memset(filling.filled, 0, sizeof(filling.filled))
    scatter(evidence.rules, &evidence.unseen, random, shuffled)
    for pile in range(PILES):
        for place in range(evidence.unseen.first[pile], evidence.unseen.first[pile + 1]):
            filling.visited = 0
            if not find_place(&filling, shuffled[place], pile):
                return False
    return True


cdef inline bint redeal_for_meld(
    const Evidence* evidence, Random* random, unsigned char* cards, int seat, unsigned char* free, int count
) noexcept nogil:
    """Draw the seat's hand again until it keeps its promise. The last of the `free` places are its own."""
    cdef int index, other, own = places_in(&evidence.unseen, seat)
    cdef Cards hand
    for _ in range(REDEALS):
        hand = evidence.known[seat]
        for index in range(count - 1, count - 1 - own, -1):
            other = random_below(random, index + 1)
            cards[free[index]], cards[free[other]] = cards[free[other]], cards[free[index]]
            add_card(&hand, cards[free[index]])
        if has_promised_meld(evidence, &hand, seat):
            return True
    return False


cdef inline void deal_needed(
    const Evidence* evidence, Random* random, unsigned char* cards, const Cards* needs
) noexcept nogil:
    """Give each seat those cards, and the rest at random."""
    cdef const Unseen* unseen = &evidence.unseen
    cdef unsigned char shuffled[MAX_CARDS]
    cdef int filled[PILES]
    cdef Cards lacking
    cdef int seat, index, left = unseen.size
    memset(filled, 0, sizeof(filled))
    scatter(evidence.rules, unseen, random, shuffled)
    for seat in range(evidence.rules.players):
        lacking = minus(&needs[seat], &evidence.known[seat])
        for index in range(left - 1, -1, -1):
            if lacking.plane[0] & just(shuffled[index]) and filled[seat] < places_in(unseen, seat):
                remove_card(&lacking, shuffled[index])
                cards[unseen.first[seat] + filled[seat]] = shuffled[index]
                filled[seat], left = filled[seat] + 1, left - 1
                shuffled[index] = shuffled[left]
    shuffle(evidence.rules, random, shuffled, left, 1, NULL)
    for seat in range(PILES):
        for index in range(unseen.first[seat] + filled[seat], unseen.first[seat + 1]):
            left -= 1
            cards[index] = shuffled[left]


cdef inline void deal_by_promises(
    const Evidence* evidence, const Examples* examples, Random* random, unsigned char* cards
) noexcept nogil:
    """Redeal each seat's hand until it has the meld that it promised.

    That is unbiased for one seat and nearly so for several. If the meld is too rare to turn up, give it the
    cards of an example.
    """
    cdef const Unseen* unseen = &evidence.unseen
    cdef unsigned char free[MAX_CARDS]
    cdef int seat, pile, place, count
    for seat in range(evidence.rules.players):
        if not evidence.least_meld[seat]:
            continue
        count = 0
        for pile in range(seat + 1, seat + 1 + PILES):
            if pile % PILES >= seat or not evidence.least_meld[pile % PILES]:
                for place in range(unseen.first[pile % PILES], unseen.first[pile % PILES + 1]):
                    free[count] = place
                    count += 1
        if not redeal_for_meld(evidence, random, cards, seat, free, count) and examples.size:
            deal_needed(evidence, random, cards, examples.needs[random_below(random, examples.size)])
            return
