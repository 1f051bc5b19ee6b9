# Meld: what a hand holds, what that is worth, and which cards show it.
#
# It is counted on the packed form, where the number of a meld is the AND of its cards' tallies.
# `halves` is passed apart from the MeldTable, so that a loop over many hands can make it a constant.

from libc.stdint cimport uint32_t

from ..cards.cards cimport Cards
from ..cards.cardset cimport (
    ACE, DIAMONDS, EACH_RANK, JACK, KING, NINE, QUEEN, SPADES, CardSet, card_of, just, whole_rank, whole_suit,
)
from ..cards.packed cimport Packed, in_suit, least_tally, pack, unpack
from ..cards.word cimport Word, choose, count_nibble, look_up, unless, when
from .ruleset cimport (
    ACES, DIX, JACKS, KINGS, MARRIAGE, PINOCHLE, ROUNDHOUSE, ROYAL_MARRIAGE, RUN, RUN_EXTRA, SHARED, USED,
    MeldTable,
)


cdef enum:
    KING_AND_QUEEN = 0x001100  # K and Q of spades. Times a tally, it is a suit's word with that many of each.


# How often each meld is held.
ctypedef struct PlainMelds:
    Word marriages[4]
    Word arounds[4]  # in the order of their rows
    Word pinochles, roundhouses

ctypedef struct TrumpMelds:
    Word runs, pairs, royal_marriages, extra_kings, extra_queens, dix

ctypedef struct Melds:
    PlainMelds plain
    TrumpMelds trump


cdef inline int rank_around(int row) noexcept nogil:
    return ACE if row == ACES else KING - (row - KINGS)


cdef inline uint32_t cards_of_meld(const MeldTable* table, int row, int suit) noexcept nogil:
    """The cards of one meld of this row. `suit` matters only for a run, a marriage or a dix."""
    if row == RUN:
        return table.run_ranks & whole_suit(suit)
    if row == ROYAL_MARRIAGE or row == MARRIAGE:
        return <uint32_t>KING_AND_QUEEN << suit
    if row == PINOCHLE:
        return just(card_of(SPADES, QUEEN)) | just(card_of(DIAMONDS, JACK))
    if row == DIX:
        return just(card_of(suit, NINE))
    return table.roundhouse_ranks if row == ROUNDHOUSE else whole_rank(rank_around(row))


cdef inline Word marriages_in(Word suit) noexcept nogil:
    return count_nibble(suit >> 4 * KING & suit >> 4 * QUEEN)


cdef inline void add_plain_melds(PlainMelds* held, const MeldTable* table, const Word* suits) noexcept nogil:
    """Add the melds that need no trump, from one half of the packed form."""
    cdef Word sets = suits[0] & suits[1] & suits[2] & suits[3]
    cdef int index
    if table.has_roundhouse_bonus:
        held.roundhouses += count_nibble(least_tally(sets, table.roundhouse_ranks))
    held.pinochles += count_nibble(suits[SPADES] >> 4 * QUEEN & suits[DIAMONDS] >> 4 * JACK)
    for index in range(4):
        held.marriages[index] += marriages_in(suits[index])
        held.arounds[index] += count_nibble(sets >> 4 * rank_around(ACES + index))


cdef inline PlainMelds plain_melds(const MeldTable* table, const Packed* hand, int halves) noexcept nogil:
    cdef PlainMelds held
    cdef int index
    held.pinochles = held.roundhouses = 0
    for index in range(4):
        held.marriages[index] = held.arounds[index] = 0
    # GCC keeps a loop over the halves even when there is just one, at twice the cost.
    add_plain_melds(&held, table, hand.half[0])
    if halves > 1:
        add_plain_melds(&held, table, hand.half[1])
    return held


cdef inline void add_trump_melds(TrumpMelds* held, const MeldTable* table, Word trumps) noexcept nogil:
    """Add the melds in one half of the trump suit. `trump_melds` takes the runs' cards from the extras."""
    if table.has_run_extra:
        held.extra_kings += count_nibble(trumps >> 4 * KING)
        held.extra_queens += count_nibble(trumps >> 4 * QUEEN)
    held.runs += count_nibble(least_tally(trumps, table.run_ranks))
    held.pairs += marriages_in(trumps)
    held.dix += count_nibble(trumps)


cdef inline TrumpMelds trump_melds(const MeldTable* table, Word low, Word high, int halves) noexcept nogil:
    """`low` and `high` are the trump suit's word in each half."""
    cdef TrumpMelds held
    held.runs = held.pairs = held.dix = held.extra_kings = held.extra_queens = 0
    add_trump_melds(&held, table, low)
    if halves > 1:
        add_trump_melds(&held, table, high)
    held.royal_marriages = held.pairs
    if table.has_run_extra:
        held.royal_marriages = unless(held.runs, held.pairs)
        held.extra_kings = when(held.runs, held.extra_kings - held.runs)
        held.extra_queens = when(held.runs, held.extra_queens - held.runs)
    elif table.run_marriage == USED:
        held.royal_marriages = held.pairs - held.runs
    elif table.run_marriage == SHARED:
        held.royal_marriages = when(held.pairs - held.runs, held.pairs)
    return held


