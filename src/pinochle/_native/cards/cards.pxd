# Cards with their copies, as bit planes: plane k is the set of the cards that are held more than k times.
#
# Nothing here needs a card's number, so the same steps serve a different card in each lane.
# Where a function takes `copies`, the planes from there on are known to be empty and are skipped.

from libc.stdint cimport uint32_t

from .cardset cimport CardSet, just
from .word cimport Word, count, first_lane, lowest_bit, when


cdef enum:
    MAX_COPIES = 6
    MAX_CARDS = 144


ctypedef struct Cards:
    CardSet plane[MAX_COPIES]


cdef inline Cards repeated(CardSet cards, int times) noexcept nogil:
    cdef Cards out
    cdef int k
    for k in range(MAX_COPIES):
        out.plane[k] = 0
        if k < times:
            out.plane[k] = cards
    return out


cdef inline Cards no_cards() noexcept nogil:
    return repeated(0, 0)


cdef inline void add_cards(Cards* held, CardSet cards) noexcept nogil:
    """Add one copy of each of the cards."""
    cdef int k
    for k in range(MAX_COPIES - 1, 0, -1):
        held.plane[k] |= held.plane[k - 1] & cards
    held.plane[0] |= cards


cdef inline void remove_cards(Cards* held, CardSet cards, int copies) noexcept nogil:
    """Remove one copy of each of the cards that is held."""
    cdef int k
    for k in range(MAX_COPIES - 1):
        if k == copies:
            return
        held.plane[k] &= ~cards | held.plane[k + 1]
    held.plane[MAX_COPIES - 1] &= ~cards


cdef inline Cards plus(const Cards* one, const Cards* other) noexcept nogil:
    """Copies beyond the sixth are lost: see `too_many`."""
    cdef Cards both
    cdef int k, part
    for k in range(MAX_COPIES):
        both.plane[k] = one.plane[k] | other.plane[k]
        for part in range(k):
            both.plane[k] |= one.plane[part] & other.plane[k - 1 - part]
    return both


cdef inline CardSet too_many(const Cards* one, const Cards* other) noexcept nogil:
    """The cards of which the two together hold more than MAX_COPIES."""
    cdef CardSet cards = 0
    cdef int k
    for k in range(MAX_COPIES):
        cards |= one.plane[k] & other.plane[MAX_COPIES - 1 - k]
    return cards


cdef inline Cards minus_up_to(const Cards* one, const Cards* other, int copies) noexcept nogil:
    cdef Cards rest
    cdef int k, gone
    for k in range(MAX_COPIES):
        rest.plane[k] = 0
        for gone in range(copies - k):
            rest.plane[k] |= one.plane[k + gone] & ~other.plane[gone]
    return rest


cdef inline Cards minus(const Cards* one, const Cards* other) noexcept nogil:
    """The cards of `one` that are not in `other`."""
    return minus_up_to(one, other, MAX_COPIES)


cdef inline Cards minus_within(const Cards* one, const Cards* other, int copies) noexcept nogil:
    """Like `minus`, but quicker for the usual decks."""
    return minus_up_to(one, other, 4) if copies <= 4 else minus_up_to(one, other, MAX_COPIES)


cdef inline Cards either(const Cards* one, const Cards* other) noexcept nogil:
    """The greater number of each card."""
    cdef Cards both
    cdef int k
    for k in range(MAX_COPIES):
        both.plane[k] = one.plane[k] | other.plane[k]
    return both


cdef inline Cards only_when(Word test, const Cards* cards) noexcept nogil:
    cdef Cards out
    cdef int k
    for k in range(MAX_COPIES):
        out.plane[k] = when(test, cards.plane[k])
    return out


cdef inline void include_when(Word test, Cards* cards, const Cards* others) noexcept nogil:
    """Copy `others` into the lanes where `test` holds. `cards` must be empty in those lanes."""
    cdef int k
    for k in range(MAX_COPIES):
        cards.plane[k] |= when(test, others.plane[k])


