# The referee: one deal, from the auction to the score. Only `is_legal` checks a move.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from .auction cimport auction_is_over, least_bid_from, next_to_speak
from .bits cimport (
    ACE, EACH_RANK, KINDS, MAX_PLAYERS, NONE, TEN, Kinds, Mask, add_card, each_suit, highest, just,
    kinds_beyond, kinds_of, lowest, narrow, plus, remove_card, select, suit_kinds,
)
from .book cimport EACH_ALONE, FIRST_ACE, FIXED, LEFT_NEIGHBOUR, Book
from .meld cimport laid_down, marriages, meld_total
from .score cimport settle
from .state cimport (
    AUCTION, BID, BURY, BURYING, CONCEDE, GIVE, NAME, NAMING, OVER, PASS, PASSING, PLAY, TRICKS, Move, Seat,
    Seats, State, Table, Verb, everyone, left_of, seat_bit, value_of, verb_of,
)
from .trick cimport empty_trick, following_cards, join_trick, playable_cards, points_in, trick_value


cdef inline void hold(Seat* seat, Mask hand) noexcept nogil:
    seat.hand = hand
    seat.kinds = kinds_of(&hand)


cdef inline void begin(
    const Book* book, State* state, const Mask* hands, const Mask* widow, int dealer
) noexcept nogil:
    cdef Table* table = &state.table
    cdef int seat
    memset(state, 0, sizeof(State))
    for seat in range(book.players):
        hold(&state.seats[seat], hands[seat])
        table.spoke_over[seat] = NONE
    state.widow = widow[0]
    table.phase = AUCTION
    table.dealer = dealer
    table.turn = left_of(book, dealer)
    table.bidder = table.trump = table.partner = table.leader = NONE
    table.trick = empty_trick()
    table.tricks_left = book.hand_size
    table.unplayed = each_suit(book.deck)


# What may be done


cdef inline uint32_t nameable_suits(const Book* book, const Mask* hand) noexcept nogil:
    """A bit for each suit that this hand may name as trump."""
    cdef uint32_t suits = 0
    cdef int suit
    if not book.trump_needs_marriage:
        return 15
    for suit in range(4):
        suits |= (marriages(hand.suit[suit]) & 1) << suit
    return suits


cdef inline Kinds buriable_cards(const Book* book, const Mask* hand, const Mask* shown) noexcept nogil:
    return narrow(kinds_of(hand), kinds_beyond(hand, shown)) if book.bury_unmelded else kinds_of(hand)


cdef inline Verb verb_in(const Table* table) noexcept nogil:
    """The verb of the moves that `choices` offers."""
    if table.phase == TRICKS:
        return PLAY
    return NAME if table.phase == NAMING else GIVE if table.phase == PASSING else BURY


