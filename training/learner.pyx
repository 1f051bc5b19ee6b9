"""Policy iteration for the learned player's nets. `train.py` builds this, and says what to practise.

An *episode* is a deal in each lane, played by the quick player. At a choice, other options are *tried*: the
same deal is played out after each. The full net's scores are pulled toward the differences in the results,
and the quick net toward the full one.
"""

include "gradients.pxi"
include "trials.pxi"

cimport cython
from libc.stdint cimport int16_t, uint32_t, uint64_t, uintptr_t

from pinochle._native.cards.cards cimport Cards
from pinochle._native.cards.random cimport PRACTICE, Random, random_below, stream
from pinochle._native.cards.word cimport LANES, MAX_LANES, Word, any_lane, lanes_of, lowest_bit, when
from pinochle._native.policy.learned.bidding cimport describe_bids
from pinochle._native.policy.learned.cardplay cimport describe_cards
from pinochle._native.policy.learned.net cimport (
    FACT_HEADS, FACT_STEP, ONE, QUICK_HEADS, ROWS, UNITS, Decision, in_lane, score_options,
)
from pinochle._native.policy.learned.quick cimport SUIT_UNITS, Glance, suits_quick_net, take_glance
from pinochle._native.policy.player cimport BY_RULE, Lineup, Player, Sight, show_seat
from pinochle._native.policy.turns cimport Assessment, assess, choose_move, describe_move
from pinochle._native.rules.deal cimport Deal, announce, begin_deal, pile_of, seat_of
from pinochle._native.rules.dealing cimport Dealt, deal_numbered
from pinochle._native.rules.legal cimport legal_cards
from pinochle._native.rules.meld cimport meld_total
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.sides cimport Seats, one_seat
from pinochle._native.rules.steps cimport skip_auction
from pinochle._native.rules.table cimport (
    AUCTION, BURYING, CALLING, GIVING, NAMING, OPENING, OVER, PLAY_ON, RETURNING, STOCK_TRICK, TRICKS, Move,
    Seat, Step,
)
from pinochle._native.trials.kernels cimport Job
from pinochle._native.trials.playout cimport begin_sight, hold_auction

cdef enum:
    RICH_DEALS = 24  # of which a rich episode keeps the best

SHAPE = FACT_HEADS, QUICK_HEADS, ROWS, UNITS, SUIT_UNITS
SCALES = ONE, FACT_STEP, QUICK_ONE
STEPS = {
    "bidding": (AUCTION,),
    "naming": (NAMING, CALLING),
    "passing": (GIVING, RETURNING),
    "burying": (BURYING,),
    "opening": (OPENING,),
    "playing": (TRICKS, STOCK_TRICK),
}


cdef bint score_decision(const Sight* sight, const Player* player, Decision* decision) noexcept nogil:
    """False if the learned player has no choice to make in any lane."""
    cdef Step step = sight.table.clock.step
    cdef Word legal, deciding = sight.table.turn & player.seats
    cdef Assessment assessment
    if step == TRICKS or step == STOCK_TRICK:
        legal = legal_cards(sight.rules, sight.table, sight.hand.plane[0])
        deciding = when(deciding, when(legal & (legal - 1), legal))
    if not any_lane(deciding):
        return False
    if step == TRICKS or step == STOCK_TRICK:
        describe_cards(sight, decision, deciding)
    elif step == AUCTION:
        assess(sight.rules, sight.experience, sight.hand, True, &assessment)
        describe_bids(sight, player, &assessment.holding, decision, deciding)
    else:
        describe_move(sight, decision, deciding)
    score_options(decision, player.weights)
    return True


cdef void teach_quick_net(Gradient* gradient, const Sight* sight, const Decision* decision) noexcept nogil:
    cdef bint follows = sight.table.clock.trick_size > 0
    cdef uint32_t lanes = lanes_of(decision.deciding)
    cdef Glance glance
    take_glance(sight, &glance, follows)
    while lanes:
        imitate(gradient, decision, &glance, follows, lowest_bit(lanes))
        lanes &= lanes - 1


cdef Move move_on_turn(const Lineup* lineup, const Sight* sight) noexcept nogil:
    cdef Move move = PLAY_ON
    cdef Seats deciding
    cdef int index
    for index in range(0 if lineup.plays_on and sight.table.clock.step == OPENING else lineup.size):
        deciding = sight.table.turn & lineup.players[index].seats
        if any_lane(deciding):
            move |= when(deciding, choose_move(sight, &lineup.players[index], deciding))
    return move


