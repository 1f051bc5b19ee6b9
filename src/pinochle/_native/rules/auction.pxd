# Which bids may be spoken, and who speaks next.

from .bits cimport lowest, narrow
from .book cimport BidRange, Book
from .state cimport Seats, Table, everyone, seat_bit


cdef inline int least_bid_from(const Book* book, const Table* table, int amount) noexcept nogil:
    """The lowest legal bid of `amount` or more, or 0 if there is none."""
    cdef const BidRange* bids
    cdef int index, bid
    amount = max(amount, table.bid + 1)
    for index in range(book.bid_range_count):
        bids = &book.bid_ranges[index]
        if amount <= bids.last:
            bid = max(amount, bids.first)
            if bids.step > 1:
                bid = (bid + bids.step - 1) // bids.step * bids.step
            return bid if table.bid or bid <= book.max_opening_bid else 0
    return 0


cdef inline int greatest_bid_to(const Book* book, const Table* table, int amount) noexcept nogil:
    """The highest legal bid of `amount` or less, or 0 if there is none."""
    cdef const BidRange* bids
    cdef int index, bid
    if not table.bid:
        amount = min(amount, book.max_opening_bid)
    for index in range(book.bid_range_count - 1, -1, -1):
        bids = &book.bid_ranges[index]
        if amount >= bids.first:
            bid = min(amount // bids.step * bids.step, bids.last)
            return bid if bid > table.bid else 0
    return 0


cdef inline Seats still_bidding(const Book* book, const Table* table) noexcept nogil:
    return everyone(book) & ~table.passed


cdef inline bint auction_is_over(const Book* book, const Table* table) noexcept nogil:
    cdef Seats bidding = still_bidding(book, table)
    if book.one_round:
        return table.spoken == book.players
    return bidding == (seat_bit(table.bidder) if table.bid else 0)


cdef inline int next_to_speak(const Book* book, const Table* table) noexcept nogil:
    return lowest(narrow(still_bidding(book, table), ~(seat_bit(table.turn + 1) - 1)))
