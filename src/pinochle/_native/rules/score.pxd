# From a finished deal's meld and tricks to each seat's score.

from libc.stdint cimport int64_t, uint32_t

from ..cards.cardset cimport CardSet
from ..cards.word cimport Word, choose, equal, first_lane, least, less, most, quotient, same, unless, when
from .ruleset cimport MAX_PLAYERS, RuleSet
from .sides cimport Seats, defenders_unite, one_seat, seat_count, side_of, sum_over
from .table cimport Table


cdef enum:
    GAIN_UNIT = 420  # Gains are in 420ths of a point, so that a mean over 1 to 7 opponents is whole.
    OUTCOME_WORDS = 16 + 4 * MAX_PLAYERS


ctypedef struct SideTotals:
    Word meld, trick_points, tricks_won


# How a deal ended. It must be OUTCOME_WORDS Words, a multiple of four, as `store_columns` copies it out.
ctypedef struct Outcome:
    Seats dealer, bidder, partner, bidding_side
    CardSet trumps
    Word bid, conceded, moon, misdeal, passed_out, made
    Word highest_made  # the greatest contract that the bidding side's figures would make
    Word side_meld, side_taken  # those figures
    Word others, others_points  # how many seats are outside the bidding side, and their points together
    Word meld[MAX_PLAYERS]
    Word taken[MAX_PLAYERS]
    Word tricks_won[MAX_PLAYERS]
    Word points[MAX_PLAYERS]


cdef inline SideTotals totals_of(const RuleSet* rules, const Table* table, Seats side) noexcept nogil:
    cdef SideTotals totals
    totals.meld = sum_over(rules, table.meld, side)
    totals.trick_points = sum_over(rules, table.taken, side)
    totals.tricks_won = sum_over(rules, table.tricks_won, side)
    return totals


cdef inline Word to_a_ten(Word points, int up_from) noexcept nogil:
    """Rounded to a ten, upward if the last digit is at least `up_from`."""
    cdef Word small = (points >> 16) * 6 + (points & 0xFFFF)  # Has the same last digit, and fits `quotient`.
    cdef Word digit = small - quotient(small, 10) * 10
    return points - digit + (~less(digit, up_from) & 10)


cdef inline Word rounded(const RuleSet* rules, Word points) noexcept nogil:
    return to_a_ten(points, rules.round_up_from) if rules.round_up_from else points


