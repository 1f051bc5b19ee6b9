# Open-card play, one position at a time.

from cpython.exc cimport PyErr_Occurred
from libc.stdint cimport int64_t

from pinochle._native.rules.bits cimport KINDS
from pinochle._native.rules.deal cimport choices
from pinochle._native.rules.state cimport TRICKS, State
from pinochle._native.search.solver cimport Solver, close_solver, open_solver, solve_cards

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


def solve_position(Referee deal not None, int64_t node_limit):
    """Each legal card's value, or None at the node limit."""
    # Its own rules and state, since another thread may change the deal meanwhile.
    cdef RuleBook compiled = deal.compiled
    cdef State state = deal.state
    cdef Solver solver
    cdef int values[KINDS]
    cdef bint solved
    if state.table.phase != TRICKS:
        raise PinochleError(f"cannot solve a deal in the phase {deal.phase!r}, only in the phase 'play'")
    if not open_solver(&solver, SOLVE_TABLE_BITS):
        raise MemoryError("no room for the solver's table")
    solver.interrupted = signal_raised
    with nogil:
        solved = solve_cards(&solver, &compiled.book, &state, node_limit, values)
        close_solver(&solver)
    raise_pending()
    if not solved:
        return None
    legal = choices(&compiled.book, &state.table, &state.seats[state.table.turn])
    return {card: values[(<Card>card).card] for card in distinct_cards(legal, CARDS)}
