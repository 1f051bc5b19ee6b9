# What the cards that a seat chose suggest about those that it kept. A hunch makes a card less likely, never
# impossible: whoever gives the opponents a counter probably had nothing worthless.

from libc.string cimport memset

from ..players.cardplay cimport choose_follow, choose_lead
from ..rules.bits cimport KINDS, Kinds, add_card, each_suit, just, kinds_beyond, lowest
from ..rules.book cimport Book
from ..rules.deal cimport begin_trick, hold, lay_card
from ..rules.state cimport Seat, State, Table
from ..rules.trick cimport playable_cards
from .evidence cimport PILES, Evidence


ctypedef struct Hunches:
    double odds[PILES][KINDS]


cdef inline bint would_prefer(
    const Book* book, const Table* table, Seat seat, int other, int card
) noexcept nogil:
    """Whether a rule player who also held the other card would have played it instead."""
    cdef Kinds pair = just(other) | just(card)
    add_card(&seat.hand, other)
    if table.trick.size == 0:
        seat.kinds = pair
        return choose_lead(book, table, &seat) == other
    pair &= playable_cards(book, &table.trick, table.trumps, seat.kinds | pair)
    return pair & just(card) != 0 and choose_follow(book, table, &seat, pair) == other


cdef inline void form_hunches(Hunches* hunches, const Evidence* evidence) noexcept nogil:
    """Replay the tricks with each seat holding just the cards that it was seen to play."""
    cdef const Book* book = evidence.book
    cdef State replay = evidence.view
    cdef Table* table = &replay.table
    cdef Kinds others
    cdef int seat, card, other, index
    cdef double* odds
    for seat in range(PILES):
        for card in range(KINDS):
            hunches.odds[seat][card] = 1
    for seat in range(book.players):
        hold(&replay.seats[seat], evidence.played[seat])
    memset(table.void, 0, sizeof(table.void))
    table.unplayed = each_suit(book.deck)
    begin_trick(book, table, table.bidder)
    for index in range(evidence.play_count):
        seat, card = table.turn, evidence.plays[index].card
        others = kinds_beyond(&table.unplayed, &replay.seats[seat].hand) & ~replay.seats[seat].kinds
        # Between two counters, or two worthless cards, players differ too much to read.
        others &= ~book.counters if just(card) & book.counters else book.counters
        while others:
            other = lowest(others)
            others &= others - 1
            if would_prefer(book, table, replay.seats[seat], other, card):
                odds = &hunches.odds[seat][other]
                odds[0] = max(odds[0] * (0.3 if table.trick.size else 0.7), 0.05)
        lay_card(book, &replay, card)
        if not table.waiting:
            begin_trick(book, table, table.trick.winner)
