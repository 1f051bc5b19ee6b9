"""Policy gradient for the learned player's net. `train.py` builds this, and says what to practise.

An *episode* is sixteen deals, in groups that share their cards. For one kind of choice, the net's moves are
drawn at random, favouring high scores, and recorded. Moves from a deal that came out better than its group's
mean are then made more likely. Floats use only operations that IEEE 754 rounds one way, in a fixed order, so
every machine learns the same weights.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy, memset

from pinochle._native.cards.random cimport Random, next_word, random_below, stream, PRACTICE
from pinochle._native.cards.word cimport LANES, MAX_LANES, Word, lanes_of, load, lowest_bit, store
from pinochle._native.policy.learned.net cimport (
    AUCTION_HEAD, CALLING_HEAD, CARD_ROWS, EXCHANGE_HEADS, EXCHANGE_ROWS, MOST_BY_OPTION, MOST_BY_SUIT,
    MOST_COMMON, MOST_OPTIONS, NAMING_HEAD, ONE, OPENING_HEAD, ROW_BYTES, ROWS, UNITS, Choice, in_lane,
)
from pinochle._native.policy.player cimport BY_RULE, Lineup
from pinochle._native.rules.deal cimport Deal, announce, begin_deal
from pinochle._native.rules.dealing cimport Dealt, deal_numbered
from pinochle._native.rules.ruleset cimport MAX_PLAYERS, RuleSet
from pinochle._native.rules.score cimport Outcome, settle
from pinochle._native.rules.sides cimport one_seat, side_count, side_of, sum_over
from pinochle._native.rules.steps cimport skip_auction
from pinochle._native.rules.table cimport NAMING, Table
from pinochle._native.trials.kernels cimport Job, Plan
from pinochle._native.trials.playout cimport play_to_end

cdef enum:
    DEALS = 16  # in an episode
    MOST_DECISIONS = 4096

# What an episode practises.
cdef enum Lesson:
    CARD_PLAY, CONTRACT, BIDDING

SHAPE = ROWS, UNITS


# One choice in one lane, as rows of the net.
ctypedef struct Decision:
    int deal, seat, head, commons, suit_rows, option_rows, options, chosen
    uint16_t common[MOST_COMMON]
    uint16_t by_suit[4][MOST_BY_SUIT]
    uint16_t by_option[MOST_OPTIONS][MOST_BY_OPTION]
    unsigned char suit[MOST_OPTIONS]
    float score[MOST_OPTIONS]
    float chance[MOST_OPTIONS]


ctypedef struct Episode:
    const RuleSet* rules
    const Table* table
    Lesson lesson
    Random random
    int first_deal, size
    bint overflows  # whether the features of some choice ran into the next head's rows
    Decision* decisions


cdef inline float exponential(float power) noexcept nogil:
    """About e ** power, for a power of 0 or less. libm's exp would differ from machine to machine."""
    cdef float value = 1 + max(power, <float>-30) / 1024
    for _ in range(10):
        value *= value
    return value


cdef inline Word lead_of(const RuleSet* rules, const Table* table, Word seat) noexcept nogil:
    """The side's meld and trick points, times the number of other sides, less all theirs."""
    cdef Word side = side_of(rules, table.bidding_side, seat)
    cdef Word own = sum_over(rules, table.taken, side) + sum_over(rules, table.meld, side)
    cdef Word theirs = sum_over(rules, table.taken, ~side) + sum_over(rules, table.meld, ~side)
    return own * (side_count(rules) - 1) - theirs


cdef inline void copy_rows(uint16_t* out, const Word* rows, int count, int stride, int lane) noexcept nogil:
    cdef int index
    for index in range(count):
        out[index] = in_lane(rows + index * stride, lane) // ROW_BYTES


cdef inline int draw_option(Decision* decision, Random* random) noexcept nogil:
    cdef float best = decision.score[0], total = 0
    cdef int option
    for option in range(decision.options):
        best = max(best, decision.score[option])
    for option in range(decision.options):
        decision.chance[option] = exponential(decision.score[option] - best)
        total += decision.chance[option]
    cdef float rolled = <float>(next_word(random) >> 40) / (1 << 24)
    cdef int chosen = 0
    for option in range(decision.options):
        decision.chance[option] /= total
        rolled -= decision.chance[option]
        chosen += rolled >= 0
    return min(chosen, decision.options - 1)


