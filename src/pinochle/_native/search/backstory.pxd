# From a sound layout back to a deal that leads to it: the cards as dealt, and as passed.

from ..rules.bits cimport (
    MAX_CARDS, MAX_PLAYERS, Mask, add_card, card_of, each_suit, highest, list_cards, minus, plus, size_of,
)
from ..rules.book cimport Book
from ..rules.dealing cimport gather, shuffle
from ..rules.random cimport Random
from ..rules.state cimport Table
from .evidence cimport ASIDE, Evidence
from .layout cimport Layout, partner_faults


ctypedef struct Backstory:
    Mask hands[MAX_PLAYERS]
    Mask widow, given, returned, buried


cdef inline Mask fill_up(
    const Book* book, Random* random, Mask chosen, const Mask* source, int size
) noexcept nogil:
    """The chosen cards of the source, and others of it at random, to make up the size."""
    cdef unsigned char cards[MAX_CARDS]
    cdef Mask rest = minus(source, &chosen)
    cdef int count = list_cards(&rest, cards)
    shuffle(book, random, cards, count, 1)
    rest = gather(book, cards, min(size - size_of(&chosen), count))
    return plus(&chosen, &rest)


cdef inline void invent_pass(
    Backstory* story, const Evidence* evidence, const Layout* layout, Random* random
) noexcept nogil:
    cdef const Table* table = &evidence.view.table
    cdef const Mask* bidder = &layout.whole[table.bidder]
    cdef const Mask* partner = &layout.whole[table.partner]
    cdef Mask kept, spare, claim = each_suit(0)
    cdef Mask gone = minus(&evidence.before_pass, bidder)
    story.returned = fill_up(evidence.book, random, gone, partner, evidence.returns)
    kept = minus(partner, &story.returned)
    spare = plus(bidder, &story.returned)
    spare = minus(&spare, &evidence.before_pass)
    if evidence.partner_found and partner_faults(evidence, layout, &kept):
        # Then the trump that made this seat the partner was among the cards that it gave.
        add_card(&claim, card_of(table.trump, highest(spare.suit[table.trump] | 1) // 4))
    story.given = fill_up(evidence.book, random, claim, &spare, evidence.gives)


cdef inline void invent_backstory(
    Backstory* story, const Evidence* evidence, const Layout* layout, Random* random
) noexcept nogil:
    cdef const Table* table = &evidence.view.table
    cdef Mask* bidder = &story.hands[max(table.bidder, 0)]
    cdef Mask* partner = &story.hands[max(table.partner, 0)]
    cdef Mask spare
    cdef int seat
    for seat in range(MAX_PLAYERS):
        story.hands[seat] = layout.whole[seat]
    story.given, story.returned = evidence.given, evidence.returned
    story.widow = story.buried = layout.held[ASIDE]
    if evidence.gives:
        if not evidence.saw_pass:
            invent_pass(story, evidence, layout, random)
        partner[0] = minus(partner, &story.returned)
        partner[0] = plus(partner, &story.given)
        bidder[0] = plus(bidder, &story.returned)
        bidder[0] = minus(bidder, &story.given)
    if table.widow_taken:
        spare = minus(bidder, &evidence.marriage)
        story.widow = fill_up(evidence.book, random, evidence.view.widow, &spare, evidence.book.widow)
        bidder[0] = minus(bidder, &story.widow)
