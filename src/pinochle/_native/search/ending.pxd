# The rest of a deal with every hand open, in a form that is quick to play and to take back.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from ..rules.bits cimport KINDS, MAX_PLAYERS, Kinds, above, copies_of, just, lowest, select, suit_of
from ..rules.book cimport Book
from ..rules.state cimport Seats, State, seat_bit
from ..rules.trick cimport Trick


ctypedef uint64_t BySeat  # a byte a seat, each with a number of cards


ctypedef struct Ending:
    const Book* book
    Kinds trumps
    Seats side  # whose points are counted; all the others play against it
    int tricks_left
    int points_left  # in the hands, and for the last trick
    Kinds hands[MAX_PLAYERS]
    BySeat holders[KINDS]
    # Which of its cards each suit has left, as a number with a digit for each seat's copies of each card.
    uint32_t layouts[4]
    uint32_t place_value[MAX_PLAYERS][KINDS]


cdef inline BySeat one_for(int seat) noexcept nogil:
    return <BySeat>1 << 8 * seat


cdef inline int count_at(BySeat counts, int seat) noexcept nogil:
    return (counts >> 8 * seat) & 255


cdef inline int count_all(BySeat counts) noexcept nogil:
    return (counts * 0x0101010101010101ULL) >> 56


cdef inline void set_ending(Ending* ending, const Book* book, const State* state) noexcept nogil:
    cdef int seat, card
    cdef Kinds cards
    memset(ending, 0, sizeof(Ending))
    ending.book, ending.trumps = book, state.table.trumps
    ending.side = state.table.side[state.table.turn]
    ending.tricks_left, ending.points_left = state.table.tricks_left, book.last_trick
    for seat in range(book.players):
        cards = state.seats[seat].kinds
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            ending.place_value[seat][card] = ending.layouts[suit_of(card)] + 1
            for _ in range(copies_of(&state.seats[seat].hand, card)):
                put_back(ending, seat, card)


cdef inline bint on_side(const Ending* ending, int seat) noexcept nogil:
    return (ending.side >> seat) & 1


cdef inline Seats allies_of(const Ending* ending, int seat) noexcept nogil:
    """The seat is among them."""
    return ending.side ^ (on_side(ending, seat) - 1)


cdef inline void take_out(Ending* ending, int seat, int card) noexcept nogil:
    ending.holders[card] -= one_for(seat)
    ending.layouts[suit_of(card)] -= ending.place_value[seat][card]
    ending.hands[seat] ^= select(count_at(ending.holders[card], seat), 0, just(card))
    ending.points_left -= ending.book.card_points[card]


cdef inline void put_back(Ending* ending, int seat, int card) noexcept nogil:
    ending.holders[card] += one_for(seat)
    ending.layouts[suit_of(card)] += ending.place_value[seat][card]
    ending.hands[seat] |= just(card)
    ending.points_left += ending.book.card_points[card]


cdef inline Kinds held_by(const Ending* ending, Seats seats) noexcept nogil:
    cdef Kinds cards = 0
    cdef int seat
    for seat in range(ending.book.players):
        cards |= ending.hands[seat] & -((seats >> seat) & 1)
    return cards


cdef inline Kinds distinct_choices(
    const Ending* ending, const Trick* trick, int seat, Kinds legal
) noexcept nogil:
    """The legal cards, less each that is as good as the next lower one of its suit.

    That takes equal points, and no card in another hand from the one rank to the other, both included: an
    equal card wins or loses by who plays first. Nor may just one of the two take the lead in this trick.
    """
    cdef Kinds others = held_by(ending, ~seat_bit(seat))
    cdef Kinds unshared = legal & ~others, rest = unshared, distinct = legal, higher
    cdef int card, upper
    while rest & (rest - 1):
        card = lowest(rest)
        rest &= rest - 1
        higher = above(card) & (legal | others)
        if higher & -higher & unshared:
            upper = lowest(higher)
            if (ending.book.card_points[upper] == ending.book.card_points[card]
                    and ((trick.beating >> upper) ^ (trick.beating >> card)) & 1 == 0):
                distinct ^= just(upper)
    return distinct
