# Trying plans on sampled layouts: the work behind SearchPlayer and all advice.

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from pinochle._native.players.turns cimport Player, rule_player
from pinochle._native.rules.bits cimport KINDS, MAX_PLAYERS, NONE, Mask, each_suit, suit_kinds
from pinochle._native.rules.book cimport EACH_ALONE, Book
from pinochle._native.rules.deal cimport award_contract, begin, choices, seated_partner, take_sides, verb_in
from pinochle._native.rules.random cimport SAMPLING, Random, next_word, stream
from pinochle._native.rules.score cimport GAIN_UNIT, gain_of
from pinochle._native.rules.state cimport BURYING, PASSING, PLAY, TRICKS, State, Table, value_of, verb_of
from pinochle._native.search.evidence cimport begin_evidence, count_places
from pinochle._native.search.plans cimport MAX_PLAN, Plan, follow_plan, gain_with, lay_out, play_loosely
from pinochle._native.search.sampler cimport Sampler, wander
from pinochle._native.search.solver cimport Solver, close_solver, open_solver, solve_cards

cdef enum:
    ENDING_TABLE_BITS = 14
    ENDING_NODES = 20000

GAIN_UNITS = GAIN_UNIT


@cython.final
cdef class Trials:
    """One walk through the layouts that a seat might face. It serves one thread at a time."""

    cdef RuleBook compiled
    cdef Sampler sampler
    cdef Solver solver
    cdef bint solves, concedes

    def __dealloc__(self):
        if self.solves:
            close_solver(&self.solver)

    @staticmethod
    def of_view(Position view not None, uint64_t seed, bint solves):
        """For the seat on turn. With `solves`, each sample's tricks are solved instead of played out."""
        cdef Trials trials = Trials.__new__(Trials)
        check_on_turn(view)
        trials.compiled, trials.concedes = view.compiled, True
        practised(trials.compiled)
        read_evidence(&trials.sampler.evidence, view)
        begin_sampling(&trials.sampler, seed, True)
        if solves and view.state.table.phase == TRICKS:
            if not open_solver(&trials.solver, ENDING_TABLE_BITS):
                raise MemoryError
            trials.solves = True
        return trials

    @staticmethod
    def of_hand(rules, hand, trump, int bid, int gives, int returns, uint64_t seed):
        """For a hand alone, after so many cards have gone each way. Seat 0 has the contract.

        It plays on whatever the odds: were it to concede a hopeless contract, all sets of cards would tie.
        """
        cdef Trials trials = Trials.__new__(Trials)
        trials.compiled = book_for(rules)
        cdef const Book* book = practised(trials.compiled)
        cdef Mask hands[MAX_PLAYERS]
        cdef Mask widow = each_suit(0)
        cdef State view
        cdef Table* table = &view.table
        cdef int partner = NONE
        if book.passing and book.partnership != EACH_ALONE:
            partner = seated_partner(book, 0)
        cdef int passing = 0 if partner == NONE else book.passing
        cdef int viewer = partner if gives < passing else 0
        memset(hands, 0, sizeof(hands))
        read_hand(&hands[viewer], hand)
        check_in_deck(trials.compiled, &hands[viewer])
        begin(book, &view, hands, &widow, 0)
        award_contract(book, &view, 0, bid)
        take_sides(book, table, partner)
        table.trump, table.turn, table.widow_taken = read_trump(trump), viewer, True
        table.trumps = suit_kinds(table.trump)
        table.last_bid[0], table.cards_to_move = bid, 2 * passing - gives - returns
        table.phase = PASSING if table.cards_to_move else BURYING
        begin_evidence(&trials.sampler.evidence, book, &view, viewer)
        trials.sampler.evidence.gives, trials.sampler.evidence.returns = gives, returns
        count_places(&trials.sampler.evidence)
        if (table.trump == NONE or trials.sampler.evidence.places[viewer]
                or not 0 <= returns <= gives <= passing):
            raise ValueError("the hand does not fit that point of a deal")
        begin_sampling(&trials.sampler, seed, True)
        return trials

    cdef int read_plan(self, Plan* plan, actions) except -1:
        if self.compiled is None or len(actions) > MAX_PLAN:
            raise ValueError("no such plan can be tried")
        plan.size = len(actions)
        for index in range(plan.size):
            plan.moves[index] = read_move(actions[index])
        return 0

    def next_actions(self, tuple actions not None):
        """The gives or buries that may follow these."""
        cdef Plan plan
        cdef State state
        self.read_plan(&plan, actions)
        lay_out(&self.sampler, &state)
        if not follow_plan(&self.compiled.book, &state, &plan) or state.table.phase not in (PASSING, BURYING):
            return ()
        cdef Kinds cards = choices(&self.compiled.book, &state.table, &state.seats[state.table.turn])
        return distinct_cards(cards, ACTIONS[verb_in(&state.table)])

    cdef bint try_plans(self, const Plan* plans, Py_ssize_t count, int64_t* gains) noexcept nogil:
        """Add each plan's gain in the next layout. False if one is not legal."""
        cdef const Book* book = self.sampler.evidence.book
        cdef int seat, viewer = self.sampler.evidence.viewer
        cdef int points[KINDS]
        cdef Player players[MAX_PLAYERS]
        cdef State start, state
        cdef Py_ssize_t index
        wander(&self.sampler, 4 + self.sampler.size // 2)
        lay_out(&self.sampler, &start)
        for seat in range(book.players):
            players[seat] = rule_player()
        cdef bint solved = self.solves and solve_cards(&self.solver, book, &start, ENDING_NODES, points)
        # Every plan meets the same slips, which sharpens their differences.
        cdef Random luck = stream(next_word(&self.sampler.random), SAMPLING, 0)
        for index in range(count):
            state = start
            if not follow_plan(book, &state, &plans[index]):
                return False
            if solved and plans[index].size == 1 and verb_of(plans[index].moves[0]) == PLAY:
                state = start
                gains[index] += gain_with(book, &state, viewer, points[value_of(plans[index].moves[0])])
            else:
                play_loosely(book, &state, players, luck, self.concedes)
                gains[index] += gain_of(book, &state.table, viewer)
        return True

    def run(self, list plans not None, int samples):
        """Each plan's total gain, in GAIN_UNITS, over the same so many layouts."""
        cdef Py_ssize_t index, count = len(plans)
        cdef int64_t* gains = <int64_t*>PyMem_Malloc(count * (sizeof(int64_t) + sizeof(Plan)))
        cdef bint legal = True
        if gains == NULL:
            raise MemoryError
        cdef Plan* compiled_plans = <Plan*>(gains + count)
        try:
            for index in range(count):
                self.read_plan(&compiled_plans[index], plans[index])
                gains[index] = 0
            with nogil:
                for _ in range(samples if count else 0):
                    legal &= self.try_plans(compiled_plans, count, gains)
            if not legal:
                raise IllegalActionError("a plan is not legal")
            return [gains[index] for index in range(count)]
        finally:
            PyMem_Free(gains)
