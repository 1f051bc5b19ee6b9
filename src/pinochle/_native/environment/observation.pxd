# What one seat knows, as a row of bytes. `_env/fields.py` names the fields, in the order that they have here.
#
# It is written from the Table, the seat's own hand and the History, and is never shown the other hands.
# Each writer returns the place after its field. Some write eight bytes at once, which may spill into the next
# fields, so the row is written from first to last and does not end with one of those.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..cards.cards cimport MAX_COPIES, Cards
from ..cards.cardset cimport EACH_NIBBLE, EACH_RANK, KINDS
from ..cards.word cimport lowest_bit
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.sides cimport Seats, calls_partner, finds_partner, one_seat, side_of, team_of
from ..rules.steps cimport has_passed
from ..rules.table cimport FINDING_PARTNER, OPENING, STOCK_TRICK, TRICKS, Table, Tabled
from .history cimport History, Secret, card_code


cdef extern from "Python.h":
    enum: PY_LITTLE_ENDIAN

cdef enum:
    PHASE_COUNT = 8
    HIDDEN_CARD = KINDS + 1  # in a list of cards
    MOST_OBSERVED = 4096  # bytes, under any rules


ctypedef struct Observer:
    int players, seat
    int order[MAX_PLAYERS]  # the seats, from this one round to the left


cdef inline void put_low_first(uint8_t* out, uint64_t bits, int size) noexcept nogil:
    cdef int place
    if PY_LITTLE_ENDIAN:
        memcpy(out, &bits, size)
    else:
        for place in range(size):
            out[place] = <uint8_t>(bits >> 8 * place)


cdef inline uint8_t* put_number(uint8_t* out, uint32_t number) noexcept nogil:
    put_low_first(out, number, 4)
    return out + 4


cdef inline uint8_t* put_nibbles(uint8_t* out, uint32_t nibbles, int count) noexcept nogil:
    """Write a byte for each of `count` nibbles. It always stores eight bytes."""
    cdef uint64_t spread = nibbles
    spread = (spread | spread << 16) & 0x0000FFFF0000FFFFULL
    spread = (spread | spread << 8) & 0x00FF00FF00FF00FFULL
    spread = (spread | spread << 4) & 0x0F0F0F0F0F0F0F0FULL
    put_low_first(out, spread, 8)
    return out + count


cdef inline uint8_t* put_suits(uint8_t* out, uint32_t suits) noexcept nogil:
    return put_number(out, (suits & 15) * 0x204081 & 0x01010101)


cdef inline uint8_t* put_seats(uint8_t* out, const Observer* observer, Seats seats) noexcept nogil:
    cdef uint64_t twice = seats | <uint64_t>seats << 4 * observer.players
    return put_nibbles(out, <uint32_t>(twice >> 4 * observer.seat) & EACH_NIBBLE, observer.players)


cdef inline uint8_t* put_numbers(
    uint8_t* out, const Observer* observer, const uint32_t* by_seat
) noexcept nogil:
    cdef int place
    for place in range(observer.players):
        out = put_number(out, by_seat[observer.order[place]])
    return out


cdef inline uint8_t* put_card_set(uint8_t* out, uint32_t cards) noexcept nogil:
    cdef int suit
    for suit in range(4):
        out = put_nibbles(out, cards >> suit & EACH_RANK, 6)
    return out


cdef inline uint8_t* put_hand(uint8_t* out, const Cards* hand) noexcept nogil:
    cdef uint32_t counts
    cdef int suit, k
    for suit in range(4):
        counts = 0
        for k in range(MAX_COPIES):
            counts += hand.plane[k] >> suit & EACH_RANK
        out = put_nibbles(out, counts, 6)
    return out


cdef inline uint8_t* put_bytes(uint8_t* out, const void* source, int size) noexcept nogil:
    memcpy(out, source, size)
    return out + size


cdef inline uint8_t* put_counts(uint8_t* out, const uint8_t* counts, bint is_seen) noexcept nogil:
    if is_seen:
        memcpy(out, counts, KINDS)
    else:
        memset(out, 0, KINDS)
    return out + KINDS


cdef inline uint8_t* put_piles(uint8_t* out, const Observer* observer, const uint8_t* by_seat) noexcept nogil:
    cdef int place
    for place in range(observer.players):
        out = put_bytes(out, by_seat + KINDS * observer.order[place], KINDS)
    return out


cdef inline uint8_t* put_secret(uint8_t* out, Seats who, const Secret* secret, int size) noexcept nogil:
    """A seat that did not see the cards gets HIDDEN_CARD for each, since it knows how many there were."""
    cdef bint is_seen = secret.seen_by & who != 0
    cdef int place = 0
    out = put_counts(out, secret.counts, is_seen)
    while place < size:
        out[place] = secret.order[place] if is_seen or not secret.order[place] else <int>HIDDEN_CARD
        place += 1
    return out + size


