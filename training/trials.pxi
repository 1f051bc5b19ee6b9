# Tries the options of a decision on the real deal, and turns the results into pulls on their scores.

from libc.math cimport sqrtf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from pinochle._native.cards.random cimport Random, next_word
from pinochle._native.cards.word cimport (
    LANES, MAX_LANES, Word, clamped, lanes_of, load, lowest_bit, store, when,
)
from pinochle._native.policy.learned.net cimport MOST_OPTIONS, Decision, in_lane, set_in_lane
from pinochle._native.rules.deal cimport Deal, make_move
from pinochle._native.rules.ruleset cimport MAX_PLAYERS, RuleSet
from pinochle._native.rules.score cimport Outcome, settle
from pinochle._native.rules.sides cimport (
    Seats, first_seat, of_seat, one_seat, seat_count, side_count, side_of, sum_over,
)
from pinochle._native.rules.table cimport Clock, Move, Table
from pinochle._native.trials.kernels cimport Job
from pinochle._native.trials.playout cimport play_to_end

cdef enum:
    MOST_TRIALS = 4 * LANES  # at one turn of an episode


# What to practise, as `train.py` chooses it.
ctypedef struct Drill:
    uint64_t seed, first
    int episodes
    uint32_t steps  # a bit for each Step that is practised
    uint32_t rule_seats
    bint given_contract, any_trump
    bint rich  # whether the bidder's partner is to hold much meld
    int wandering  # At up to so many turns first, it takes a near option at random and learns nothing.
    float effort  # the share of the close options that are tried
    float contract_weight  # of the deal's score in a result; the rest is meld and trick points
    float blur  # see `results_of`
    float scale  # a usual difference between two results, in points
    float heat  # what a difference of 1 between two scores stands for, as a share of that
    float reach  # the gap in score at which an option weighs a quarter


# An option to try in one lane.
ctypedef struct Trial:
    int lane, option
    float priority


cdef inline float uniform(Random* random) noexcept nogil:
    """Above 0, and up to 1."""
    return <float>((next_word(random) >> 40) + 1) / (1 << 24)


cdef inline Word gain_times_foes(
    const RuleSet* rules, const Table* table, Seats seat, Seats foes
) noexcept nogil:
    cdef Outcome outcome
    settle(rules, table, &outcome)
    return of_seat(rules, outcome.points, seat) * seat_count(foes) - sum_over(rules, outcome.points, foes)


cdef void results_of(
    const RuleSet* rules, const Drill* drill, Table* table, Seats seat, int tricks_left, float* results
) noexcept nogil:
    """How the finished deal came out for the seat, in each lane. The table is left as it was.

    Making the contract or not is by far the noisiest part. So the score is averaged over seven endings, in
    which the bidder takes a few points more or fewer: up to `blur` of them, with every trick still to play.
    """
    cdef Seats side = side_of(rules, table.bidding_side, seat), foes = rules.everyone & ~side
    cdef Seats defender = when(table.bidder, first_seat(rules.everyone & ~table.bidding_side))
    cdef Word lead = (sum_over(rules, table.taken, side) + sum_over(rules, table.meld, side)) * (
        side_count(rules) - 1) - sum_over(rules, table.taken, foes) - sum_over(rules, table.meld, foes)
    cdef Word fewest = -sum_over(rules, table.taken, table.bidding_side), gains = 0, shift
    cdef Word most = sum_over(rules, table.taken, side_of(rules, table.bidding_side, defender))
    cdef Word foe_count = seat_count(foes)
    cdef Word taken[MAX_PLAYERS]
    cdef float step = drill.blur * sqrtf(<float>tricks_left / rules.tricks) / 3, gain
    cdef int ending, number, lane, reach = 3 if drill.blur else 0
    for number in range(rules.players):
        taken[number] = table.taken[number]
    for ending in range(-reach, reach + 1):
        shift = clamped(nearest(ending * step), fewest, most)
        for number in range(rules.players):
            table.taken[number] += when(table.bidder & one_seat(number), shift)
            table.taken[number] -= when(defender & one_seat(number), shift)
        gains += gain_times_foes(rules, table, seat, foes)
        for number in range(rules.players):
            table.taken[number] = taken[number]
    for lane in range(LANES):
        gain = <float><int>in_lane(&gains, lane) / ((2 * reach + 1) * max(<int>in_lane(&foe_count, lane), 1))
        results[lane] = drill.contract_weight * gain + (1 - drill.contract_weight) * (
            <float><int>in_lane(&lead, lane) / (side_count(rules) - 1))


