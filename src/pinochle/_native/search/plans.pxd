# What a plan is worth in one sampled layout: by playing the deal out, or near its end by solving it.

from libc.stdint cimport int64_t

from ..players.turns cimport Player, any_of, is_before_play, rule_card, take_turn
from ..rules.bits cimport popcount
from ..rules.book cimport Book
from ..rules.deal cimport choices, choose_sides, finish, hold, is_legal, make_move, show_meld
from ..rules.random cimport Random, next_word
from ..rules.score cimport gain_of
from ..rules.state cimport (
    BURYING, OVER, PLAY, TRICKS, Move, Seat, Seats, State, Table, everyone, move_of, seat_bit,
)
from ..rules.trick cimport points_in
from .evidence cimport ASIDE, aside_is_buried
from .sampler cimport Sampler


cdef enum:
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


cdef inline int64_t gain_with(const Book* book, State* state, int seat, int points) noexcept nogil:
    """End the deal with so many more trick points for the seat, and the rest shared among its opponents."""
    cdef Table* table = &state.table
    cdef Seats opponents = everyone(book) & ~table.side[seat]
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


cdef inline void play_loosely(
    const Book* book, State* state, Player* players, Random random, bint concedes
) noexcept nogil:
    """Play the deal out by rule, but with one card in four at random.

    Against strict rule players, the search would find their habits and count on them.
    """
    cdef Table* table = &state.table
    cdef const Seat* seat
    cdef int card
    while is_before_play(book, table) if concedes else table.phase < TRICKS:
        take_turn(book, state, players)
    while table.phase == TRICKS:
        seat = &state.seats[table.turn]
        if next_word(&random) >> 62 == 0:
            card = any_of(&random, choices(book, table, seat))
        else:
            card = rule_card(book, table, seat)
        make_move(book, state, move_of(PLAY, card))
