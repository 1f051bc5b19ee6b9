# What each event does. A deal is its events folded, one after another, into the table and the seats.
#
# An event is a seat's move, or something that the referee announces; the table's step says which.
# `fold_table` reads only what everyone sees, and `fold_seat` only what that seat sees. So a view, which
# has one seat and is not told the rest, is made by the same two functions as a whole deal.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from ..cards.cards cimport Cards, add_cards, only_when, plus, remove_cards, repeated
from ..cards.cardset cimport ALL_CARDS, CardSet, just, suit_mates
from ..cards.word cimport YES, Word, first_lane, lowest_bit, unless, when
from .auction cimport speak
from .notes cimport note_bid, note_card, note_shown, note_trick
from .ruleset cimport DIX, RuleSet
from .sides cimport Seats, left_of, one_seat, only_seat
from .steps cimport begin_trick, count_events, enter_stage
from .stock cimport dix_card, has_stock, lift_card, table_card, table_meld
from .table cimport (
    AUCTION, BURYING, CALLING, CONCEDE, DECLARING, DRAW, DRAWING, EXCHANGE_DIX, FINDING_PARTNER, GIVING, MOON,
    NAMING, OPENING, RETURNING, SHOWING_MELD, STOCK_TRICK, TAKING_WIDOW, TRICKS, TURNING_TRUMP, Seat, Step,
    Stock, Table,
)
from .trick cimport join_trick, points_of, suits_shown_out, trick_value


# What an event holds at each step:
#
# step              value                cards
# a seat's move     the Move             for a meld, those that it newly tables
# TAKING_WIDOW                           the widow
# FINDING_PARTNER   the seat, or 0
# SHOWING_MELD      the points           those that the seat on turn lays down
# TURNING_TRUMP     the card
# DRAWING           the card
ctypedef struct RawEvent:
    Word value
    Cards cards


cdef inline void begin_table(
    const RuleSet* rules, Table* table, Seats dealer, bint takes_notes
) noexcept nogil:
    memset(<void*>table, 0, sizeof(Table) - (0 if has_stock(rules) else sizeof(Stock)))
    table.playing, table.dealer, table.leader = YES, dealer, left_of(rules, dealer, 1)
    table.unplayed = repeated(rules.deck, rules.copies)
    table.clock.tricks_left, table.clock.takes_notes = rules.tricks, takes_notes
    table.stock.size = rules.stock
    begin_trick(rules, table)
    enter_stage(rules, table, 0)


cdef inline Seats witnesses(const RuleSet* rules, const Table* table) noexcept nogil:
    """Who sees the cards of the next event."""
    cdef Step step = table.clock.step
    if step == GIVING or step == RETURNING:
        return table.bidder | table.partner
    if step == BURYING or (step == TAKING_WIDOW and not rules.widow_shown):
        return table.bidder
    if step == DRAWING and table.stock.size > 1:
        return table.turn
    return rules.everyone


# The table


cdef inline void hear_bid(const RuleSet* rules, Table* table, Word move) noexcept nogil:
    if table.clock.takes_notes:
        note_bid(rules, table, move & ALL_CARDS)
    speak(rules, table, move)


cdef inline void end_trick(const RuleSet* rules, Table* table) noexcept nogil:
    cdef Word won, points
    cdef int seat
    table.clock.tricks_left -= 1
    points = trick_value(rules, &table.trick, table.clock.tricks_left == 0)
    for seat in range(rules.players):
        won = when(table.trick.winner & one_seat(seat), YES)
        table.taken[seat] += won & points
        table.tricks_won[seat] -= won
    if table.clock.takes_notes:
        note_trick(table, points)
    table.leader = table.trick.winner
    begin_trick(rules, table)


cdef inline void play_card(const RuleSet* rules, Table* table, CardSet card) noexcept nogil:
    cdef bint leads = table.clock.trick_size == 0
    if table.clock.takes_notes:
        note_card(rules, table, card)
    if has_stock(rules) and table.stock.size:
        lift_card(rules, &table.stock.tabled[only_seat(table.turn)], lowest_bit(first_lane(card)))
    elif not leads:
        table.voids |= table.turn & suits_shown_out(rules, &table.trick, table.trumps, card)
    remove_cards(&table.unplayed, card, rules.copies)
    join_trick(&table.trick, leads, table.trumps, card, table.turn, points_of(rules, card))
    table.waiting ^= table.turn
    table.turn = left_of(rules, table.turn, 1)
    table.clock.trick_size += 1
    if table.clock.trick_size == rules.players:
        end_trick(rules, table)


cdef inline void hear_concession(Table* table, Word move) noexcept nogil:
    table.conceded |= when(move & CONCEDE, table.turn)
    table.playing = unless(table.conceded, table.playing)
    table.turn &= table.playing


cdef inline void see_meld(const RuleSet* rules, Table* table, const RawEvent* event) noexcept nogil:
    cdef int seat = table.clock.events
    table.meld[seat], table.shown[seat] = when(table.turn, event.value), only_when(table.turn, &event.cards)
    table.melded = table.turn
    table.notes.bidders_meld += when(table.turn & table.bidding_side, event.value)
    note_shown(table, seat, &table.shown[seat])
    table.turn = left_of(rules, table.turn, 1)


