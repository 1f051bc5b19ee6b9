# What the seat on turn may do. It depends only on the table and that seat's own hand.

from libc.stdint cimport uint32_t

from ..cards.cards cimport Cards, beyond, include_when, no_cards
from ..cards.cardset cimport KING, QUEEN, CardSet, narrow
from ..cards.word cimport Word, first_lane, same, when
from .auction cimport has_misdeal, is_first_turn, least_bid_from
from .ruleset cimport RuleSet
from .sides cimport one_seat
from .stock cimport NO_OBSTACLE, has_dix, has_stock, obstacle_to
from .table cimport (
    AUCTION, BURYING, CALLING, CONCEDE, DECLARING, DRAW, EXCHANGE_DIX, GIVING, MELD, MISDEAL, MOON, NAMING,
    OPENING, PASS, PLAY_ON, RETURNING, STOCK_TRICK, TRICKS, Step, Table,
)
from .trick cimport playable_cards


cdef inline Word nameable_suits(const RuleSet* rules, const Cards* hand) noexcept nogil:
    """A bit for each suit that this hand may name as trump."""
    if not rules.trump_needs_marriage:
        return 15
    return hand.plane[0] >> 4 * KING & hand.plane[0] >> 4 * QUEEN & 15


cdef inline CardSet buriable_cards(
    const RuleSet* rules, const Table* table, const Cards* hand
) noexcept nogil:
    cdef Cards shown = no_cards()
    cdef int seat
    if not rules.bury_unmelded:
        return hand.plane[0]
    for seat in range(rules.players):
        include_when(table.bidder & one_seat(seat), &shown, &table.shown[seat])
    return narrow(hand.plane[0], beyond(hand, &shown, rules.copies))


cdef inline CardSet first_leads(const RuleSet* rules, CardSet trumps, CardSet hand) noexcept nogil:
    return narrow(hand, trumps) if rules.lead_trump else hand


cdef inline CardSet legal_cards(const RuleSet* rules, const Table* table, CardSet hand) noexcept nogil:
    """The cards of the hand that may be played to the trick."""
    if has_stock(rules) and table.stock.size:
        return hand
    if table.clock.trick_size:
        return playable_cards(rules, &table.trick, table.trumps, hand)
    return first_leads(rules, table.trumps, hand) if table.clock.tricks_left == rules.tricks else hand


cdef inline Word choices(const RuleSet* rules, const Table* table, const Cards* hand) noexcept nogil:
    """A bit for each legal move. A pass, a bid, a meld and playing on have no bit, and are left out."""
    cdef Step step = table.clock.step
    if step == TRICKS or step == STOCK_TRICK:
        return legal_cards(rules, table, hand.plane[0])
    if step == AUCTION:
        return when(is_first_turn(table), has_misdeal(rules, hand) & MISDEAL)
    if step == NAMING:
        return narrow(nameable_suits(rules, hand) | CONCEDE, 15)
    if step == CALLING:
        return rules.deck
    if step == GIVING or step == RETURNING:
        return hand.plane[0]
    if step == BURYING:
        return buriable_cards(rules, table, hand) | CONCEDE
    if step == OPENING:
        return same(CONCEDE | (MOON if rules.moon else 0))
    if has_stock(rules) and step == DECLARING:
        return same(DRAW | (EXCHANGE_DIX if has_dix(rules, table, hand) else 0))
    return 0


cdef inline Word choices_with_leads(
    const RuleSet* rules, const Table* table, const Cards* hand
) noexcept nogil:
    """Like `choices`, but at the opening it adds the first leads, since a player plays on by leading."""
    cdef Word options = choices(rules, table, hand)
    return options | legal_cards(rules, table, hand.plane[0]) if table.clock.step == OPENING else options


cdef inline bint is_legal(
    const RuleSet* rules, const Table* table, const Cards* hand, uint32_t move
) noexcept nogil:
    """Not for lanes. The move must be of the kind that the step takes."""
    if table.clock.step == AUCTION and move < CONCEDE:
        return move == PASS or first_lane(least_bid_from(rules, table, move)) == move
    if table.clock.step == OPENING and move == PLAY_ON:
        return True
    if table.clock.step == DECLARING and move & MELD:
        return obstacle_to(rules, table, hand, move) == NO_OBSTACLE
    return first_lane(choices_with_leads(rules, table, hand)) & move != 0
