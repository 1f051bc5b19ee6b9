# Which bids may be spoken, who speaks next, and who gets the contract.

from ..cards.cards cimport Cards, size_among
from ..cards.cardset cimport NINE, narrow, whole_rank
from ..cards.word cimport Word, any_lane, choose, least, less, most, quotient, same, unless, when
from .ruleset cimport BidRange, RuleSet
from .sides cimport Seats, first_seat, has_partnerships, one_seat, seated_partner, team_of
from .table cimport MISDEAL, Move, Table


cdef inline Word down_to_step(Word amount, int step) noexcept nogil:
    return amount if step == 1 else quotient(amount, step) * step


cdef inline Word least_bid_from(const RuleSet* rules, const Table* table, Word amount) noexcept nogil:
    """The lowest legal bid of `amount` or more, or 0 if there is none."""
    cdef const BidRange* bids
    cdef Word bid = 0, within
    cdef int index
    amount = most(amount, table.bid + 1)
    for index in range(rules.bid_range_count - 1, -1, -1):
        bids = &rules.bid_ranges[index]
        within = least(most(amount, bids.first), bids.last)
        bid = choose(less(bids.last, amount), bid, down_to_step(within + (bids.step - 1), bids.step))
    return unless(unless(table.bid, less(rules.max_opening_bid, bid)), bid)


cdef inline Word greatest_bid_to(const RuleSet* rules, const Table* table, Word amount) noexcept nogil:
    """The highest legal bid of `amount` or less, or 0 if there is none."""
    cdef const BidRange* bids
    cdef Word bid = 0
    cdef int index
    amount = choose(table.bid, amount, least(amount, rules.max_opening_bid))
    for index in range(rules.bid_range_count):
        bids = &rules.bid_ranges[index]
        bid = choose(
            less(amount, bids.first), bid, down_to_step(least(most(amount, 0), bids.last), bids.step)
        )
    return bid & less(table.bid, bid)


cdef inline Word has_misdeal(const RuleSet* rules, const Cards* hand) noexcept nogil:
    if not rules.misdeal_nines:
        return 0
    return ~less(size_among(hand, whole_rank(NINE)), rules.misdeal_nines)


cdef inline Word is_first_turn(const Table* table) noexcept nogil:
    return table.turn & ~table.spoken


cdef inline Seats still_bidding(const RuleSet* rules, const Table* table) noexcept nogil:
    return ~table.passed & rules.everyone


cdef inline Seats next_to_speak(const RuleSet* rules, const Table* table) noexcept nogil:
    """The seat that speaks next, or nobody if the auction is over."""
    cdef Seats seats = still_bidding(rules, table) & ~table.bidder
    if rules.one_round:
        seats &= ~table.spoken
    cdef Seats later = ~(table.turn | (table.turn - 1))
    return when(table.turn & table.playing, first_seat(narrow(seats, later)))


cdef inline void award_contract(const RuleSet* rules, Table* table, Seats bidder, Word bid) noexcept nogil:
    table.bid, table.bidder, table.leader = bid, bidder, bidder
    table.bidding_side, table.partner = team_of(rules, bidder), seated_partner(rules, bidder)


cdef inline void close_auction(const RuleSet* rules, Table* table) noexcept nogil:
    if rules.redeal:
        table.playing = when(table.bid, table.playing)
    cdef Seats bidder = table.playing & choose(table.bid, table.bidder, table.dealer)
    award_contract(rules, table, bidder, table.playing & choose(table.bid, table.bid, same(rules.stuck_bid)))


cdef inline void speak(const RuleSet* rules, Table* table, Move move) noexcept nogil:
    cdef Seats turn = table.turn
    cdef Word bid = when(turn, move & ~MISDEAL)
    cdef int seat
    if has_partnerships(rules):
        for seat in range(rules.players):
            table.spoke_over[seat] = choose(turn & one_seat(seat), table.bidder, table.spoke_over[seat])
    table.bid, table.bidder = most(bid, table.bid), choose(bid, turn, table.bidder)
    table.spoken |= turn
    table.passed |= unless(move, turn)
    table.misdeal |= when(move & MISDEAL, turn)
    table.playing = unless(table.misdeal, table.playing)
    table.turn = next_to_speak(rules, table)
    if not any_lane(table.turn):
        close_auction(rules, table)
