# The end of a game. Not for lanes.

from libc.stdint cimport int64_t, uint32_t

from .ruleset cimport RuleSet
from .sides cimport one_seat


cdef inline uint32_t leaders(const RuleSet* rules, const int64_t* totals, uint32_t seats) noexcept nogil:
    """Those of the seats that have the highest total."""
    cdef uint32_t best = 0
    cdef int64_t highest = 0
    cdef int seat
    for seat in range(rules.players):
        if seats & one_seat(seat) and (not best or totals[seat] >= highest):
            best = one_seat(seat) | (best if totals[seat] == highest else 0)
            highest = totals[seat]
    return best


cdef inline uint32_t winners(
    const RuleSet* rules, const int64_t* totals, int64_t deals, uint32_t bidding_side, bint made
) noexcept nogil:
    """The seats that have won, or 0. `deals` omits redeals; `bidding_side` and `made` are the last deal's."""
    cdef uint32_t out = 0
    cdef bint is_over = rules.game_deals and deals >= rules.game_deals
    cdef int seat
    for seat in range(rules.players):
        is_over |= rules.mercy != 0 and totals[seat] <= -rules.mercy
        if totals[seat] >= rules.target and not rules.game_deals:
            out |= one_seat(seat)
    if rules.must_bid_to_win:
        out &= bidding_side if made else 0
    elif rules.bidder_goes_out and out & bidding_side:
        out &= bidding_side
    return leaders(rules, totals, out if out else rules.everyone if is_over else 0)
