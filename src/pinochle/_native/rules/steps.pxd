# The order of a deal: its steps, who takes each, and when one gives way to the next.

from ..cards.word cimport YES, Word, any_lane, when
from .auction cimport award_contract
from .ruleset cimport RuleSet
from .sides cimport Seats, calls_partner, finds_partner, left_of, one_seat, passes_cards, sum_over
from .table cimport (
    AUCTION, BURYING, CALLING, DECLARING, DRAWING, FINDING_PARTNER, GIVING, NAMING, OPENING, OVER, RETURNING,
    SHOWING_MELD, STOCK_TRICK, TAKING_WIDOW, TRICKS, TURNING_TRUMP, Step, Table,
)
from .trick cimport empty_trick


cdef inline int add_step(RuleSet* rules, int stage, Step step, bint applies) noexcept nogil:
    rules.steps[stage] = step
    return stage + (applies != 0)


cdef inline void prepare_steps(RuleSet* rules) noexcept nogil:
    cdef int step, stage = 0
    if rules.stock:
        stage = add_step(rules, stage, TURNING_TRUMP, True)
        for _ in range(rules.stock // 2):
            stage = add_step(rules, stage, STOCK_TRICK, True)
            stage = add_step(rules, stage, DECLARING, True)
            stage = add_step(rules, stage, DRAWING, True)
    else:
        stage = add_step(rules, stage, AUCTION, True)
        stage = add_step(rules, stage, TAKING_WIDOW, rules.widow and not rules.trump_before_widow)
        stage = add_step(rules, stage, NAMING, True)
        stage = add_step(rules, stage, CALLING, calls_partner(rules))
        stage = add_step(rules, stage, FINDING_PARTNER, finds_partner(rules))
        stage = add_step(rules, stage, TAKING_WIDOW, rules.widow and rules.trump_before_widow)
        stage = add_step(rules, stage, GIVING, passes_cards(rules))
        stage = add_step(rules, stage, RETURNING, passes_cards(rules))
        stage = add_step(rules, stage, SHOWING_MELD, True)
        stage = add_step(rules, stage, BURYING, rules.widow)
        stage = add_step(rules, stage, OPENING, True)
    stage = add_step(rules, stage, TRICKS, True)
    add_step(rules, stage, OVER, True)
    for step in range(OVER + 1):
        rules.events[step] = events_in(rules, <Step>step)


cdef inline bint is_announcement(Step step) noexcept nogil:
    return TAKING_WIDOW <= step < OVER


cdef inline bint has_passed(const RuleSet* rules, const Table* table, Step step) noexcept nogil:
    """Whether the deal has got beyond that step. It may have been skipped."""
    cdef int stage
    for stage in range(table.clock.stage):
        if rules.steps[stage] == step:
            return True
    return False


cdef inline int events_in(const RuleSet* rules, Step step) noexcept nogil:
    """How many events a step has, or 0 if it goes on until nobody is on turn."""
    if step == AUCTION or step == DECLARING:
        return 0
    if step == GIVING or step == RETURNING:
        return rules.passing
    if step == BURYING:
        return rules.widow
    if step == TRICKS:
        return rules.players * rules.hand_size
    return rules.players if step in (SHOWING_MELD, STOCK_TRICK, DRAWING) else 1


cdef inline Seats first_on_turn(const RuleSet* rules, const Table* table, Step step) noexcept nogil:
    if step == AUCTION:
        return left_of(rules, table.dealer, 1)
    if step == TURNING_TRUMP:
        return table.dealer
    if step == GIVING:
        return table.playing & table.partner
    if step == RETURNING:
        return when(table.playing & table.partner, table.bidder)
    if step == SHOWING_MELD:  # A bidder who has conceded this early had no marriage to name trump with.
        return when(table.playing | when(rules.no_marriage_meld, table.conceded), one_seat(0))
    return table.playing & table.leader


cdef inline void begin_trick(const RuleSet* rules, Table* table) noexcept nogil:
    table.trick = empty_trick()
    table.clock.trick_size = 0
    table.turn, table.waiting = table.playing & table.leader, rules.everyone


cdef inline void end_deal(const RuleSet* rules, Table* table) noexcept nogil:
    """Give the bidder the buried counters. They are the points that no trick held, so need not be seen."""
    cdef Word buried = table.playing & (rules.total_trick_points - sum_over(rules, table.taken, YES))
    cdef int seat
    for seat in range(rules.players):
        table.taken[seat] += when(table.bidder & one_seat(seat), buried)
    table.turn = 0


cdef inline void enter_stage(const RuleSet* rules, Table* table, int stage) noexcept nogil:
    """Go to the first step, from this one on, in which any lane has someone on turn."""
    while rules.steps[stage] != OVER:
        table.turn = first_on_turn(rules, table, <Step>rules.steps[stage])
        if any_lane(table.turn):
            break
        stage += 1
    table.clock.stage, table.clock.step, table.clock.events = stage, <Step>rules.steps[stage], 0
    if table.clock.step == OVER:
        end_deal(rules, table)


cdef inline void skip_auction(const RuleSet* rules, Table* table, Seats bidder, Word bid) noexcept nogil:
    """Give a seat the contract without any bidding, to find what that contract would be worth."""
    award_contract(rules, table, bidder, bid)
    enter_stage(rules, table, 1)


cdef inline void count_events(const RuleSet* rules, Table* table, int events) noexcept nogil:
    table.clock.events += events
    if table.clock.events == rules.events[<int>table.clock.step] or not any_lane(table.turn):
        enter_stage(rules, table, table.clock.stage + 1)
