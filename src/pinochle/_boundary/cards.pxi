# Card and Hand, and the reading of every argument that is a card, cards or a suit.

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint64_t
from libc.string cimport memcmp

from pinochle._native.rules.bits cimport (
    ACE, ALL_KINDS, EACH_RANK, KINDS, MAX_CARDS, NINE, NONE, TEN, Kinds, Mask, add_card, card_from_code,
    card_of, copies_of, each_suit, fit_together, minus, plus, rank_of, size_beyond, size_of, suit_of,
    tally_at, well_formed,
)

from pinochle._support.errors import NotationError, PinochleError, quote
from pinochle._cards.suits import Rank, Suit

cdef enum:
    MAX_PLAIN_TEXT = 1000  # Longer text goes to the full grammar, which holds the limit.

cdef tuple SUITS = tuple(Suit)
cdef tuple RANKS = tuple(Rank)
cdef tuple CARD_NAMES = tuple([f"{rank}{suit}" for rank in RANKS for suit in SUITS])


# Cards in their written order.
ctypedef struct Written:
    Mask mask
    int size
    unsigned char cards[MAX_CARDS]


cdef inline bint write_card(Written* written, int card) noexcept nogil:
    """False for a fifth copy, which also keeps `size` within the array."""
    if tally_at(written.mask.suit[suit_of(card)], rank_of(card)) == 15:
        return False
    add_card(&written.mask, card)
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
    if PyUnicode_KIND(text) == 1:  # A constant width makes this the quick loop.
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


cdef int read_written(Written* written, source, bint ordered) except -1:
    written.mask, written.size = each_suit(0), 0
    if type(source) is str:
        if read_plain(written, <str>source):
            return 0
    elif type(source) is Card:
        return write_card(written, (<Card>source).card)
    elif (type(source) is list or type(source) is tuple) and read_plain_items(written, source):
        return 0
    from pinochle._cards.notation import read_cards

    written.mask, written.size = each_suit(0), 0
    for code in read_cards(source, ordered=ordered):
        if not 0 <= code < KINDS or not write_card(written, card_from_code(code)):
            raise NotationError(f"no deck holds these cards: {quote(source)}")
    return 0


cdef inline int read_hand(Mask* mask, source) except -1:
    cdef Written written
    if type(source) is Hand:
        mask[0] = (<Hand>source).cards
    else:
        read_written(&written, source, False)
        mask[0] = written.mask
    return 0


cdef int read_card(source) except -1:
    cdef Written written
    if type(source) is Card:
        return (<Card>source).card
    read_written(&written, source, False)
    if written.size != 1:
        raise NotationError(f"expected one card, got {written.size}: {quote(source)}")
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
        raise NotationError(f"as a number, trump is 0 to 3 for S H D C, or -1 for none; got {quote(trump)}")
    return number


cdef inline object suit_or_none(int suit):
    return None if suit == NONE else SUITS[suit]


def resolve_trump(trump):
    """What any `trump` argument stands for: a Suit, or None."""
    return suit_or_none(read_trump(trump))


@cython.final
@cython.total_ordering
cdef class Card:
    """One card, from text (`Card("10♠")`) or from its rank and suit (`Card(Rank.TEN, Suit.SPADES)`).

    Cards sort by suit, S H D C, and within a suit from low to high.
    """

    cdef int card

    def __cinit__(self, card, suit=None, /):
        self.card = read_card(card) if suit is None else card_of(Suit(suit).value, Rank(card).value)

    @property
    def suit(self):
        """The card's Suit."""
        return SUITS[suit_of(self.card)]

    @property
    def rank(self):
        """The card's Rank."""
        return RANKS[rank_of(self.card)]

    def __str__(self):
        return CARD_NAMES[self.card]

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Card('{self}')"

    def __eq__(self, other):
        return self.card == (<Card>other).card if type(other) is Card else NotImplemented

    def __lt__(self, other):
        if type(other) is not Card:
            return NotImplemented
        return (suit_of(self.card), self.card) < (suit_of((<Card>other).card), (<Card>other).card)

    def __hash__(self):
        return self.card

    def __reduce__(self):
        return Card, (str(self),)