cdef inline void copy_lanes(
    const RuleSet* rules, Deal* copy, const Deal* deal, const int* lanes
) noexcept nogil:
    """Each lane of the copy gets the deal in the lane that `lanes` names for it."""
    cdef const Word* words = <const Word*><const char*>deal
    cdef size_t word, lane, size = <const char*>&deal.table.clock - <const char*>deal
    for word in range(size // sizeof(Word)):
        for lane in range(LANES):
            set_in_lane(<Word*><char*>copy + word, lane, in_lane(words + word, lanes[lane]))
    memcpy(<char*>copy + size, <const char*>deal + size,
           sizeof(Deal) - size if rules.stock else sizeof(Clock) + sizeof(int))


cdef void finish(const Job* job, Deal* deal) noexcept nogil:
    play_to_end(job, deal, NULL, NULL)


cdef void advance(const RuleSet* rules, Deal* deal, Move move) noexcept nogil:
    make_move(rules, deal, move)


cdef inline int list_trials(
    const Decision* decision, Move played, Random* random, int* own, Trial* trials, float* closeness
) noexcept nogil:
    """The options that were not played. `own` gets those that were, and `closeness` a sum over the others.

    An option is close, by up to 1, if the full net scores both it and the one played near the best.
    """
    cdef uint32_t lanes = lanes_of(decision.deciding)
    cdef int lane, option, count = 0
    cdef float gap, close
    closeness[0] = 0
    while lanes:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        own[lane] = -1
        for option in range(decision.options):
            if in_lane(decision.offered + option, lane) and (
                    in_lane(decision.move + option, lane) == in_lane(&played, lane)):
                own[lane] = option
        for option in range(decision.options if own[lane] >= 0 else 0):
            if in_lane(decision.offered + option, lane) and (
                    in_lane(decision.move + option, lane) != in_lane(&played, lane)):
                gap = (2 * score_in(&decision.best_score, lane) - score_in(decision.score + option, lane)
                       - score_in(decision.score + own[lane], lane))
                close = 1 / (1 + gap * gap / 16)
                trials[count] = Trial(lane, option, close / uniform(random))
                closeness[0] += close
                count += 1
    return count


cdef inline void bring_forward(Trial* trials, int count, int wanted) noexcept nogil:
    """Put so many trials of the highest priority first."""
    cdef int place, index, best
    for place in range(wanted):
        best = place
        for index in range(place, count):
            best = index if trials[index].priority > trials[best].priority else best
        trials[place], trials[best] = trials[best], trials[place]


cdef inline void play_trials(
    const Job* job, const Drill* drill, const Deal* deal, const Decision* decision, const Trial* trials,
    int count, float* results,
) noexcept nogil:
    """Up to LANES of them. Spare lanes repeat the first."""
    cdef int lanes[MAX_LANES]
    cdef uint32_t moves[MAX_LANES]
    cdef const Trial* trial
    cdef Deal branch
    cdef int lane
    for lane in range(LANES):
        trial = trials + (lane if lane < count else 0)
        lanes[lane], moves[lane] = trial.lane, in_lane(decision.move + trial.option, trial.lane)
    copy_lanes(job.rules, &branch, deal, lanes)
    cdef Seats seat = branch.table.turn
    advance(job.rules, &branch, load(moves))
    finish(job, &branch)
    results_of(job.rules, drill, &branch.table, seat, deal.table.clock.tricks_left, results)


cdef inline void to_pulls(
    const Drill* drill, const Decision* decision, int lane, const int* options, float* results, int count
) noexcept nogil:
    """Each result becomes what its option did beyond its score, less the mean of that over the options.

    One that is far behind the best weighs little, since how bad it is changes no choice.
    """
    cdef float weights[MOST_OPTIONS]
    cdef float score, gap, mean = 0, total = 0
    cdef int index
    for index in range(count):
        score = score_in(decision.score + options[index], lane) - score_in(&decision.best_score, lane)
        gap = 1 + score * score / (drill.reach * drill.reach)
        weights[index], results[index] = 1 / (gap * gap), results[index] / drill.scale - drill.heat * score
        mean += weights[index] * results[index]
        total += weights[index]
    for index in range(count):
        results[index] = weights[index] * min(max(results[index] - mean / total, <float>-8), <float>8)


cdef void try_options(
    Gradient* gradient, const Job* job, const Drill* drill, const Deal* deal, Table* ending,
    const Decision* decision, Move played, Random* random,
) noexcept nogil:
    """`ending` is where the move played leads, so that one needs no playout of its own."""
    cdef Trial trials[MOST_OPTIONS * LANES]
    cdef float results[MOST_TRIALS]
    cdef float own_results[MAX_LANES]
    cdef int own[MAX_LANES]
    cdef int options[MOST_OPTIONS]
    cdef float pulls[MOST_OPTIONS]
    cdef float closeness
    cdef int index, lane, size, listed = list_trials(decision, played, random, own, trials, &closeness)
    cdef int rounds = <int>(closeness * drill.effort / LANES + 1 - uniform(random))
    cdef int count = min(listed, LANES * rounds, <int>MOST_TRIALS)
    if not count:
        return
    bring_forward(trials, listed, count)
    for index in range((count + LANES - 1) // LANES):
        play_trials(job, drill, deal, decision, trials + index * LANES, count - index * LANES,
                    results + index * LANES)
    results_of(job.rules, drill, ending, deal.table.turn, deal.table.clock.tricks_left, own_results)
    for lane in range(LANES):
        size = 0
        for index in range(count):
            if trials[index].lane == lane:
                options[size], pulls[size] = trials[index].option, results[index]
                size += 1
        if not size:
            continue
        options[size], pulls[size] = own[lane], own_results[lane]
        size += 1
        to_pulls(drill, decision, lane, options, pulls, size)
        pull_scores(gradient, decision, lane, options, pulls, size)


cdef inline Move near_move(const Decision* decision, Move played, Random* random) noexcept nogil:
    """In about half of the lanes, a close option in place of the move played."""
    cdef Trial trials[MOST_OPTIONS * LANES]
    cdef uint32_t moves[MAX_LANES]
    cdef float priorities[MAX_LANES]
    cdef int own[MAX_LANES]
    cdef float closeness
    cdef int index, lane
    store(moves, played)
    for lane in range(LANES):
        priorities[lane] = 1 / uniform(random)
    for index in range(list_trials(decision, played, random, own, trials, &closeness)):
        lane = trials[index].lane
        if trials[index].priority > priorities[lane]:
            priorities[lane] = trials[index].priority
            moves[lane] = in_lane(decision.move + trials[index].option, lane)
    return load(moves)
