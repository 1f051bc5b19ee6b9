# The numbered deals of a run among compiled players, and what is kept of each.

from libc.stdint cimport int64_t, uint64_t

from ..players.turns cimport Player, play_out, random_player, rule_player
from ..rules.bits cimport MAX_PLAYERS, NONE, Mask, select
from ..rules.book cimport FIXED, Book
from ..rules.deal cimport begin, side_with
from ..rules.dealing cimport deal_cards
from ..rules.score cimport gain_of
from ..rules.state cimport Seats, State, Table, everyone, seat_bit
from .counter cimport Counter, count_figure


cdef enum Role:
    BIDDER, PARTNER, DEFENDER, NO_ROLE

# A seat's topic is one of the last three, plus ROLES * seat + role.
cdef enum:
    ROLES = 4
    BIDS_MADE = 0
    BIDS_SET = 1
    BIDS_CONCEDED = 2
    PASSED_OUT = 3
    SEAT_MELD = 32
    SEAT_TRICKS = 64
    SEAT_POINTS = 96


ctypedef struct Entrant:
    bint at_random
    uint64_t seed


cdef inline void play_cards(
    const Book* book, State* state, const Entrant* entrants, const Mask* hands, const Mask* widow,
    uint64_t number,
) noexcept nogil:
    cdef Player players[MAX_PLAYERS]
    cdef int seat
    for seat in range(book.players):
        if entrants[seat].at_random:
            players[seat] = random_player(entrants[seat].seed, number, seat)
        else:
            players[seat] = rule_player()
    begin(book, state, hands, widow, <int>(number % book.players))
    play_out(book, state, players)


cdef inline void play_numbered(
    const Book* book, State* state, const Entrant* entrants, uint64_t seed, uint64_t number
) noexcept nogil:
    cdef Mask hands[MAX_PLAYERS]
    cdef Mask widow
    deal_cards(book, seed, number, hands, &widow)
    play_cards(book, state, entrants, hands, &widow, number)


cdef inline bint is_passed_out(const Book* book, const Table* table) noexcept nogil:
    return table.passed == everyone(book)


cdef inline int role_of(const Table* table, int seat) noexcept nogil:
    if table.bidder == NONE:
        return NO_ROLE
    return select(table.bidding_side & seat_bit(seat), select(seat ^ table.bidder, PARTNER, BIDDER), DEFENDER)


cdef inline void count_deal(Counter* counter, const Book* book, const Table* table) noexcept nogil:
    cdef int seat, place
    count_figure(counter, PASSED_OUT, is_passed_out(book, table))
    if table.bidder != NONE:
        count_figure(counter, select(table.made, BIDS_MADE, BIDS_SET + (table.conceded != 0)), table.bid)
    for seat in range(book.players):
        place = ROLES * seat + role_of(table, seat)
        count_figure(counter, SEAT_MELD + place, table.meld[seat])
        count_figure(counter, SEAT_TRICKS + place, table.taken[seat])
        count_figure(counter, SEAT_POINTS + place, table.points[seat])


# Duplicate play


cdef inline int rotations(const Book* book) noexcept nogil:
    return 2 if book.partnership == FIXED else book.players


cdef inline Seats seats_in_rotation(const Book* book, int rotation) noexcept nogil:
    """One seat, or one side where sides are fixed. Every seat is in exactly one rotation."""
    return side_with(book, rotation, NONE)


cdef inline int64_t gains_added(const Book* book, const Table* table, Seats seats) noexcept nogil:
    cdef int64_t gain = 0
    cdef int seat
    for seat in range(book.players):
        if seats & seat_bit(seat):
            gain += gain_of(book, table, seat)
    return gain


cdef inline int64_t duplicate_gain(
    const Book* book, Entrant first, Entrant second, uint64_t seed, uint64_t number
) noexcept nogil:
    """What the first gains over the second with one deal's cards, over all the seats."""
    cdef Entrant entrants[MAX_PLAYERS]
    cdef Mask hands[MAX_PLAYERS]
    cdef Mask widow
    cdef State state
    cdef Seats seats
    cdef int64_t gain = 0
    cdef int rotation, seat
    deal_cards(book, seed, number, hands, &widow)
    for rotation in range(NONE, rotations(book)):
        seats = 0 if rotation == NONE else seats_in_rotation(book, rotation)
        for seat in range(MAX_PLAYERS):
            entrants[seat] = first if seats & seat_bit(seat) else second
        play_cards(book, &state, entrants, hands, &widow, number)
        if seats:
            gain += gains_added(book, &state.table, seats)
        else:
            gain -= gains_added(book, &state.table, everyone(book))
    return gain
