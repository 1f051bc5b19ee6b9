# What the seat on turn can work out about the other hands and the contract, before it plays or buries a card.

from ...cards.cards cimport Cards, minus_within
from ...cards.cardset cimport CardSet
from ...cards.word cimport Word, choose, clamped, less, most, one_if, quotient, same, when
from ...rules.ruleset cimport RuleSet
from ...rules.score cimport SideTotals, totals_of
from ...rules.sides cimport Seats, is_among, left_of, right_of, seats_marked, side_of
from ...rules.table cimport Notes, Table
from ..player cimport Sight


# Foes and friends are those who are still to play to the trick.
ctypedef struct Reading:
    Cards unseen
    Seats side, foes, friends, next, last, no_trumps
    CardSet foes_may_hold, foes_hold, friends_may_hold, friends_hold, next_may_hold, own_shown
    CardSet foes_likely, friends_likely  # what they may hold, if they have played with care
    CardSet sent  # passed to the partner, who has played no such card since
    Word role  # 0 for a defender, 1 for the bidder's partner and 2 for the bidder
    Word ours  # whether the side is winning the trick


cdef inline void read_table(const Sight* sight, Reading* reading) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef const Notes* notes = &table.notes
    cdef CardSet possible, certain, likely, foe, friend
    cdef int seat
    reading.unseen = minus_within(&table.unplayed, sight.hand, rules.copies)
    if rules.widow:
        reading.unseen = minus_within(&reading.unseen, &sight.secrets.buried, rules.copies)
    reading.side = side_of(rules, table.bidding_side, table.turn)
    reading.foes, reading.friends = table.waiting & ~reading.side, table.waiting & reading.side & ~table.turn
    reading.next = left_of(rules, table.turn, 1) & table.waiting
    reading.last = right_of(rules, table.leader) & ~table.turn
    reading.no_trumps = seats_marked(table.voids & table.trumps)
    reading.role = one_if(table.turn & table.bidding_side) + one_if(table.turn & table.bidder)
    reading.ours = reading.side & table.trick.winner
    reading.foes_may_hold = reading.foes_hold = reading.friends_may_hold = reading.friends_hold = 0
    reading.foes_likely = reading.friends_likely = reading.next_may_hold = reading.own_shown = 0
    reading.sent = 0
    if rules.passing:
        reading.sent = sight.secrets.sent & reading.unseen.plane[0] & ~choose(
            table.turn & table.bidder, notes.partner_played, notes.bidder_played)
        reading.friends_hold = when(reading.friends & (table.bidder | table.partner), reading.sent)
    for seat in range(rules.players):
        foe, friend = is_among(seat, reading.foes), is_among(seat, reading.friends)
        possible = reading.unseen.plane[0] & ~notes.lacks[seat]
        certain, likely = possible & notes.holds[seat], possible & ~notes.unlikely[seat]
        reading.foes_may_hold |= foe & possible
        reading.foes_hold |= foe & certain
        reading.foes_likely |= foe & likely
        reading.friends_may_hold |= friend & possible
        reading.friends_hold |= friend & certain
        reading.friends_likely |= friend & likely
        reading.next_may_hold |= is_among(seat, reading.next) & possible
        reading.own_shown |= is_among(seat, table.turn) & notes.holds[seat]
    reading.foes_likely |= reading.foes_hold
    reading.friends_likely |= reading.friends_hold


cdef inline Word points_left(const Sight* sight) noexcept nogil:
    return sight.rules.total_trick_points - sight.table.notes.all_taken


cdef inline Word points_to_make(const Sight* sight) noexcept nogil:
    """The trick points that the contract still needs. More than are left, if its meld is too small."""
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef Word needed = most(table.bid - table.notes.bidders_meld, rules.min_trick_points)
    needed -= table.notes.bidders_taken
    return choose(less(table.notes.bidders_meld, rules.min_meld), points_left(sight) + 1, needed)


cdef inline Word points_to_save(const Sight* sight, const Reading* reading) noexcept nogil:
    """The trick points that the defenders still need, to score at all."""
    cdef const RuleSet* rules = sight.rules
    if not (rules.min_trick_points or rules.meld_needs_trick):
        return 0
    cdef SideTotals defenders = totals_of(
        rules, sight.table, choose(reading.role, ~sight.table.bidding_side, reading.side))
    return most(
        rules.min_trick_points - defenders.trick_points, rules.meld_needs_trick - defenders.tricks_won)


cdef inline Word eighths_needed(Word needed, Word left) noexcept nogil:
    """0 if no points are needed, 1 to 8 for a share of those left, and 9 if too few are left."""
    cdef Word share = quotient(clamped(needed, 0, left) * 7, most(left, 1)) + 1
    return choose(less(left, needed), same(9), less(0, needed) & share)
