# The end of a game. Not for lanes.

from libc.stdint cimport int64_t, uint32_t

from .ruleset cimport RuleSet
from .sides cimport first_seat, one_seat, only_seat, team_of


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


cdef inline bint has_winning_lead(const RuleSet* rules, const int64_t* totals) noexcept nogil:
    cdef int seat, first = only_seat(leaders(rules, totals, rules.everyone))
    for seat in range(rules.players):
        if not team_of(rules, one_seat(first)) & one_seat(seat):
            if totals[first] - totals[seat] < rules.win_by_lead:
                return False
    return True


cdef inline uint32_t winners(
    const RuleSet* rules, const int64_t* totals, int64_t deals, uint32_t bidding_side, bint made, bint moon
) noexcept nogil:
    """The seats that have won, or 0. `deals` omits redeals, and the rest is the last deal's."""
    if rules.moon_wins and moon and made:
        return bidding_side
    cdef uint32_t out = 0
    cdef bint is_over = rules.game_deals and deals >= rules.game_deals
    cdef int seat
    if rules.win_by_lead and has_winning_lead(rules, totals):
        is_over = True
    for seat in range(rules.players):
        is_over |= rules.mercy != 0 and totals[seat] <= -rules.mercy
        if totals[seat] >= rules.target and not rules.game_deals:
            out |= one_seat(seat)
    if rules.must_bid_to_win:
        out &= bidding_side if made else 0
    elif rules.bidder_goes_out and out & bidding_side:
        out &= bidding_side
    cdef uint32_t best = leaders(rules, totals, out if out else rules.everyone if is_over else 0)
    return 0 if rules.play_on_ties and best & ~team_of(rules, first_seat(best)) else best
