# From a sound layout back to a deal that leads to it: the cards as dealt, and as passed and buried.

from ..cards.cards cimport MAX_CARDS, Cards, add_card, add_cards, list_cards, minus, no_cards, plus, size_of
from ..cards.cardset cimport tops
from ..cards.random cimport Random
from ..rules.dealing cimport ASIDE, shuffle
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.sides cimport partner_cards
from ..rules.table cimport Table
from .evidence cimport Evidence, aside_is_buried
from .layout cimport Layout, fits_partner


ctypedef struct Past:
    Cards hands[MAX_PLAYERS]
    Cards widow, given, returned, buried


cdef inline Cards fill_up(
    const RuleSet* rules, Random* random, Cards chosen, const Cards* source, int size
) noexcept nogil:
    """The chosen cards of the source, and others of it at random, to make up the size."""
    cdef unsigned char cards[MAX_CARDS]
    cdef Cards rest = minus(source, &chosen)
    cdef int index, count = list_cards(&rest, cards)
    shuffle(rules, random, cards, count, 1, NULL)
    for index in range(min(size - size_of(&chosen), count)):
        add_card(&chosen, cards[index])
    return chosen


cdef inline void invent_pass(
    Past* past, const Evidence* evidence, const Layout* layout, Random* random
) noexcept nogil:
    cdef const Table* table = &evidence.view.table
    cdef const Cards* bidder = &layout.whole[evidence.bidder]
    cdef const Cards* partner = &layout.whole[evidence.partner]
    cdef Cards kept, spare, claim = no_cards()
    cdef Cards gone = minus(&evidence.before_pass, bidder)
    past.returned = fill_up(evidence.rules, random, gone, partner, evidence.returns)
    kept = minus(partner, &past.returned)
    spare = plus(bidder, &past.returned)
    spare = minus(&spare, &evidence.before_pass)
    if not fits_partner(evidence, layout, kept.plane[0]):
        # Then the card that made this seat the partner was among those that it gave.
        add_cards(&claim, tops(spare.plane[0] & partner_cards(evidence.rules, table.trumps, table.called)))
    past.given = fill_up(evidence.rules, random, claim, &spare, evidence.gives)


cdef inline void invent_past(
    Past* past, const Evidence* evidence, const Layout* layout, Random* random
) noexcept nogil:
    cdef Cards* bidder = &past.hands[max(evidence.bidder, 0)]
    cdef Cards* partner = &past.hands[max(evidence.partner, 0)]
    cdef Cards spare
    cdef int seat
    for seat in range(evidence.rules.players):
        past.hands[seat] = layout.whole[seat]
    past.given, past.returned = evidence.given, evidence.returned
    past.widow = past.buried = layout.held[ASIDE]
    if evidence.gives:
        if not evidence.saw_pass:
            invent_pass(past, evidence, layout, random)
        partner[0] = minus(partner, &past.returned)
        partner[0] = plus(partner, &past.given)
        bidder[0] = plus(bidder, &past.returned)
        bidder[0] = minus(bidder, &past.given)
    if aside_is_buried(evidence):
        spare = minus(bidder, &evidence.marriage)
        past.widow = fill_up(evidence.rules, random, evidence.view.widow, &spare, evidence.rules.widow)
        bidder[0] = minus(bidder, &past.widow)
