# The facts of card play that only the full net has time for: each seat apart, and the exact stakes.

from libc.stdint cimport uint32_t

from ...cards.cards cimport size_among
from ...cards.cardset cimport ACE, EACH_NIBBLE, CardSet, above, below, whole_rank, whole_suit
from ...cards.word cimport YES, Word, choose, clamped, count_nibble, least, most, quotient, same, unless, when
from ...rules.ruleset cimport RuleSet
from ...rules.sides cimport Seats, is_among, left_of
from ...rules.table cimport Notes, Table
from ..player cimport Sight
from .facts cimport (
    BY_SEAT, LENGTHS, OWN_CARDS, UNSEEN_CARDS, SuitFacts, any_answer, by_suit, fact_of, moved, note_outlook,
    own_of,
)
from .measures cimport in_spreads, rank_feature
from .net cimport Feature, Rows, cross, cross3, cross4, flag, flags, note, one_of, upto
from .reading cimport Reading, points_left, points_to_make, points_to_save


cdef inline Word seat_fact(const Sight* sight, const Reading* reading, Seats seat) noexcept nogil:
    """What another seat is likely to hold in each suit, what it is known to hold, and whether it is short."""
    cdef const Table* table = sight.table
    cdef CardSet doubted = 0, held = when(seat & (table.bidder | table.partner), reading.sent)
    cdef int number
    for number in range(sight.rules.players):
        doubted |= is_among(number, seat) & (table.notes.lacks[number] | table.notes.unlikely[number])
        held |= is_among(number, seat) & table.notes.holds[number] & ~table.notes.lacks[number]
    cdef CardSet likely = when(seat, reading.unseen.plane[0] & ~doubted | held)
    return by_suit(
        (likely | likely >> 4 | likely >> 8) & 15 | likely >> 8 & 0xFFF0 | moved(held, ACE, 4)
        | any_answer(held & ~whole_rank(ACE), 5) | any_answer(table.voids & seat, 6)
        | any_answer(table.notes.thin & seat, 7))


cdef inline Feature race(const RuleSet* rules, Word needed, Word left, int coarseness) noexcept nogil:
    """The points that a side needs, and those that it can spare, in fiftieths of all if there are many."""
    cdef int unit = max((rules.total_trick_points + 10) // 50, 1)
    cdef Word spare = quotient(most(left - needed + unit * coarseness, 0), unit * coarseness)
    return cross(upto(quotient(clamped(needed, 0, left) + (unit - 1), unit), 20),
                 upto(spare, 21 // coarseness))


cdef inline void note_races(Rows* rows, const Sight* sight, const Reading* reading) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef Word buried = 0
    cdef int group
    for group in range(rules.counter_groups if rules.widow else 0):
        buried += rules.by_points[group].points * size_among(
            &sight.secrets.buried, rules.by_points[group].cards)
    cdef Word left = points_left(sight) - buried
    cdef Word needed = choose(sight.table.moon, left, points_to_make(sight) - buried)
    note(rows, cross(flag(reading.role), race(rules, needed, left, 1)))
    note(rows, cross(flag(reading.role), race(rules, points_to_save(sight, reading), left, 2)))


cdef inline Feature trumps_played_by(const Notes* notes, Seats seat) noexcept nogil:
    return upto((notes.trumps_played & seat) * <uint32_t>EACH_NIBBLE >> 28, 5)


cdef inline void note_shape(
    Rows* rows, const Sight* sight, const Reading* reading, const SuitFacts* suits
) noexcept nogil:
    """The hand's shortest and longest plain suits, and in how many of those that it holds the others ruff."""
    cdef const Table* table = sight.table
    cdef Word shortest = 99, longest = 0, size, is_trump
    cdef Word ruffs = table.voids & ~reading.no_trumps, held = any_answer(sight.hand.plane[0], 0)
    cdef int suit
    for suit in range(4):
        size = own_of(suits.fact[LENGTHS] >> 8 * suit & 255)
        is_trump = table.trumps & whole_suit(suit)
        shortest = least(shortest, choose(is_trump, same(99), size))
        longest = most(longest, unless(is_trump, size))
    note(rows, cross4(upto(shortest, 4), upto(longest, 8),
                      upto(count_nibble(any_answer(ruffs & reading.foes, 0) & held), 2),
                      flag(any_answer(ruffs & reading.friends, 0) & held)))


cdef inline void note_details_to_lead(
    Rows* rows, const Sight* sight, const Reading* reading, SuitFacts* suits
) noexcept nogil:
    """Three seats are told apart: the next, the last, and whichever of the others matters most."""
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef Seats seats[3]
    cdef Word have_bid = table.notes.have_bid
    cdef int index
    seats[0], seats[1], seats[2] = reading.next, reading.last, left_of(rules, table.turn, 2) & ~table.turn
    if not rules.teams and rules.players > 4:
        seats[2] = choose(table.turn & table.bidder, table.partner, table.bidder)
    for index in range(3):
        suits.fact[BY_SEAT + index] = seat_fact(sight, reading, seats[index])
        note(rows, fact_of(suits.fact[BY_SEAT + index], table.trumps))
    note(rows, fact_of(suits.fact[UNSEEN_CARDS], table.trumps))
    note(rows, cross3(trumps_played_by(&table.notes, seats[0]), trumps_played_by(&table.notes, seats[1]),
                      trumps_played_by(&table.notes, seats[2])))
    note(rows, cross3(one_of(reading.role, 3),
                      in_spreads(sight, table.bid - sight.experience.usual_worth, 2, -2, 3),
                      flags(have_bid & seats[0], have_bid & seats[1], have_bid & seats[2],
                            have_bid & table.turn)))
    note_shape(rows, sight, reading, suits)
    note_races(rows, sight, reading)


cdef inline void note_details_to_follow(
    Rows* rows, const Sight* sight, const Reading* reading, SuitFacts* suits
) noexcept nogil:
    suits.fact[BY_SEAT] = seat_fact(sight, reading, reading.next)
    note_outlook(rows, sight, reading)
    note(rows, fact_of(suits.fact[OWN_CARDS], sight.table.trumps))
    note_races(rows, sight, reading)


cdef inline void note_card_details(
    Rows* rows, const Sight* sight, const Reading* reading, CardSet legal, CardSet card
) noexcept nogil:
    """`alike` has the legal cards that count as this one does, and do the same to the trick."""
    cdef CardSet beating = sight.table.trick.beating, counters = sight.rules.counters, higher = above(card)
    cdef CardSet alike = legal & (beating ^ unless(card & beating, YES))
    alike &= counters ^ unless(card & counters, YES)
    note(rows, cross4(rank_feature(card), flag(card & sight.table.trumps), flag(card & beating), flags(
        alike & below(card), alike & higher, reading.foes_likely & higher, reading.friends_likely & higher)))