cdef inline Word percent_of(Word bid, int percent) noexcept nogil:
    """Rounded up. The bid's hundreds are taken apart, since the whole product may not fit `quotient`."""
    if percent % 100 == 0:
        return bid * (percent // 100)
    cdef Word hundreds = quotient(bid, 100)
    return hundreds * percent + quotient((bid - hundreds * 100) * percent + 99, 100)


cdef inline Word scores_nothing(const RuleSet* rules, const SideTotals* side) noexcept nogil:
    """Whether the side has taken too little to score at all."""
    return less(side.trick_points, rules.min_trick_points) | less(side.tricks_won, rules.meld_needs_trick)


cdef inline Word highest_bid_made(const RuleSet* rules, const SideTotals* side) noexcept nogil:
    """The greatest contract that a bidding side makes with these totals: 0 if it misses a minimum."""
    cdef Word short = less(side.meld, rules.min_meld) | scores_nothing(rules, side)
    return ~short & (side.meld + rounded(rules, side.trick_points))


cdef inline Word set_loss(const RuleSet* rules, Word bid, Word conceded) noexcept nogil:
    """What each of the bidding side loses when it is set or concedes."""
    cdef Word loss = percent_of(bid, rules.set_penalty)
    return choose(conceded, least(loss, bid), loss)


cdef inline Word paid_for_set(const RuleSet* rules, Word bid, Word conceded) noexcept nogil:
    """What each of the others gains by a set or a concession, whatever their meld and tricks."""
    cdef Word share = percent_of(bid, rules.set_share)
    if rules.round_up_from:
        share = to_a_ten(share, 1)
    return share + choose(conceded, same(rules.concede_bonus), same(rules.set_bonus))


cdef inline Word contract_payoff(const RuleSet* rules, Word bid, Word highest_made) noexcept nogil:
    """What each of the bidding side scores in a deal that is played out."""
    return choose(less(highest_made, bid), -set_loss(rules, bid, 0), highest_made)


cdef inline Word moon_payoff(
    const RuleSet* rules, const SideTotals* side, Word bid, Word made
) noexcept nogil:
    cdef Word bonus = when(rules.moon_adds, side.meld + rounded(rules, side.trick_points))
    return choose(made, bonus + rules.moon, -most(bid, rules.moon_penalty))


cdef inline Word defender_points(
    const RuleSet* rules, const SideTotals* side, Word own_meld, Word shut_out, Word keeps_meld
) noexcept nogil:
    """`shut_out` is where a concession or a made moon left the side no tricks, and no minimum of them."""
    cdef Word meld = side.meld if rules.defenders_share_meld else own_meld
    meld &= ~less(side.meld, rules.min_meld)
    cdef Word played = ~scores_nothing(rules, side) & (meld + rounded(rules, side.trick_points))
    return choose(shut_out, when(keeps_meld, meld), played)


cdef inline void settle(const RuleSet* rules, const Table* table, Outcome* outcome) noexcept nogil:
    """Where nobody has the contract, every seat scores as a defender."""
    cdef SideTotals bidders = totals_of(rules, table, table.bidding_side)
    cdef SideTotals defenders = totals_of(rules, table, ~table.bidding_side)
    cdef Word total = unless(table.conceded, highest_bid_made(rules, &bidders))
    cdef Word moon_made = when(table.moon, equal(defenders.tricks_won, 0)), theirs
    cdef Word made = choose(table.moon, moon_made, when(table.bidder, ~less(total, table.bid)))
    cdef Word payoff = choose(
        table.moon, moon_payoff(rules, &bidders, table.bid, moon_made),
        choose(made, total, -set_loss(rules, table.bid, table.conceded)))
    cdef Word paid = when(table.bidder, unless(made, paid_for_set(rules, table.bid, table.conceded)))
    cdef Word shut_out = table.conceded | moon_made
    cdef Word keeps_meld = choose(table.conceded, same(rules.concede_meld), same(rules.moon_spares_meld))
    cdef int seat
    outcome.dealer, outcome.bidder, outcome.partner = table.dealer, table.bidder, table.partner
    outcome.bidding_side, outcome.trumps, outcome.bid = table.bidding_side, table.trumps, table.bid
    outcome.conceded, outcome.moon, outcome.misdeal = table.conceded, table.moon, table.misdeal
    outcome.passed_out, outcome.highest_made = equal(table.passed, rules.everyone), total
    outcome.made = made
    for seat in range(MAX_PLAYERS):
        outcome.meld[seat], outcome.taken[seat] = table.meld[seat], table.taken[seat]
        outcome.tricks_won[seat], outcome.points[seat] = table.tricks_won[seat], 0
    for seat in range(rules.players):
        if not defenders_unite(rules):
            defenders = totals_of(rules, table, side_of(rules, table.bidding_side, one_seat(seat)))
        theirs = paid + defender_points(rules, &defenders, table.meld[seat], shut_out, keeps_meld)
        outcome.points[seat] = choose(table.bidding_side & one_seat(seat), payoff, theirs)
    outcome.side_meld, outcome.side_taken = bidders.meld, bidders.trick_points
    outcome.others = seat_count(rules.everyone & ~table.bidding_side)
    outcome.others_points = sum_over(rules, outcome.points, ~table.bidding_side)


cdef inline void rebid(const RuleSet* rules, Outcome* outcome, Word bid) noexcept nogil:
    """Pay the same play again as if the contract had been `bid`. The outcome must have no moon."""
    cdef Word made = ~less(outcome.highest_made, bid)
    cdef Word payoff = choose(made, outcome.highest_made, -set_loss(rules, bid, outcome.conceded))
    cdef Word more = (unless(made, paid_for_set(rules, bid, outcome.conceded))
                      - unless(outcome.made, paid_for_set(rules, outcome.bid, outcome.conceded)))
    cdef int seat
    for seat in range(rules.players):
        outcome.points[seat] = choose(
            outcome.bidding_side & one_seat(seat), payoff, outcome.points[seat] + more)
    outcome.bid, outcome.made = bid, made
    outcome.others_points += more * outcome.others


cdef inline int64_t opponents_points(const RuleSet* rules, const Outcome* outcome, int seat) noexcept nogil:
    """The mean of the points of the seat's opponents, times GAIN_UNIT. Not for lanes."""
    cdef uint32_t opponents = rules.everyone & ~first_lane(
        side_of(rules, outcome.bidding_side, one_seat(seat))
    )
    cdef int64_t total = 0
    cdef int other
    for other in range(rules.players):
        total += <int>first_lane(when(opponents & one_seat(other), outcome.points[other]))
    return total * (GAIN_UNIT // max(<int>first_lane(seat_count(opponents)), 1))


cdef inline int64_t gain_of(const RuleSet* rules, const Outcome* outcome, int seat) noexcept nogil:
    """The seat's points less the mean of its opponents', times GAIN_UNIT."""
    return GAIN_UNIT * <int64_t><int>first_lane(outcome.points[seat]) - opponents_points(rules, outcome, seat)
