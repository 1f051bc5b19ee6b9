# Reads every argument that is a card, cards or a suit. What is not plain goes to the grammar in Python.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint32_t
from libc.string cimport memset

from pinochle._native.cards.cards cimport MAX_CARDS, Cards
from pinochle._native.cards.cardset cimport KINDS, NONE, TEN, CardSet, card_from_code, card_of, just, suit_of
from pinochle._native.cards.packed cimport Packed, unpack
from pinochle._native.cards.word cimport lowest_bit

from pinochle._support.errors import NotationError, quote
from pinochle._cards.suits import Rank, Suit, whole_span

cdef enum:
    MAX_PLAIN_TEXT = 1000  # Longer text goes to the full grammar, which holds the limit.

cdef tuple SUITS = tuple(Suit)


# Cards in their written order.
ctypedef struct Written:
    Packed hand
    int size
    unsigned char cards[MAX_CARDS]


cdef inline void begin_writing(Written* written) noexcept nogil:
    memset(&written.hand, 0, sizeof(Packed))
    written.size = 0


cdef inline bint write_card(Written* written, int card) noexcept nogil:
    """False for a seventh copy, which also keeps `size` within the array."""
    cdef uint32_t first = just(card & ~3)
    cdef uint32_t* suit = &written.hand.half[0][suit_of(card)]
    if suit[0] & 8 * first:
        suit = &written.hand.half[1][suit_of(card)]
        if suit[0] & 2 * first:
            return False
    suit[0] |= (suit[0] & 15 * first) + first
    written.cards[written.size] = card
    written.size += 1
    return True


cdef signed char RANK_OF_LETTER[128]
cdef signed char SUIT_OF_LETTER[128]

cdef void index_letters(signed char* table, str letters):
    for code in range(128):
        table[code] = letters.find(chr(code).upper())

index_letters(RANK_OF_LETTER, "9JQKTA")
index_letters(SUIT_OF_LETTER, "SHDC")


cdef inline int suit_of_character(Py_UCS4 character) noexcept:
    if character < 128:
        return SUIT_OF_LETTER[character]
    return 0 if character == "♠" else 1 if character == "♥" else 2 if character == "♦" else (
        3 if character == "♣" else NONE)


cdef inline bint is_separator(Py_UCS4 character) noexcept:
    return character in " ,\t\r\n"


cdef inline bint scan_plain(Written* written, int kind, void* data, Py_ssize_t size) noexcept:
    cdef Py_ssize_t at = 0
    cdef Py_UCS4 character
    cdef int rank, suit
    while at < size:
        character = PyUnicode_READ(kind, data, at)
        rank = RANK_OF_LETTER[character] if character < 128 else NONE
        if rank == NONE:
            at += 1
            if is_separator(character):
                continue
            if character != "1" or at == size or PyUnicode_READ(kind, data, at) != "0":
                return False
            rank = TEN
        suit = suit_of_character(PyUnicode_READ(kind, data, at + 1)) if at + 1 < size else NONE
        if suit == NONE or not write_card(written, card_of(suit, rank)):
            return False
        if at + 2 < size and not is_separator(PyUnicode_READ(kind, data, at + 2)):
            return False
        at += 3
    return True


cdef bint read_plain(Written* written, str text) noexcept:
    """Add the cards of plain notation (`AS 10s, A♠`). False if the text is anything else."""
    cdef Py_ssize_t size = PyUnicode_GET_LENGTH(text)
    if size > MAX_PLAIN_TEXT:
        return False
    if PyUnicode_KIND(text) == 1:  # Passing a constant lets the compiler specialise the loop.
        return scan_plain(written, 1, PyUnicode_DATA(text), size)
    return scan_plain(written, PyUnicode_KIND(text), PyUnicode_DATA(text), size)


cdef bint read_plain_items(Written* written, items) except -1:
    """Add a list's Cards and plainly written single cards. False if it holds anything else."""
    cdef int size
    for item in items:
        size = written.size
        if type(item) is Card:
            write_card(written, (<Card>item).card)
        elif type(item) is not str or not read_plain(written, <str>item):
            return False
        if written.size != size + 1:
            return False
    return True


cdef int read_written(Written* written, source, bint ordered, str field=None) except -1:
    """`field` is the argument that a refusal blames."""
    begin_writing(written)
    if type(source) is str:
        if read_plain(written, <str>source):
            return 0
    elif type(source) is Card:
        return write_card(written, (<Card>source).card)
    elif (type(source) is list or type(source) is tuple) and read_plain_items(written, source):
        return 0
    return read_by_grammar(written, source, ordered, field)


cdef int read_by_grammar(Written* written, source, bint ordered, str field) except -1:
    from pinochle._cards.notation import read_cards

    try:
        codes = read_cards(source, ordered=ordered)
    except NotationError as error:
        error.field = field
        raise
    begin_writing(written)
    for code in codes:
        if not 0 <= code < KINDS or not write_card(written, card_from_code(code)):
            raise NotationError(f"no deck holds these cards: {quote(source)}", field=field)
    return 0


cdef inline int read_packed(Packed* hand, source, str field=None) except -1:
    cdef Written written
    if type(source) is Hand:
        hand[0] = (<Hand>source).packed
    else:
        read_written(&written, source, False, field)
        hand[0] = written.hand
    return 0


cdef Cards read_hand(source, str field=None) except *:
    cdef Packed hand
    read_packed(&hand, source, field)
    return unpack(&hand, 2)


cdef int read_card(source) except -1:
    cdef Written written
    if type(source) is Card:
        return (<Card>source).card
    read_written(&written, source, False, "card")
    if written.size != 1:
        raise NotationError(
            f"expected one card, got {written.size}: {quote(source)}",
            code="wrong_count", field="card", span=whole_span(source))
    return written.cards[0]


cdef inline int read_trump(trump) except -2:
    cdef int suit
    for suit in range(4):
        if trump is SUITS[suit]:
            return suit
    return NONE if trump is None else read_other_trump(trump)


cdef int read_other_trump(trump) except -2:
    cdef int suit = NONE
    if isinstance(trump, str):
        if PyUnicode_GET_LENGTH(trump) == 1:
            suit = suit_of_character(PyUnicode_READ(PyUnicode_KIND(trump), PyUnicode_DATA(trump), 0))
        if suit != NONE:
            return suit
        from pinochle._cards.notation import read_trump as read_trump_text

        return read_trump(read_trump_text(trump))
    if isinstance(trump, (bool, Rank)) or not hasattr(trump, "__index__"):
        raise TypeError(f"trump must be a Suit, its name or None, got {quote(trump)}")
    number = trump.__index__()
    if not NONE <= number < 4:
        raise NotationError(
            f"as a number, trump is 0 to 3 for S H D C, or -1 for none; got {quote(trump)}", field="trump")
    return number


cdef inline object suit_or_none(int suit):
    return None if suit == NONE else SUITS[suit]


cdef inline object suit_among(CardSet trumps):
    return SUITS[lowest_bit(trumps)] if trumps else None


def resolve_trump(trump):
    """What any `trump` argument stands for: a Suit, or None."""
    return suit_or_none(read_trump(trump))