cdef inline int end_of_head(int head) noexcept nogil:
    if head < AUCTION_HEAD:
        return head + (CARD_ROWS if head < EXCHANGE_HEADS else EXCHANGE_ROWS)
    if head < CALLING_HEAD:
        return NAMING_HEAD if head == AUCTION_HEAD else CALLING_HEAD
    return OPENING_HEAD if head == CALLING_HEAD else ROWS


cdef void explore(void* trainer, void* scored) noexcept nogil:
    """The `Player.coach` hook. For the choices being practised, it draws a move at random and records it."""
    cdef Episode* episode = <Episode*>trainer
    cdef Choice* choice = <Choice*>scored
    cdef Lesson lesson = (
        CARD_PLAY if choice.head < EXCHANGE_HEADS else BIDDING if choice.head == AUCTION_HEAD else CONTRACT)
    if lesson != episode.lesson:
        return
    cdef uint32_t moves[MAX_LANES]
    cdef uint32_t offered[MOST_OPTIONS]
    cdef uint32_t lanes = lanes_of(choice.deciding)
    cdef Decision* decision
    cdef int lane, option, suit, count
    episode.overflows |= choice.end_row > end_of_head(choice.head)
    store(moves, choice.best)
    while lanes and episode.size < MOST_DECISIONS:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        decision, count = &episode.decisions[episode.size], 0
        for option in range(choice.options):
            if in_lane(choice.offered + option, lane):
                copy_rows(
                    decision.by_option[count], &choice.by_option[0][option], choice.option_count,
                    MOST_OPTIONS, lane)
                decision.suit[count] = in_lane(choice.suit + option, lane) if choice.suit_count else 0
                decision.score[count] = <float><int>in_lane(choice.score + option, lane) / (ONE * ONE)
                offered[count] = in_lane(choice.move + option, lane)
                count += 1
        if count < 2:
            continue
        decision.options = count
        decision.chosen = draw_option(decision, &episode.random)
        moves[lane] = offered[decision.chosen]
        if decision.chance[decision.chosen] > 0.998:  # There is next to nothing to learn.
            continue
        decision.deal = episode.first_deal + lane
        decision.seat = lowest_bit(in_lane(&episode.table.turn, lane)) // 4
        decision.head, decision.commons = choice.head, choice.common_count
        decision.suit_rows, decision.option_rows = choice.suit_count, choice.option_count
        copy_rows(decision.common, choice.common, choice.common_count, 1, lane)
        for suit in range(4 if choice.suit_count else 0):
            if in_lane(choice.has_suit + suit, lane):
                copy_rows(decision.by_suit[suit], &choice.by_suit[0][suit], choice.suit_count, 4, lane)
        episode.size += 1
    choice.best = load(moves)


ctypedef struct Gradient:
    const int16_t* net
    float* sums
    unsigned char* touched


cdef inline void add_weights(
    int16_t* units, const int16_t* net, const uint16_t* rows, int count
) noexcept nogil:
    cdef int index, unit
    for index in range(count):
        for unit in range(UNITS):
            units[unit] += net[UNITS * rows[index] + unit]


cdef inline void add_gradient(
    Gradient* gradient, const float* pull, const uint16_t* rows, int count
) noexcept nogil:
    cdef float* sums
    cdef int index, unit
    for index in range(count):
        sums, gradient.touched[rows[index]] = gradient.sums + UNITS * rows[index], True
        for unit in range(UNITS):
            sums[unit] += pull[unit]


