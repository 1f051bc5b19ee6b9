# The rest of a deal with every hand open, in a form that is quick to play and to take back.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from .bits cimport (
    KINDS, MAX_PLAYERS, Kinds, above, copies_of, highest, just, lowest, select, suit_kinds,
)
from .rules cimport Book
from .state cimport Seats, State, seat_bit, side_of
from .transpositions cimport Key
from .trick cimport Trick


ctypedef struct Ending:
    const Book* book
    Kinds trumps
    Seats side  # whose points are counted; all the others play against it
    int tricks_left
    int points_left  # in the hands, and for the last trick
    Kinds hands[MAX_PLAYERS]
    uint32_t holders[KINDS]  # a nibble a seat, with its number of copies


cdef inline void set_ending(Ending* ending, const Book* book, const State* state) noexcept nogil:
    cdef int seat, card, copies
    cdef Kinds cards
    memset(ending, 0, sizeof(Ending))
    ending.book, ending.trumps = book, state.table.trumps
    ending.side = side_of(book, &state.table, state.table.turn)
    ending.tricks_left, ending.points_left = state.table.tricks_left, book.last_trick
    for seat in range(book.players):
        cards = ending.hands[seat] = state.seats[seat].kinds
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            copies = copies_of(&state.seats[seat].hand, card)
            ending.holders[card] += <uint32_t>copies << 4 * seat
            ending.points_left += copies * book.card_points[card]


cdef inline bint on_side(const Ending* ending, int seat) noexcept nogil:
    return (ending.side >> seat) & 1


cdef inline int copies_held(const Ending* ending, int seat, int card) noexcept nogil:
    return (ending.holders[card] >> 4 * seat) & 15


cdef inline void take_out(Ending* ending, int seat, int card) noexcept nogil:
    ending.holders[card] -= <uint32_t>1 << 4 * seat
    ending.hands[seat] ^= select(copies_held(ending, seat, card), 0, just(card))
    ending.points_left -= ending.book.card_points[card]


cdef inline void put_back(Ending* ending, int seat, int card) noexcept nogil:
    ending.holders[card] += <uint32_t>1 << 4 * seat
    ending.hands[seat] |= just(card)
    ending.points_left += ending.book.card_points[card]


cdef inline Kinds held_by(const Ending* ending, Seats seats) noexcept nogil:
    cdef Kinds cards = 0
    cdef int seat
    for seat in range(ending.book.players):
        cards |= ending.hands[seat] & -((seats >> seat) & 1)
    return cards


cdef inline Kinds distinct_choices(const Ending* ending, const Trick* trick, int seat, Kinds legal) noexcept nogil:
    """The legal cards, less each that is as good as the next lower one of its suit.

    That takes equal points, and no card in another hand from the one rank to the other, both included: an equal
    card wins or loses by who plays first. Nor may just one of the two take the lead in this trick.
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


cdef inline Key stirred(Key key, uint64_t word) noexcept nogil:
    key.low = (key.low ^ word) * 0x9E3779B97F4A7C15ULL
    key.high = (key.high + word) * 0xBF58476D1CE4E5B9ULL
    return Key(key.low ^ (key.low >> 32), key.high ^ (key.high >> 29))


cdef inline Key suit_key(const Ending* ending, int suit, Kinds live) noexcept nogil:
    """A hash of who holds the suit's cards, in order, and of their points. The ranks themselves do not matter."""
    cdef Kinds cards = live & suit_kinds(suit)
    cdef Key key = Key(0x243F6A8885A308D3ULL, 0x13198A2E03707344ULL)
    cdef int card
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        key = stirred(key, <uint64_t>ending.book.card_points[card] << 32 | ending.holders[card])
    return stirred(key, suit)


cdef inline int master_points(const Ending* ending, Kinds own, Kinds opposed) noexcept nogil:
    """The points on trumps that the opponents cannot beat or equal."""
    cdef Kinds masters = own & ending.trumps
    cdef int card, points = 0
    if opposed & ending.trumps:
        masters &= above(highest(opposed & ending.trumps))
    while masters:
        card = lowest(masters)
        masters &= masters - 1
        points += ending.book.card_points[card] * ((ending.holders[card] * 0x11111111U) >> 28)
    return points
