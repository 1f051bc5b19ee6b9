# The loops behind `pinochle.batch`. Those that check rows return the first bad one's index, or -1. A packed
# hand is one or two halves of four words each. The second half holds fifth and sixth copies.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pinochle._native.cards.cards cimport MAX_COPIES
from pinochle._native.cards.cardset cimport KINDS, card_from_code, rank_of, suit_of, whole_suit
from pinochle._native.cards.packed cimport Packed, counts_of, malformed, pack_counts, tally_at
from pinochle._native.rules.dealing cimport ASIDE, Dealt, deal_numbered


cdef inline int halves_in(int words) except -1:
    if words != 4 and words != 8:
        raise ValueError(f"a packed hand has four words or eight, not {words}")
    return words // 4


cdef inline Packed packed_row(const uint32_t* rows, Py_ssize_t row, int halves) noexcept nogil:
    cdef Packed hand
    memset(hand.half[1], 0, 16)
    memcpy(hand.half[0], rows + 4 * halves * row, 16)
    if halves > 1:
        memcpy(hand.half[1], rows + 8 * row + 4, 16)
    return hand


cdef inline void write_counts(uint32_t* row, const uint32_t* counts, int halves) noexcept nogil:
    cdef Packed hand
    cdef int suit
    for suit in range(4):
        pack_counts(&hand, suit, counts[suit], 2)
    memcpy(row, hand.half[0], 16)
    if halves > 1:
        memcpy(row + 4, hand.half[1], 16)


def count_rows(hands, int words, out):
    cdef int suit, rank, halves = halves_in(words)
    cdef Buffer source = rows_of(hands, 4 * words), target = rows_of(out, KINDS, source.count, True)
    cdef uint8_t* counts = <uint8_t*>target.data
    cdef uint32_t copies
    cdef Py_ssize_t row
    cdef Packed hand
    with nogil:
        for row in range(source.count):
            hand = packed_row(<uint32_t*>source.data, row, halves)
            if malformed(&hand, ANY_DECK, 2):
                with gil:
                    return row
            for suit in range(4):
                copies = counts_of(hand.half[0][suit]) + counts_of(hand.half[1][suit])
                for rank in range(6):
                    counts[KINDS * row + 6 * suit + rank] = tally_at(copies, rank)
    return -1


def pack_rows(counts, int words, out):
    cdef int suit, rank, copies, halves = halves_in(words)
    cdef Buffer source = rows_of(counts, KINDS), target = rows_of(out, 4 * words, source.count, True)
    cdef uint32_t by_suit[4]
    cdef Py_ssize_t row
    with nogil:
        for row in range(source.count):
            for suit in range(4):
                by_suit[suit] = 0
                for rank in range(6):
                    copies = (<uint8_t*>source.data)[KINDS * row + 6 * suit + rank]
                    if copies > min(4 * halves, <int>MAX_COPIES):
                        with gil:
                            return row
                    by_suit[suit] |= copies << 4 * rank
            write_counts(<uint32_t*>target.data + words * row, by_suit, halves)
    return -1


def pack_hands(list hands, int words, out):
    """Pack the hands into `out`. Returns (-1, None), or the first bad row's index and its error."""
    cdef tuple items = tuple(hands)
    cdef Buffer target = rows_of(out, 16 * halves_in(words), len(items), True)
    cdef Py_ssize_t row
    cdef Packed packed
    for row, hand in enumerate(items):
        try:
            read_packed(&packed, hand)
            if words == 4 and packed.half[1][0] | packed.half[1][1] | packed.half[1][2] | packed.half[1][3]:
                raise NotationError(
                    f"{packed_hand(&packed)} has more than four copies of a card: pack it with rules= that "
                    "have so many, such as 'triple-deck'", code="too_many_copies")
        except (PinochleError, TypeError) as error:
            return row, error
        memcpy(<uint32_t*>target.data + words * row, &packed, 4 * words)
    return -1, None


def unpack_rows(hands, int words):
    """The rows as Hands, as far as the first bad one."""
    cdef int halves = halves_in(words)
    cdef Buffer source = rows_of(hands, 4 * words)
    cdef list unpacked = []
    cdef Py_ssize_t row
    cdef Packed hand
    for row in range(source.count):
        hand = packed_row(<uint32_t*>source.data, row, halves)
        if malformed(&hand, ANY_DECK, 2):
            break
        unpacked.append(packed_hand(&hand))
    return unpacked


def deal_rows(rules, uint64_t seed, uint64_t first, hands, widows, stocks):
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef int seat, place, players = compiled.ruleset.players, halves = compiled.ruleset.melds.halves
    cdef int stock = compiled.ruleset.stock
    cdef Buffer seats = rows_of(hands, 16 * halves * players, -1, True)
    cdef Buffer rest = rows_of(widows, 16 * halves, seats.count, True)
    cdef Buffer piles = rows_of(stocks, stock, seats.count, True) if stock else rest
    cdef Py_ssize_t row
    cdef int card
    cdef Dealt dealt
    with nogil:
        for row in range(seats.count):
            deal_numbered(&compiled.ruleset, seed, first + row, &dealt)
            for seat in range(players):
                write_counts(
                    <uint32_t*>seats.data + 4 * halves * (players * row + seat), dealt.counts[seat], halves
                )
            write_counts(<uint32_t*>rest.data + 4 * halves * row, dealt.counts[ASIDE], halves)
            for place in range(stock):
                card = dealt.stock[place]
                (<uint8_t*>piles.data)[stock * row + place] = 6 * suit_of(card) + rank_of(card)


cdef Py_ssize_t find_winners(
    const uint8_t* codes, Py_ssize_t count, Py_ssize_t width, const int8_t* trumps, int32_t* out
) noexcept nogil:
    cdef Py_ssize_t row, position
    cdef Written played
    cdef int code
    for row in range(count):
        begin_writing(&played)
        for position in range(width):
            code = codes[row * width + position]
            if code >= KINDS or not write_card(&played, card_from_code(code)):
                return row
        out[row] = trick_of(&played, whole_suit(trump_in_range(trumps[row]))).winner
    return -1


def winner_rows(cards, Py_ssize_t width, trumps, out):
    cdef Buffer source = rows_of(cards, max(width, 1)), suits = rows_of(trumps, 1, source.count)
    cdef Buffer target = rows_of(out, 4, source.count, True)
    cdef Py_ssize_t bad
    with nogil:
        bad = find_winners(<uint8_t*>source.data, source.count, width, <int8_t*>suits.data,
                           <int32_t*>target.data)
    return bad