cdef inline void learn_from(
    Gradient* gradient, const Decision* decision, float advantage, float entropy
) noexcept nogil:
    """Pull toward the chosen option by its advantage, and toward even chances by `entropy`."""
    cdef int16_t common[UNITS]
    cdef int16_t in_suit[UNITS]
    cdef int16_t units[UNITS]
    cdef float output[UNITS]
    cdef float on_output[UNITS]
    cdef float on_common[UNITS]
    cdef float on_suit[UNITS]
    cdef float on_option[UNITS]
    cdef uint16_t head = decision.head
    cdef float mean_score = 0, pull
    cdef int option, unit, suit
    cdef bint has_options
    for unit in range(UNITS):
        output[unit] = gradient.net[UNITS * head + unit] / <float>ONE
        on_output[unit] = on_common[unit] = common[unit] = 0
    for option in range(decision.options):
        mean_score += decision.chance[option] * decision.score[option]
    add_weights(common, gradient.net, decision.common, decision.commons)
    for suit in range(4):
        has_options = False
        for option in range(decision.options):
            if decision.suit[option] != suit or (
                    decision.chance[option] < 0.0005 and option != decision.chosen):
                continue
            if not has_options:
                has_options = True
                memcpy(in_suit, common, sizeof(common))
                memset(on_suit, 0, sizeof(on_suit))
                add_weights(in_suit, gradient.net, decision.by_suit[suit], decision.suit_rows)
            pull = advantage * ((option == decision.chosen) - decision.chance[option])
            pull -= entropy * decision.chance[option] * (decision.score[option] - mean_score)
            memcpy(units, in_suit, sizeof(units))
            add_weights(units, gradient.net, decision.by_option[option], decision.option_rows)
            for unit in range(UNITS):
                on_option[unit] = pull * output[unit] * <float>(units[unit] > 0)
                on_output[unit] += pull / ONE * <float>(units[unit] * (units[unit] > 0))
                on_suit[unit] += on_option[unit]
            add_gradient(gradient, on_option, decision.by_option[option], decision.option_rows)
        if has_options:
            add_gradient(gradient, on_suit, decision.by_suit[suit], decision.suit_rows)
            for unit in range(UNITS):
                on_common[unit] += on_suit[unit]
    add_gradient(gradient, on_common, decision.common, decision.commons)
    add_gradient(gradient, on_output, &head, 1)


# What to practise, as `train.py` chooses it.
ctypedef struct Drill:
    int lesson, group, episodes
    uint32_t rule_seats
    bint given_contract, any_trump
    uint64_t seed, first
    float scale  # a usual difference between the deals of a group, in points
    float contract_weight, entropy


# How a deal came out for each seat.
ctypedef struct Result:
    float gain[MAX_PLAYERS]
    float lead[MAX_PLAYERS]


cdef inline void note_results(const RuleSet* rules, const Table* table, Result* results) noexcept nogil:
    cdef Outcome outcome
    cdef Word side, theirs, lead
    cdef int seat, lane, opponents, other
    settle(rules, table, &outcome)
    for seat in range(rules.players):
        side = side_of(rules, table.bidding_side, one_seat(seat))
        theirs, lead = sum_over(rules, outcome.points, ~side), lead_of(rules, table, one_seat(seat))
        for lane in range(LANES):
            opponents = 0
            for other in range(rules.players):
                opponents += not in_lane(&side, lane) & one_seat(other)
            results[lane].gain[seat] = (
                <int>in_lane(&outcome.points[seat], lane)
                - <float><int>in_lane(&theirs, lane) / max(opponents, 1))
            results[lane].lead[seat] = <int>in_lane(&lead, lane)


