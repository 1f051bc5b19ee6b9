# Card and Hand, and the reading of every argument that is a card, cards or a suit.

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memset

from pinochle._native.cards.cards cimport (
    MAX_CARDS, MAX_COPIES, Cards, beyond, minus, plus, too_many,
)
from pinochle._native.cards.cardset cimport (
    KINDS, NONE, TEN, CardSet, card_from_code, card_in_hand_order, card_of, just, rank_of, suit_of,
)
from pinochle._native.cards.packed cimport Packed, malformed, pack, tally_at, unpack
from pinochle._native.cards.word cimport count_nibble, highest_bit, lowest_bit, popcount

from pinochle._support.errors import NotationError, PinochleError, quote
from pinochle._cards.suits import Rank, Suit

cdef enum:
    MAX_PLAIN_TEXT = 1000  # Longer text goes to the full grammar, which holds the limit.

cdef tuple SUITS = tuple(Suit)
cdef tuple RANKS = tuple(Rank)
cdef tuple CARD_NAMES = tuple([f"{rank}{suit}" for rank in RANKS for suit in SUITS])


# Cards in their written order.
ctypedef struct Written:
    Packed hand
    int size
    unsigned char cards[MAX_CARDS]


cdef uint32_t ANY_DECK[2]
ANY_DECK[0], ANY_DECK[1] = 0xFFFFFF, 0x333333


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
    begin_writing(written)
    if type(source) is str:
        if read_plain(written, <str>source):
            return 0
    elif type(source) is Card:
        return write_card(written, (<Card>source).card)
    elif (type(source) is list or type(source) is tuple) and read_plain_items(written, source):
        return 0
    from pinochle._cards.notation import read_cards

    begin_writing(written)
    for code in read_cards(source, ordered=ordered):
        if not 0 <= code < KINDS or not write_card(written, card_from_code(code)):
            raise NotationError(f"no deck holds these cards: {quote(source)}")
    return 0


cdef inline int read_packed(Packed* hand, source) except -1:
    cdef Written written
    if type(source) is Hand:
        hand[0] = (<Hand>source).packed
    else:
        read_written(&written, source, False)
        hand[0] = written.hand
    return 0


cdef Cards read_hand(source) except *:
    cdef Packed hand
    read_packed(&hand, source)
    return unpack(&hand, 2)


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


cdef inline object suit_among(CardSet trumps):
    return SUITS[lowest_bit(trumps)] if trumps else None


def resolve_trump(trump):
    """What any `trump` argument stands for: a Suit, or None."""
    return suit_or_none(read_trump(trump))


@cython.final
@cython.total_ordering
cdef class Card:
    """One card, from text (`Card("10♠")`) or from its rank and suit (`Card(Rank.TEN, Suit.SPADES)`).

    Cards sort by suit, S H D C, and within a suit from low to high.

    Args:
        card: The card's text, or with `suit`, its rank.
        suit: The suit, if `card` is a rank.

    >>> card = pn.Card("10♠")
    >>> card, card.rank, card.suit
    (Card('TS'), Rank.TEN, Suit.SPADES)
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

    def svg(self):
        """The card's face as SVG, 54 wide and 76 high. It scales to any size.

        >>> "<title>QS</title>" in pn.Card("Q♠").svg()
        True
        """
        from pinochle._cards.pictures import card_svg

        return card_svg(self.rank, self.suit)

    @staticmethod
    def back_svg():
        """The back of a card as SVG, of the same size as a face.

        >>> pn.Card.back_svg().startswith("<svg")
        True
        """
        from pinochle._cards.pictures import back_svg

        return back_svg()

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


cdef inline object card_among(CardSet card):
    return CARDS[lowest_bit(card)] if card else None


cdef inline int copies_in(const Packed* hand, int card) noexcept:
    return (count_nibble(tally_at(hand.half[0][suit_of(card)], rank_of(card)))
            + count_nibble(tally_at(hand.half[1][suit_of(card)], rank_of(card))))


cdef list cards_in(const Packed* hand, tuple names):
    """Each card's entry in `names`, in the order of a hand."""
    cdef list cards = []
    cdef int place, card
    for place in range(KINDS):
        card = card_in_hand_order(place)
        for _ in range(copies_in(hand, card)):
            cards.append(names[card])
    return cards


cdef tuple distinct_cards(CardSet cards, tuple names):
    """Like cards_in, for a set."""
    cdef list found = []
    cdef CardSet rest
    cdef int suit, card
    for suit in range(4):
        rest = cards & 0x111111 << suit
        while rest:
            card = highest_bit(rest)
            rest ^= just(card)
            found.append(names[card])
    return tuple(found)


cdef inline Hand packed_hand(const Packed* packed):
    cdef Hand hand = Hand.__new__(Hand)
    hand.packed = packed[0]
    return hand