cdef tuple CARDS = tuple([Card(name) for name in CARD_NAMES])


cdef list cards_in(const Mask* mask, tuple names):
    """Each card's entry in `names`, in the order of a hand: S H D C, high to low."""
    cdef list cards = []
    cdef int suit, rank
    for suit in range(4):
        for rank in range(ACE, NINE - 1, -1):
            for _ in range(copies_of(mask, card_of(suit, rank))):
                cards.append(names[card_of(suit, rank)])
    return cards


cdef tuple distinct_cards(Kinds kinds, tuple names):
    """Like cards_in, for a set."""
    cdef Mask mask
    cdef int suit
    for suit in range(4):
        mask.suit[suit] = (kinds >> suit) & EACH_RANK
    return tuple(cards_in(&mask, names))


cdef inline Hand hand_of(Mask mask):
    cdef Hand hand = Hand.__new__(Hand)
    hand.cards = mask
    return hand


cdef tuple NO_CARDS = ()


@cython.final
@cython.freelist(16)
cdef class Hand:
    """An immutable multiset of cards, from text or from any iterable of cards."""

    cdef Mask cards

    def __cinit__(self, cards=NO_CARDS):
        if cards is not NO_CARDS:
            read_hand(&self.cards, cards)

    @staticmethod
    def from_mask(mask):
        """The hand whose `mask` this is."""
        cdef Mask cards
        cdef int suit
        if isinstance(mask, bool) or not hasattr(mask, "__index__"):
            raise TypeError(f"a mask must be a whole number, got {quote(mask)}")
        bits = mask.__index__()
        for suit in range(4):
            cards.suit[suit] = bits & 0xFFFFFFFF
            bits >>= 32
        if bits or not well_formed(&cards, ALL_KINDS):
            raise NotationError(f"not a hand's mask: {quote(mask)}")
        return hand_of(cards)

    @property
    def mask(self):
        """The hand as 128 bits: a word a suit, spades lowest, a nibble a rank and a bit a copy."""
        mask = 0
        for word in reversed(list(self.cards.suit)):
            mask = mask << 32 | word
        return mask

    def count(self, card):
        """How many copies of the card the hand holds."""
        return copies_of(&self.cards, read_card(card))

    def __len__(self):
        return size_of(&self.cards)

    def __iter__(self):
        return iter(cards_in(&self.cards, CARDS))

    def __contains__(self, cards):
        cdef Mask wanted
        read_hand(&wanted, cards)
        return size_beyond(&wanted, &self.cards) == 0

    def __add__(self, cards):
        cdef Mask more
        read_hand(&more, cards)
        if not fit_together(&self.cards, &more, 4):
            added = hand_of(more)
            fifth = [card for card in added if self.count(card) + added.count(card) > 4][0]
            raise NotationError(f"cannot add {added}: no deck has five copies of {fifth}")
        return hand_of(plus(&self.cards, &more))

    def __sub__(self, cards):
        cdef Mask gone
        read_hand(&gone, cards)
        if size_beyond(&gone, &self.cards):
            raise PinochleError(
                f"cannot remove {hand_of(gone)}: {hand_of(minus(&gone, &self.cards))} is not in {self!r}"
            )
        return hand_of(minus(&self.cards, &gone))

    def __eq__(self, other):
        if type(other) is not Hand:
            return NotImplemented
        return memcmp(&self.cards, &(<Hand>other).cards, sizeof(Mask)) == 0

    def __hash__(self):
        cdef uint64_t mixed = 0
        cdef int suit
        for suit in range(4):
            mixed = (mixed + self.cards.suit[suit]) * 0x9E3779B97F4A7C15ULL
            mixed ^= mixed >> 32
        return <Py_ssize_t>mixed

    def __str__(self):
        return " ".join(cards_in(&self.cards, CARD_NAMES))

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Hand('{self}')"

    def __reduce__(self):
        return Hand, (str(self),)

    def _repr_svg_(self):
        from pinochle._cards.pictures import hand_svg

        return hand_svg(faces(self))


cdef list faces(Hand hand):
    return [(card.rank, card.suit) for card in hand]
