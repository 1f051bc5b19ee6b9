# A *card* is the number 4 * rank + suit, and a CardSet has that bit for each of its cards.
# So a set's lowest bit is a card of its lowest rank. In lanes, one card is held as a set of one.

from libc.stdint cimport uint32_t

from .word cimport Word, choose, count


cdef enum:
    NONE = -1

    SPADES = 0
    DIAMONDS = 2

    NINE = 0
    JACK = 1
    QUEEN = 2
    KING = 3
    TEN = 4
    ACE = 5

    KINDS = 24  # of cards
    ALL_CARDS = 0xFFFFFF
    EACH_RANK = 0x111111
    EACH_NIBBLE = 0x11111111


ctypedef Word CardSet


cdef inline int card_of(int suit, int rank) noexcept nogil:
    return 4 * rank + suit


cdef inline int suit_of(int card) noexcept nogil:
    return card & 3


cdef inline int rank_of(int card) noexcept nogil:
    return card >> 2


cdef inline int card_from_code(int code) noexcept nogil:
    """Arrays and notation number the cards suit * 6 + rank."""
    return card_of(code // 6, code % 6)


cdef inline int card_in_hand_order(int place) noexcept nogil:
    """A hand is written S H D C, and each suit from high to low."""
    return card_of(place // 6, ACE - place % 6)


cdef inline uint32_t just(int card) noexcept nogil:
    return <uint32_t>1 << card


cdef inline uint32_t whole_suit(int suit) noexcept nogil:
    """The suit's bit in all eight nibbles, not just six, so that it also masks a word of eight seats."""
    return 0 if suit == NONE else <uint32_t>EACH_NIBBLE << suit


cdef inline uint32_t whole_rank(int rank) noexcept nogil:
    return <uint32_t>15 << 4 * rank


cdef inline CardSet suit_mates(CardSet card) noexcept nogil:
    """The card's whole suit."""
    return (card * <uint32_t>EACH_NIBBLE >> 28) * <uint32_t>EACH_NIBBLE


cdef inline CardSet suits_among(CardSet cards) noexcept nogil:
    """The whole of each suit that has a card here."""
    cards |= cards >> 16
    cards |= cards >> 8
    return ((cards | cards >> 4) & 15) * <uint32_t>EACH_NIBBLE


cdef inline CardSet above(CardSet card) noexcept nogil:
    """The higher cards of the same suit."""
    return card * <uint32_t>(EACH_NIBBLE - 1)


cdef inline CardSet below(CardSet cards) noexcept nogil:
    """The cards that one of these outranks in its own suit."""
    cdef CardSet lower = cards >> 4 | cards >> 8
    return lower | lower >> 8 | lower >> 16


cdef inline CardSet lowest(CardSet cards) noexcept nogil:
    return cards & -cards


cdef inline CardSet tops(CardSet cards) noexcept nogil:
    """The highest of these cards in each suit."""
    return cards & ~below(cards)


cdef inline CardSet bottoms(CardSet cards) noexcept nogil:
    """The lowest of these cards in each suit."""
    cdef CardSet higher = cards << 4 | cards << 8
    return cards & ~(higher | higher << 8 | higher << 16)


cdef inline CardSet narrow(CardSet cards, CardSet wanted) noexcept nogil:
    """The wanted cards if there are any, or else all of them."""
    return choose(cards & wanted, cards & wanted, cards)


cdef inline Word card_number(CardSet card) noexcept nogil:
    return count(card - 1)
