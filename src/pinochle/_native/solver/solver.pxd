# Exact play with every hand open: alpha-beta with a null window.
#
# Each search asks whether the side can take `need` of the points still to come, and answers with a bound.
# An answer of `need` or more is a lower bound on the side's points, and a smaller one is an upper bound.

from libc.stdint cimport int64_t
from libc.string cimport memset

from ..cards.cardset cimport KINDS, NONE, CardSet, just, suit_of, whole_suit
from ..cards.word cimport highest_bit, lowest_bit
from ..rules.deal cimport Deal
from ..rules.legal cimport legal_cards
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.sides cimport only_seat, seat_or_none
from ..rules.trick cimport Trick, empty_trick, playable_cards, trick_value
from .ending cimport Ending, distinct_choices, lay, on_side, put_back, set_ending, take_out
from .ordering cimport next_follow, rank_leads, take_best, winning_cards
from .patterns cimport Pattern, Patterns, clear_patterns, pattern_of, stirred
from .transpositions cimport (
    Entry, Key, Transpositions, clear_table, close_table, find_entry, open_table, store_entry,
)


cdef enum:
    NODES_BETWEEN_POLLS = 1 << 18
    BEYOND_ALL_POINTS = 1 << 30
    MAX_TRICKS = 72
    FIRST_STEPS = 32  # The first step of `card_value` is the points left, divided by this.


ctypedef struct Solver:
    Ending ending
    Patterns patterns
    Transpositions table
    signed char recent_leads[MAX_TRICKS + 1][MAX_PLAYERS]  # the last that worked, by tricks left and seat
    int64_t nodes  # cards played by the latest search
    int64_t node_limit, next_poll
    bint stopped
    bint (*interrupted)() noexcept nogil  # asked now and then, unless NULL


cdef inline bint open_solver(Solver* solver, int table_bits) noexcept nogil:
    """Reserve 32 << table_bits bytes, of which a search touches what it needs. False if memory is short."""
    solver.interrupted = NULL
    return open_table(&solver.table, table_bits)


cdef inline void close_solver(Solver* solver) noexcept nogil:
    close_table(&solver.table)


cdef inline bint must_stop(Solver* solver) noexcept nogil:
    if solver.nodes < solver.next_poll:
        return False
    if solver.stopped or solver.nodes >= solver.node_limit:
        solver.stopped = True
    elif solver.interrupted != NULL and solver.interrupted():
        solver.stopped = True
    else:
        solver.next_poll = min(solver.nodes + NODES_BETWEEN_POLLS, solver.node_limit)
    return solver.stopped


cdef inline int last_trick_value(const Ending* ending, int seat) noexcept nogil:
    """Each seat has one card left."""
    cdef Trick trick = empty_trick()
    cdef int place
    for place in range(ending.rules.players):
        lay(ending, &trick, place == 0, seat, lowest_bit(ending.hands[seat]))
        seat = ending.left[seat]
    return ending.points_left if on_side(ending, trick.winner) else 0


cdef inline int search_card(
    Solver* solver, const Trick* before, int size, int seat, int card, int need
) noexcept nogil:
    """`size` is the number of cards in the trick before this one."""
    cdef Ending* ending = &solver.ending
    cdef const RuleSet* rules = ending.rules
    cdef Trick trick = before[0]
    cdef int value, won
    solver.nodes += 1
    lay(ending, &trick, size == 0, seat, card)
    take_out(ending, seat, card)
    if size + 1 < rules.players:
        value = search_follows(solver, &trick, size + 1, ending.left[seat], need)
    else:
        ending.tricks_left -= 1
        value = won = <int>trick_value(rules, &trick, ending.tricks_left == 0) * on_side(ending, trick.winner)
        if ending.tricks_left:
            value += search_tricks(solver, trick.winner, need - won)
        ending.tricks_left += 1
    put_back(ending, seat, card)
    return value


cdef inline int search_follows(
    Solver* solver, const Trick* trick, int size, int seat, int need
) noexcept nogil:
    cdef Ending* ending = &solver.ending
    cdef CardSet winning, cards = playable_cards(ending.rules, trick, ending.trumps, ending.hands[seat])
    cdef bint ours = on_side(ending, seat)
    cdef int card, value, best = 0 if ours else BEYOND_ALL_POINTS
    if not cards & (cards - 1):
        return search_card(solver, trick, size, seat, lowest_bit(cards), need)
    cards = distinct_choices(ending, trick, seat, cards)
    winning = winning_cards(ending, trick, size, seat)
    while cards and not must_stop(solver):
        card = next_follow(ending, cards, winning)
        cards ^= just(card)
        value = search_card(solver, trick, size, seat, card, need)
        if (value >= need) == ours:
            return value
        best = max(best, value) if ours else min(best, value)
    return best