cdef inline uint32_t choices(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    """The suits or cards among which the seat on turn chooses, once the auction is over."""
    if table.phase == TRICKS:
        return playable_cards(book, &table.trick, table.trumps, seat.kinds)
    if table.phase == NAMING:
        return nameable_suits(book, &seat.hand)
    if table.phase == BURYING:
        return buriable_cards(book, &seat.hand, &table.shown[table.bidder])
    return seat.kinds if table.phase == PASSING else 0


cdef inline bint at_first_lead(const Book* book, const Table* table) noexcept nogil:
    return table.phase == TRICKS and table.tricks_left == book.hand_size and table.trick.size == 0


cdef inline bint may_concede(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    if table.phase == NAMING:
        return nameable_suits(book, &seat.hand) == 0
    return table.phase == BURYING or at_first_lead(book, table)


cdef inline bint is_legal(const Book* book, const Table* table, const Seat* seat, Move move) noexcept nogil:
    cdef Verb verb = verb_of(move)
    cdef int value = value_of(move)
    if table.phase == AUCTION:
        return verb == PASS or (verb == BID and value > 0 and least_bid_from(book, table, value) == value)
    if verb == CONCEDE:
        return may_concede(book, table, seat)
    return verb == verb_in(table) and 0 <= value < KINDS and choices(book, table, seat) & just(value) != 0


# Sides


cdef inline int seated_partner(const Book* book, int bidder) noexcept nogil:
    """The one seat that can be the partner, where the rules name a seat."""
    return left_of(book, left_of(book, bidder)) if book.partnership == FIXED else left_of(book, bidder)


cdef inline int find_partner(const Book* book, const uint32_t* trumps, int bidder) noexcept nogil:
    """`trumps` is each seat's word of the trump suit, as dealt."""
    cdef int seat = bidder, partner = NONE
    cdef uint32_t best = 0, ranks
    if book.partnership == FIXED:
        return seated_partner(book, bidder)
    if book.partnership == LEFT_NEIGHBOUR:
        seat = seated_partner(book, bidder)
        return seat if trumps[seat] & (1 << 4 * ACE | 1 << 4 * TEN) else NONE
    if book.partnership == FIRST_ACE:
        for _ in range(book.players - 1):
            seat = left_of(book, seat)
            ranks = highest((trumps[seat] & EACH_RANK) << 1 | 1)
            partner = select(ranks > best, seat, partner)
            best = max(best, ranks)
    return partner


cdef inline Seats side_with(const Book* book, int bidder, int partner) noexcept nogil:
    if book.partnership == FIXED:
        return (<Seats>0x55 << (bidder & 1)) & everyone(book)
    return seat_bit(bidder) | (0 if partner == NONE else seat_bit(partner))


cdef inline void take_sides(const Book* book, Table* table, int partner) noexcept nogil:
    cdef Seats bidding = side_with(book, table.bidder, partner)
    cdef int seat
    table.partner, table.bidding_side = partner, bidding
    for seat in range(MAX_PLAYERS):
        table.side[seat] = select(bidding & seat_bit(seat), bidding, everyone(book) ^ bidding)
        if book.partnership == EACH_ALONE:
            table.side[seat] = seat_bit(seat)


# The steps of a deal, last first


cdef inline void finish(const Book* book, State* state) noexcept nogil:
    state.table.phase = OVER
    state.table.turn = NONE
    settle(book, &state.table)


cdef inline void begin_trick(const Book* book, Table* table, int leader) noexcept nogil:
    table.phase = TRICKS
    table.trick = empty_trick()
    table.turn = table.leader = leader
    table.waiting = everyone(book)


cdef inline void end_trick(const Book* book, State* state) noexcept nogil:
    cdef Table* table = &state.table
    table.tricks_left -= 1
    table.taken[table.trick.winner] += trick_value(book, &table.trick, table.tricks_left == 0)
    begin_trick(book, table, table.trick.winner)
    if table.tricks_left == 0:
        if book.widow:
            table.taken[table.bidder] += points_in(book, &state.seats[table.bidder].put_away)
        finish(book, state)


cdef inline void lay_card(const Book* book, State* state, int card) noexcept nogil:
    """Play a card, but leave a full trick on the table."""
    cdef Table* table = &state.table
    cdef int turn = table.turn
    cdef Seat* seat = &state.seats[turn]
    cdef Kinds follows = just(card) & following_cards(book, &table.trick, table.trumps)
    cdef Seats void = select(follows, 0, seat_bit(turn))
    table.void[lowest(table.trick.led)] |= void
    if book.must_trump:
        table.void[table.trump] |= select(just(card) & table.trumps, 0, void)
    seat.kinds ^= remove_card(&seat.hand, card)
    remove_card(&table.unplayed, card)
    join_trick(&table.trick, table.trumps, card, turn, book.card_points[card])
    table.waiting ^= seat_bit(turn)
    table.turn = left_of(book, turn)


cdef inline void put_away(Seat* seat, int card) noexcept nogil:
    seat.kinds ^= remove_card(&seat.hand, card)
    add_card(&seat.put_away, card)


cdef inline void bury(const Book* book, State* state, int card) noexcept nogil:
    put_away(&state.seats[state.table.bidder], card)
    state.table.cards_to_move -= 1
    if state.table.cards_to_move == 0:
        begin_trick(book, &state.table, state.table.bidder)


cdef inline void show_meld(const Book* book, State* state) noexcept nogil:
    cdef Table* table = &state.table
    cdef int seat
    for seat in range(book.players):
        table.meld[seat] = meld_total(&book.melds, &state.seats[seat].hand, table.trump)
        table.shown[seat] = laid_down(&book.melds, &state.seats[seat].hand, table.trump)
    table.melded = True
    if book.widow:
        table.phase, table.turn, table.cards_to_move = BURYING, table.bidder, book.widow
    else:
        begin_trick(book, table, table.bidder)


cdef inline void give(const Book* book, State* state, int card) noexcept nogil:
    cdef Table* table = &state.table
    cdef Seat* giver = &state.seats[table.turn]
    cdef Seat* taker = &state.seats[table.bidder + table.partner - table.turn]
    if table.turn == table.partner:
        put_away(giver, card)
    else:
        giver.kinds ^= remove_card(&giver.hand, card)
    add_card(&taker.hand, card)
    taker.kinds |= just(card)
    table.cards_to_move -= 1
    if table.cards_to_move == book.passing:
        table.turn = table.bidder
    elif table.cards_to_move == 0:
        show_meld(book, state)


cdef inline void take_widow(State* state) noexcept nogil:
    cdef Seat* bidder = &state.seats[state.table.bidder]
    hold(bidder, plus(&bidder.hand, &state.widow))
    state.table.widow_taken = True


cdef inline void choose_sides(const Book* book, State* state) noexcept nogil:
    cdef Table* table = &state.table
    cdef uint32_t trumps[MAX_PLAYERS]
    cdef int seat
    for seat in range(MAX_PLAYERS):
        trumps[seat] = state.seats[seat].hand.suit[table.trump]
    take_sides(book, table, find_partner(book, trumps, table.bidder))


cdef inline void name_trump(const Book* book, State* state, int suit) noexcept nogil:
    cdef Table* table = &state.table
    table.trump, table.trumps = suit, suit_kinds(suit)
    choose_sides(book, state)
    if book.trump_before_widow:
        take_widow(state)
    if book.passing and table.partner != NONE:
        table.phase, table.turn, table.cards_to_move = PASSING, table.partner, 2 * book.passing
    else:
        show_meld(book, state)


cdef inline void award_contract(const Book* book, State* state, int bidder, int bid) noexcept nogil:
    cdef Table* table = &state.table
    table.phase, table.turn, table.bidder, table.bid = NAMING, bidder, bidder, bid
    take_sides(book, table, seated_partner(book, bidder) if book.partnership == FIXED else NONE)
    if not book.trump_before_widow:
        take_widow(state)


cdef inline void speak(const Book* book, State* state, int bid) noexcept nogil:
    """A bid of 0 is a pass."""
    cdef Table* table = &state.table
    table.spoke_over[table.turn] = table.bidder
    if bid:
        table.bid = table.last_bid[table.turn] = bid
        table.bidder = table.turn
    else:
        table.passed |= seat_bit(table.turn)
        table.passed_at[table.turn] = max(table.bid, book.min_bid)
    table.spoken += 1
    if not auction_is_over(book, table):
        table.turn = next_to_speak(book, table)
    elif table.bid:
        award_contract(book, state, table.bidder, table.bid)
    elif book.redeal:
        finish(book, state)
    else:
        award_contract(book, state, table.dealer, book.min_bid)


cdef inline void make_move(const Book* book, State* state, Move move) noexcept nogil:
    cdef Verb verb = verb_of(move)
    if verb == PLAY:
        lay_card(book, state, value_of(move))
        if not state.table.waiting:
            end_trick(book, state)
    elif verb == PASS or verb == BID:
        speak(book, state, value_of(move))
    elif verb == NAME:
        name_trump(book, state, value_of(move))
    elif verb == GIVE:
        give(book, state, value_of(move))
    elif verb == BURY:
        bury(book, state, value_of(move))
    else:
        state.table.conceded = True
        finish(book, state)
