# The rest of a deal with every hand open, in a form that is quick to play and to take back.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from ..cards.cards cimport copies_of
from ..cards.cardset cimport KINDS, CardSet, above, just, suit_of
from ..cards.word cimport choose, lowest_bit
from ..rules.deal cimport Deal
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.sides cimport one_seat, side_of
from ..rules.trick cimport Trick, join_trick


ctypedef uint32_t SeatBits  # a bit a seat
ctypedef uint64_t BySeat  # a byte a seat, each with a number of cards


ctypedef struct Ending:
    const RuleSet* rules
    CardSet trumps
    SeatBits side  # whose points are counted; all the others play against it
    int left[MAX_PLAYERS]
    int tricks_left
    int points_left  # in the hands, and for the last trick
    CardSet hands[MAX_PLAYERS]
    BySeat holders[KINDS]
    # Who still holds each suit's cards, as a mixed-radix number: a digit for each seat's copies of each card.
    uint64_t layouts[4]
    uint64_t place_value[MAX_PLAYERS][KINDS]


cdef inline BySeat one_for(int seat) noexcept nogil:
    return <BySeat>1 << 8 * seat


cdef inline int count_at(BySeat counts, int seat) noexcept nogil:
    return (counts >> 8 * seat) & 255


cdef inline int count_all(BySeat counts) noexcept nogil:
    return (counts * 0x0101010101010101ULL) >> 56


cdef inline void set_ending(Ending* ending, const RuleSet* rules, const Deal* deal) noexcept nogil:
    cdef int seat, card
    cdef CardSet cards
    memset(ending, 0, sizeof(Ending))
    ending.rules, ending.trumps = rules, deal.table.trumps
    ending.tricks_left, ending.points_left = deal.table.clock.tricks_left, rules.last_trick
    for seat in range(rules.players):
        ending.left[seat] = (seat + 1) % rules.players
        if side_of(rules, deal.table.bidding_side, deal.table.turn) & one_seat(seat):
            ending.side |= just(seat)
        cards = deal.seats[seat].hand.plane[0]
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            ending.place_value[seat][card] = ending.layouts[suit_of(card)] + 1
            for _ in range(copies_of(&deal.seats[seat].hand, card)):
                put_back(ending, seat, card)


cdef inline void lay(const Ending* ending, Trick* trick, bint leads, int seat, int card) noexcept nogil:
    """Here a trick's winner is a seat's number."""
    join_trick(trick, leads, ending.trumps, just(card), seat, ending.rules.card_points[card])


cdef inline bint on_side(const Ending* ending, int seat) noexcept nogil:
    return (ending.side >> seat) & 1


cdef inline SeatBits allies_of(const Ending* ending, int seat) noexcept nogil:
    """The seats on this seat's side, itself included."""
    return ending.side ^ (on_side(ending, seat) - 1)


cdef inline void take_out(Ending* ending, int seat, int card) noexcept nogil:
    ending.holders[card] -= one_for(seat)
    ending.layouts[suit_of(card)] -= ending.place_value[seat][card]
    ending.hands[seat] ^= choose(count_at(ending.holders[card], seat), 0, just(card))
    ending.points_left -= ending.rules.card_points[card]


cdef inline void put_back(Ending* ending, int seat, int card) noexcept nogil:
    ending.holders[card] += one_for(seat)
    ending.layouts[suit_of(card)] += ending.place_value[seat][card]
    ending.hands[seat] |= just(card)
    ending.points_left += ending.rules.card_points[card]


cdef inline CardSet held_by(const Ending* ending, SeatBits seats) noexcept nogil:
    cdef CardSet cards = 0
    cdef int seat
    for seat in range(ending.rules.players):
        cards |= ending.hands[seat] & -((seats >> seat) & 1)
    return cards


cdef inline CardSet distinct_choices(
    const Ending* ending, const Trick* trick, int seat, CardSet legal
) noexcept nogil:
    """The legal cards, less each that is equivalent to the next lower one of its suit.

    Two cards are equivalent if they have equal points, both or neither would head this trick, and no other
    hand holds a card between them or a copy of either. A copy matters since the first one played wins.
    """
    cdef CardSet others = held_by(ending, ~just(seat))
    cdef CardSet unshared = legal & ~others, rest = unshared, distinct = legal, higher
    cdef int card, upper
    while rest & (rest - 1):
        card = lowest_bit(rest)
        rest &= rest - 1
        higher = above(just(card)) & (legal | others)
        if higher & -higher & unshared:
            upper = lowest_bit(higher)
            if (ending.rules.card_points[upper] == ending.rules.card_points[card]
                    and ((trick.beating >> upper) ^ (trick.beating >> card)) & 1 == 0):
                distinct ^= just(upper)
    return distinct
