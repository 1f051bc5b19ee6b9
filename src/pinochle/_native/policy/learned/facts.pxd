# The plain facts of card play that both nets read. A fact about a suit is a byte, so one Word has all four.
#
# Such a byte is made of eight *answers*. An answer is a nibble with a bit for each suit, as a rank is in a
# CardSet and a seat in a word of marks.

from libc.stdint cimport uint32_t

from ...cards.cards cimport Cards, suit_lengths
from ...cards.cardset cimport ACE, JACK, KING, NINE, TEN, CardSet, below, whole_rank
from ...cards.word cimport Word, choose, count, one_if, quotient, same, when
from ...rules.ruleset cimport NEVER, RuleSet
from ...rules.sides cimport Seats, seat_count, seats_marked
from ...rules.table cimport BURYING, Table
from ..player cimport Sight
from .measures cimport duty_class
from .net cimport Feature, Rows, cross, cross3, cross4, flag, flags, note, one_of, upto
from .reading cimport Reading, eighths_needed, points_left, points_to_make


cdef enum:
    EACH_BYTE = 0x01010101
    LONGEST_OUT = 20

    # The facts about a suit. The quick net reads the first few.
    OWN_CARDS = 0
    UNSEEN_CARDS = 1
    LENGTHS = 2
    FOES = 3
    FRIENDS = 4
    BY_SEAT = 5
    SUIT_FACTS = 8


ctypedef struct SuitFacts:
    Word fact[SUIT_FACTS]
    # Picks the table in which each fact is looked up. Bit 0 says that the suit is trump. On a lead, bit 1
    # says that the side has the contract. Otherwise it says that the suit was led, and bit 2 that the side is
    # winning the trick.
    Word context


cdef inline int facts_head(const RuleSet* rules, const Table* table) noexcept nogil:
    """Leading and following each have rows for four families of games, and burying for two."""
    cdef int family = 1 + (rules.copies > 2) if duty_class(rules) == 1 else 3 * (duty_class(rules) > 0)
    return 8 + (family > 0) if table.clock.step == BURYING else 2 * family + (table.clock.trick_size > 0)


cdef inline Word by_suit(Word answers) noexcept nogil:
    """Eight answers, as a byte for each suit. Answers 0 to 7 become bits 0, 4, 1, 5, 2, 6, 3 and 7."""
    cdef Word change = (answers ^ answers >> 14) & 0xCCCC
    answers ^= change ^ change << 14
    change = (answers ^ answers >> 7) & 0xAA00AA
    return answers ^ change ^ change << 7


cdef inline Word moved(Word answers, int source, int place) noexcept nogil:
    """One of the answers, in another place."""
    if place > source:
        return answers << 4 * (place - source) & <uint32_t>15 << 4 * place
    return answers >> 4 * (source - place) & <uint32_t>15 << 4 * place


cdef inline Word any_answer(Word answers, int place) noexcept nogil:
    """The suits for which any of the answers holds, as an answer in that place."""
    answers |= answers << 16
    answers |= answers << 8
    return moved(answers | answers << 4, 7, place)


cdef inline Word for_all_suits(Word test, int place) noexcept nogil:
    return when(test, <uint32_t>15 << 4 * place)


cdef inline Word one_in_byte(CardSet suit) noexcept nogil:
    return (suit & 15) * 0x204081 & EACH_BYTE


cdef inline Feature fact_of(Word fact, CardSet suit) noexcept nogil:
    cdef Word one = one_in_byte(suit)
    return one_of((fact & (one << 8) - one) * EACH_BYTE >> 24, 256)


cdef inline Word holding_fact(const Cards* cards) noexcept nogil:
    """The aces and the tens, up to three; the kings, up to two; a queen; and anything lower."""
    cdef CardSet once = cards.plane[0], twice = cards.plane[1], odd = once ^ twice | cards.plane[2]
    return by_suit(
        (once | once >> 4) & 15 | once >> 4 & 0xFF0 | twice & 0xF000 | odd & 0xFF0000 | twice >> 16 << 24)


