# Trying plans on sampled layouts: the work behind SearchPlayer and all advice.

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from pinochle._native.cards.cards cimport MAX_CARDS
from pinochle._native.cards.cardset cimport just
from pinochle._native.cards.word cimport MAX_LANES
from pinochle._native.inference.sampler cimport Drawing, begin_drawing, next_samples
from pinochle._native.rules.dealing cimport Dealt
from pinochle._native.rules.score cimport Outcome
from pinochle._native.rules.table cimport (
    AUCTION, BURYING, CONCEDE, GIVING, OPENING, PLAY_ON, RETURNING, TRICKS, Step, Table,
)
from pinochle._native.studies.search cimport GROUPS, Search, Sums, greatest_swing, play_passing, try_plan
from pinochle._native.trials.kernels cimport Plan

cdef enum:
    PLAYS_A_CHECK = 16  # of a plan on MAX_LANES samples


cdef int add_to_plan(Plan* plan, Step step, uint32_t move) except -1:
    if plan.size == MAX_CARDS:
        raise ValueError("no such plan can be tried")
    plan.steps[plan.size], plan.moves[plan.size] = step, move
    plan.size += 1
    return 0


cdef int read_plan(Plan* plan, Position view, actions) except -1:
    """Read a plan: a legal action, perhaps followed by cards to give or bury, or by conceding.

    A second bid is a limit: the seat raises as far as that. Without one, its player bids on as it likes.
    """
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
        elif action.verb() == TO_BID and table.clock.step == AUCTION:
            plan.seat, plan.limit = view.sees, action.value()
        elif action.verb() == TO_BURY and action.value() != NOT_SEEN:
            add_to_plan(plan, BURYING, just(action.value()))
        elif action.verb() == TO_GIVE and action.value() != NOT_SEEN:
            add_to_plan(plan, RETURNING if view.sees == table.bidder else GIVING, just(action.value()))
        else:
            raise ValueError("no such plan can be tried")
    return 0


@cython.final
cdef class Trials:
    """Plays plans out for the seat of a view, on numbered candidates. Threads may share it.

    With `to_win`, a plan is valued by the chance of winning the game from the view's totals.
    """

    cdef Inference inference
    cdef Seating seating
    cdef Search search
    cdef uint64_t seed

    def __cinit__(self, Inference inference not None, Seating seating not None, uint64_t seed, bint to_win):
        if not inference.view.sees or seating.compiled.rules != inference.view.compiled.rules:
            raise ValueError("no such search can be made")
        self.inference, self.seating, self.seed = inference, seating, seed
        self.search.kernels, self.search.lineup = seating.kernels, seating.lineup
        self.search.evidence, self.search.plays_to_win = &inference.sampler.evidence, to_win
        for seat in range(seating.compiled.ruleset.players if to_win else 0):
            self.search.totals[seat] = inference.view.game_totals[seat]

    @property
    def swing(self):
        """The most by which the rest of the play can change a value, in GAIN_UNITS."""
        return greatest_swing(&self.search)

    def run(self, list plans not None, uint64_t first, uint64_t count, check):
        """Try every plan on the samples that these candidates give, and call `check` now and then.

        Returns each group's samples; the sum of the squares of the candidates' repeats; and for each plan,
        each group's value in GAIN_UNITS and how often the contract was made, and was the seat's side's.
        """
        cdef int index, size, plays = 0, plan_count = len(plans)
        cdef int64_t samples[GROUPS]
        cdef uint64_t numbers[MAX_LANES]
        cdef Dealt dealt[MAX_LANES]
        cdef Outcome passing[MAX_LANES]
        cdef Drawing drawing
        check_on_turn(self.inference.view)
        cdef Sums* sums = <Sums*>PyMem_Calloc(plan_count + 1, sizeof(Sums) + sizeof(Plan))
        if sums == NULL:
            raise MemoryError
        cdef Plan* compiled = <Plan*>(sums + plan_count)
        memset(samples, 0, sizeof(samples))
        begin_drawing(&drawing, &self.inference.sampler, self.seed, first, count)
        try:
            for index in range(plan_count):
                read_plan(&compiled[index], self.inference.view, plans[index])
            with nogil:
                size = next_samples(&drawing, dealt, numbers)
                while size:
                    for index in range(size):
                        samples[numbers[index] % GROUPS] += 1
                    for index in range(size, MAX_LANES):
                        dealt[index] = dealt[0]
                    if self.search.evidence.view.table.clock.step == AUCTION:
                        play_passing(&self.search, dealt, size, passing)
                    for index in range(plan_count):
                        try_plan(&self.search, &compiled[index], dealt, numbers, size, passing, &sums[index])
                        plays += 1
                        if plays % PLAYS_A_CHECK == 0:
                            with gil:
                                check()
                    size = next_samples(&drawing, dealt, numbers)
            return samples, drawing.squares, [
                (sums[index].values, sums[index].made, sums[index].declared) for index in range(plan_count)]
        finally:
            PyMem_Free(sums)
