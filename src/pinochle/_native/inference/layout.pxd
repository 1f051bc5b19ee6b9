# One way that the unseen cards might lie, and whether it agrees with the evidence.

from libc.stdint cimport uint32_t
from libc.string cimport memcmp

from ..cards.cards cimport Cards, either, minus, plus, size_beyond
from ..cards.cardset cimport CardSet, just
from ..cards.packed cimport cards_from_counts
from ..rules.deal cimport counted_cards
from ..rules.dealing cimport ASIDE, PILES, Dealt
from ..rules.legal cimport nameable_suits
from ..rules.meld cimport Melds, all_melds
from ..rules.ruleset cimport MAX_PLAYERS
from ..rules.sides cimport find_partner
from ..rules.table cimport Table
from .evidence cimport Evidence, Play, aside_is_buried, could_play, shows_as_seen


cdef enum:
    WRONG_PARTNER = 1 << PILES  # Among faults, the lower bits are the seats.


ctypedef struct Layout:
    Cards held[PILES]
    Cards whole[MAX_PLAYERS]  # with the cards that the seat has played or buried


cdef inline void read_layout(const Evidence* evidence, const Dealt* dealt, Layout* layout) noexcept nogil:
    cdef uint32_t counts[4]
    cdef int seat, suit, halves = evidence.rules.melds.halves
    layout.held[ASIDE] = cards_from_counts(dealt.counts[ASIDE], halves)
    for seat in range(evidence.rules.players):
        for suit in range(4):
            counts[suit] = dealt.counts[seat][suit] + evidence.played_counts[seat][suit]
            if seat == evidence.bidder and aside_is_buried(evidence):
                counts[suit] += dealt.counts[ASIDE][suit]
        layout.held[seat] = cards_from_counts(dealt.counts[seat], halves)
        layout.whole[seat] = cards_from_counts(counts, halves)


cdef inline bint fits_meld(const Evidence* evidence, const Cards* whole, int seat) noexcept nogil:
    """Most hands have just the melds of the shown cards, which is far quicker to test."""
    cdef Cards counted = counted_cards(&evidence.view, seat, whole)
    cdef Melds held = all_melds(&evidence.rules.melds, &counted, evidence.view.table.trumps)
    return memcmp(&held, &evidence.shown_melds[seat], sizeof(Melds)) == 0 or shows_as_seen(
        evidence, &counted, seat)


cdef inline bint fits_partner(const Evidence* evidence, const Layout* layout, CardSet dealt) noexcept nogil:
    """Whether the announced partner is the right one, if that seat was dealt these cards."""
    cdef const Table* table = &evidence.view.table
    cdef CardSet hands[MAX_PLAYERS]
    cdef int seat
    if not evidence.partner_found:
        return True
    for seat in range(evidence.rules.players):
        hands[seat] = dealt if seat == evidence.partner else layout.whole[seat].plane[0]
    return find_partner(evidence.rules, hands, table.bidder, table.trumps, table.called) == table.partner


cdef inline bint fits_pass_and_partner(const Evidence* evidence, const Layout* layout) noexcept nogil:
    cdef Cards dealt = layout.whole[max(evidence.partner, 0)]
    if evidence.saw_pass:
        dealt = minus(&dealt, &evidence.returned)
        dealt = either(&dealt, &evidence.given)  # How many copies does not matter.
    elif evidence.gives:
        # The partner could have been dealt any of the two hands' cards that the bidder was not.
        dealt = plus(&dealt, &layout.whole[evidence.bidder])
        if (size_beyond(&evidence.before_pass, &dealt)
                or size_beyond(&evidence.before_pass, &layout.whole[evidence.bidder]) > evidence.returns):
            return False
        dealt = minus(&dealt, &evidence.before_pass)
    return fits_partner(evidence, layout, dealt.plane[0])


cdef inline uint32_t faults_in(const Evidence* evidence, const Dealt* dealt) noexcept nogil:
    """The first fault found, or 0. Only what the ways of dealing leave to chance is checked."""
    cdef const Table* table = &evidence.view.table
    cdef const Play* play
    cdef Layout layout
    cdef int index, seat
    read_layout(evidence, dealt, &layout)
    for index in range(evidence.doubtful_count):
        play = &evidence.plays[evidence.doubtful[index]]
        if not could_play(evidence, play, layout.held[play.seat].plane[0]):
            return just(play.seat)
    if evidence.rules.stock:
        return 0
    for seat in range(evidence.rules.players if table.melded else 0):
        if seat != evidence.viewer and not fits_meld(evidence, &layout.whole[seat], seat):
            return just(seat)
    if table.conceded and not table.trumps and nameable_suits(evidence.rules, &layout.whole[evidence.bidder]):
        return just(evidence.bidder)
    return 0 if fits_pass_and_partner(evidence, &layout) else WRONG_PARTNER