cdef void begin_episode(
    const Job* job, const Drill* drill, uint64_t number, Random* random, Deal* deal
) noexcept nogil:
    cdef const RuleSet* rules = job.rules
    cdef Dealt dealt[LANES]
    cdef Dealt others[LANES]
    cdef int most_meld[LANES]
    cdef Cards hand
    cdef Word meld
    cdef uint64_t first
    cdef int lane, attempt, bid
    for attempt in range(RICH_DEALS if drill.rich else 1):
        first = (number * RICH_DEALS + attempt) * MAX_LANES
        for lane in range(LANES):
            deal_numbered(rules, drill.seed, first + lane, &others[lane])
        hand = pile_of(rules, others, rules.teams if 0 < rules.teams < rules.players else 1)
        meld = meld_total(&rules.melds, &hand, 0)
        for lane in range(LANES):
            if not attempt or <int>in_lane(&meld, lane) > most_meld[lane]:
                dealt[lane], most_meld[lane] = others[lane], in_lane(&meld, lane)
    begin_deal(rules, deal, dealt, True)
    if drill.given_contract:
        bid = rules.min_bid + random_below(random, 1 + rules.min_bid // 3)
        skip_auction(rules, &deal.table, one_seat(0), bid)
    announce(rules, deal)
    if drill.any_trump:
        advance(rules, deal, 1 << random_below(random, 4))
    if deal.table.clock.step == AUCTION and not drill.steps >> AUCTION & 1:
        hold_auction(job, deal, NULL)


cdef bint play_episode(
    Gradient* gradient, const Job* job, const Drill* drill, uint64_t number
) noexcept nogil:
    """False if the features of some choice run into another head's rows."""
    cdef const Player* player = &job.lineup.players[0]
    cdef Random random = stream(drill.seed, PRACTICE, number)
    cdef int wandering = random_below(&random, drill.wandering + 1)
    cdef bint knows_ending = False
    cdef Deal deal, ending
    cdef Decision decision
    cdef Sight sight
    cdef Seat room
    cdef Step step
    cdef Move move
    begin_episode(job, drill, number, &random, &deal)
    begin_sight(&sight, job, &deal)
    while deal.table.clock.step != OVER:
        step = deal.table.clock.step
        if step == TRICKS and not drill.steps >> TRICKS & 1 or step == NAMING and drill.steps == 1 << AUCTION:
            break
        show_seat(&sight, seat_of(job.rules, &deal, deal.table.turn, &room))
        move = move_on_turn(job.lineup, &sight)
        if drill.steps >> step & 1 and score_decision(&sight, player, &decision):
            if decision.end_row > decision.row_limit:
                return False
            if player.quick and (step == TRICKS or step == BURYING):
                teach_quick_net(gradient, &sight, &decision)
            if wandering:
                move, wandering = near_move(&decision, move, &random), wandering - 1
            elif drill.effort:
                if not knows_ending:
                    ending, knows_ending = deal, True
                    finish(job, &ending)
                try_options(gradient, job, drill, &deal, &ending.table, &decision, move, &random)
        advance(job.rules, &deal, move)
    return True


@cython.final
cdef class Learner:
    """Adds up the gradients in `full` and `quick`, and flags in `touched` the rows that have one."""

    cdef Gradient gradient
    cdef object arrays

    def __cinit__(
        self, int16_t[:, ::1] net, float[:, ::1] full, float[:, ::1] quick, unsigned char[::1] touched
    ):
        self.arrays = net, full, quick, touched
        self.gradient = Gradient(&net[0, 0], &full[0, 0], &quick[0, 0], &touched[0])

    def practise(self, seating, Drill drill):
        """Play the drill's episodes with a `Seating` of learned players."""
        rules_address, lineup_address = seating._addresses()
        cdef const RuleSet* rules = <const RuleSet*><uintptr_t>rules_address
        cdef Lineup lineup = (<const Lineup*><uintptr_t>lineup_address)[0]
        cdef Job job = Job(rules, &lineup, NULL)
        cdef uint64_t number
        lineup.size, lineup.plays_on = 1 + (drill.rule_seats != 0), drill.given_contract
        lineup.players[1].kind, lineup.players[1].seats = BY_RULE, drill.rule_seats
        lineup.players[0].seats = rules.everyone & ~drill.rule_seats
        lineup.players[0].weights, lineup.players[0].quick = self.gradient.net, suits_quick_net(rules)
        cdef bint fits = True
        with nogil:
            for number in range(drill.first, drill.first + drill.episodes):
                fits &= play_episode(&self.gradient, &job, &drill, number)
        if not fits:
            raise OverflowError("a head has more features than rows: give it more in net.pxd")

    def take_step(
        self, Learner other not None, int share, float[:, :, ::1] full, float[:, :, ::1] quick, Paces paces
    ):
        """Follow this gradient and the other's, in the rows of one `share`, 0 or 1, and clear them there.

        For each row, `full` or `quick` has its weights and their mean squared gradients.
        """
        cdef float* full_state = &full[0, 0, 0]
        cdef float* quick_state = &quick[0, 0, 0]
        cdef int row
        with nogil:
            for row in range(ROWS):
                if row // 64 % 2 == share and (self.gradient.touched[row] or other.gradient.touched[row]):
                    follow_row(&self.gradient, &other.gradient, row, full_state, quick_state, &paces)
