# The compiled players, and a deal played out by them.

from libc.stdint cimport uint32_t, uint64_t

from ..rules.auction cimport least_bid_from
from ..rules.bits cimport MAX_PLAYERS, NONE, lowest, popcount
from ..rules.book cimport Book
from ..rules.deal cimport at_first_lead, choices, end_trick, lay_card, make_move, speak, verb_in
from ..rules.random cimport PLAYING, Random, below, stream
from ..rules.state cimport (
    AUCTION, BID, BURY, BURYING, CONCEDE, GIVE, NAME, NAMING, OVER, PASS, PASSING, PLAY, TRICKS, Move, Seat,
    State, Table, move_of,
)
from ..rules.trick cimport playable_cards
from .bidding cimport Limit, choose_bid, choose_trump, is_hopeless, limit_of
from .cardplay cimport choose_follow, choose_lead
from .exchange cimport choose_bury, choose_for_bidder, choose_for_partner


ctypedef struct Player:
    bint at_random  # or else by rule, which needs the Book's experience
    Random random
    Limit limit  # of the hand in this auction; its bid is NONE until it is first needed


cdef inline Player rule_player() noexcept nogil:
    cdef Player player
    player.at_random = False
    player.random.state = [0, 0, 0, 0]
    player.limit = Limit(NONE, 0, 0)
    return player


cdef inline Player random_player(uint64_t seed, uint64_t deal, int seat) noexcept nogil:
    cdef Player player = rule_player()
    player.at_random = True
    player.random = stream(seed, PLAYING, deal * MAX_PLAYERS + seat)
    return player


cdef inline int any_of(Random* random, uint32_t bits) noexcept nogil:
    for _ in range(below(random, popcount(bits))):
        bits &= bits - 1
    return lowest(bits)


cdef inline int choose_call(
    const Book* book, const Table* table, const Seat* seat, Player* player
) noexcept nogil:
    """The bid, or 0 to pass."""
    if player.at_random:
        return least_bid_from(book, table, 0) if below(&player.random, 2) else 0
    if player.limit.bid == NONE:
        player.limit = limit_of(book, &seat.hand)
    return choose_bid(book, table, player.limit)


cdef inline Move random_move(
    const Book* book, const Table* table, const Seat* seat, Random* random
) noexcept nogil:
    cdef uint32_t options = choices(book, table, seat)
    return move_of(verb_in(table), any_of(random, options)) if options else move_of(CONCEDE, 0)


cdef inline int rule_card(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    if table.trick.size == 0:
        return choose_lead(book, table, seat)
    return choose_follow(book, table, seat, playable_cards(book, &table.trick, table.trumps, seat.kinds))


cdef inline Move rule_move(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    cdef int suit
    if table.phase == NAMING:
        suit = choose_trump(book, table, seat)
        return move_of(CONCEDE, 0) if suit == NONE else move_of(NAME, suit)
    if table.phase == PASSING:
        if table.turn == table.bidder:
            return move_of(GIVE, choose_for_partner(book, table, seat))
        return move_of(GIVE, choose_for_bidder(book, table, seat))
    if table.phase == BURYING:
        return move_of(BURY, choose_bury(book, table, seat, choices(book, table, seat)))
    if at_first_lead(book, table) and is_hopeless(book, table, seat):
        return move_of(CONCEDE, 0)
    return move_of(PLAY, rule_card(book, table, seat))


cdef inline Move choose_move(
    const Book* book, const Table* table, const Seat* seat, Player* player
) noexcept nogil:
    cdef int bid
    if table.phase == AUCTION:
        bid = choose_call(book, table, seat, player)
        return move_of(BID if bid else PASS, bid)
    if player.at_random:
        return random_move(book, table, seat, &player.random)
    return rule_move(book, table, seat)


cdef inline void take_turn(const Book* book, State* state, Player* players) noexcept nogil:
    cdef int turn = state.table.turn
    make_move(book, state, choose_move(book, &state.table, &state.seats[turn], &players[turn]))


cdef inline bint is_before_play(const Book* book, const Table* table) noexcept nogil:
    """Whether the deal goes on, and might yet be conceded."""
    return table.phase < TRICKS or at_first_lead(book, table)


cdef inline void play_to_first_lead(const Book* book, State* state, Player* players) noexcept nogil:
    """Or to the end of a deal that has no tricks."""
    cdef int turn
    while state.table.phase == AUCTION:  # Most turns before the play are these, so they skip the dispatch.
        turn = state.table.turn
        speak(book, state, choose_call(book, &state.table, &state.seats[turn], &players[turn]))
    while state.table.phase < TRICKS:
        take_turn(book, state, players)


cdef inline void play_tricks_by_rule(const Book* book, State* state) noexcept nogil:
    """Play the rest of the tricks among rule players, none of whom concedes."""
    cdef Table* table = &state.table
    cdef const Seat* seat
    while table.phase == TRICKS:
        while table.tricks_left == 1 and table.waiting:  # There is no choice left.
            lay_card(book, state, lowest(state.seats[table.turn].kinds))
        if table.trick.size == 0:
            lay_card(book, state, choose_lead(book, table, &state.seats[table.turn]))
        while table.waiting:
            seat = &state.seats[table.turn]
            lay_card(book, state, choose_follow(
                book, table, seat, playable_cards(book, &table.trick, table.trumps, seat.kinds)))
        end_trick(book, state)


cdef inline void play_out(const Book* book, State* state, Player* players) noexcept nogil:
    """Play the deal to its end, with a player for each seat."""
    cdef bint any_at_random = False
    cdef int seat
    for seat in range(book.players):
        any_at_random |= players[seat].at_random
    play_to_first_lead(book, state, players)
    while state.table.phase != OVER and (any_at_random or at_first_lead(book, &state.table)):
        take_turn(book, state, players)
    play_tricks_by_rule(book, state)
