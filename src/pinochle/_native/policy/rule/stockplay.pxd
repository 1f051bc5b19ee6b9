# How the rule player plays and melds while there is a stock. One deal at a time.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from ...cards.cards cimport Cards, beyond
from ...cards.cardset cimport ACE, KINDS, below, just, rank_of
from ...cards.word cimport first_lane, lowest_bit, popcount
from ...rules.ruleset cimport DIX, RuleSet
from ...rules.stock cimport (
    MOST_MELDS, SINGLE_MELDS, cards_in_meld, cards_to_table, dix_card, free_copies, has_dix, list_melds,
    single_meld, table_meld, tabled_on_turn, trump_suit, value_of_meld,
)
from ...rules.sides cimport only_seat
from ...rules.table cimport DRAW, EXCHANGE_DIX, Table, Tabled
from ..player cimport Sight


# What the hand may yet meld, in points.
ctypedef struct Prospects:
    int by_card[KINDS]  # that would go with the card
    int ready  # that could be melded now


cdef inline uint32_t cards_for(const Sight* sight, uint32_t meld) noexcept nogil:
    """The meld's cards of which the hand has a copy to spare for it."""
    cdef const Tabled* tabled = tabled_on_turn(sight.table)
    cdef uint32_t held = cards_in_meld(sight.rules, meld) & first_lane(sight.hand.plane[0])
    cdef uint32_t doubtful = held & tabled.cards
    cdef int card
    while doubtful:
        card = lowest_bit(doubtful)
        doubtful &= doubtful - 1
        if not first_lane(sight.hand.plane[min(<int>tabled.copies[card], 5)]) & just(card):
            held ^= 0 if free_copies(sight.rules, tabled, card, meld) else just(card)
    return held


cdef inline void find_prospects(const Sight* sight, Prospects* prospects) noexcept nogil:
    """A meld that lacks cards counts less for each, and less as the stock runs out."""
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef uint32_t unseen = first_lane(beyond(&table.unplayed, sight.hand, rules.copies)), meld, held, lacking
    cdef uint32_t spare = first_lane(sight.hand.plane[1])
    cdef int64_t value, chance = min(table.stock.size - 2, 24)  # in 64ths, of drawing a card in time
    cdef int index
    memset(prospects, 0, sizeof(Prospects))
    for index in range(SINGLE_MELDS):
        meld = single_meld(index, trump_suit(table))
        held = cards_for(sight, meld)
        lacking = cards_in_meld(rules, meld) & ~held
        if lacking & ~unseen or popcount(lacking) > 2 or not (lacking or held & ~tabled_on_turn(table).cards):
            continue
        value = value_of_meld(rules, meld)
        prospects.ready += 0 if lacking else <int>value
        while lacking:
            value = value * chance // 64
            lacking &= lacking - 1
        held &= ~spare
        while held:
            prospects.by_card[lowest_bit(held)] += <int>value
            held &= held - 1
    if has_dix(rules, table, sight.hand):
        prospects.by_card[dix_card(rules, table)] += rules.melds.points[DIX][1]
        prospects.ready += rules.melds.points[DIX][1]


cdef inline uint32_t rule_stock_card(const Sight* sight) noexcept nogil:
    """Keep cards toward melds and trumps for the end, and take a trick for its counters or to meld."""
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef uint32_t cards = first_lane(sight.hand.plane[0]), trumps = first_lane(table.trumps), chosen = 0
    cdef uint32_t winners = first_lane(table.trick.beating)
    cdef int64_t trick = rules.total_trick_points // rules.tricks + 1, stake, merit, best = 0
    cdef Prospects prospects
    cdef int card
    find_prospects(sight, &prospects)
    cdef int64_t urge = prospects.ready // (1 + table.stock.size // 8)
    if table.clock.trick_size == 0:
        winners = ~first_lane(below(beyond(&table.unplayed, sight.hand, rules.copies)))
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        stake = first_lane(table.trick.points) + rules.card_points[card]
        if not winners & just(card):
            merit = -stake
        elif table.clock.trick_size or trumps & just(card):
            merit = stake + urge
        else:  # A led ace may be trumped.
            merit = urge // 2
        merit -= prospects.by_card[card] + (trick // 2 if rank_of(card) == ACE else 0)
        merit = 8 * merit - rank_of(card) - (trick * (14 + 3 * rank_of(card)) if trumps & just(card) else 0)
        if not chosen or merit > best:
            best, chosen = merit, just(card)
    return chosen


cdef inline int64_t worth_with_next(const Sight* sight, uint32_t meld, int eighths) noexcept nogil:
    """The meld's points, and so many eighths of those of the best one that it leaves for another turn."""
    cdef const RuleSet* rules = sight.rules
    cdef Table after = sight.table[0]
    cdef Tabled* tabled = &after.stock.tabled[only_seat(after.turn)]
    cdef Tabled trial
    cdef Cards new = cards_to_table(rules, &after, sight.hand, meld)
    cdef uint32_t melds[MOST_MELDS]
    cdef int64_t points = table_meld(rules, tabled, meld, &new)
    cdef int index, later = 0
    for index in range(list_melds(rules, &after, sight.hand, melds)):
        trial, new = tabled[0], cards_to_table(rules, &after, sight.hand, melds[index])
        later = max(later, table_meld(rules, &trial, melds[index], &new))
    return 8 * points + eighths * <int64_t>later


cdef inline uint32_t rule_declaration(const Sight* sight) noexcept nogil:
    """The dix comes first, since the card that it takes may fill a meld."""
    cdef uint32_t melds[MOST_MELDS]
    cdef uint32_t chosen = DRAW
    cdef int64_t worth, best = -1
    if has_dix(sight.rules, sight.table, sight.hand):
        return EXCHANGE_DIX
    cdef int index, found = list_melds(sight.rules, sight.table, sight.hand, melds)
    cdef int turns_left = sight.table.stock.size // 2 - 1
    for index in range(found):
        worth = worth_with_next(sight, melds[index], min(5 * turns_left, 7)) if found > 1 else 0
        if worth > best:
            best, chosen = worth, melds[index]
    return chosen
