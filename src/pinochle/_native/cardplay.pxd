# Which card the rule player plays.
#
# Each choice narrows the legal cards through a list of preferences. There are no jumps that depend
# on the cards, since a mispredicted one costs as much as the whole choice.

from libc.stdint cimport uint32_t

from .bits cimport (
    ALL_KINDS, Kinds, highest, just, kinds_beyond, lowest, narrow, popcount, select, suit_kinds, suit_mates,
)
from .exchange cimport shortest_suit
from .rules cimport Book
from .state cimport Seat, Seats, Table, seat_bit, side_of


cdef inline Kinds masters_in(const Table* table, const Seat* seat, int suit) noexcept nogil:
    """The cards of the suit that no card outside this hand can beat."""
    cdef uint32_t others = table.unplayed.suit[suit] & ~seat.hand.suit[suit]
    return suit_kinds(suit) & (<Kinds>ALL_KINDS << (highest(others | 1) & ~3))


cdef inline int choose_lead(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    cdef Seats foes = table.waiting & ~side_of(book, table, table.turn)
    cdef Seats ruffers = foes & ~table.void[table.trump]
    cdef Kinds masters = 0, ruffed = 0, cards = seat.kinds, trumps = table.trumps
    cdef int suit
    for suit in range(4):
        masters |= masters_in(table, seat, suit)
        ruffed |= select(ruffers & table.void[suit], suit_kinds(suit), 0)
    cards = narrow(cards, ~trumps & ~ruffed & masters)
    cards = narrow(cards, ~trumps)
    cards = narrow(cards, ~book.counters)
    return lowest(cards)


cdef inline int choose_follow(const Book* book, const Table* table, const Seat* seat, Kinds legal) noexcept nogil:
    cdef Seats side = side_of(book, table, table.turn), foes = table.waiting & ~side
    cdef int led = lowest(table.trick.led)
    cdef Kinds trumps = table.trumps
    cdef Kinds top_led = masters_in(table, seat, led), top_trumps = masters_in(table, seat, table.trump)
    cdef Seats ruffers = foes & table.void[led] & ~table.void[table.trump]
    cdef Kinds safe = select(foes, select(ruffers, top_trumps, top_led | (trumps & ~table.trick.led)), ALL_KINDS)
    cdef Kinds held = select(side & seat_bit(table.trick.winner), safe & just(table.trick.best), 0)
    cdef Kinds takers = select(held, 0, legal & table.trick.beating & safe)
    cdef Kinds cards = select(takers, takers, legal)
    cards = narrow(cards, ~trumps)
    cards = narrow(cards, ~(top_led | top_trumps))
    cards = narrow(cards, select(held | takers, book.counters, ~book.counters))
    return lowest(cards)
