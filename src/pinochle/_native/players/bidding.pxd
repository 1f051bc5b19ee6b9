# How the rule player bids, names trump and concedes. Like all its parts, it sees the table and its own seat.

from libc.stdint cimport int64_t

from ..rules.auction cimport greatest_bid_to, least_bid_from, still_bidding
from ..rules.bits cimport NONE, Mask
from ..rules.book cimport FIXED, Book
from ..rules.deal cimport side_with
from ..rules.score cimport SideTotals, highest_bid_made, totals_of
from ..rules.state cimport Seat, Table, seat_bit
from .appraisal cimport POINT, TRICK_FEATURES, Appraisal, Features, appraise, estimate, features_of


# In sixteenths of a standard deviation of the estimate. Tuned on duplicate deals.
cdef enum:
    FAR_BETTER = 24
    FAR_BETTER_SUIT = 16
    HOPELESS = 20


ctypedef struct Limit:
    int bid  # the most that the hand is worth
    int meld, trump_meld  # all of it, and what naming its own trump adds


cdef inline int spreads(const Book* book, int sixteenths) noexcept nogil:
    return <int>(book.experience.contract.spread * sixteenths // (16 * POINT))


cdef inline Limit limit_of(const Book* book, const Mask* hand) noexcept nogil:
    cdef Appraisal appraisal = appraise(book, hand, True)
    cdef int bid = <int>((appraisal.total - book.experience.margin) // POINT)
    if appraisal.meld + book.experience.usual_meld < book.min_meld:
        bid = 0
    return Limit(max(bid, appraisal.meld), appraisal.meld, appraisal.meld - appraisal.plain)


cdef inline bint are_partners(const Book* book, int seat, int other) noexcept nogil:
    """As far as the auction knows. `other` may be NONE."""
    return book.partnership == FIXED and other != NONE and side_with(book, other, NONE) & seat_bit(seat) != 0


cdef inline bint should_leave_it_to_partner(
    const Book* book, const Table* table, Limit limit, int bid
) noexcept nogil:
    """Beyond its meld, a seat outbids its partner once at most, and only on a far better hand."""
    cdef int seat = table.turn, partner = table.bidder, lead = FAR_BETTER
    if not are_partners(book, seat, partner):
        return False
    if not still_bidding(book, table) & ~side_with(book, seat, NONE):
        # The contract is ours either way, and plain meld scores whoever names trump.
        limit.bid -= limit.meld - limit.trump_meld
        limit.meld, lead = limit.trump_meld, FAR_BETTER_SUIT
    if bid <= limit.meld:
        return False
    if table.spoke_over[partner] == seat:
        lead += FAR_BETTER
    return table.spoke_over[seat] == partner or limit.bid < bid + spreads(book, lead)


cdef inline int choose_bid(const Book* book, const Table* table, Limit limit) noexcept nogil:
    """The bid, or 0 to pass."""
    cdef int bid = least_bid_from(book, table, 0)
    if bid > limit.bid or should_leave_it_to_partner(book, table, limit, bid):
        return 0
    if book.one_round and table.spoken < book.players - 1:
        # There is no second chance, so shut out some of the hands behind.
        return max(bid, greatest_bid_to(book, table, min(limit.bid, bid + spreads(book, 16))))
    if book.experience.contract.spread > 32 * POINT and bid and table.bid:
        # Where points are counted finely, raise by enough to keep the auction short.
        return max(bid, greatest_bid_to(book, table, min(limit.bid, table.bid + spreads(book, 1))))
    return bid


cdef inline int choose_trump(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    """The suit, or NONE if none may be named."""
    return appraise(book, &seat.hand, book.passing or (book.widow and not table.widow_taken)).trump


cdef inline bint is_hopeless(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    """At the first lead: whether even a lucky play would leave the side set."""
    cdef Features features = features_of(book, &seat.hand, table.trump)
    cdef int64_t tricks = estimate(&book.experience.tricks, &features, TRICK_FEATURES)
    cdef SideTotals hope = totals_of(book, table, table.bidding_side)
    tricks += book.experience.tricks.spread * HOPELESS // 16
    hope.tricks = <int>min((tricks + POINT - 1) // POINT, book.total_trick_points)
    return highest_bid_made(book, hope) < table.bid
