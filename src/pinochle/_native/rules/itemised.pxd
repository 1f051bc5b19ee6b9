# One hand's meld as a list, for people to read. Not for lanes.

from libc.stdint cimport uint32_t

from ..cards.cards cimport Cards, either, repeated
from ..cards.cardset cimport KING, NONE, QUEEN, card_of, just
from .meld cimport Melds, PlainMelds, TrumpMelds, cards_of_meld
from .ruleset cimport (
    ACES, DIX, JACKS, MARRIAGE, PINOCHLE, ROUNDHOUSE, ROYAL_MARRIAGE, RUN, RUN_EXTRA, MeldTable,
)


cdef enum:
    RANKS_AROUND = 0xF0FFF0  # a full nibble for each of A K Q J


ctypedef struct Item:
    int row, count, points
    Cards cards

ctypedef struct Items:
    int size
    Item item[16]


cdef inline void add_item(Items* items, int row, int count, int points, Cards cards) noexcept nogil:
    cdef Item* item = &items.item[items.size]
    if points:
        item.row, item.count, item.points, item.cards = row, count, points, cards
        items.size += 1


cdef inline void add_meld(Items* items, const MeldTable* table, int row, int suit, int count) noexcept nogil:
    if count:
        add_item(
            items, row, count, table.points[row][count], repeated(cards_of_meld(table, row, suit), count)
        )


cdef inline void add_extras(
    Items* items, const MeldTable* table, const TrumpMelds* held, int trump
) noexcept nogil:
    cdef Cards kings = repeated(just(card_of(trump, KING)), held.extra_kings)
    cdef Cards queens = repeated(just(card_of(trump, QUEEN)), held.extra_queens)
    cdef int count = held.extra_kings + held.extra_queens
    add_item(items, RUN_EXTRA, count, table.points[RUN_EXTRA][1] * count, either(&kings, &queens))


cdef inline void add_arounds(Items* items, const MeldTable* table, const PlainMelds* held) noexcept nogil:
    cdef uint32_t ranks = table.roundhouse_ranks
    cdef int row, singles = 0, points = table.points[ROUNDHOUSE][1]
    for row in range(ACES, JACKS + 1):
        singles += held.arounds[row - ACES] == 1
        points += table.points[row][1]
    if ranks == RANKS_AROUND and singles == 4:  # The four arounds are listed as one roundhouse.
        add_item(items, ROUNDHOUSE, 1, points, repeated(ranks, 1))
        return
    add_meld(items, table, ROUNDHOUSE, NONE, held.roundhouses)
    for row in range(ACES, JACKS + 1):
        add_meld(items, table, row, NONE, held.arounds[row - ACES])


cdef inline void itemise(Items* items, const MeldTable* table, const Melds* melds, int trump) noexcept nogil:
    cdef const PlainMelds* plain = &melds.plain
    cdef const TrumpMelds* held = &melds.trump
    cdef int suit
    items.size = 0
    if trump != NONE:
        add_meld(items, table, RUN, trump, held.runs)
        if table.has_run_extra:
            add_extras(items, table, held, trump)
    add_meld(items, table, ROYAL_MARRIAGE, trump, held.royal_marriages)
    for suit in range(4):
        if suit != trump:
            add_meld(items, table, MARRIAGE, suit, plain.marriages[suit])
    add_meld(items, table, PINOCHLE, NONE, plain.pinochles)
    add_arounds(items, table, plain)
    add_meld(items, table, DIX, trump, held.dix)
