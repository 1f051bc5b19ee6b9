# From a finished deal's meld and trick points to each seat's score.

from libc.stdint cimport int64_t

from .bits cimport NONE, popcount, select
from .book cimport EACH_ALONE, Book
from .state cimport Seats, Table, everyone, seat_bit


cdef enum:
    GAIN_UNIT = 420  # which every number of opponents divides, so that gains are whole


ctypedef struct SideTotals:
    int meld, tricks


cdef inline SideTotals totals_of(const Book* book, const Table* table, Seats side) noexcept nogil:
    cdef SideTotals totals = SideTotals(0, 0)
    cdef int seat
    for seat in range(book.players):
        totals.meld += select(side & seat_bit(seat), table.meld[seat], 0)
        totals.tricks += select(side & seat_bit(seat), table.taken[seat], 0)
    return totals


cdef inline int highest_bid_made(const Book* book, SideTotals totals) noexcept nogil:
    """The greatest contract that a bidding side makes with these totals: 0 if a minimum sets it."""
    if totals.meld < book.min_meld or totals.tricks < book.min_trick_points:
        return 0
    return totals.meld + totals.tricks


cdef inline int defender_points(
    const Book* book, const Table* table, SideTotals side, int seat
) noexcept nogil:
    cdef int meld = side.meld if book.defenders_share_meld else table.meld[seat]
    if side.tricks < book.min_trick_points and not table.conceded:
        return 0
    return side.tricks + (meld if side.meld >= book.min_meld else 0)


cdef inline void settle(const Book* book, Table* table) noexcept nogil:
    """Fill in `made` and `points`."""
    cdef SideTotals defenders = totals_of(book, table, everyone(book) ^ table.bidding_side)
    cdef int seat, total = highest_bid_made(book, totals_of(book, table, table.bidding_side))
    if table.bidder == NONE:
        return
    table.made = not table.conceded and total >= table.bid
    total = select(table.made, total, -table.bid)
    for seat in range(book.players):
        if book.partnership == EACH_ALONE:
            defenders = totals_of(book, table, seat_bit(seat))
        table.points[seat] = select(
            table.bidding_side & seat_bit(seat), total, defender_points(book, table, defenders, seat))


cdef inline int64_t gain_of(const Book* book, const Table* table, int seat) noexcept nogil:
    """The seat's points less the mean of its opponents', in GAIN_UNITs."""
    cdef Seats opponents = everyone(book) & ~table.side[seat]
    cdef int64_t theirs = 0
    cdef int other
    for other in range(book.players):
        theirs += table.points[other] if opponents & seat_bit(other) else 0
    return GAIN_UNIT * <int64_t>table.points[seat] - theirs * (GAIN_UNIT // max(popcount(opponents), 1))
