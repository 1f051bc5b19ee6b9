# How the rule player plays and melds while there is a stock. One deal at a time.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcmp

from ...cards.cards cimport Cards, beyond
from ...cards.cardset cimport ACE, KING, QUEEN, CardSet, below, just, lowest, narrow, tops, whole_rank
from ...cards.word cimport choose, first_lane, less, unless, when
from ...rules.ruleset cimport DIX, MARRIAGE, SINGLE_MELDS, RuleSet, SingleMelds
from ...rules.stock cimport (
    MOST_MELDS, NO_OBSTACLE, cards_to_table, dix_card, has_dix, list_melds, obstacle_among, table_meld,
    tabled_on_turn, trump_suit, value_of_meld,
)
from ...rules.table cimport DRAW, EXCHANGE_DIX, Table, Tabled
from ..player cimport Sight


# The cards that the hand needs for what it may yet meld.
ctypedef struct Prospects:
    uint32_t ready, near, far  # for a meld that lacks no card, one, and two
    uint32_t rich  # for one that lacks at most one, and is worth more than two marriages
    uint32_t points  # of the melds that lack no card


cdef inline Prospects prospects_of(const Sight* sight) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef const Tabled* tabled = tabled_on_turn(table)
    cdef uint32_t hand = first_lane(sight.hand.plane[0]), spare = first_lane(sight.hand.plane[1])
    cdef uint32_t unseen = first_lane(beyond(&table.unplayed, sight.hand, rules.copies))
    cdef const SingleMelds* singles = &rules.singles[trump_suit(table)]
    cdef uint32_t held, lacking, others, two_marriages = 2 * rules.melds.points[MARRIAGE][1]
    cdef uint32_t free[SINGLE_MELDS]
    cdef Prospects prospects = Prospects(0, 0, 0, 0, 0)
    cdef int index
    if table.stock.size <= 2:
        unseen = 0
    for index in range(SINGLE_MELDS):
        free[index] = hand & ~tabled.in_class[(index > 4) + (index > 5)] | spare
    free[0] |= hand & (whole_rank(KING) | whole_rank(QUEEN))  # A run may take in the royal marriage.
    for index in range(SINGLE_MELDS):
        held, lacking = singles.cards[index] & free[index], singles.cards[index] & ~free[index]
        others = lacking & (lacking - 1)
        held = first_lane(
            unless(lacking & ~unseen | others & (others - 1), when(lacking | held & ~tabled.cards, held))
        )
        prospects.far |= held
        prospects.near |= first_lane(unless(others, held))
        prospects.ready |= first_lane(unless(lacking, held))
        prospects.rich |= first_lane(unless(others, held & less(two_marriages, singles.points[index])))
        prospects.points += first_lane(unless(lacking, when(held, singles.points[index])))
    if has_dix(rules, table, sight.hand):
        prospects.ready |= just(dix_card(rules, table))
        prospects.points += rules.melds.points[DIX][1]
    prospects.ready, prospects.near = prospects.ready & ~spare, prospects.near & ~spare
    prospects.far, prospects.rich = prospects.far & ~spare, prospects.rich & ~spare
    for index in range(SINGLE_MELDS):  # A second copy is not spare where it makes a double.
        held = singles.cards[index]
        if not held & ~spare and not obstacle_among(rules, tabled, sight.hand, singles.move[index] + 1):
            prospects.ready |= held
            prospects.points += value_of_meld(rules, singles.move[index] + 1)
    return prospects


cdef inline CardSet rule_stock_card(const Sight* sight) noexcept nogil:
    """Keep cards toward melds and trumps for the end, and take a trick for its counters or to meld."""
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef Prospects prospects = prospects_of(sight)
    cdef CardSet trumps = table.trumps, cards = narrow(sight.hand.plane[0], ~prospects.ready), takers
    cdef bint is_urgent = prospects.points > <uint32_t>rules.melds.points[DIX][1] * (table.stock.size // 4)
    cards = narrow(cards, ~prospects.rich)
    if table.clock.trick_size:
        takers = cards & table.trick.beating
        takers = takers & ~trumps & (rules.high_counters | ~prospects.near) | when(
            is_urgent | table.trick.cards & rules.high_counters, takers)
        takers = narrow(narrow(narrow(takers, ~trumps), ~whole_rank(ACE)), rules.high_counters & ~trumps)
    else:
        takers = cards & ~below(beyond(&table.unplayed, sight.hand, rules.copies))
        takers = when(is_urgent, narrow(tops(takers), ~trumps))
    cards = narrow(narrow(cards, ~trumps), ~rules.high_counters)
    return lowest(choose(takers, takers, narrow(narrow(cards, ~prospects.near), ~prospects.far)))


# A meld, tried on a copy of the seat's tabled cards.
ctypedef struct TriedMeld:
    Tabled tabled  # afterwards
    Cards laid  # the concealed cards that it took
    int points


cdef inline void try_meld(
    TriedMeld* tried, const Sight* sight, const Tabled* tabled, uint32_t meld
) noexcept nogil:
    tried.tabled, tried.laid = tabled[0], cards_to_table(sight.rules, tabled, sight.hand, meld)
    tried.points = table_meld(sight.rules, &tried.tabled, meld, &tried.laid)


cdef inline int best_next_meld(
    const Sight* sight, const Tabled* tabled, const uint32_t* melds, int count
) noexcept nogil:
    """The most that any of the melds would score on a later turn, with these cards on the table."""
    cdef TriedMeld tried
    cdef int index, best = 0
    for index in range(count):
        if obstacle_among(sight.rules, tabled, sight.hand, melds[index]) == NO_OBSTACLE:
            try_meld(&tried, sight, tabled, melds[index])
            best = max(best, tried.points)
    return best


cdef inline bint is_beaten(
    const Sight* sight, const TriedMeld* meld, const uint32_t* melds, int count
) noexcept nogil:
    """Whether one of the melds scores more by laying down the same cards."""
    cdef TriedMeld other
    cdef int index
    for index in range(count):
        if value_of_meld(sight.rules, melds[index]) > meld.points:
            try_meld(&other, sight, tabled_on_turn(sight.table), melds[index])
            if other.points > meld.points and not memcmp(&other.laid, &meld.laid, sizeof(Cards)):
                return True
    return False


cdef inline uint32_t rule_declaration(const Sight* sight) noexcept nogil:
    """The dix comes first, as the card that it takes may fill a meld.

    Then comes the meld worth most, counting part of the best meld that it leaves for a later turn.
    """
    if has_dix(sight.rules, sight.table, sight.hand):
        return EXCHANGE_DIX
    cdef uint32_t melds[MOST_MELDS]
    cdef int index, found = list_melds(sight.rules, sight.table, sight.hand, melds)
    if found < 2:
        return melds[0] if found else <uint32_t>DRAW
    cdef uint32_t chosen = DRAW
    cdef int64_t worth, best = -1
    cdef int64_t eighths = min(5 * (sight.table.stock.size // 2 - 1), 7)  # the chance of another turn
    cdef TriedMeld tried
    for index in range(found):
        try_meld(&tried, sight, tabled_on_turn(sight.table), melds[index])
        worth = 8 * <int64_t>tried.points + eighths * best_next_meld(sight, &tried.tabled, melds, found)
        if worth > best and not is_beaten(sight, &tried, melds, found):
            best, chosen = worth, melds[index]
    return chosen
