# What a plan is worth in one sampled layout: by playing the deal out, or near its end by solving it.

from libc.stdint cimport int64_t

from .bits cimport KINDS, NONE, popcount, select
from .deal cimport choose_sides, finish, hold, is_legal, make_move, show_meld
from .evidence cimport ASIDE, aside_is_buried
from .players cimport Player, any_of, play_out
from .random cimport Random, below
from .rules cimport Book
from .sampler cimport Sampler
from .solver cimport Solver, solve_cards
from .state cimport BURYING, OVER, TRICKS, PLAY, Move, Seats, State, Table, everyone, move_of, seat_bit, side_of
from .deal cimport choices
from .trick cimport points_in


cdef enum:
    GAIN_UNIT = 420  # which every number of opponents divides
    MAX_PLAN = 96


ctypedef struct Plan:
    int size
    Move moves[MAX_PLAN]


cdef inline void lay_out(const Sampler* sampler, State* state) noexcept nogil:
    """The view's table, with the sampled cards in place of the unseen ones."""
    cdef const Book* book = sampler.evidence.book
    cdef int seat
    state[0] = sampler.evidence.view
    for seat in range(book.players):
        hold(&state.seats[seat], sampler.layout.held[seat])
    if aside_is_buried(&sampler.evidence):
        state.seats[state.table.bidder].put_away = sampler.layout.held[ASIDE]
    else:
        state.widow = sampler.layout.held[ASIDE]
    # Advice on a bare hand starts before the meld, which depends on the sample.
    if state.table.phase == BURYING and not state.table.melded:
        if not book.passing:
            choose_sides(book, state)
        show_meld(book, state)


cdef inline bint follow_plan(const Book* book, State* state, const Plan* plan) noexcept nogil:
    cdef int index
    for index in range(plan.size):
        if state.table.phase == OVER or not is_legal(
                book, &state.table, &state.seats[state.table.turn], plan.moves[index]):
            return False
        make_move(book, state, plan.moves[index])
    return True


cdef inline int64_t gain_of(const Book* book, const Table* table, int seat) noexcept nogil:
    """The seat's points less the mean of its opponents', in GAIN_UNITs."""
    cdef Seats opponents = everyone(book) & ~side_of(book, table, seat)
    cdef int64_t theirs = 0
    cdef int other
    for other in range(book.players):
        theirs += table.points[other] if opponents & seat_bit(other) else 0
    return GAIN_UNIT * <int64_t>table.points[seat] - theirs * (GAIN_UNIT // max(popcount(opponents), 1))


cdef inline int64_t gain_with(const Book* book, State* state, int seat, int points) noexcept nogil:
    """End the deal with so many more trick points for the seat, and the rest shared among its opponents."""
    cdef Table* table = &state.table
    cdef Seats opponents = everyone(book) & ~side_of(book, table, seat)
    cdef int other, share, rest = book.total_trick_points
    table.taken[seat] += points
    table.taken[table.bidder] += points_in(book, &state.seats[table.bidder].put_away)
    for other in range(book.players):
        rest -= table.taken[other]
    for other in range(book.players):
        if opponents & seat_bit(other):
            share = rest // popcount(opponents >> other)
            table.taken[other] += share
            rest -= share
    finish(book, state)
    return gain_of(book, table, seat)


cdef inline void play_loosely(const Book* book, State* state, Player* players, Random* random, int noise) noexcept nogil:
    cdef Table* table = &state.table
    if noise and table.phase == TRICKS and not at_first_lead(book, table):
        while table.phase == TRICKS:
            if below(random, 16) < noise:
                make_move(book, state, move_of(PLAY, any_of(random, choices(book, table, &state.seats[table.turn]))))
            else:
                make_move(book, state, move_of(PLAY, rule_card(book, table, &state.seats[table.turn])))
    play_out(book, state, players)

from .deal cimport at_first_lead
from .players cimport rule_card
