# What each limit in the auction is worth, from two playouts of a layout.
#
# In one the seat passes at once, and in the other it outbids its opponents until they give up. Any limit at
# or above the contract that it then gets has the second result. A lower limit has the first, with the
# contract pushed up to where the seat stopped.

from libc.stdint cimport int32_t, int64_t, uint32_t

from ..cards.word cimport MAX_LANES
from ..rules.dealing cimport Dealt
from ..rules.score cimport Outcome
from ..rules.sides cimport one_seat
from ..rules.table cimport AUCTION
from ..trials.kernels cimport RAISE_BITS, Plan
from .search cimport Search, play_passing, play_plan, value_at


cdef enum:
    MOST_RUNGS = 1024
    MOST_TRUMPS = 4
    SLOPE_BITS = 7


# Sums over layouts, for one trump and each limit. Values are counted from that of passing at once.
ctypedef struct Ladder:
    int64_t bidding[MOST_RUNGS]  # the value of raising up to that limit
    int64_t declaring[MOST_RUNGS]  # that of the seat's own contract at that bid, where raising wins it one
    int64_t declared  # in how many layouts it does


# The limits to value: each of the rising `bids`, with each of the `trumps`.
ctypedef struct Ladders:
    int bid_count, trump_count
    int32_t bids[MOST_RUNGS]
    uint32_t trumps[MOST_TRUMPS]  # a suit's bit, or 0 to leave the choice to the player
    Ladder by_trump[MOST_TRUMPS]


# The seat's value of one playout, at any contract.
ctypedef struct Payment:
    int64_t set_from  # the least contract that is set
    int64_t made, set  # the value below that contract, and at it
    int64_t slope  # what 2**SLOPE_BITS points more then add


cdef inline Payment payment_for(const Search* search, const Outcome* outcome) noexcept nogil:
    cdef Payment payment
    payment.set_from = outcome.highest_made + 1
    cdef int64_t bid = max(payment.set_from, <int64_t>outcome.bid), lost = value_at(search, outcome[0], bid)
    payment.made = value_at(search, outcome[0], outcome.highest_made)
    payment.slope = value_at(search, outcome[0], bid + (1 << SLOPE_BITS)) - lost
    payment.set = lost - (payment.slope * (bid - payment.set_from) >> SLOPE_BITS)
    return payment


cdef inline int64_t paid_at(const Payment* payment, int64_t bid) noexcept nogil:
    if bid < payment.set_from:
        return payment.made
    return payment.set + (payment.slope * (bid - payment.set_from) >> SLOPE_BITS)


cdef inline void add_rungs(
    const Search* search, const Outcome* passing, const Outcome* raising, const int32_t* bids, int count,
    Ladder* ladder,
) noexcept nogil:
    cdef Payment passed = payment_for(search, passing), raised = payment_for(search, raising)
    cdef int64_t base = paid_at(&passed, passing.bid), gain = paid_at(&raised, raising.bid) - base
    cdef int index, pushed, top = 0
    # A high raise is larger than it need be, so a limit a little under it would have won the contract too.
    while top < count and bids[top] + max((bids[top] >> RAISE_BITS) - 1, 0) < <int32_t>raising.bid:
        top += 1
    for index in range(top):
        # The sides bid by turns, so every other bid below the top is the seat's own, and is then raised.
        pushed = max(bids[min(index + (top - index + 1) % 2, count - 1)], <int32_t>passing.bid)
        ladder.bidding[index] += paid_at(&passed, pushed) - base
    for index in range(top, count):
        ladder.bidding[index] += gain
    if raising.bidder == one_seat(search.evidence.viewer):
        ladder.declared += 1
        for index in range(count):
            ladder.declaring[index] += paid_at(&raised, bids[index]) - base


cdef inline void try_limits(
    const Search* search, Ladders* ladders, const Dealt* dealt, int count
) noexcept nogil:
    """`dealt` has MAX_LANES deals, of which the first `count` are the samples to add."""
    cdef Outcome passing[MAX_LANES]
    cdef Outcome raising[MAX_LANES]
    cdef Plan plan
    cdef int trump, index
    play_passing(search, dealt, count, passing)
    plan.seat, plan.limit = one_seat(search.evidence.viewer), ladders.bids[ladders.bid_count - 1]
    # On its turn the seat bids even over its partner: passing is valued apart.
    plan.size = search.evidence.view.table.turn == plan.seat
    plan.steps[0], plan.moves[0] = AUCTION, ladders.bids[0]
    for trump in range(ladders.trump_count):
        plan.trump = ladders.trumps[trump]
        play_plan(search, &plan, dealt, count, raising)
        for index in range(count):
            add_rungs(search, &passing[index], &raising[index], ladders.bids, ladders.bid_count,
                      &ladders.by_trump[trump])