cdef inline void play_episode(
    const Job* job, const Drill* drill, uint64_t number, Episode* episode, Result* results
) noexcept nogil:
    cdef const RuleSet* rules = job.rules
    cdef Dealt dealt[DEALS]
    cdef Deal deal
    cdef Plan plan
    cdef int index
    episode.size, episode.table, episode.random = 0, &deal.table, stream(drill.seed, PRACTICE, number)
    for index in range(DEALS):
        if index % drill.group:
            dealt[index] = dealt[index - 1]
        else:
            deal_numbered(rules, drill.seed, DEALS * number + index + number % rules.players, &dealt[index])
    plan.seat = plan.trump = 0
    plan.size, plan.steps[0], plan.moves[0] = drill.any_trump, NAMING, 1 << random_below(&episode.random, 4)
    for index in range(DEALS // LANES):
        episode.first_deal = index * LANES
        begin_deal(rules, &deal, dealt + episode.first_deal, True)
        if drill.given_contract:
            skip_auction(rules, &deal.table, one_seat(0), rules.min_bid)
        announce(rules, &deal)
        play_to_end(job, &deal, &plan, NULL)
        note_results(rules, &deal.table, results + episode.first_deal)


cdef inline void learn_from_episode(
    Gradient* gradient, const Drill* drill, const Episode* episode, const Result* results
) noexcept nogil:
    """In card play, what depends on the contract counts for less, since it is by far the noisiest part."""
    cdef float sides = side_count(episode.rules) - 1, advantage
    cdef float values[DEALS][MAX_PLAYERS]
    cdef float par[DEALS][MAX_PLAYERS]
    cdef const Decision* decision
    cdef int deal, seat, index
    memset(par, 0, sizeof(par))
    for deal in range(DEALS):
        for seat in range(episode.rules.players):
            values[deal][seat] = (drill.contract_weight * results[deal].gain[seat]
                                  + (1 - drill.contract_weight) * results[deal].lead[seat] / sides)
            par[deal // drill.group][seat] += values[deal][seat] / drill.group
    for index in range(episode.size):
        decision = &episode.decisions[index]
        advantage = values[decision.deal][decision.seat] - par[decision.deal // drill.group][decision.seat]
        advantage /= drill.scale
        learn_from(gradient, decision, min(max(advantage, <float>-6), <float>6), drill.entropy)


@cython.final
cdef class Learner:
    """Adds up a gradient in `sums`, and flags in `touched` the rows that have one. It only reads `net`."""

    cdef Gradient gradient
    cdef Decision decisions[MOST_DECISIONS]
    cdef object arrays

    def __cinit__(self, const int16_t[:, ::1] net, float[:, ::1] sums, unsigned char[::1] touched):
        self.arrays = net, sums, touched
        self.gradient = Gradient(&net[0, 0], &sums[0, 0], &touched[0])

    def practise(self, seating, Drill drill):
        """Play the drill's episodes with a `Seating` of learned players, and add up the gradient."""
        rules_address, lineup_address = seating._addresses()
        cdef const RuleSet* rules = <const RuleSet*><uintptr_t>rules_address
        cdef Lineup lineup = (<const Lineup*><uintptr_t>lineup_address)[0]
        cdef Job job = Job(rules, &lineup, NULL)
        cdef Result results[DEALS]
        cdef Episode episode
        cdef uint64_t number
        episode.rules, episode.lesson, episode.decisions = rules, <Lesson>drill.lesson, self.decisions
        episode.overflows = False
        lineup.size, lineup.plays_on = 2, drill.given_contract
        lineup.players[1].kind, lineup.players[1].seats = BY_RULE, drill.rule_seats
        lineup.players[0].seats = rules.everyone & ~drill.rule_seats
        lineup.players[0].weights = self.gradient.net
        lineup.players[0].coach, lineup.players[0].trainer = explore, &episode
        with nogil:
            for number in range(drill.first, drill.first + drill.episodes):
                play_episode(&job, &drill, number, &episode, results)
                learn_from_episode(&self.gradient, &drill, &episode, results)
        if episode.overflows:
            raise OverflowError("a head has more features than rows: give it more in net.pxd")


@cython.boundscheck(False)
@cython.wraparound(False)
def take_step(
    float[:, :, ::1] state, int16_t[:, ::1] net, float[:, :, ::1] sums, unsigned char[:, ::1] touched,
    int share, float rate, float decay, float floor,
):
    """Take an Adam step on the rows that a gradient has touched, and clear their gradients.

    `share`, 0 or 1, takes alternate blocks of 64 rows, so that two threads can work at once. For each row,
    `state` has its weights, their mean gradients and their mean squared gradients.
    """
    cdef float* weights
    cdef float* one
    cdef float* other
    cdef float pull, weight
    cdef int row, unit
    with nogil:
        for row in range(ROWS):
            if row // 64 % 2 != share or not (touched[0, row] or touched[1, row]):
                continue
            weights, one, other = &state[row, 0, 0], &sums[0, row, 0], &sums[1, row, 0]
            for unit in range(UNITS):
                pull = one[unit] + other[unit]
                weights[UNITS + unit] = <float>0.9 * weights[UNITS + unit] + <float>0.1 * pull
                weights[2 * UNITS + unit] = (
                    <float>0.995 * weights[2 * UNITS + unit] + <float>0.005 * pull * pull)
                weight = weights[unit] * (1 - rate * decay)
                weight += rate * weights[UNITS + unit] / (sqrtf(weights[2 * UNITS + unit]) + floor)
                # Within these bounds no sum of rows leaves 16 bits.
                weights[unit] = min(max(weight, <float>-5), <float>5)
                one[unit] = other[unit] = 0
            for unit in range(UNITS):
                net[row, unit] = <int16_t>(<int>(weights[unit] * ONE + <float>4096.5) - 4096)
            touched[0, row] = touched[1, row] = False