cdef inline int search_leads(Solver* solver, int seat, int need, int* lead) noexcept nogil:
    """`lead` is the card to try first, if the seat has it, and becomes the one that settles the question."""
    cdef Ending* ending = &solver.ending
    cdef Trick trick = empty_trick()
    cdef CardSet cards = distinct_choices(ending, &trick, seat, ending.hands[seat])
    cdef bint ours = on_side(ending, seat)
    cdef signed char* recent = &solver.recent_leads[ending.tricks_left][seat]
    cdef int ranked[KINDS]
    cdef int card, count, value, best = 0 if ours else BEYOND_ALL_POINTS
    if lead[0] != NONE and cards & just(lead[0]):
        cards ^= just(lead[0])
        best = search_card(solver, &trick, 0, seat, lead[0], need)
        if (best >= need) == ours:
            return best
    count = rank_leads(ending, seat, cards, recent[0], ranked)
    while count and not must_stop(solver):
        card = take_best(ranked, count)
        count -= 1
        value = search_card(solver, &trick, 0, seat, card, need)
        if (value >= need) == ours:
            lead[0] = recent[0] = card
            return value
        best = max(best, value) if ours else min(best, value)
    return best


cdef inline int search_tricks(Solver* solver, int seat, int need) noexcept nogil:
    """The search between two tricks, with `seat` to lead."""
    cdef Ending* ending = &solver.ending
    cdef Entry entry
    cdef const Entry* known
    cdef const Pattern* pattern
    cdef int suit, value
    if ending.tricks_left == 1:
        return last_trick_value(ending, seat)
    entry.key = Key(1, 1)
    entry.key = stirred(entry.key, seat)
    entry.least, entry.most, entry.lead, entry.tricks = 0, ending.points_left, NONE, ending.tricks_left
    for suit in range(4):
        pattern = pattern_of(&solver.patterns, ending, suit)
        entry.key.low += pattern.key.low
        entry.key.high += pattern.key.high
        entry.least += pattern.won
        entry.most -= pattern.lost
    known = find_entry(&solver.table, entry.key)
    if known != NULL:
        entry = known[0]
    if entry.least >= need:
        return entry.least
    if entry.most < need:
        return entry.most
    value = search_leads(solver, seat, need, &entry.lead)
    if solver.stopped:  # Nothing was proved.
        return 0
    if value >= need:
        entry.least = value
    else:
        entry.most = value
    store_entry(&solver.table, &entry)
    return value


cdef inline int card_value(
    Solver* solver, const Trick* trick, int size, int seat, int card, int guess
) noexcept nogil:
    """Close in on the value from the guess, in steps that double."""
    cdef int least = 0, most = solver.ending.points_left + <int>trick.points
    cdef int need, bound, step = max(1, most // FIRST_STEPS)
    while least < most:
        need = min(max(guess, least + 1), most)
        bound = search_card(solver, trick, size, seat, card, need)
        if solver.stopped:
            break
        if bound >= need:
            least = bound
            guess = least + min(step, (most - least + 1) // 2)
        else:
            most = bound
            guess = most + 1 - min(step, (most - least + 1) // 2)
        step = min(2 * step, most)
    return least


cdef inline bint solve_cards(
    Solver* solver, const RuleSet* rules, const Deal* deal, int64_t node_limit, int* values
) noexcept nogil:
    """Set values[card], for each legal card, to the trick points still to come for the mover's side.

    The deal must be in the play, with no stock left. False, with the values unfinished, if that takes over
    `node_limit` nodes.
    """
    cdef Ending* ending = &solver.ending
    cdef Trick so_far = deal.table.trick
    cdef const Trick* trick = &so_far
    cdef int card, guess, seat = only_seat(deal.table.turn)
    cdef CardSet legal = legal_cards(rules, &deal.table, deal.seats[seat].hand.plane[0])
    cdef CardSet cards, distinct
    so_far.winner = max(seat_or_none(so_far.winner), 0)
    set_ending(ending, rules, deal)
    clear_patterns(&solver.patterns, ending)
    clear_table(&solver.table)
    memset(solver.recent_leads, NONE, sizeof(solver.recent_leads))
    solver.nodes, solver.next_poll, solver.node_limit, solver.stopped = 0, 0, node_limit, False
    cards, distinct = legal, distinct_choices(ending, trick, seat, legal)
    guess = (ending.points_left + <int>trick.points) // 2
    while cards and not solver.stopped:
        card = lowest_bit(cards)
        cards &= cards - 1
        if distinct & just(card):
            values[card] = card_value(solver, trick, deal.table.clock.trick_size, seat, card, guess)
            guess = values[card] + 1
        else:
            values[card] = values[highest_bit(legal & whole_suit(suit_of(card)) & (just(card) - 1))]
    return not solver.stopped and solver.nodes <= node_limit
