# Shuffling and dealing. A seed's cards are promised for every release, so no result here may change.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..cards.cards cimport MAX_CARDS
from ..cards.cardset cimport EACH_RANK, KINDS, card_from_code, just, rank_of, suit_of
from ..cards.random cimport DEALING, Random, fair_word, stream
from ..cards.word cimport wide_product
from .ruleset cimport MAX_PLAYERS, RuleSet


cdef enum:
    SWAPS_A_WORD = 8
    ASIDE = MAX_PLAYERS  # the pile of the cards that nobody holds
    PILES = MAX_PLAYERS + 1


# One deal's cards, on their way to a Deal of any width.
ctypedef struct Dealt:
    uint32_t counts[PILES][4]  # for each suit, the copies of each rank as a number in its nibble
    uint32_t dealer  # as a seat's number
    uint32_t luck  # seeds the players' random choices in this deal
    unsigned char stock[MAX_CARDS]  # from the top


ctypedef struct Pile:
    uint32_t of_suit[4]  # as in a Dealt


cdef inline void prepare_dealing(RuleSet* rules) noexcept nogil:
    cdef int size = 0, swap, code, card
    for code in range(KINDS):
        card = card_from_code(code)
        rules.one_card[card][suit_of(card)] = just(4 * rank_of(card))
        for _ in range(rules.copies if rules.deck & just(card) else 0):
            rules.cards[size] = card
            size += 1
    for size in range(MAX_CARDS + 1):
        rules.outcomes[size] = 1
        for swap in range(min(size, SWAPS_A_WORD)):
            rules.outcomes[size] *= size - swap


cdef inline uint64_t swap_last(
    const RuleSet* rules, unsigned char* cards, size_t size, uint64_t word, Pile* sum, Pile* tails
) noexcept nogil:
    cdef uint64_t place = wide_product(&word, size)
    cdef size_t card = cards[place]
    cdef int suit
    cards[place] = cards[size - 1]
    cards[size - 1] = <unsigned char>card
    if tails != NULL:
        for suit in range(4):
            sum.of_suit[suit] += rules.one_card[card][suit]
        tails[size - 1] = sum[0]
    return word


cdef inline void shuffle(
    const RuleSet* rules, Random* random, unsigned char* cards, int size, int first_hand, Pile* tails
) noexcept nogil:
    """A Fisher-Yates shuffle from the end. It stops at the first `first_hand` cards, as one seat gets them.

    One random word serves eight swaps, exactly uniformly (Brackett-Rozinsky and Lemire).
    Unless `tails` is NULL, `tails[n]` counts the cards from place n on, for each n from `first_hand` up.
    """
    cdef Pile sum
    cdef uint64_t word
    cdef int swap
    memset(&sum, 0, sizeof(Pile))
    while size > first_hand:
        word = fair_word(random, rules.outcomes[size])
        if size - first_hand >= SWAPS_A_WORD:  # A constant count unrolls.
            for swap in range(SWAPS_A_WORD):
                word = swap_last(rules, cards, <size_t>size - swap, word, &sum, tails)
        else:
            for swap in range(size - first_hand):
                word = swap_last(rules, cards, size - swap, word, &sum, tails)
        size -= SWAPS_A_WORD


cdef inline void count_cards(
    const RuleSet* rules, uint32_t* counts, const unsigned char* cards, int size
) noexcept nogil:
    cdef uint32_t sums[4]
    cdef int index, suit
    for suit in range(4):
        sums[suit] = rules.one_card[cards[size - 1]][suit] if size % 2 else 0
    for index in range(size // 2):  # Two at a time halves the cost of the loop itself.
        for suit in range(4):
            sums[suit] += rules.one_card[cards[2 * index]][suit] + rules.one_card[cards[2 * index + 1]][suit]
    memcpy(counts, sums, sizeof(sums))


cdef inline void deal_from(const RuleSet* rules, Random* random, Dealt* dealt) noexcept nogil:
    """Seat 0 takes the shuffled deck's first cards, seat 1 the next, and the widow or the stock the last."""
    cdef unsigned char cards[MAX_CARDS]
    cdef Pile tails[MAX_CARDS + 1]
    cdef int seat, suit, size = rules.hand_size, held = rules.players * size
    memcpy(cards, rules.cards, MAX_CARDS)
    for suit in range(4):
        tails[0].of_suit[suit] = (rules.deck & EACH_RANK) * rules.copies
        tails[rules.deck_size].of_suit[suit] = 0
    shuffle(rules, random, cards, rules.deck_size, size, tails)
    for seat in range(rules.players):
        for suit in range(4):
            dealt.counts[seat][suit] = (
                tails[seat * size].of_suit[suit] - tails[(seat + 1) * size].of_suit[suit])
    memcpy(dealt.counts[ASIDE], &tails[held + rules.stock], sizeof(Pile))
    if rules.stock:
        memcpy(dealt.stock, cards + held, rules.stock)


cdef inline int dealer_of(const RuleSet* rules, uint64_t number) noexcept nogil:
    """Seat 0 deals first, and the deal passes to the left."""
    return number % rules.players


cdef inline uint32_t luck_of(uint64_t number) noexcept nogil:
    return <uint32_t>number + <uint32_t>(number >> 32) * <uint32_t>0x2545F491


cdef inline void number_deal(const RuleSet* rules, Dealt* dealt, uint64_t number) noexcept nogil:
    dealt.dealer, dealt.luck = dealer_of(rules, number), luck_of(number)


cdef inline void deal_numbered(
    const RuleSet* rules, uint64_t seed, uint64_t number, Dealt* dealt
) noexcept nogil:
    cdef Random random = stream(seed, DEALING, number)
    deal_from(rules, &random, dealt)
    number_deal(rules, dealt, number)
