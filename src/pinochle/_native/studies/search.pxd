# Tries plans on sampled layouts: the work behind the search player and all advice.

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..cards.word cimport MAX_LANES
from ..inference.evidence cimport Evidence
from ..policy.player cimport Lineup
from ..rules.dealing cimport Dealt
from ..rules.game cimport winners
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.score cimport GAIN_UNIT, Outcome, gain_of, rebid, settle
from ..rules.sides cimport one_seat, sum_over, team_of
from ..rules.table cimport AUCTION, PASS, Table
from ..trials.kernels cimport Job, Kernels, Plan


cdef enum:
    # Samples are summed in groups, by their candidate's number. The groups are independent, so the spread of
    # their sums gives an honest error.
    GROUPS = 64


# What came of one plan.
ctypedef struct Sums:
    int64_t values[GROUPS]
    int64_t made, declared  # in how many samples the contract was made, and was the seat's side's


ctypedef struct Search:
    const Kernels* kernels
    const Evidence* evidence
    Lineup lineup
    bint plays_to_win  # whether to aim at winning the game from `totals`, and not at the deal's points
    int64_t totals[MAX_PLAYERS]


cdef inline double chance_to_win(
    const Search* search, const RuleSet* rules, const Outcome* outcome, int seat
) noexcept nogil:
    """Where the deal does not end the game, a rough guess from the lead and the deals still to go."""
    cdef int64_t totals[MAX_PLAYERS]
    cdef int64_t rival = -(1LL << 62)
    cdef int other
    for other in range(rules.players):
        totals[other] = search.totals[other] + <int>outcome.points[other]
        if not team_of(rules, one_seat(seat)) & one_seat(other):
            rival = max(rival, totals[other])
    cdef uint32_t won = winners(rules, totals, 0, outcome.bidding_side, outcome.made != 0, outcome.moon != 0)
    if won:
        return won & one_seat(seat) != 0
    # In a deal the leader gains about 0.7 of a usual contract, and the lead swings on a scale of 1.9 of one.
    # Both figures were fitted to whole games among learned players.
    cdef double contract = max(search.lineup.experience.usual_worth, rules.total_trick_points // 2, 1)
    cdef double deals = 0.5 + max(rules.target - max(rival, totals[seat]), 0) / (0.7 * contract)
    cdef double lead = (totals[seat] - rival) / (1.9 * contract * sqrt(deals))
    return 0.5 + 0.5 * lead / sqrt(1 + lead * lead)


cdef inline int64_t value_of(
    const Search* search, const RuleSet* rules, const Outcome* outcome, int seat
) noexcept nogil:
    """The seat's gain, times GAIN_UNIT. With `plays_to_win`, mostly its chance to win times the target."""
    cdef int64_t gain = gain_of(rules, outcome, seat)
    if not search.plays_to_win:
        return gain
    return gain // 16 + <int64_t>(chance_to_win(search, rules, outcome, seat) * GAIN_UNIT * rules.target)


cdef inline int64_t greatest_swing(const Search* search) noexcept nogil:
    """How far apart the values are if one seat or another takes all the tricks that are left.

    Before meld is shown, it is only a guess: the contract and the tricks, won or lost.
    """
    cdef const RuleSet* rules = search.evidence.rules
    cdef int64_t value, lowest = 0, highest = 0
    cdef Outcome outcome
    cdef Table table
    cdef int seat
    if not (search.evidence.view.table.melded or rules.stock):
        value = max(<int>search.evidence.view.table.bid, rules.min_bid) + rules.total_trick_points
        return 2 * GAIN_UNIT * value
    for seat in range(rules.players):
        table = search.evidence.view.table
        table.taken[seat] += rules.total_trick_points - sum_over(rules, table.taken, rules.everyone)
        table.tricks_won[seat] += table.clock.tricks_left
        settle(rules, &table, &outcome)
        value = value_of(search, rules, &outcome, search.evidence.viewer)
        lowest, highest = min(lowest, value) if seat else value, max(highest, value) if seat else value
    return highest - lowest


cdef inline int64_t value_at(const Search* search, Outcome outcome, int64_t bid) noexcept nogil:
    """The seat's value of the same play, had the contract been `bid`."""
    if outcome.bidder and not outcome.moon:
        rebid(search.evidence.rules, &outcome, <uint32_t>bid)
    return value_of(search, search.evidence.rules, &outcome, search.evidence.viewer)


cdef inline int64_t value_of_call(
    const Search* search, const Outcome* outcome, const Outcome* passing
) noexcept nogil:
    """The value of a call's outcome, with less of the luck that sets it apart from that of `passing`.

    If the opponents get the contract either way, or the partner does, the call has only changed its price.
    So both plays are paid at both prices, and the mean change is added to the value of passing.
    """
    cdef uint32_t seat = one_seat(search.evidence.viewer), team = team_of(search.evidence.rules, seat)
    cdef uint32_t bidders = outcome.bidder | passing.bidder
    cdef int64_t own = value_at(search, outcome[0], outcome.bid), base
    if not (outcome.bidder and passing.bidder) or bidders & seat or (bidders & team and bidders & ~team):
        return own
    base = value_at(search, passing[0], passing.bid)
    return base + (value_at(search, passing[0], outcome.bid) - base
                   + own - value_at(search, outcome[0], passing.bid)) // 2


cdef inline void play_plan(
    const Search* search, const Plan* plan, const Dealt* dealt, int count, Outcome* outcomes
) noexcept nogil:
    """`dealt` and `outcomes` have MAX_LANES entries, of which the first `count` are the samples."""
    cdef Job job = Job(search.evidence.rules, &search.lineup, &search.evidence.view)
    cdef int first = 0
    while first < count:
        search.kernels.play(&job, dealt + first, plan, outcomes + first, NULL)
        first += search.kernels.lanes


cdef inline void play_passing(
    const Search* search, const Dealt* dealt, int count, Outcome* outcomes
) noexcept nogil:
    """The seat passes at its next turn in the auction."""
    cdef Plan plan
    plan.size, plan.seat, plan.limit, plan.trump = 0, one_seat(search.evidence.viewer), 0, 0
    play_plan(search, &plan, dealt, count, outcomes)


cdef inline void try_plan(
    const Search* search, const Plan* plan, const Dealt* dealt, const uint64_t* numbers, int count,
    const Outcome* passing, Sums* sums,
) noexcept nogil:
    """In the auction, `passing` must be what `play_passing` gives for these samples."""
    cdef Outcome played[MAX_LANES]
    cdef int index, seat = search.evidence.viewer
    cdef bint is_call = plan.steps[0] == AUCTION
    cdef const Outcome* outcomes = passing if is_call and plan.moves[0] == PASS else &played[0]
    cdef const Outcome* outcome
    if outcomes != passing:
        play_plan(search, plan, dealt, count, played)
    for index in range(count):
        outcome = &outcomes[index]
        sums.values[numbers[index] % GROUPS] += (
            value_of_call(search, outcome, &passing[index]) if is_call
            else value_of(search, search.evidence.rules, outcome, seat))
        sums.made += outcome.made != 0
        sums.declared += outcome.bidding_side & one_seat(seat) != 0
