# Meld: what a hand holds, what that is worth, and which cards show it.

from libc.stdint cimport uint32_t

from .bits cimport (
    ACE, DIAMONDS, EACH_RANK, JACK, KING, NINE, NONE, QUEEN, SPADES, Mask, each_suit, least_tally, popcount,
    select, tally_at, tally_of,
)
from .book cimport (
    ACES, DIX, JACKS, KINGS, MARRIAGE, PINOCHLE, ROUNDHOUSE, ROYAL_MARRIAGE, RUN, RUN_EXTRA, SHARED, USED,
    MeldTable,
)


cdef enum:
    KING_AND_QUEEN = 0x001100  # times a tally, that many marriages as a suit's word
    RANKS_AROUND = 0xF0FFF0  # a full nibble for each of A K Q J


# Each field has a bit for each time that the meld is held.
ctypedef struct TrumpMelds:
    uint32_t run, royal_marriage, extra_kings, extra_queens, dix


cdef inline uint32_t marriages(uint32_t suit) noexcept nogil:
    return tally_at(suit, KING) & tally_at(suit, QUEEN)


cdef inline uint32_t pinochles(const Mask* hand) noexcept nogil:
    return tally_at(hand.suit[SPADES], QUEEN) & tally_at(hand.suit[DIAMONDS], JACK)


cdef inline uint32_t arounds(const Mask* hand) noexcept nogil:
    """A word with each rank's tally of complete sets of four suits."""
    return hand.suit[0] & hand.suit[1] & hand.suit[2] & hand.suit[3]


cdef inline uint32_t roundhouses(const MeldTable* table, const Mask* hand) noexcept nogil:
    return least_tally(arounds(hand), table.roundhouse_ranks)


cdef inline int rank_around(int row) noexcept nogil:
    return ACE if row == ACES else KING - (row - KINGS)


cdef inline TrumpMelds trump_melds(const MeldTable* table, uint32_t trumps) noexcept nogil:
    cdef TrumpMelds held
    cdef uint32_t pairs = marriages(trumps)
    held.run = least_tally(trumps, table.run_ranks)
    held.dix = tally_at(trumps, NINE)
    held.extra_kings = held.extra_queens = 0
    if table.has_run_extra:
        held.royal_marriage = select(held.run, 0, pairs)
        held.extra_kings = select(held.run, tally_at(trumps, KING) & ~held.run, 0)
        held.extra_queens = select(held.run, tally_at(trumps, QUEEN) & ~held.run, 0)
    elif table.run_marriage == USED:
        held.royal_marriage = pairs & ~held.run
    elif table.run_marriage == SHARED:
        held.royal_marriage = select(pairs & ~held.run, pairs, 0)
    else:
        held.royal_marriage = pairs
    return held


cdef inline int plain_points(const MeldTable* table, const Mask* hand) noexcept nogil:
    """The hand's meld with no trump."""
    cdef uint32_t sets = arounds(hand)
    cdef int suit, row, points = table.by_tally[PINOCHLE][pinochles(hand)]
    for suit in range(4):
        points += table.by_tally[MARRIAGE][marriages(hand.suit[suit])]
    for row in range(ACES, JACKS + 1):
        points += table.by_tally[row][tally_at(sets, rank_around(row))]
    if table.has_roundhouse_bonus:
        points += table.by_tally[ROUNDHOUSE][roundhouses(table, hand)]
    return points


cdef inline int trump_gain(const MeldTable* table, uint32_t trumps) noexcept nogil:
    """What a suit adds to plain_points by being trump."""
    cdef TrumpMelds held = trump_melds(table, trumps)
    return (table.by_tally[RUN][held.run] + table.by_tally[ROYAL_MARRIAGE][held.royal_marriage]
            + table.by_tally[RUN_EXTRA][held.extra_kings] + table.by_tally[RUN_EXTRA][held.extra_queens]
            + table.by_tally[DIX][held.dix] - table.by_tally[MARRIAGE][marriages(trumps)])


cdef inline int meld_total(const MeldTable* table, const Mask* hand, int trump) noexcept nogil:
    return plain_points(table, hand) + trump_gain(table, 0 if trump == NONE else hand.suit[trump])


cdef inline uint32_t scoring(const MeldTable* table, int row, uint32_t held) noexcept nogil:
    """The meld as held, or nothing if it is worth nothing."""
    return select(table.by_tally[row][held], held, 0)