cdef inline void score_dix(const RuleSet* rules, Table* table) noexcept nogil:
    table.meld[only_seat(table.turn)] += rules.melds.points[DIX][1]


cdef inline void turn_trump(const RuleSet* rules, Table* table, CardSet card) noexcept nogil:
    table.stock.turned, table.trumps = first_lane(card), suit_mates(card)
    if table.stock.turned == just(dix_card(rules, table)):
        score_dix(rules, table)


cdef inline void take_turned_card(Table* table, uint32_t instead) noexcept nogil:
    cdef Cards taken = repeated(table.stock.turned, 1)
    note_shown(table, only_seat(table.turn), &taken)
    table.stock.tabled[only_seat(table.turn)].known[lowest_bit(table.stock.turned)] += 1
    table.stock.turned = instead


cdef inline void declare(const RuleSet* rules, Table* table, const RawEvent* event) noexcept nogil:
    cdef Stock* stock = &table.stock
    cdef uint32_t move = first_lane(event.value)
    cdef int seat = only_seat(table.turn), nine = dix_card(rules, table)
    if move == DRAW:
        table.turn, stock.has_melded = 0, False
    elif move == EXCHANGE_DIX:
        score_dix(rules, table)
        if stock.turned == just(nine):
            table_card(&stock.tabled[seat], nine)
        else:
            take_turned_card(table, just(nine))
    else:
        table.meld[seat] += table_meld(rules, &stock.tabled[seat], move, &event.cards)
        note_shown(table, seat, &event.cards)
        stock.has_melded = True


cdef inline void see_draw(const RuleSet* rules, Table* table) noexcept nogil:
    table.stock.size -= 1
    if not table.stock.size:
        take_turned_card(table, 0)
        memset(table.stock.tabled, 0, sizeof(table.stock.tabled))
    table.turn = left_of(rules, table.turn, 1)


cdef inline void fold_table(const RuleSet* rules, Table* table, const RawEvent* event) noexcept nogil:
    cdef Step step = table.clock.step
    cdef Word value = when(table.turn, event.value)
    if step == TRICKS or step == STOCK_TRICK:
        play_card(rules, table, value)
    elif step == AUCTION:
        hear_bid(rules, table, value)
    elif step == TAKING_WIDOW:
        table.saw_widow = when(table.turn, witnesses(rules, table))
    elif step == NAMING:
        table.trumps = suit_mates(value & 15)
        hear_concession(table, value)
    elif step == CALLING:
        table.called = value
    elif step == FINDING_PARTNER:
        table.partner = value
        table.bidding_side |= value
    elif step == SHOWING_MELD:
        see_meld(rules, table, event)
    elif step == BURYING or step == OPENING:
        table.moon |= value & MOON
        hear_concession(table, value)
    elif has_stock(rules):
        if step == TURNING_TRUMP:
            turn_trump(rules, table, value)
        elif step == DECLARING:
            declare(rules, table, event)
        else:
            see_draw(rules, table)
    count_events(rules, table, 1)


# A seat


cdef inline Seats hands_changed(const Table* table) noexcept nogil:
    """The seats that the next event can change."""
    if table.clock.step in (AUCTION, NAMING, CALLING, FINDING_PARTNER, SHOWING_MELD, OPENING):
        return 0
    if table.clock.step in (GIVING, RETURNING):
        return table.bidder | table.partner
    return table.turn


cdef inline void fold_seat(
    const RuleSet* rules, const Table* table, Seats who, Seat* seat, const RawEvent* event
) noexcept nogil:
    """Call this before `fold_table`, since it reads the table as it was before the event."""
    cdef Step step = table.clock.step
    cdef CardSet card = when(table.turn, event.value & ALL_CARDS), own = when(table.turn & who, card)
    cdef CardSet received
    cdef Cards widow
    if step == TRICKS or step == STOCK_TRICK or step == BURYING:
        remove_cards(&seat.hand, own, rules.copies)
        if step == BURYING and table.clock.takes_notes:
            add_cards(&seat.secrets.buried, own)
    elif step == GIVING or step == RETURNING:
        remove_cards(&seat.hand, own, rules.copies)
        add_cards(&seat.given, own)
        received = when(witnesses(rules, table) & who & ~table.turn, card)
        add_cards(&seat.hand, received)
        seat.secrets.sent = (seat.secrets.sent | own) & ~received
    elif step == TAKING_WIDOW:
        widow = only_when(table.turn & who, &event.cards)
        seat.hand = plus(&seat.hand, &widow)
    elif has_stock(rules) and first_lane(table.turn & who):
        if step == DRAWING:
            add_cards(&seat.hand, card)
        elif step == DECLARING and first_lane(event.value) == EXCHANGE_DIX:
            remove_cards(&seat.hand, just(dix_card(rules, table)), rules.copies)
            add_cards(&seat.hand, table.stock.turned)
