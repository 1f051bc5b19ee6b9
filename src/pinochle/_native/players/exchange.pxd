# Which cards the rule player passes and buries.

from libc.stdint cimport int64_t

from ..rules.bits cimport (
    ACE, DIAMONDS, JACK, KING, NINE, QUEEN, SPADES, TEN, Kinds, Mask, card_of, copies_of, highest, just,
    kinds_of, lowest, narrow, popcount, rank_kinds, rank_of, remove_card, select, suit_kinds, suit_of,
)
from ..rules.book cimport RUN, Book
from ..rules.meld cimport meld_total
from ..rules.state cimport Seat, Table


cdef inline Kinds shortest_suit(const Mask* hand, Kinds cards) noexcept nogil:
    """Those of the cards that are in the shortest suit which has any."""
    cdef int suit, best = 1 << 10
    for suit in range(4):
        best = min(best, <int>select(cards & suit_kinds(suit), 4 * popcount(hand.suit[suit]) + suit, best))
    return cards & suit_kinds(best & 3)


cdef inline int choose_bury(
    const Book* book, const Table* table, const Seat* seat, Kinds cards
) noexcept nogil:
    """Keep trumps and aces. Buried counters are safe points, and a short suit is the start of a void."""
    cards = narrow(narrow(cards, ~table.trumps), ~rank_kinds(ACE))
    if not cards & ~table.trumps:
        return lowest(cards)
    return highest(shortest_suit(&seat.hand, narrow(cards, book.counters)))


cdef inline int meld_lost(const Book* book, const Table* table, Mask hand, int meld, int card) noexcept nogil:
    remove_card(&hand, card)
    return meld - meld_total(&book.melds, &hand, table.trump)


cdef inline int use_to_bidder(const Table* table, const Seat* seat, int card) noexcept nogil:
    """First one of each card of a run, then aces, then more trumps. Above 64 are trumps and aces."""
    cdef int rank = rank_of(card)
    if just(card) & table.trumps:
        return 65 if rank == NINE else rank + (70 if copies_of(&seat.put_away, card) else 90)
    if rank == ACE:
        return 80 - copies_of(&seat.put_away, card)
    if card == card_of(SPADES, QUEEN) or card == card_of(DIAMONDS, JACK):
        return 6
    return JACK if rank == TEN else rank  # A plain ten fills no meld, and is a counter to lose.


cdef inline Kinds aces_to_pass(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    """Aces around go over whole, so that the side keeps the meld, unless much of a run is held too."""
    cdef Kinds given = kinds_of(&seat.put_away), dealt = seat.kinds | given, aces = rank_kinds(ACE)
    cdef int run_cards = popcount(dealt & table.trumps & ~aces & ~rank_kinds(NINE))
    return aces & ~given if book.passing >= 4 and dealt & aces == aces and run_cards <= 2 else 0


cdef inline int choose_for_bidder(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    cdef int meld = meld_total(&book.melds, &seat.hand, table.trump), card, lost, merit, best = -(1 << 30)
    cdef Kinds cards = narrow(seat.kinds, aces_to_pass(book, table, seat))
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        merit = use_to_bidder(table, seat, card)
        lost = meld_lost(book, table, seat.hand, meld, card)
        # Meld gives way to a trump or an ace, unless it is worth more than the run that they may make.
        if lost > book.melds.by_count[RUN][1]:
            merit -= 200
        elif lost > 0 and merit < 64:
            merit -= 100
        best = max(best, 32 * merit + card)
    return best & 31


cdef inline int choose_for_partner(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    """The card that costs least in meld and tricks, from a short suit, and of use to the partner."""
    cdef int meld = meld_total(&book.melds, &seat.hand, table.trump), card, rank
    cdef bint is_winner
    cdef int64_t trick = max(book.total_trick_points // book.hand_size, 1), cost, least = 1LL << 62
    cdef Kinds cards = seat.kinds
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        rank = rank_of(card)
        cost = 20 * <int64_t>meld_lost(book, table, seat.hand, meld, card)
        if just(card) & table.trumps:
            cost += (32 + rank) * trick
        elif rank == ACE:
            cost += 24 * trick
        else:
            is_winner = rank == TEN and copies_of(&seat.hand, card_of(suit_of(card), ACE)) == book.copies
            cost += (3 * popcount(seat.hand.suit[suit_of(card)]) - (QUEEN <= rank <= TEN) * 2
                     - (rank == KING) + 6 * is_winner) * trick
        least = min(least, 32 * cost + card)
    return least & 31
