# What has happened in a deal. The Table keeps only what the rules still need, and a seat remembers more.
#
# It is kept in the form that an observation has: a count for each card, in the arrays' order of
# suit * 6 + rank, or a list of cards as that number plus one.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from ..cards.cards cimport MAX_CARDS, MAX_COPIES, Cards
from ..cards.cardset cimport ALL_CARDS, KINDS, rank_of, suit_of
from ..cards.word cimport lowest_bit
from ..rules.events cimport RawEvent, witnesses
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.sides cimport Seats, only_seat
from ..rules.table cimport (
    AUCTION, BURYING, DECLARING, DRAWING, GIVING, MELD, RETURNING, SHOWING_MELD, STOCK_TRICK, TAKING_WIDOW,
    TRICKS, TURNING_TRUMP, Step, Table,
)
from .numbering cimport MOST_NUMBERED_BIDS, Numbering, bids_up_to, id_of_declaration


cdef enum:
    MOST_DECLARATIONS = MAX_CARDS + MAX_COPIES


# Cards that were passed or buried.
ctypedef struct Secret:
    Seats seen_by
    uint8_t counts[KINDS]
    uint8_t order[MAX_CARDS]


ctypedef struct Bid:
    uint8_t speaker  # in places to the left of the dealer
    uint16_t place  # among the numbered bids; for one that has no number, that of the next below


# What every observation reads comes first, so that it lies in few lines of the cache.
ctypedef struct History:
    uint64_t number  # of the deal
    int play_count, bid_count, declaration_count
    uint8_t first_turned
    uint8_t trick[MAX_PLAYERS]  # the card that each seat has played to it
    uint32_t last_bid[MAX_PLAYERS]
    uint8_t unplayed[KINDS]
    uint8_t widow[KINDS]
    uint8_t plays[MAX_CARDS]
    uint8_t played[MAX_PLAYERS][KINDS]
    uint8_t shown[MAX_PLAYERS][KINDS]
    Secret buried, to_bidder, to_partner

    uint8_t draws[2][MAX_CARDS]
    uint8_t declarations[MOST_DECLARATIONS][2]  # the id plus one, and a card that a meld newly tabled

    Bid bids[MOST_NUMBERED_BIDS]  # Last, as only `bid_count` of them are read and so none need be cleared.


cdef inline int card_code(int card) noexcept nogil:
    return 6 * suit_of(card) + rank_of(card)


cdef inline int lowest_code(uint32_t cards) noexcept nogil:
    return card_code(lowest_bit(cards))


cdef inline void add_counts(uint8_t* counts, const Cards* cards) noexcept nogil:
    cdef uint32_t rest
    cdef int k = 0
    while k < MAX_COPIES and cards.plane[k]:
        rest = cards.plane[k]
        while rest:
            counts[lowest_code(rest)] += 1
            rest &= rest - 1
        k += 1


cdef inline void begin_history(History* history, const Table* table, uint64_t number) noexcept nogil:
    memset(history, 0, sizeof(History) - MOST_NUMBERED_BIDS * sizeof(Bid))
    history.number = number
    add_counts(history.unplayed, &table.unplayed)


cdef inline void remember_play(
    const RuleSet* rules, History* history, const Table* table, int code
) noexcept nogil:
    cdef int seat = only_seat(table.turn)
    history.plays[history.play_count] = history.trick[seat] = code + 1
    history.play_count += 1
    history.played[seat][code] += 1
    history.unplayed[code] -= 1
    if table.clock.trick_size == rules.players - 1:
        memset(history.trick, 0, MAX_PLAYERS)


cdef inline void remember_bid(
    const RuleSet* rules, History* history, const Table* table, uint32_t bid, int place
) noexcept nogil:
    """Bids rise, and one that shares its place with the last replaces it. So the list cannot overflow."""
    cdef int seat = only_seat(table.turn), speaker = seat - only_seat(table.dealer)
    history.last_bid[seat] = bid
    if not history.bid_count or history.bids[history.bid_count - 1].place != place:
        history.bid_count += 1
    history.bids[history.bid_count - 1] = Bid(speaker + (rules.players if speaker <= 0 else 0), place)


cdef inline void remember(
    const RuleSet* rules, const Numbering* numbering, History* history, const Table* table,
    const RawEvent* event
) noexcept nogil:
    """Call this before the event is folded into the table."""
    cdef Step step = table.clock.step
    cdef int seat = only_seat(table.turn)
    cdef uint32_t value = event.value & ALL_CARDS
    cdef Secret* secret
    cdef uint8_t* declaration
    if step == TRICKS or step == STOCK_TRICK:
        remember_play(rules, history, table, lowest_code(value))
    elif step == AUCTION and value:
        remember_bid(rules, history, table, value, bids_up_to(numbering, value) - 1)
    elif step in (GIVING, RETURNING, BURYING) and value:
        secret = (&history.buried if step == BURYING
                  else &history.to_bidder if step == GIVING else &history.to_partner)
        secret.seen_by = witnesses(rules, table)
        secret.counts[lowest_code(value)] += 1
        secret.order[table.clock.events] = lowest_code(value) + 1
    elif step == TAKING_WIDOW:
        add_counts(history.widow, &event.cards)
    elif step == SHOWING_MELD:
        add_counts(history.shown[seat], &event.cards)
    elif step == TURNING_TRUMP:
        history.first_turned = lowest_code(value) + 1
    elif step == DRAWING:
        history.draws[seat][(rules.stock - table.stock.size) // 2] = lowest_code(value) + 1
    elif step == DECLARING:
        declaration = history.declarations[history.declaration_count]
        history.declaration_count += 1
        declaration[0] = id_of_declaration(numbering, table, event.value) + 1
        declaration[1] = lowest_code(event.cards.plane[0]) + 1 if event.value & MELD else 0
