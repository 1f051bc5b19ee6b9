# Open-card play, one position at a time.

from cpython.exc cimport PyErr_Occurred
from libc.stdint cimport int64_t

from pinochle._native.cards.cardset cimport KINDS
from pinochle._native.rules.deal cimport Deal
from pinochle._native.rules.legal cimport legal_cards as cards_to_play
from pinochle._native.rules.sides cimport only_seat
from pinochle._native.rules.table cimport OPENING, TRICKS
from pinochle._native.solver.solver cimport Solver, close_solver, open_solver, solve_cards

from pinochle._support.errors import PinochleError


cdef extern from "Python.h":
    # Declared not to raise, so that a handler's exception waits until the search has unwound.
    int run_signal_handlers "PyErr_CheckSignals"() noexcept

cdef enum:
    SOLVE_TABLE_BITS = 22


cdef bint signal_raised() noexcept nogil:
    with gil:
        return run_signal_handlers() != 0


cdef int raise_pending() except -1:
    return -1 if PyErr_Occurred() else 0


def solve_position(Referee referee not None, int64_t node_limit):
    """Each legal card's value, or None at the node limit."""
    cdef CompiledRules compiled
    cdef Deal deal
    cdef Solver solver
    cdef int values[KINDS]
    cdef bint solved
    with cython.critical_section(referee):  # It takes a copy, since another thread may change the deal.
        compiled, deal = referee.compiled, referee.deal
    if deal.table.stock.size:
        raise PinochleError(
            f"cannot solve a deal until the stock is gone, and it has {deal.table.stock.size} cards",
            field="deal")
    if deal.table.clock.step != TRICKS and deal.table.clock.step != OPENING:
        raise PinochleError(
            f"cannot solve a deal in the phase {referee.phase!r}, only in the phase 'play'",
            code="deal_over" if referee.is_over else None, field="deal")
    if not open_solver(&solver, SOLVE_TABLE_BITS):
        raise MemoryError("no room for the solver's table")
    solver.interrupted = signal_raised
    with nogil:
        solved = solve_cards(&solver, &compiled.ruleset, &deal, node_limit, values)
        close_solver(&solver)
    raise_pending()
    if not solved:
        return None
    legal = cards_to_play(
        &compiled.ruleset, &deal.table, deal.seats[only_seat(deal.table.turn)].hand.plane[0]
    )
    return {card: values[(<Card>card).card] for card in distinct_cards(legal, CARDS)}
