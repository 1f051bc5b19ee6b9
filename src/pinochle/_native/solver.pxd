# Exact play with every hand open: alpha-beta with a null window.
#
# Each search asks whether the side can take `need` of the points still to come, and answers with a bound.
# An answer of `need` or more is a number of points that it can take; a smaller one is the most that it can.

from libc.stdint cimport int64_t

from .bits cimport KINDS, NONE, Kinds, above, highest, just, lowest, suit_kinds
from .ending cimport (
    Ending, distinct_choices, held_by, master_points, on_side, put_back, set_ending, stirred, suit_key, take_out,
)
from .ordering cimport rank_choices, take_best
from .rules cimport Book
from .state cimport State, left_of
from .transpositions cimport (
    Entry, Key, Transpositions, clear_table, close_table, find_entry, open_table, store_entry,
)
from .trick cimport Trick, empty_trick, join_trick, playable_cards, trick_value


cdef enum:
    NODES_BETWEEN_POLLS = 1 << 18


ctypedef struct Solver:
    Ending ending
    Transpositions table
    int64_t nodes  # cards played by the latest search
    int64_t node_limit, next_poll
    bint stopped
    bint (*interrupted)() noexcept nogil  # asked now and then, unless NULL


cdef inline bint open_solver(Solver* solver, int table_bits) noexcept nogil:
    """Reserve 32 << table_bits bytes, of which a search touches only what it needs. False if memory is short."""
    solver.interrupted = NULL
    return open_table(&solver.table, table_bits)


cdef inline void close_solver(Solver* solver) noexcept nogil:
    close_table(&solver.table)


cdef inline bint must_stop(Solver* solver) noexcept nogil:
    if solver.nodes < solver.next_poll:
        return False
    if solver.stopped or solver.nodes >= solver.node_limit or (solver.interrupted != NULL and solver.interrupted()):
        solver.stopped = True
    else:
        solver.next_poll = min(solver.nodes + NODES_BETWEEN_POLLS, solver.node_limit)
    return solver.stopped


cdef inline int last_trick_value(const Ending* ending, int seat) noexcept nogil:
    cdef Trick trick = empty_trick()
    for _ in range(ending.book.players):
        join_trick(&trick, ending.trumps, lowest(ending.hands[seat]), seat, 0)
        seat = left_of(ending.book, seat)
    return ending.points_left if on_side(ending, trick.winner) else 0


cdef inline int search_card(Solver* solver, const Trick* before, int seat, int card, int need) noexcept nogil:
    cdef Ending* ending = &solver.ending
    cdef const Book* book = ending.book
    cdef Trick trick = before[0]
    cdef int value, won
    solver.nodes += 1
    join_trick(&trick, ending.trumps, card, seat, book.card_points[card])
    take_out(ending, seat, card)
    if trick.size < book.players:
        value = search_turn(solver, &trick, left_of(book, seat), need, NULL)
    else:
        ending.tricks_left -= 1
        value = won = trick_value(book, &trick, ending.tricks_left == 0) if on_side(ending, trick.winner) else 0
        if ending.tricks_left:
            value += search_lead(solver, trick.winner, need - won)
        ending.tricks_left += 1
    put_back(ending, seat, card)
    return value


cdef inline int search_turn(Solver* solver, const Trick* trick, int seat, int need, int* lead) noexcept nogil:
    cdef Ending* ending = &solver.ending
    cdef Kinds cards = playable_cards(ending.book, trick, ending.trumps, ending.hands[seat])
    cdef bint ours = on_side(ending, seat)
    cdef int ranked[KINDS]
    cdef int card, count, value, best = -1 if ours else 1 << 30
    if cards & (cards - 1):
        cards = distinct_choices(ending, trick, seat, cards)
    if not cards & (cards - 1):
        return search_card(solver, trick, seat, lowest(cards), need)
    if lead != NULL and lead[0] != NONE and cards & just(lead[0]):
        cards ^= just(lead[0])
        best = search_card(solver, trick, seat, lead[0], need)
        if (best >= need) == ours:
            return best
    count = rank_choices(ending, trick, seat, cards, ranked)
    while count and not must_stop(solver):
        card = take_best(ranked, count)
        count -= 1
        value = search_card(solver, trick, seat, card, need)
        if (value >= need) == ours:
            if lead != NULL:
                lead[0] = card
            return value
        best = max(best, value) if ours else min(best, value)
    return best