cdef inline Melds packed_melds(const MeldTable* table, const Packed* hand, CardSet trumps) noexcept nogil:
    cdef Word high = 0
    cdef Melds held
    if table.halves > 1:
        high = in_suit(hand.half[1], trumps)
    held.plain = plain_melds(table, hand, table.halves)
    held.trump = trump_melds(table, in_suit(hand.half[0], trumps), high, table.halves)
    return held


cdef inline Melds all_melds(const MeldTable* table, const Cards* cards, CardSet trumps) noexcept nogil:
    cdef Packed hand = pack(cards, table.halves)
    return packed_melds(table, &hand, trumps)


cdef inline Word worth(const MeldTable* table, int row, Word count) noexcept nogil:
    return look_up(table.points[row], count)


cdef inline Word plain_points(const MeldTable* table, const Packed* hand, int halves) noexcept nogil:
    """The hand's meld with no trump."""
    cdef PlainMelds held = plain_melds(table, hand, halves)
    cdef Word points = worth(table, PINOCHLE, held.pinochles)
    cdef int index
    for index in range(4):
        points += worth(table, MARRIAGE, held.marriages[index])
        points += worth(table, ACES + index, held.arounds[index])
    if table.has_roundhouse_bonus:
        points += worth(table, ROUNDHOUSE, held.roundhouses)
    return points


cdef inline Word trump_gain(const MeldTable* table, Word low, Word high, int halves) noexcept nogil:
    """What a suit adds to `plain_points` by being trump."""
    cdef TrumpMelds held = trump_melds(table, low, high, halves)
    cdef Word points = (worth(table, RUN, held.runs) + worth(table, ROYAL_MARRIAGE, held.royal_marriages)
                        + worth(table, DIX, held.dix) - worth(table, MARRIAGE, held.pairs))
    if table.has_run_extra:
        points += worth(table, RUN_EXTRA, held.extra_kings) + worth(table, RUN_EXTRA, held.extra_queens)
    return points


cdef inline Word packed_meld(
    const MeldTable* table, const Packed* hand, CardSet trumps, int halves
) noexcept nogil:
    cdef Word high = 0
    if halves > 1:
        high = in_suit(hand.half[1], trumps)
    return plain_points(table, hand, halves) + trump_gain(table, in_suit(hand.half[0], trumps), high, halves)


cdef inline Word meld_total(const MeldTable* table, const Cards* cards, CardSet trumps) noexcept nogil:
    cdef Packed hand = pack(cards, table.halves)
    return packed_meld(table, &hand, trumps, table.halves)


cdef inline Word scoring(const MeldTable* table, int row, Word count) noexcept nogil:
    """The count, or 0 if so many are worth nothing."""
    return when(worth(table, row, count), count)


cdef inline Word tally(const MeldTable* table, int half, Word count) noexcept nogil:
    return look_up(table.tallies[half], count)


cdef inline Word trumps_laid_down(const MeldTable* table, const TrumpMelds* held, int half) noexcept nogil:
    # Extra kings and queens score only beside a run, so with them the run is shown even if it scores nothing.
    cdef Word runs = choose(held.extra_kings | held.extra_queens, held.runs, scoring(table, RUN, held.runs))
    cdef Word pairs = scoring(table, ROYAL_MARRIAGE, held.royal_marriages)
    if table.run_marriage == USED:
        pairs += runs
    return (tally(table, half, runs) * (table.run_ranks & EACH_RANK)
            | tally(table, half, pairs) * KING_AND_QUEEN
            | tally(table, half, runs + held.extra_kings) << 4 * KING
            | tally(table, half, runs + held.extra_queens) << 4 * QUEEN
            | tally(table, half, scoring(table, DIX, held.dix)))


cdef inline Cards cards_showing(const MeldTable* table, const Melds* held, CardSet trumps) noexcept nogil:
    """The fewest cards that show the meld. One card may serve in every class of meld, so tallies are ORed."""
    cdef const PlainMelds* plain = &held.plain
    cdef Packed shown
    cdef Word sets, pairs, in_trump, pinochles
    cdef int half, row, suit
    for half in range(table.halves):
        sets = tally(table, half, scoring(table, ROUNDHOUSE, plain.roundhouses))
        sets *= table.roundhouse_ranks & EACH_RANK
        for row in range(ACES, JACKS + 1):
            sets |= tally(table, half, scoring(table, row, plain.arounds[row - ACES])) << 4 * rank_around(row)
        in_trump = trumps_laid_down(table, &held.trump, half)
        for suit in range(4):
            pairs = tally(table, half, scoring(table, MARRIAGE, plain.marriages[suit])) * KING_AND_QUEEN
            shown.half[half][suit] = sets | choose(trumps & just(suit), in_trump, pairs)
        pinochles = tally(table, half, scoring(table, PINOCHLE, plain.pinochles))
        shown.half[half][SPADES] |= pinochles << 4 * QUEEN
        shown.half[half][DIAMONDS] |= pinochles << 4 * JACK
    return unpack(&shown, table.halves)


cdef inline Cards laid_down(const MeldTable* table, const Cards* cards, CardSet trumps) noexcept nogil:
    cdef Melds held = all_melds(table, cards, trumps)
    return cards_showing(table, &held, trumps)
