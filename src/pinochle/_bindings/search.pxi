# Trying plans on sampled layouts: the work behind SearchPlayer and all advice.
# A layout is one way for the unseen cards to lie. A walk is a random chain of layouts, each from the last.

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int64_t, uint32_t, uint64_t

from pinochle._native.cards.cards cimport MAX_CARDS
from pinochle._native.cards.cardset cimport KINDS, just
from pinochle._native.rules.table cimport (
    BURYING, CONCEDE, GIVING, OPENING, PLAY_ON, RETURNING, TRICKS, Step, Table,
)
from pinochle._native.solver.solver cimport Solver, close_solver, open_solver
from pinochle._native.studies.open_cards cimport is_worth_solving
from pinochle._native.studies.search cimport MOST_CHAINS, Search, begin_search, try_plans
from pinochle._native.trials.kernels cimport Plan

MAX_WALKS = MOST_CHAINS

cdef enum:
    ENDING_TABLE_BITS = 12


cdef int add_to_plan(Plan* plan, Step step, uint32_t move) except -1:
    if plan.size == MAX_CARDS:
        raise ValueError("no such plan can be tried")
    plan.steps[plan.size], plan.moves[plan.size] = step, move
    plan.size += 1
    return 0


cdef int read_plan(Plan* plan, Position view, actions) except -1:
    """Read a plan: a legal action, perhaps followed by cards to give or bury, or by conceding."""
    cdef const Table* table = &view.deal.table
    cdef Action action = read_action(actions[0])
    cdef uint32_t move = move_for(&view.compiled.ruleset, table, action)
    if not view.allows(move, view.hand_on_turn()):
        raise IllegalActionError(f"cannot {action} here")
    if table.clock.step == OPENING and action.verb() == TO_PLAY:
        add_to_plan(plan, OPENING, PLAY_ON)
        add_to_plan(plan, TRICKS, move)
    else:
        add_to_plan(plan, table.clock.step, move)
    for later in actions[1:]:
        action = read_action(later)
        if action.verb() == TO_CONCEDE:
            add_to_plan(plan, OPENING, CONCEDE)
        elif action.verb() == TO_BURY and action.value() != NOT_SEEN:
            add_to_plan(plan, BURYING, just(action.value()))
        elif action.verb() == TO_GIVE and action.value() != NOT_SEEN:
            add_to_plan(plan, RETURNING if view.sees == table.bidder else GIVING, just(action.value()))
        else:
            raise ValueError("no such plan can be tried")
    return 0


@cython.final
cdef class Trials:
    """Independent walks through the layouts that the seat on turn might face. For one thread at a time.

    With `to_win`, a plan is valued by the chance of winning the game from the view's totals.
    """

    cdef Inference inference
    cdef Seating seating
    cdef Search search
    cdef Solver solver

    def __cinit__(
        self, Inference inference not None, Seating seating not None, int walks, uint64_t seed, bint to_win
    ):
        cdef bint found
        check_on_turn(inference.view)
        if not 1 <= walks <= MOST_CHAINS or seating.compiled.rules != inference.view.compiled.rules:
            raise ValueError("no such search can be made")
        self.inference, self.seating = inference, seating
        self.search.kernels, self.search.lineup, self.search.size = seating.kernels, seating.lineup, walks
        self.search.sampler, self.search.hearing = &inference.sampler, &inference.hearing
        self.search.plays_to_win = to_win
        for seat in range(seating.compiled.ruleset.players if to_win else 0):
            self.search.totals[seat] = inference.view.game_totals[seat]
        with nogil:
            found = begin_search(&self.search, seed)
        if not found:
            raise NoLayoutError

    def __dealloc__(self):
        close_solver(&self.solver)

    def solve_if_short(self):
        """If few cards are left, solve each layout from now on in place of playing it out. True if so."""
        if self.search.solver == NULL and is_worth_solving(
            &self.seating.compiled.ruleset, &self.inference.view.deal.table
        ):
            if not open_solver(&self.solver, ENDING_TABLE_BITS):
                raise MemoryError("no room for the solver's table")
            self.search.solver = &self.solver
        return self.search.solver != NULL

    @property
    def walks(self):
        return self.search.size

    def run(self, list plans not None, int samples):
        """Try every plan on the next `samples` layouts of each walk.

        Returns, for each plan, each walk's total value in GAIN_UNITS.
        """
        cdef int index, count = len(plans), chains = self.search.size
        if self.search.solver != NULL and count > KINDS:
            raise ValueError("no such plans can be tried")
        cdef int64_t* values = <int64_t*>PyMem_Calloc(count + 1, chains * sizeof(int64_t) + sizeof(Plan))
        if values == NULL:
            raise MemoryError
        cdef Plan* compiled_plans = <Plan*>(values + count * chains)
        try:
            for index in range(count):
                read_plan(&compiled_plans[index], self.inference.view, plans[index])
            with nogil:
                for _ in range(samples):
                    try_plans(&self.search, compiled_plans, count, values)
            return [[values[index * chains + chain] for chain in range(chains)] for index in range(count)]
        finally:
            PyMem_Free(values)
