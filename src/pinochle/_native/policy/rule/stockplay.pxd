# How the rule player plays and melds while there is a stock. One deal at a time.

from libc.stdint cimport int64_t, uint32_t

from ...cards.cards cimport beyond
from ...cards.cardset cimport ACE, KING, QUEEN, CardSet, below, just, lowest, narrow, tops, whole_rank
from ...cards.word cimport choose, first_lane, less, unless, when
from ...rules.ruleset cimport DIX, IN_FULL, MARRIAGE, RUN, SINGLE_MELDS, RuleSet, SingleMelds
from ...rules.stock cimport (
    MOST_MELDS, cards_in_meld, class_of, dix_card, has_dix, list_melds, maybe_concealed, row_of,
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


cdef inline bint leaves_open(const Sight* sight, uint32_t first, uint32_t second) noexcept nogil:
    """Whether the second meld will still score after the first, as a run does after its marriage."""
    cdef const RuleSet* rules = sight.rules
    cdef uint32_t used = cards_in_meld(rules, first), cards = cards_in_meld(rules, second)
    cdef uint32_t concealed = maybe_concealed(tabled_on_turn(sight.table), sight.hand)
    if class_of(first) != class_of(second) or not used & cards:
        return cards & (concealed & ~used | first_lane(sight.hand.plane[1])) != 0
    return rules.upgrade == IN_FULL and (
        first < second if row_of(first) == row_of(second) else row_of(second) == RUN
    )


cdef inline uint32_t rule_declaration(const Sight* sight) noexcept nogil:
    """The dix comes first, as the card that it takes may fill a meld.

    Then comes the meld worth most, counting part of the best meld that it leaves for a later turn.
    """
    if has_dix(sight.rules, sight.table, sight.hand):
        return EXCHANGE_DIX
    cdef uint32_t melds[MOST_MELDS]
    cdef uint32_t chosen = DRAW
    cdef int64_t worth, later, best = -1
    cdef int index, other, found = list_melds(sight.rules, sight.table, sight.hand, melds)
    cdef int64_t eighths = min(5 * (sight.table.stock.size // 2 - 1), 7)  # the chance of another turn
    for index in range(found):
        later = 0
        for other in range(found):
            if leaves_open(sight, melds[index], melds[other]):
                later = max(later, value_of_meld(sight.rules, melds[other]))
        worth = 8 * <int64_t>value_of_meld(sight.rules, melds[index]) + eighths * later
        if worth > best:
            best, chosen = worth, melds[index]
    return chosen