cdef inline Word lengths_of(const RuleSet* rules, const Cards* cards, int longest) noexcept nogil:
    """A byte for each suit, capped at `longest`. The sum sets a byte's top bit only where it is over."""
    cdef Word lengths = suit_lengths(cards, rules.copies)
    cdef Word over = (lengths + (127 - longest) * EACH_BYTE) & <uint32_t>EACH_BYTE << 7
    return lengths ^ (lengths ^ longest * EACH_BYTE) & over - (over >> 7)


cdef inline Word own_of(Word lengths) noexcept nogil:
    """A suit's length in the hand, from its byte of LENGTHS."""
    return lengths * (4096 // (LONGEST_OUT + 1) + 1) >> 12


cdef inline Word out_of(Word lengths) noexcept nogil:
    """How many of a suit are unseen, from its byte of LENGTHS."""
    return lengths - own_of(lengths) * (LONGEST_OUT + 1)


cdef inline void read_suits(const Sight* sight, const Reading* reading, SuitFacts* suits) noexcept nogil:
    suits.fact[OWN_CARDS], suits.fact[UNSEEN_CARDS] = holding_fact(sight.hand), holding_fact(&reading.unseen)
    suits.fact[LENGTHS] = (lengths_of(sight.rules, sight.hand, 11) * (LONGEST_OUT + 1)
                           + lengths_of(sight.rules, &reading.unseen, LONGEST_OUT))
    suits.context = one_in_byte(sight.table.trumps)


cdef inline void read_suits_to_lead(
    const Sight* sight, const Reading* reading, SuitFacts* suits
) noexcept nogil:
    cdef const Table* table = sight.table
    cdef Word ruffs = table.voids & ~reading.no_trumps, thin = table.notes.thin & ~table.voids
    read_suits(sight, reading, suits)
    suits.context |= when(reading.role, 2 * EACH_BYTE)
    suits.fact[FOES] = by_suit(
        moved(reading.foes_may_hold, ACE, 0) | moved(reading.foes_may_hold, TEN, 1)
        | moved(reading.foes_hold, ACE, 2) | any_answer(thin & reading.foes, 3)
        | any_answer(ruffs & reading.foes, 4) | any_answer(table.voids & reading.no_trumps & reading.foes, 5)
        | any_answer(ruffs & reading.friends, 6) | any_answer(ruffs & reading.last, 7))
    suits.fact[FRIENDS] = by_suit(
        moved(reading.friends_likely, ACE, 0) | moved(reading.friends_hold, ACE, 1)
        | any_answer(thin & reading.friends, 2) | any_answer(table.notes.opened & reading.friends, 3)
        | any_answer(table.notes.opened & reading.foes, 4) | any_answer(ruffs & reading.next, 5)
        | any_answer(reading.foes_hold & ~whole_rank(ACE), 6)
        | any_answer(reading.foes_likely & ~sight.rules.counters, 7))


cdef inline void read_suits_to_follow(
    const Sight* sight, const Reading* reading, SuitFacts* suits
) noexcept nogil:
    cdef const Table* table = sight.table
    cdef CardSet beating = table.trick.beating
    cdef Seats void = seats_marked(table.voids & table.trick.led)
    # The ranks that head the trick run down from the ace, so three answers tell how far they reach.
    cdef Word reach = (moved(beating ^ beating >> 8 ^ beating >> 16, NINE, 0)
                       | moved(beating ^ beating >> 16, JACK, 1) | moved(beating, KING, 2))
    read_suits(sight, reading, suits)
    suits.context |= one_in_byte(table.trick.led) << 1 | when(reading.ours, 4 * EACH_BYTE)
    suits.fact[FOES] = by_suit(
        reach | moved(reading.foes_may_hold, ACE, 3) | moved(reading.foes_likely, TEN, 4)
        | moved(reading.foes_hold, ACE, 5) | for_all_suits(reading.foes & void & ~reading.no_trumps, 6)
        | for_all_suits(reading.foes & ~void, 7))
    suits.fact[FRIENDS] = by_suit(
        moved(reading.friends_likely, ACE, 0) | moved(reading.friends_likely, TEN, 1)
        | moved(reading.friends_hold, ACE, 2) | moved(reading.foes_likely, KING, 3)
        | any_answer(table.voids & ~reading.side, 4) | any_answer(table.voids & reading.side & ~table.turn, 5)
        | any_answer(table.notes.thin & ~reading.side, 6)
        | any_answer(table.notes.thin & reading.side & ~table.turn, 7))


cdef inline void note_table(
    Rows* rows, const Sight* sight, const Reading* reading, const SuitFacts* suits
) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    note(rows, cross4(one_of(2 * (rules.heading != NEVER) + rules.must_trump, 4), one_of(reading.role, 3),
                      cross(upto(seat_count(reading.foes), 3), upto(seat_count(reading.friends), 2)),
                      cross(flag(reading.next & reading.side), flag(reading.last & reading.side))))
    note(rows, cross(flag(reading.role), fact_of(suits.fact[LENGTHS], sight.table.trumps)))


cdef inline void note_outlook(Rows* rows, const Sight* sight, const Reading* reading) noexcept nogil:
    """The quick net reads these only on a lead, where they matter most."""
    cdef const Table* table = sight.table
    cdef CardSet ace = table.trumps & whole_rank(ACE)
    cdef Word share = choose(table.moon, same(8), eighths_needed(points_to_make(sight), points_left(sight)))
    note(rows, cross3(one_of(min(table.clock.tricks_left, 15), 16), one_of(reading.role, 3), cross3(
        flag(reading.foes & reading.no_trumps), flag(reading.foes & ~reading.no_trumps),
        flag(reading.friends & ~reading.no_trumps))))
    note(rows, cross3(one_of(share, 10), flag(reading.role), flags(
        sight.hand.plane[0] & ace, sight.hand.plane[1] & ace, reading.unseen.plane[0] & ace,
        reading.foes_hold & ace)))


cdef inline void note_facts_to_lead(
    Rows* rows, const Sight* sight, const Reading* reading, SuitFacts* suits
) noexcept nogil:
    """Notes the facts that all the options share, and fills in `suits`."""
    cdef const Table* table = sight.table
    cdef CardSet winners = ~below(reading.unseen.plane[0]) & ~table.trumps
    cdef Word sure = count(sight.hand.plane[0] & winners) + count(sight.hand.plane[1] & winners)
    read_suits_to_lead(sight, reading, suits)
    note_table(rows, sight, reading, suits)
    note_outlook(rows, sight, reading)
    note(rows, fact_of(suits.fact[OWN_CARDS], table.trumps))
    note(rows, cross3(one_of(reading.role, 3), upto(sure, 6), flags(
        table.bidder & reading.next, table.bidder & reading.last,
        table.notes.have_bid & reading.foes & ~table.bidder,
        table.notes.have_bid & reading.friends & ~table.bidder)))


cdef inline void note_facts_to_follow(
    Rows* rows, const Sight* sight, const Reading* reading, SuitFacts* suits
) noexcept nogil:
    """Notes the facts that all the options share, and fills in `suits`."""
    cdef const Table* table = sight.table
    cdef CardSet led = table.trick.led, higher = table.trick.beating & led
    cdef Seats void = seats_marked(table.voids & led), ruffers = void & ~reading.no_trumps
    cdef Word counters = quotient(table.trick.points, max(sight.rules.by_points[0].points, 1))
    read_suits_to_follow(sight, reading, suits)
    note_table(rows, sight, reading, suits)
    note(rows, cross3(upto(counters, 4),
                      one_of(one_if(table.trick.best & table.trumps) + one_if(led & table.trumps), 3),
                      flags(reading.ours, table.trick.winner & table.bidder, reading.foes_may_hold & higher,
                            reading.friends_likely & higher)))
    note(rows, cross3(upto(out_of(fact_of(suits.fact[LENGTHS], led).index), 11), flag(reading.ours), flags(
        reading.foes & ruffers, reading.friends & ruffers, reading.foes & table.notes.thin & led,
        led & table.trumps)))


cdef inline void note_suit_facts(
    Rows* rows, const SuitFacts* suits, int suit, int facts, int contexts
) noexcept nogil:
    """`contexts` is a power of two: only so many of the context's low bits are read."""
    cdef Word table = (suits.context >> 8 * suit & contexts - 1) << 8
    cdef int index
    for index in range(facts):
        note(rows, one_of(table | suits.fact[index] >> 8 * suit & 255, 256 * contexts))
