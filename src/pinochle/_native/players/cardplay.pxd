# Which card the rule player plays.
#
# Each choice narrows the legal cards through a list of preferences. No jump depends on the cards,
# since a mispredicted one costs as much as the whole choice.

from libc.stdint cimport uint32_t

from ..rules.bits cimport (
    ACE, ALL_KINDS, EACH_RANK, Kinds, highest, just, lowest, narrow, popcount, rank_kinds, select, suit_mates,
)
from ..rules.book cimport Book
from ..rules.state cimport Seat, Seats, Table, right_of, seat_bit


cdef inline uint32_t held_by_others(const Table* table, const Seat* seat, int suit) noexcept nogil:
    """A bit, in its rank's nibble, for each card of the suit that is neither played nor in this hand."""
    return table.unplayed.suit[suit] & ~seat.hand.suit[suit]


cdef inline Kinds masters_in(const Table* table, const Seat* seat, int suit) noexcept nogil:
    """The cards of the suit that no card outside this hand can beat, and bits above any card."""
    return <Kinds>EACH_RANK << suit + (highest(held_by_others(table, seat, suit) | 1) & ~3)


cdef inline Seats last_with_trumps(const Book* book, const Table* table, Seats side) noexcept nogil:
    """The seat that plays last to this trick, if it is on this side and may have a trump."""
    return seat_bit(right_of(book, table.leader)) & side & ~table.void[table.trump]


cdef inline int choose_lead(const Book* book, const Table* table, const Seat* seat) noexcept nogil:
    """Draw trump with masters, cash winners, force trump from length, or else get off lead cheaply."""
    cdef Seats side = table.side[table.turn]
    cdef int their_trumps = popcount(held_by_others(table, seat, table.trump))
    cdef int own_trumps = popcount(seat.hand.suit[table.trump])
    cdef Seats ruffers = select(their_trumps, table.waiting & ~side & ~table.void[table.trump], 0)
    cdef Kinds trumps = select(ruffers, seat.kinds & table.trumps, 0), plain = seat.kinds & ~table.trumps
    cdef Kinds winners = 0, sacrifices = ~book.counters
    cdef int suit
    for suit in range(4):
        winners |= select(ruffers & table.void[suit], 0, masters_in(table, seat, suit))
    winners &= plain
    cdef Kinds drawing = trumps & select(side & table.bidding_side, masters_in(table, seat, table.trump), 0)
    cdef Kinds forcing = select((table.turn == table.bidder) & (2 * own_trumps >= their_trumps), trumps, 0)
    cdef Seats cover
    if book.may_trump_instead:
        # Anyone may trump an ace, so counters are led only towards a friend who has the last word.
        cover = last_with_trumps(book, table, side)
        winners = select(cover | (ruffers == 0), winners, 0)
        sacrifices = select(select(forcing, 0, cover), book.counters, sacrifices)
    else:
        drawing = select(4 * own_trumps >= 3 * their_trumps, drawing, 0)
    cdef Kinds high = select(drawing, drawing, winners)
    cdef Kinds cards = select(high, high, select(forcing, forcing, narrow(seat.kinds, plain)))
    # Cash where others are long and must follow. Get off lead where they are short and must spend trumps.
    cdef uint32_t flip = select(high, 31 << 2, 0), best = 1 << 10
    for suit in range(4):
        best = min(best, select(cards & suit_mates(suit),
                                (4 * popcount(held_by_others(table, seat, suit)) + suit) ^ flip, 1 << 10))
    cards &= suit_mates(best)
    return select(high, highest(cards), lowest(narrow(cards, sacrifices)))


cdef inline int choose_follow(
    const Book* book, const Table* table, const Seat* seat, Kinds legal
) noexcept nogil:
    """Win as cheaply as is safe. Failing that, give counters to our tricks and keep them from theirs."""
    cdef int led = lowest(table.trick.led)
    cdef Kinds trumps = table.trumps, top_trumps = masters_in(table, seat, table.trump)
    cdef Seats side = table.side[table.turn], foes = table.waiting & ~side, cover
    cdef Seats followers = foes & ~table.void[led]
    cdef Seats ruffers = foes & table.void[led] & ~table.void[table.trump]
    cdef Kinds safe = select(followers, masters_in(table, seat, led) | (trumps & ~table.trick.led), ALL_KINDS)
    safe = select(ruffers, top_trumps, safe)
    cdef Kinds ours = select(side & seat_bit(table.trick.winner), safe & just(table.trick.best), 0)
    cdef Kinds takers = select(ours, 0, legal & table.trick.beating & safe), spared
    if book.may_trump_instead or not book.must_trump:
        # Trumping is a choice: leave it to a friend behind, and spend no master on a thin trick.
        cover = last_with_trumps(book, table, side) & ~seat_bit(table.turn)
        spared = select(2 * table.trick.points * book.hand_size < book.total_trick_points, top_trumps, 0)
        spared = select(cover | (table.trick.points == 0), trumps, spared)
        takers &= ~select(legal & ~trumps, spared, 0)
        if book.may_trump_instead:
            cover = select((table.trick.led & trumps) | (just(table.trick.best) & top_trumps), 0, cover)
            ours |= select(takers, 0, cover)
    cdef Kinds cards = select(takers, takers, legal)
    cards = narrow(cards, select(ours | takers, ALL_KINDS, ~book.counters))
    cards = narrow(narrow(cards, ~trumps), ~rank_kinds(ACE))
    return lowest(narrow(cards, select(ours | takers, book.counters, 0)))
