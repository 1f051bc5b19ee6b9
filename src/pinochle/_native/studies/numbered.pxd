# The numbered deals of a run among compiled players, and what is kept of each.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..cards.word cimport MAX_LANES, choose
from ..policy.player cimport Lineup
from ..rules.dealing cimport Dealt, deal_numbered
from ..rules.ruleset cimport RuleSet
from ..rules.score cimport Outcome, gain_of
from ..rules.sides cimport has_partnerships, one_seat, team_of
from ..trials.kernels cimport Job, Kernels
from .counter cimport Counter, count_figure


cdef enum Role:
    BIDDER, PARTNER, DEFENDER, NO_ROLE

# A seat's figures are counted under one of the last three topics below, plus ROLES * seat + role.
cdef enum:
    ROLES = 4
    BIDS_MADE = 0
    BIDS_SET = 1
    BIDS_CONCEDED = 2
    PASSED_OUT = 3
    SEAT_MELD = 32
    SEAT_TRICKS = 64
    SEAT_POINTS = 96


cdef inline int role_of(const Outcome* outcome, int seat) noexcept nogil:
    cdef int role = DEFENDER - (outcome.bidding_side >> 4 * seat & 1) - (outcome.bidder >> 4 * seat & 1)
    return role if outcome.bidder else <int>NO_ROLE


cdef inline void count_deal(Counter* counter, const RuleSet* rules, const Outcome* outcome) noexcept nogil:
    cdef int seat, place
    count_figure(counter, PASSED_OUT, outcome.passed_out != 0)
    if outcome.bidder:
        count_figure(
            counter, choose(outcome.made, BIDS_MADE, BIDS_SET + (outcome.conceded != 0)), outcome.bid
        )
    for seat in range(rules.players):
        place = ROLES * seat + role_of(outcome, seat)
        count_figure(counter, SEAT_MELD + place, outcome.meld[seat])
        count_figure(counter, SEAT_TRICKS + place, outcome.taken[seat])
        count_figure(counter, SEAT_POINTS + place, outcome.points[seat])


cdef inline void count_numbered(
    Counter* counter, const Kernels* kernels, const Job* job, uint64_t seed, uint64_t first, uint64_t count
) noexcept nogil:
    cdef Outcome outcomes[MAX_LANES]
    cdef uint64_t done = 0, lane
    while done < count:
        kernels.play_numbered(job, seed, first + done, outcomes)
        for lane in range(min(<uint64_t>kernels.lanes, count - done)):
            count_deal(counter, job.rules, &outcomes[lane])
        done += kernels.lanes


# Duplicate play


cdef inline int rotations(const RuleSet* rules) noexcept nogil:
    return rules.teams if has_partnerships(rules) else rules.players


cdef inline uint32_t seats_in_rotation(const RuleSet* rules, int rotation) noexcept nogil:
    """One seat, or one team where teams are fixed. Every seat is in exactly one rotation."""
    return team_of(rules, one_seat(rotation))


cdef inline int64_t gains_added(const RuleSet* rules, const Outcome* outcome, uint32_t seats) noexcept nogil:
    cdef int64_t gain = 0
    cdef int seat
    for seat in range(rules.players):
        if seats & one_seat(seat):
            gain += gain_of(rules, outcome, seat)
    return gain


cdef inline void duplicate_gains(
    const Kernels* kernels, const RuleSet* rules, Lineup pair, uint64_t seed, uint64_t first, int count,
    int64_t* gains,
) noexcept nogil:
    """What the pair's first player gains over its second, summed over the seats, in at most `lanes` deals."""
    cdef Job job = Job(rules, &pair, NULL)
    cdef Dealt dealt[MAX_LANES]
    cdef Outcome outcomes[MAX_LANES]
    cdef uint32_t seats
    cdef int rotation, lane
    for lane in range(kernels.lanes):
        deal_numbered(rules, seed, first + lane, &dealt[lane])
    for rotation in range(-1, rotations(rules)):  # Round -1, the baseline, seats only the second player.
        seats = seats_in_rotation(rules, rotation) if rotation >= 0 else 0
        pair.players[0].seats, pair.players[1].seats = seats, rules.everyone & ~seats
        kernels.play(&job, dealt, NULL, outcomes, NULL)
        for lane in range(count):
            if seats:
                gains[lane] += gains_added(rules, &outcomes[lane], seats)
            else:
                gains[lane] = -gains_added(rules, &outcomes[lane], rules.everyone)
