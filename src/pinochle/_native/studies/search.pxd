# Tries plans on sampled layouts: the work behind the search player and all advice.

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..cards.random cimport SAMPLING, next_word, stream
from ..cards.word cimport MAX_LANES
from ..inference.hearing cimport Chain, Hearing, hear_rounds
from ..inference.sampler cimport Sampler, all_places, start_walk, wander, write_layout
from ..policy.player cimport Lineup
from ..rules.dealing cimport Dealt
from ..rules.game cimport winners
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.score cimport GAIN_UNIT, Outcome, gain_of
from ..rules.sides cimport one_seat, team_of
from ..solver.solver cimport Solver
from ..trials.kernels cimport Job, Kernels, Plan
from .open_cards cimport solve_plans


cdef enum:
    MOST_CHAINS = MAX_LANES
    FIRST_ROUNDS_A_PAIR = 8
    ROUNDS_A_SAMPLE = 2
    MOST_EXCHANGES = 16


# The chains are independent, so the spread of their totals gives an honest error.
ctypedef struct Search:
    const Kernels* kernels
    const Sampler* sampler
    const Hearing* hearing
    Lineup lineup
    Solver* solver  # Unless NULL, deals are solved exactly and not played out by the lineup.
    int size, rounds
    Chain chains[MOST_CHAINS]
    bint plays_to_win  # whether to aim at winning the game from `totals`, and not at the deal's points
    int64_t totals[MAX_PLAYERS]


cdef inline bint begin_search(Search* search, uint64_t seed) noexcept nogil:
    cdef const Sampler* sampler = search.sampler
    cdef int index
    for index in range(search.size):
        if index == 0 or sampler.is_plain:
            if not start_walk(sampler, &search.chains[index].walk, stream(seed, SAMPLING, index)):
                return False
        else:  # Finding a first layout is the slow part, so the others branch from it.
            search.chains[index].walk.layout = search.chains[index - 1].walk.layout
            search.chains[index].walk.random = stream(seed, SAMPLING, index)
            wander(
                sampler, &search.chains[index].walk, all_places(sampler), 8 + 2 * sampler.evidence.unseen.size
            )
    search.rounds = FIRST_ROUNDS_A_PAIR * min(search.hearing.pair_count, 6)
    hear_rounds(search.hearing, sampler, search.chains, search.size, 0, search.rounds, MOST_EXCHANGES)
    return True


cdef inline void move_on(Search* search) noexcept nogil:
    cdef const Sampler* sampler = search.sampler
    cdef int index
    if search.hearing.pair_count:
        hear_rounds(
            search.hearing, sampler, search.chains, search.size, search.rounds, ROUNDS_A_SAMPLE,
            MOST_EXCHANGES)
        search.rounds = 1 + (search.rounds - 1 + ROUNDS_A_SAMPLE) % search.hearing.pair_count
    else:
        for index in range(search.size):
            wander(sampler, &search.chains[index].walk, all_places(sampler),
                   4 + sampler.evidence.unseen.size // 2)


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


cdef inline void try_plans(Search* search, const Plan* plans, int count, int64_t* values) noexcept nogil:
    """Add each plan's value in each chain's next layout. All plans get the same cards and luck."""
    cdef const Sampler* sampler = search.sampler
    cdef Job job = Job(sampler.evidence.rules, &search.lineup, &sampler.evidence.view)
    cdef Dealt dealt[MOST_CHAINS]
    cdef Outcome outcomes[MAX_LANES]
    cdef int index, plan, lane, first = 0, lanes = search.kernels.lanes
    move_on(search)
    for index in range(MOST_CHAINS):
        if index < search.size:
            write_layout(sampler, &search.chains[index].walk, &dealt[index])
            dealt[index].luck = <uint32_t>next_word(&search.chains[index].walk.random)
        else:
            dealt[index] = dealt[0]
    if search.solver != NULL:
        for index in range(search.size):
            solve_plans(
                search.solver, job.rules, &sampler.evidence.view, &dealt[index], plans, count, outcomes)
            for plan in range(count):
                values[plan * search.size + index] += value_of(
                    search, job.rules, &outcomes[plan], sampler.evidence.viewer)
        return
    while first < search.size:
        for plan in range(count):
            search.kernels.play(&job, dealt + first, &plans[plan], outcomes, NULL)
            for lane in range(min(lanes, search.size - first)):
                values[plan * search.size + first + lane] += value_of(
                    search, job.rules, &outcomes[lane], sampler.evidence.viewer)
        first += lanes
