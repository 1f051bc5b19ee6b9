# The loops behind `pinochle.batch`. Those that check rows return the first bad one's index, or -1.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t

from pinochle._native.rules.bits cimport (
    ALL_KINDS, KINDS, NONE, Mask, card_from_code, counts_of, each_suit, suit_kinds, tally_at, tally_of,
    well_formed,
)
from pinochle._native.rules.book cimport Book, MeldTable
from pinochle._native.rules.dealing cimport deal_cards
from pinochle._native.rules.meld cimport meld_total, plain_points, trump_gain


cdef extern from "meld_vector.h" nogil:
    const char* PN_BACKEND
    enum:
        PN_TRUMP_BY_ROW, PN_EVERY_TRUMP
    size_t pn_meld_vectors(const MeldTable* table, uint32_t deck, const uint32_t* hands, size_t rows,
                           int trump, const int8_t* trumps, int32_t* out)


def backend():
    """The compiled path in use: "avx2", "neon" or "portable"."""
    return PN_BACKEND.decode()


cdef inline int trump_in_range(int trump) noexcept nogil:
    """The caller has checked each trump, but another thread could write to the array since."""
    return trump if 0 <= trump < 4 else NONE


cdef Py_ssize_t score_rows(
    const Book* book, const Mask* hands, Py_ssize_t count, int trump, const int8_t* trumps, int32_t* out
) noexcept nogil:
    cdef Py_ssize_t row, start
    cdef Mask hand
    cdef int suit, plain
    # The scalar kernel takes the last few rows, or all of them if it has to find a bad one.
    start = pn_meld_vectors(&book.melds, book.deck, <const uint32_t*>hands, count, trump, trumps, out)
    for row in range(start, count):
        hand = hands[row]
        if not well_formed(&hand, book.deck):
            return row
        if trump == PN_EVERY_TRUMP:
            plain = plain_points(&book.melds, &hand)
            for suit in range(4):
                out[4 * row + suit] = plain + trump_gain(&book.melds, hand.suit[suit])
        else:
            suit = trump_in_range(trumps[row]) if trump == PN_TRUMP_BY_ROW else trump
            out[row] = meld_total(&book.melds, &hand, suit)
    return -1


def meld_rows(rules, hands, trump, out):
    """`trump` is one suit's number, a buffer of one for each row, or None for a column for each suit."""
    cdef RuleBook compiled = book_for(rules)
    cdef Rows source = rows_of(hands, sizeof(Mask)), trumps = source
    cdef Rows target = rows_of(out, 16 if trump is None else 4, source.count, True)
    cdef int mode = PN_EVERY_TRUMP
    cdef Py_ssize_t bad
    if type(trump) is int:
        mode = read_trump(trump)
    elif trump is not None:
        mode, trumps = PN_TRUMP_BY_ROW, rows_of(trump, 1, source.count)
    with nogil:
        bad = score_rows(&compiled.book, <Mask*>source.data, source.count, mode, <int8_t*>trumps.data,
                         <int32_t*>target.data)
    return bad


def count_rows(hands, out):
    cdef Rows source = rows_of(hands, sizeof(Mask)), target = rows_of(out, KINDS, source.count, True)
    cdef const Mask* masks = <Mask*>source.data
    cdef uint8_t* counts = <uint8_t*>target.data
    cdef Py_ssize_t row
    cdef int suit, rank
    with nogil:
        for row in range(source.count):
            if not well_formed(masks + row, ALL_KINDS):
                with gil:
                    return row
            for suit in range(4):
                for rank in range(6):
                    counts[KINDS * row + 6 * suit + rank] = tally_at(counts_of(masks[row].suit[suit]), rank)
    return -1


def pack_rows(counts, out):
    cdef Rows source = rows_of(counts, KINDS), target = rows_of(out, sizeof(Mask), source.count, True)
    cdef const uint8_t* copies = <uint8_t*>source.data
    cdef uint32_t* words = <uint32_t*>target.data
    cdef uint32_t word
    cdef Py_ssize_t suit
    cdef int rank, count
    with nogil:
        for suit in range(4 * source.count):
            word = 0
            for rank in range(6):
                count = copies[6 * suit + rank]
                if count > 4:
                    with gil:
                        return suit // 4
                word |= tally_of(count) << 4 * rank
            words[suit] = word
    return -1


def pack_hands(list hands, out):
    """Like the others, but a row that cannot be read is reported with its error."""
    cdef Rows target = rows_of(out, sizeof(Mask), len(hands), True)
    cdef Py_ssize_t row
    for row, hand in enumerate(tuple(hands)):
        try:
            read_hand(<Mask*>target.data + row, hand)
        except (PinochleError, TypeError) as error:
            return row, error
    return -1, None


def unpack_rows(hands):
    """The rows as Hands, as far as the first bad one."""
    cdef Rows source = rows_of(hands, sizeof(Mask))
    cdef list unpacked = []
    cdef Py_ssize_t row
    cdef Mask hand
    for row in range(source.count):
        hand = (<Mask*>source.data)[row]
        if not well_formed(&hand, ALL_KINDS):
            break
        unpacked.append(hand_of(hand))
    return unpacked


def deal_rows(rules, uint64_t seed, uint64_t first, hands, widows):
    cdef RuleBook compiled = book_for(rules)
    cdef int players = compiled.book.players
    cdef Rows seats = rows_of(hands, players * sizeof(Mask), -1, True)
    cdef Rows rest = rows_of(widows, sizeof(Mask), seats.count, True)
    cdef Py_ssize_t row
    with nogil:
        for row in range(seats.count):
            deal_cards(&compiled.book, seed, first + row, <Mask*>seats.data + players * row,
                       <Mask*>rest.data + row)


cdef Py_ssize_t find_winners(
    const uint8_t* codes, Py_ssize_t count, Py_ssize_t width, const int8_t* trumps, int32_t* out
) noexcept nogil:
    cdef Py_ssize_t row, position
    cdef Written played
    cdef int code
    for row in range(count):
        played.mask, played.size = each_suit(0), 0
        for position in range(width):
            code = codes[row * width + position]
            if code >= KINDS or not write_card(&played, card_from_code(code)):
                return row
        out[row] = trick_of(&played, suit_kinds(trump_in_range(trumps[row]))).winner
    return -1


def winner_rows(cards, Py_ssize_t width, trumps, out):
    cdef Rows source = rows_of(cards, max(width, 1)), suits = rows_of(trumps, 1, source.count)
    cdef Rows target = rows_of(out, 4, source.count, True)
    cdef Py_ssize_t bad
    with nogil:
        bad = find_winners(<uint8_t*>source.data, source.count, width, <int8_t*>suits.data,
                           <int32_t*>target.data)
    return bad