cdef inline CardSet beyond(const Cards* one, const Cards* other, int copies) noexcept nogil:
    """The cards of which `one` holds more than `other`."""
    cdef CardSet cards = 0
    cdef int k
    for k in range(MAX_COPIES):
        if k == copies:
            break
        cards |= one.plane[k] & ~other.plane[k]
    return cards


cdef inline Word size_among(const Cards* held, CardSet cards) noexcept nogil:
    cdef Word size = 0
    cdef int k
    for k in range(MAX_COPIES):
        size += count(held.plane[k] & cards)
    return size


cdef inline Word column(const Cards* held, CardSet suit) noexcept nogil:
    """One suit's first four planes in one word. Each is shifted into bits that the other suits would use."""
    return ((held.plane[0] & suit) | (held.plane[1] & suit) << 1
            | (held.plane[2] & suit) << 2 | (held.plane[3] & suit) << 3)


cdef inline Word length(const Cards* held, CardSet suit, int copies) noexcept nogil:
    """Like `size_among` but quicker, for cards that are all of one suit."""
    cdef Word size = count(column(held, suit))
    if copies > 4:
        size += count((held.plane[4] & suit) | (held.plane[5] & suit) << 1)
    return size


cdef inline Word added_by_suit(Word a, Word b, Word c) noexcept nogil:
    """A byte for each suit: how many of its bits the three words have, of eight each.

    Spades and diamonds are the even bits. The words are added in fields of two bits, and then the ranks, in
    fields that widen before they could overflow.
    """
    cdef uint32_t pairs = 0x55555555, nibbles = 0x33333333
    cdef Word even = (a & pairs) + (b & pairs) + (c & pairs)
    cdef Word odd = (a >> 1 & pairs) + (b >> 1 & pairs) + (c >> 1 & pairs)
    cdef Word swapped = even << 14 & <uint32_t>0xFFFF0000 | even >> 16
    even = (swapped & nibbles) + ((even & 0xFFFF | even >> 18 << 16) & nibbles)
    swapped = odd << 14 & <uint32_t>0xFFFF0000 | odd >> 16
    odd = (swapped & nibbles) + ((odd & 0xFFFF | odd >> 18 << 16) & nibbles)
    cdef Word halves = (even + (even >> 8)) & 0x00FF00FF | (odd + (odd << 8)) & <uint32_t>0xFF00FF00
    return (halves & 0x0F0F0F0F) + (halves >> 4 & 0x0F0F0F0F)


cdef inline Word suit_lengths(const Cards* held, int copies) noexcept nogil:
    """A byte for each suit. The fourth plane rides in the spare bits of the first three."""
    cdef Word fourth = held.plane[3]
    cdef Word lengths = added_by_suit(
        held.plane[0] | fourth << 24, held.plane[1] | fourth >> 8 << 24, held.plane[2] | fourth >> 16 << 24)
    return lengths + added_by_suit(held.plane[4], held.plane[5], 0) if copies > 4 else lengths


# For a single deal


cdef inline int copies_of(const Cards* held, int card) noexcept nogil:
    cdef int k, copies = 0
    for k in range(MAX_COPIES):
        copies += first_lane(held.plane[k]) >> card & 1
    return copies


cdef inline int size_of(const Cards* held) noexcept nogil:
    return first_lane(size_among(held, ~0))


cdef inline int size_beyond(const Cards* one, const Cards* other) noexcept nogil:
    """How many of the cards of `one` are not in `other`."""
    cdef int k, size = 0
    if first_lane(beyond(one, other, MAX_COPIES)):
        for k in range(MAX_COPIES):
            size += first_lane(count(one.plane[k] & ~other.plane[k]))
    return size


cdef inline void add_card(Cards* held, int card) noexcept nogil:
    add_cards(held, just(card))


cdef inline void remove_card(Cards* held, int card) noexcept nogil:
    remove_cards(held, just(card), MAX_COPIES)


cdef inline int list_cards(const Cards* held, unsigned char* cards) noexcept nogil:
    """Write out the cards, and return their number."""
    cdef unsigned int rest
    cdef int k, size = 0
    for k in range(MAX_COPIES):
        rest = first_lane(held.plane[k])
        while rest:
            cards[size] = lowest_bit(rest)
            size += 1
            rest &= rest - 1
    return size
