# Keeps the table's Notes: what anyone who has followed the deal can tell. No rule depends on them.

from ..cards.cards cimport Cards
from ..cards.cardset cimport ACE, EACH_NIBBLE, CardSet, below, suit_mates, whole_rank
from ..cards.word cimport Word, choose, unless, when
from .auction cimport is_first_turn
from .ruleset cimport RuleSet
from .sides cimport Seats, is_among, one_seat, side_of
from .table cimport TRICKS, Notes, Table
from .trick cimport playable_cards, suits_shown_out


cdef inline void note_bid(const RuleSet* rules, Table* table, Word bid) noexcept nogil:
    cdef Notes* notes = &table.notes
    cdef Seats bidder = when(bid, table.turn), opener = bidder & is_first_turn(table)
    cdef int seat
    notes.have_bid |= bidder
    for seat in range(rules.players):
        notes.last_bid[seat] = choose(bidder & one_seat(seat), bid, notes.last_bid[seat])
        if table.clock.events < rules.players:
            notes.first_bid[seat] |= when(opener & one_seat(seat), bid)
            notes.first_over[seat] |= when(opener & one_seat(seat), table.bid)


cdef inline void note_shown(Table* table, int seat, const Cards* cards) noexcept nogil:
    table.notes.holds[seat] |= cards.plane[0]
    table.notes.holds_twice[seat] |= cards.plane[1]


cdef inline CardSet cards_ruled_out(const RuleSet* rules, const Table* table, CardSet card) noexcept nogil:
    """Cards that the player cannot hold, since with one of them this play would be illegal.

    It finds most such cards, not all.
    """
    cdef CardSet higher = table.trick.beating & suit_mates(card)
    cdef CardSet instead = playable_cards(rules, &table.trick, table.trumps, card | higher)
    return suits_shown_out(rules, &table.trick, table.trumps, card) | unless(instead & card, higher)


cdef inline CardSet cards_passed_over(
    const RuleSet* rules, const Table* table, CardSet card, Word losing
) noexcept nogil:
    """A careful player heads a trick or loses it as cheaply as it can, and gives its own side a counter."""
    cdef CardSet beating = table.trick.beating
    cdef CardSet counters = suit_mates(card) & rules.counters & ~whole_rank(ACE) & ~beating
    return choose(card & beating, below(card) & beating,
                  choose(losing, below(card), unless(card & rules.counters, counters)))


cdef inline void note_card(const RuleSet* rules, Table* table, CardSet card) noexcept nogil:
    cdef Notes* notes = &table.notes
    cdef CardSet lacking = 0, unlikely = 0, own
    cdef Word losing, on_turn
    cdef int seat
    if table.clock.trick_size == 0:
        notes.opened |= table.turn & suit_mates(card)
    elif table.clock.step == TRICKS:
        lacking = cards_ruled_out(rules, table, card)
        losing = table.trick.winner & ~side_of(rules, table.bidding_side, table.turn)
        unlikely = cards_passed_over(rules, table, card, losing)
        notes.thin |= when(
            losing, when(card & rules.counters & ~table.trick.beating, table.turn & suit_mates(card))
        )
    if rules.passing:
        notes.bidder_played |= when(table.turn & table.bidder, card)
        notes.partner_played |= when(table.turn & table.partner, card)
    notes.trumps_played += when(card & table.trumps, table.turn & EACH_NIBBLE)
    for seat in range(rules.players):
        on_turn = is_among(seat, table.turn)
        own = on_turn & card
        notes.lacks[seat] |= on_turn & lacking
        notes.unlikely[seat] |= on_turn & unlikely
        notes.holds[seat] &= ~own | notes.holds_twice[seat]
        notes.holds_twice[seat] &= ~own


cdef inline void note_trick(Table* table, Word points) noexcept nogil:
    table.notes.all_taken += points
    table.notes.bidders_taken += when(table.trick.winner & table.bidding_side, points)
