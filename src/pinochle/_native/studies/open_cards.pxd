# How a sampled deal ends if it is played perfectly, with every hand open. Not for lanes.

from libc.stdint cimport INT64_MAX

from ..cards.cardset cimport KINDS
from ..cards.word cimport lowest_bit
from ..rules.deal cimport Deal, take_cards
from ..rules.dealing cimport Dealt
from ..rules.ruleset cimport RuleSet
from ..rules.score cimport Outcome, settle
from ..rules.sides cimport defenders_unite, only_seat, side_of, sum_over
from ..rules.steps cimport end_deal
from ..rules.table cimport TRICKS, Table
from ..solver.solver cimport Solver, solve_cards
from ..trials.kernels cimport Plan


cdef enum:
    MOST_CARDS_SOLVED = 20  # With more, solving leaves time for too few samples.


cdef inline bint needs_a_trick(const RuleSet* rules, const Table* table) noexcept nogil:
    """Whether the score may yet depend on a side's taking any trick at all."""
    return table.moon or rules.meld_needs_trick and not (
        sum_over(rules, table.tricks_won, table.bidding_side)
        and sum_over(rules, table.tricks_won, ~table.bidding_side))


cdef inline bint is_worth_solving(const RuleSet* rules, const Table* table) noexcept nogil:
    """The solver finds only how two sides share the trick points, and not who takes a trick without any."""
    return (table.clock.step == TRICKS and table.clock.tricks_left * rules.players <= MOST_CARDS_SOLVED
            and defenders_unite(rules) and not needs_a_trick(rules, table))


cdef inline void solve_plans(
    Solver* solver, const RuleSet* rules, const Deal* view, const Dealt* dealt, const Plan* plans, int count,
    Outcome* outcomes,
) noexcept nogil:
    """Each plan is one legal card."""
    cdef Deal deal = view[0]
    cdef Table table
    cdef int values[KINDS]
    cdef int plan, own, mover = only_seat(deal.table.turn)
    cdef int rival = only_seat(~side_of(rules, deal.table.bidding_side, deal.table.turn))
    take_cards(rules, &deal, dealt)
    solve_cards(solver, rules, &deal, INT64_MAX, values)
    for plan in range(count):
        table, own = deal.table, values[lowest_bit(plans[plan].moves[0])]
        table.taken[mover] += own
        table.taken[rival] += solver.ending.points_left + deal.table.trick.points - own
        end_deal(rules, &table)
        settle(rules, &table, &outcomes[plan])
