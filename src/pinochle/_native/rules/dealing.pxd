# Shuffling and dealing. A seed's cards are promised for every release, so no result here may change.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from .bits cimport KINDS, MAX_CARDS, Mask, each_suit, high_product, list_cards, rank_of, suit_of, tallies_of
from .book cimport DICE_A_WORD, Book
from .random cimport DEALING, Random, fair_word, stream


cdef inline void prepare_dealing(Book* book) noexcept nogil:
    cdef Mask deck = each_suit(book.deck)
    cdef int size, die, card
    list_cards(&deck, book.cards)
    for size in range(MAX_CARDS + 1):
        book.outcomes[size] = 1
        for die in range(min(size, DICE_A_WORD)):
            book.outcomes[size] *= size - die
    for card in range(KINDS):
        book.one_card[card][suit_of(card) >> 1] = <uint64_t>1 << 4 * rank_of(card) + 32 * (card & 1)


cdef inline uint64_t swap_last(unsigned char* cards, int size, uint64_t word) noexcept nogil:
    cdef uint64_t place = high_product(word, size)
    cards[place], cards[size - 1] = cards[size - 1], cards[place]
    return word * size


cdef inline void shuffle(
    const Book* book, Random* random, unsigned char* cards, int size, int first_hand
) noexcept nogil:
    """Fisher and Yates from the end, until only the first hand is left, whose order does not matter.

    One random word serves eight swaps, exactly uniformly (Brackett-Rozinsky and Lemire).
    """
    cdef uint64_t word
    cdef int die
    while size > first_hand:
        word = fair_word(random, book.outcomes[size])
        if size >= DICE_A_WORD:  # A constant count unrolls.
            for die in range(DICE_A_WORD):
                word = swap_last(cards, size - die, word)
        else:
            for die in range(size):
                word = swap_last(cards, size - die, word)
        size -= DICE_A_WORD


cdef inline Mask gather(const Book* book, const unsigned char* cards, int size) noexcept nogil:
    cdef uint64_t majors = 0, minors = 0
    cdef Mask hand
    cdef int index
    for index in range(size):
        majors += book.one_card[cards[index]][0]
        minors += book.one_card[cards[index]][1]
    hand.suit[0] = <uint32_t>majors
    hand.suit[1] = <uint32_t>(majors >> 32)
    hand.suit[2] = <uint32_t>minors
    hand.suit[3] = <uint32_t>(minors >> 32)
    for index in range(4):
        hand.suit[index] = tallies_of(hand.suit[index])
    return hand


cdef inline void deal_from(const Book* book, Random* random, Mask* hands, Mask* widow) noexcept nogil:
    """Seat 0 takes the first cards of the shuffled deck, seat 1 the next, and the widow the last."""
    cdef unsigned char cards[MAX_CARDS]
    cdef int seat
    memcpy(cards, book.cards, MAX_CARDS)
    shuffle(book, random, cards, book.deck_size, book.hand_size)
    for seat in range(book.players):
        hands[seat] = gather(book, cards + seat * book.hand_size, book.hand_size)
    widow[0] = gather(book, cards + book.deck_size - book.widow, book.widow)


cdef inline void deal_cards(
    const Book* book, uint64_t seed, uint64_t index, Mask* hands, Mask* widow
) noexcept nogil:
    cdef Random random = stream(seed, DEALING, index)
    deal_from(book, &random, hands, widow)