cdef inline Hand hand_of(Cards cards):
    cdef Packed packed = pack(&cards, 2 if cards.plane[4] else 1)
    return packed_hand(&packed)


cdef tuple NO_CARDS = ()


@cython.final
@cython.freelist(16)
cdef class Hand:
    """An immutable multiset of cards, from text or from any iterable of cards.

    It has `len`, iteration, `in`, `+` and `-`, and lists its cards by suit, from high to low.

    Args:
        cards: Text such as "AS KH" or "♠ A  ♥ K", or an iterable of Cards or of their text. By default, none.

    >>> hand = pn.Hand("♥ K Q  ♠ A A")
    >>> hand, len(hand), "KH QH" in hand
    (Hand('AS AS KH QH'), 4, True)
    >>> hand - "AS" + "JD"
    Hand('AS KH QH JD')
    """

    cdef Packed packed

    def __cinit__(self, cards=NO_CARDS):
        if cards is not NO_CARDS:
            read_packed(&self.packed, cards)

    @staticmethod
    def from_mask(mask):
        """The hand whose `mask` this is.

        >>> pn.Hand.from_mask(pn.Hand("QS JD").mask)
        Hand('QS JD')
        """
        cdef Packed packed
        cdef int word
        if isinstance(mask, bool) or not hasattr(mask, "__index__"):
            raise TypeError(f"a mask must be a whole number, got {quote(mask)}")
        bits = mask.__index__()
        for word in range(8):
            packed.half[word // 4][word % 4] = bits & 0xFFFFFFFF
            bits >>= 32
        if bits or malformed(&packed, ANY_DECK, 2):
            raise NotationError(f"not a hand's mask: {quote(mask)}")
        return packed_hand(&packed)

    @property
    def mask(self):
        """The hand as 128 bits: a word a suit, spades lowest, a nibble a rank and a bit a copy.

        Fifth and sixth copies are a second 128 bits above those.
        """
        cdef int word
        mask = 0
        for word in range(7, -1, -1):
            mask = mask << 32 | self.packed.half[word // 4][word % 4]
        return mask

    def count(self, card):
        """How many copies of the card the hand holds.

        >>> pn.Hand("AS AS KH").count("AS")
        2
        """
        return copies_in(&self.packed, read_card(card))

    def svg(self, *, felt=True):
        """The cards fanned out as SVG, with red and black suits in turn. Without `felt` it has no background.

        >>> "<title>AS KH JC QD</title>" in pn.Hand("AS KH QD JC").svg(felt=False)
        True
        """
        from pinochle._cards.pictures import hand_svg

        return hand_svg(faces(self), felt)

    def __len__(self):
        cdef int suit, size = 0
        for suit in range(4):
            size += popcount(self.packed.half[0][suit])
            size += popcount(self.packed.half[1][suit]) if self.packed.half[1][suit] else 0
        return size

    def __iter__(self):
        return iter(cards_in(&self.packed, CARDS))

    def __contains__(self, cards):
        cdef Cards held = unpack(&self.packed, 2), wanted = read_hand(cards)
        return not beyond(&wanted, &held, MAX_COPIES)

    def __add__(self, cards):
        cdef Cards held = unpack(&self.packed, 2), more = read_hand(cards)
        if too_many(&held, &more):
            raise NotationError(
                f"cannot add {hand_of(more)}: "
                f"no deck has seven copies of {card_among(too_many(&held, &more))}")
        return hand_of(plus(&held, &more))

    def __sub__(self, cards):
        cdef Cards held = unpack(&self.packed, 2), gone = read_hand(cards)
        if beyond(&gone, &held, MAX_COPIES):
            raise PinochleError(
                f"cannot remove {hand_of(gone)}: {hand_of(minus(&gone, &held))} is not in {self!r}"
            )
        return hand_of(minus(&held, &gone))

    def __eq__(self, other):
        if type(other) is not Hand:
            return NotImplemented
        return memcmp(&self.packed, &(<Hand>other).packed, sizeof(Packed)) == 0

    def __hash__(self):
        cdef uint64_t mixed = 0
        cdef int suit
        for suit in range(4):
            mixed += self.packed.half[0][suit] | <uint64_t>self.packed.half[1][suit] << 32
            mixed *= 0x9E3779B97F4A7C15ULL
            mixed ^= mixed >> 32
        return <Py_ssize_t>mixed

    def __str__(self):
        return " ".join(cards_in(&self.packed, CARD_NAMES))

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Hand('{self}')"

    def __reduce__(self):
        return Hand, (str(self),)

    def _repr_svg_(self):
        return self.svg()


cdef list faces(Hand hand):
    return [(card.rank, card.suit) for card in hand]