cdef inline int search_lead(Solver* solver, int seat, int need) noexcept nogil:
    cdef Ending* ending = &solver.ending
    cdef Trick trick = empty_trick()
    cdef Entry entry
    cdef const Entry* known
    cdef Kinds own, opposed
    cdef Key part
    cdef int suit, value
    if ending.tricks_left == 1:
        return last_trick_value(ending, seat)
    if need <= 0:
        return 0
    if need > ending.points_left:
        return ending.points_left
    own, opposed = held_by(ending, ending.side), held_by(ending, ~ending.side)
    entry.least = master_points(ending, own, opposed)
    entry.most = ending.points_left - master_points(ending, opposed, own)
    if entry.least >= need:
        return entry.least
    if entry.most < need:
        return entry.most
    entry.key, entry.lead, entry.tricks = stirred(Key(1, 1), seat), NONE, ending.tricks_left
    for suit in range(4):
        part = suit_key(ending, suit, own | opposed)
        entry.key.low += part.low
        entry.key.high += part.high
    known = find_entry(&solver.table, entry.key)
    if known != NULL:
        entry = known[0]
        if entry.least >= need:
            return entry.least
        if entry.most < need:
            return entry.most
    value = search_turn(solver, &trick, seat, need, &entry.lead)
    if solver.stopped:
        return 0
    if value >= need:
        entry.least = value
    else:
        entry.most = value
    store_entry(&solver.table, &entry)
    return value


cdef inline int card_value(Solver* solver, const Trick* trick, int seat, int card, int guess) noexcept nogil:
    """Close in on the value from the guess, in steps that double."""
    cdef int least = 0, most = solver.ending.points_left + trick.points
    cdef int need, bound, step = 1
    while least < most:
        need = min(max(guess, least + 1), most)
        bound = search_card(solver, trick, seat, card, need)
        if solver.stopped:
            break
        if bound >= need:
            least = bound
            guess = least + min((step + 3) // 4, (most - least + 1) // 2)
        else:
            most = bound
            guess = most + 1 - min((step + 3) // 4, (most - least + 1) // 2)
        step = min(2 * step, 1 << 28)
    return least


cdef inline bint solve_cards(
    Solver* solver, const Book* book, const State* state, int64_t node_limit, int* values
) noexcept nogil:
    """Set values[card], for each legal card, to the trick points still to come for the mover's side.

    The state must be in the play. False, with the values unfinished, if that takes more than `node_limit` nodes.
    """
    cdef Ending* ending = &solver.ending
    cdef const Trick* trick = &state.table.trick
    cdef int card, guess, seat = state.table.turn
    cdef Kinds cards, distinct, legal = playable_cards(book, trick, state.table.trumps, state.seats[seat].kinds)
    set_ending(ending, book, state)
    clear_table(&solver.table)
    solver.nodes, solver.next_poll, solver.node_limit, solver.stopped = 0, 0, node_limit, False
    cards, distinct = legal, distinct_choices(ending, trick, seat, legal)
    guess = (ending.points_left + trick.points) // 2
    while cards and not solver.stopped:
        card = lowest(cards)
        cards &= cards - 1
        if distinct & just(card):
            guess = values[card] = card_value(solver, trick, seat, card, guess)
        else:
            values[card] = values[highest(legal & suit_kinds(card & 3) & (just(card) - 1))]
    return not solver.stopped and solver.nodes <= node_limit
