# A trick: which cards may join it, which one leads it, and what it is worth.

from .bits cimport (
    ACE, ALL_KINDS, Kinds, Mask, above, card_of, counts_of, highest, just, narrow, select, suit_mates,
    tally_at,
)
from .book cimport ALWAYS, EVEN_IF_TRUMPED, IN_TRUMP, NEVER, Book


ctypedef struct Trick:
    Kinds led  # the led suit; every card, until one is led
    Kinds beating  # the cards that would take the lead
    Kinds cards
    int size, best, winner, points


cdef inline Trick empty_trick() noexcept nogil:
    return Trick(ALL_KINDS, ALL_KINDS, 0, 0, 0, 0, 0)


cdef inline Kinds cards_beating(int card, Kinds trumps) noexcept nogil:
    """An identical card is not among them, so the first one played wins."""
    return above(card) | (trumps & ~suit_mates(card))


cdef inline void join_trick(Trick* trick, Kinds trumps, int card, int player, int points) noexcept nogil:
    """`player` becomes the trick's winner if the card takes the lead: pass a seat or a position."""
    cdef Kinds heads = trick.beating & just(card)
    trick.led = select(trick.size, trick.led, suit_mates(card))
    trick.beating = select(heads, cards_beating(card, trumps), trick.beating)
    trick.best = select(heads, card, trick.best)
    trick.winner = select(heads, player, trick.winner)
    trick.cards |= just(card)
    trick.points += points
    trick.size += 1


cdef inline int points_in(const Book* book, const Mask* cards) noexcept nogil:
    cdef int suit, rank, points = 0
    for suit in range(4):
        for rank in range(ACE + 1):
            points += tally_at(counts_of(cards.suit[suit]), rank) * book.card_points[card_of(suit, rank)]
    return points


cdef inline int trick_value(const Book* book, const Trick* trick, bint last) noexcept nogil:
    return trick.points + (book.last_trick if last else 0)


cdef inline Kinds following_cards(const Book* book, const Trick* trick, Kinds trumps) noexcept nogil:
    """What a player who holds the led suit may play."""
    return trick.led | (trumps if book.may_trump_instead else 0)


cdef inline Kinds permitted_cards(
    const Book* book, const Trick* trick, Kinds trumps, Kinds hand
) noexcept nogil:
    """What the duties to follow and to trump leave."""
    cdef Kinds following = following_cards(book, trick, trumps)
    return select(hand & trick.led, hand & following, narrow(hand, trumps) if book.must_trump else hand)


cdef inline Kinds playable_cards(
    const Book* book, const Trick* trick, Kinds trumps, Kinds hand
) noexcept nogil:
    """The legal cards: never none, if the hand has any."""
    cdef Kinds cards = permitted_cards(book, trick, trumps, hand)
    cdef Kinds duty = ALL_KINDS
    if book.heading == NEVER:
        return cards
    if book.heading < ALWAYS:
        duty = trick.led & trumps
        if book.heading == IN_TRUMP:
            duty = select(hand & trick.led, duty, ALL_KINDS)
    elif book.heading == EVEN_IF_TRUMPED and trick.size and not cards & trick.beating:
        return narrow(cards, above(highest(trick.cards & trick.led)))
    return select(duty, narrow(cards, trick.beating), cards)