cdef inline uint32_t trumps_laid_down(const MeldTable* table, uint32_t trumps) noexcept nogil:
    cdef TrumpMelds held = trump_melds(table, trumps)
    cdef uint32_t extras = held.extra_kings << 4 * KING | held.extra_queens << 4 * QUEEN
    # Extras count only beside a run, so they show it even where it is worthless.
    cdef uint32_t run = select(extras, held.run, scoring(table, RUN, held.run))
    # Marriages beyond a run have the bits above the run's, and move down if it is not shown.
    cdef uint32_t pairs = tally_of(popcount(run | scoring(table, ROYAL_MARRIAGE, held.royal_marriage)))
    return ((run * EACH_RANK & table.run_ranks) | pairs * KING_AND_QUEEN | extras
            | scoring(table, DIX, held.dix))


cdef inline Mask laid_down(const MeldTable* table, const Mask* hand, int trump) noexcept nogil:
    """The fewest cards that show the meld. A card serves in each class, so OR joins the classes."""
    cdef uint32_t sets = arounds(hand), word = 0, count
    cdef int suit, row
    cdef Mask shown
    for row in range(ACES, JACKS + 1):
        word |= scoring(table, row, tally_at(sets, rank_around(row))) << 4 * rank_around(row)
    if table.has_roundhouse_bonus:
        word |= scoring(table, ROUNDHOUSE, roundhouses(table, hand)) * EACH_RANK & table.roundhouse_ranks
    for suit in range(4):
        shown.suit[suit] = word | scoring(table, MARRIAGE, marriages(hand.suit[suit])) * KING_AND_QUEEN
    if trump != NONE:
        shown.suit[trump] = word | trumps_laid_down(table, hand.suit[trump])
    count = scoring(table, PINOCHLE, pinochles(hand))
    shown.suit[SPADES] |= count << 4 * QUEEN
    shown.suit[DIAMONDS] |= count << 4 * JACK
    return shown


ctypedef struct Item:
    int row, count, points
    Mask cards

ctypedef struct Items:
    int size
    Item item[16]


cdef inline void add_item(Items* items, int row, int count, int points, Mask cards) noexcept nogil:
    cdef Item* item = &items.item[items.size]
    if points:
        item.row, item.count, item.points, item.cards = row, count, points, cards
        items.size += 1


cdef inline void add_meld(
    Items* items, const MeldTable* table, int row, uint32_t held, Mask single
) noexcept nogil:
    """List a meld that is held so often. `single` is the cards of one."""
    cdef int suit, count = popcount(held)
    for suit in range(4):
        single.suit[suit] *= tally_of(count)
    add_item(items, row, count, table.by_tally[row][held], single)


cdef inline Mask in_suit(int suit, uint32_t word) noexcept nogil:
    cdef Mask mask = each_suit(0)
    mask.suit[suit] = word
    return mask


cdef inline void itemise_sets(Items* items, const MeldTable* table, const Mask* hand) noexcept nogil:
    cdef uint32_t sets = arounds(hand), ranks = table.roundhouse_ranks
    cdef int row, points
    # Four single arounds are listed as the one roundhouse that they are.
    if ranks == RANKS_AROUND and sets & ranks == ranks & EACH_RANK:
        points = table.by_count[ROUNDHOUSE][1]
        for row in range(ACES, JACKS + 1):
            points += table.by_count[row][1]
        add_item(items, ROUNDHOUSE, 1, points, each_suit(ranks & EACH_RANK))
        return
    add_meld(items, table, ROUNDHOUSE, roundhouses(table, hand), each_suit(ranks & EACH_RANK))
    for row in range(ACES, JACKS + 1):
        add_meld(items, table, row, tally_at(sets, rank_around(row)), each_suit(1 << 4 * rank_around(row)))


cdef inline void itemise(Items* items, const MeldTable* table, const Mask* hand, int trump) noexcept nogil:
    cdef TrumpMelds held
    cdef Mask pinochle = in_suit(SPADES, 1 << 4 * QUEEN)
    cdef int suit, kings, queens
    items.size = 0
    if trump != NONE:
        held = trump_melds(table, hand.suit[trump])
        kings, queens = popcount(held.extra_kings), popcount(held.extra_queens)
        add_meld(items, table, RUN, held.run, in_suit(trump, table.run_ranks & EACH_RANK))
        add_item(items, RUN_EXTRA, kings + queens, table.by_count[RUN_EXTRA][1] * (kings + queens),
                 in_suit(trump, tally_of(kings) << 4 * KING | tally_of(queens) << 4 * QUEEN))
        add_meld(items, table, ROYAL_MARRIAGE, held.royal_marriage, in_suit(trump, KING_AND_QUEEN))
    for suit in range(4):
        if suit != trump:
            add_meld(items, table, MARRIAGE, marriages(hand.suit[suit]), in_suit(suit, KING_AND_QUEEN))
    pinochle.suit[DIAMONDS] = 1 << 4 * JACK
    add_meld(items, table, PINOCHLE, pinochles(hand), pinochle)
    itemise_sets(items, table, hand)
    if trump != NONE:
        add_meld(items, table, DIX, held.dix, in_suit(trump, 1 << 4 * NINE))