cdef inline Seats known_allies(const RuleSet* rules, const Table* table, Seats who) noexcept nogil:
    if finds_partner(rules) and table.bidding_side and has_passed(rules, table, FINDING_PARTNER):
        return side_of(rules, table.bidding_side, who)
    return team_of(rules, who)


cdef inline uint8_t* put_play(
    uint8_t* out, const RuleSet* rules, const Observer* observer, const Table* table, const History* history
) noexcept nogil:
    cdef int place, card, players = observer.players
    out = put_seats(out, observer, table.leader if table.clock.step in (OPENING, TRICKS, STOCK_TRICK) else 0)
    out = put_seats(out, observer, table.trick.winner)
    out = put_card_set(out, table.trick.beating if table.clock.trick_size else 0)
    for place in range(players):
        memset(out, 0, KINDS)
        card = history.trick[observer.order[place]]
        out[card - (card != 0)] = card != 0
        out += KINDS
    out = put_piles(out, observer, history.played[0])
    out = put_bytes(out, history.unplayed, KINDS)
    for place in range(players):
        out = put_suits(out, table.voids >> 4 * observer.order[place])
    for place in range(players):
        out[place] = table.tricks_won[observer.order[place]]
    out = put_numbers(out + players, observer, table.taken)
    out = put_numbers(out, observer, table.meld)
    return put_bytes(out, history.plays, rules.deck_size - rules.widow)


cdef inline uint8_t* put_contract(
    uint8_t* out, const RuleSet* rules, const Observer* observer, const Table* table, const History* history,
    int bids,
) noexcept nogil:
    cdef Seats who = one_seat(observer.seat)
    cdef int index
    out = put_seats(out, observer, table.passed)
    out = put_seats(out, observer, table.bidder)
    out = put_seats(out, observer, table.partner)
    out = put_seats(out, observer, table.bidding_side)
    out = put_seats(out, observer, known_allies(rules, table, who))
    out[0], out[1], out[2] = table.moon != 0, table.conceded != 0, table.misdeal != 0
    out = put_number(out + 3, table.bid)
    out = put_numbers(out, observer, history.last_bid)
    if calls_partner(rules):
        out = put_card_set(out, table.called)
    out = put_piles(out, observer, history.shown[0])
    if rules.widow:
        out = put_counts(out, history.widow, table.saw_widow & who != 0)
        out = put_secret(out, who, &history.buried, rules.widow)
    if rules.passing:
        out = put_secret(out, who, &history.to_bidder, rules.passing)
        out = put_secret(out, who, &history.to_partner, rules.passing)
    memset(out, 0, bids)
    for index in range(history.bid_count):
        out[history.bids[index].place] = history.bids[index].speaker
    return out + bids


cdef inline uint8_t* put_stock(
    uint8_t* out, const RuleSet* rules, const Observer* observer, const Table* table, const History* history
) noexcept nogil:
    cdef uint8_t* known
    cdef uint8_t* served
    cdef const Tabled* tabled
    cdef uint32_t cards
    cdef int place, card, code, copy, kind
    out[0], out[1], out[2] = table.stock.size, table.stock.has_melded, history.first_turned
    out = put_card_set(out + 3, table.stock.turned)
    known, served = out + 2 * KINDS, out + 4 * KINDS
    memset(out, 0, 10 * KINDS)
    for place in range(2):
        tabled = &table.stock.tabled[observer.order[place]]
        for card in range(KINDS):
            known[KINDS * place + card_code(card)] = tabled.known[card]
        cards = tabled.cards
        while cards:
            card = lowest_bit(cards)
            code = card_code(card)
            cards &= cards - 1
            out[KINDS * place + code] = tabled.copies[card]
            for copy in range(tabled.copies[card]):
                for kind in range(3):
                    served[KINDS * (3 * place + kind) + code] += tabled.served[card][copy][kind] != 0
    out = put_bytes(out + 10 * KINDS, history.draws[observer.seat], rules.stock // 2)
    # Each trick has a draw and at most one meld, and each nine of trump is a dix at most once.
    return put_bytes(out, history.declarations, 2 * (rules.stock + rules.copies))


cdef inline uint8_t* write_observation(
    uint8_t* out, const RuleSet* rules, const Table* table, const History* history, int seat,
    const Cards* hand, int phase, int bids,
) noexcept nogil:
    cdef Observer observer
    cdef int place
    observer.players, observer.seat = rules.players, seat
    for place in range(MAX_PLAYERS):
        observer.order[place] = seat + place - (rules.players if seat + place >= rules.players else 0)
    out = put_hand(out, hand)
    out = put_nibbles(out, 1U << 4 * phase, PHASE_COUNT)
    out = put_suits(out, table.trumps)
    out = put_nibbles(out, 1U << 4 * seat, rules.players)
    out = put_seats(out, &observer, table.turn)
    out = put_seats(out, &observer, table.dealer)
    out = put_play(out, rules, &observer, table, history)
    if rules.stock:
        return put_stock(out, rules, &observer, table, history)
    return put_contract(out, rules, &observer, table, history, bids)
