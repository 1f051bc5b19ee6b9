# How the rule player plays and melds while there is a stock. One deal at a time.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcmp

from ...cards.cards cimport Cards, beyond
from ...cards.cardset cimport ACE, KING, QUEEN, CardSet, below, just, lowest, narrow, tops, whole_rank
from ...cards.word cimport choose, first_lane, less, unless, when
from ...rules.ruleset cimport BY_DIFFERENCE, DIX, MARRIAGE, SINGLE_MELDS, RuleSet, SingleMelds
from ...rules.stock cimport (
    MOST_MELDS, NO_OBSTACLE, cards_in_meld, cards_to_table, dix_card, has_dix, list_melds, obstacle_among,
    table_meld, tabled_on_turn, trump_suit, value_of_meld,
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
    others = spare & singles.in_doubles  # A second copy is not spare where it makes a double.
    for index in range(SINGLE_MELDS if others & (others - 1) else 0):
        if not singles.move[index]:  # The list is padded.
            break
        if obstacle_among(rules, tabled, sight.hand, singles.move[index] + 1) == NO_OBSTACLE:
            prospects.ready |= singles.cards[index]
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


# The melds that are legal now.
ctypedef struct Offers:
    int count
    uint32_t move[MOST_MELDS]
    uint32_t cards[MOST_MELDS]
    int points[MOST_MELDS]


cdef inline int try_meld(const Sight* sight, Tabled* tabled, uint32_t meld) noexcept nogil:
    """Make the meld on a copy of the seat's tabled cards, and return its points."""
    cdef Cards laid = cards_to_table(sight.rules, tabled, sight.hand, meld)
    return table_meld(sight.rules, tabled, meld, &laid)


cdef inline int points_for(const Sight* sight, const Tabled* tabled, uint32_t meld) noexcept nogil:
    if sight.rules.upgrade != BY_DIFFERENCE:
        return value_of_meld(sight.rules, meld)
    cdef Tabled after = tabled[0]
    return try_meld(sight, &after, meld)


cdef inline int best_left(const Sight* sight, const Offers* offers, int first) noexcept nogil:
    """The most that a meld would score on a later turn. The first affects only those that share its cards."""
    cdef Tabled after
    cdef bint is_tried = False
    cdef uint32_t twice = first_lane(sight.hand.plane[1])
    cdef int other, best = 0
    for other in range(offers.count):
        if offers.points[other] <= best or (other == first and offers.cards[first] & ~twice):
            continue
        if not offers.cards[first] & offers.cards[other]:
            best = offers.points[other]
            continue
        if not is_tried:
            after, is_tried = tabled_on_turn(sight.table)[0], True
            try_meld(sight, &after, offers.move[first])
        if obstacle_among(sight.rules, &after, sight.hand, offers.move[other]) == NO_OBSTACLE:
            best = max(best, points_for(sight, &after, offers.move[other]))
    return best


cdef inline bint is_beaten(const Sight* sight, const Offers* offers, int offer) noexcept nogil:
    """Whether another meld scores more by laying down the same cards."""
    cdef const Tabled* tabled = tabled_on_turn(sight.table)
    cdef Cards laid, by_other
    cdef int other
    for other in range(offers.count):
        if offers.points[other] > offers.points[offer] and offers.cards[other] & offers.cards[offer]:
            laid = cards_to_table(sight.rules, tabled, sight.hand, offers.move[offer])
            by_other = cards_to_table(sight.rules, tabled, sight.hand, offers.move[other])
            if not memcmp(&laid, &by_other, sizeof(Cards)):
                return True
    return False


cdef inline uint32_t rule_declaration(const Sight* sight) noexcept nogil:
    """The dix comes first, as the card that it takes may fill a meld.

    Then comes the meld worth most, counting part of the best meld that it leaves for a later turn.
    """
    if has_dix(sight.rules, sight.table, sight.hand):
        return EXCHANGE_DIX
    cdef Offers offers
    offers.count = list_melds(sight.rules, sight.table, sight.hand, offers.move)
    if offers.count < 2:
        return offers.move[0] if offers.count else <uint32_t>DRAW
    cdef uint32_t chosen = DRAW
    cdef int64_t worth, best = -1
    cdef int64_t eighths = min(5 * (sight.table.stock.size // 2 - 1), 7)  # the chance of another turn
    cdef int index
    for index in range(offers.count):
        offers.cards[index] = cards_in_meld(sight.rules, offers.move[index])
        offers.points[index] = points_for(sight, tabled_on_turn(sight.table), offers.move[index])
    for index in range(offers.count):
        worth = 8 * <int64_t>offers.points[index] + eighths * best_left(sight, &offers, index)
        if worth > best and not is_beaten(sight, &offers, index):
            best, chosen = worth, offers.move[index]
    return chosen
