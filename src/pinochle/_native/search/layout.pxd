# One way that the unseen cards might lie: how far it is from the evidence, and how likely it is.

from libc.stdint cimport uint32_t
from libc.string cimport memcmp

from ..players.appraisal cimport appraise
from ..players.bidding cimport are_partners, limit_of, spreads
from ..rules.bits cimport (
    KINDS, MAX_CARDS, MAX_PLAYERS, NONE, Mask, copies_of, highest, just, kinds_of, minus, plus, popcount,
    rank_of, size_beyond,
)
from ..rules.book cimport BIDDER, BURIED, DEFENDER, PARTNER, Book
from ..rules.deal cimport find_partner, nameable_suits
from ..rules.meld cimport Item, Items, itemise, laid_down
from ..rules.state cimport Table, seat_bit
from .evidence cimport ASIDE, PILES, Evidence, Play, aside_is_buried, could_play, either


ctypedef struct Layout:
    unsigned char cards[MAX_CARDS]  # the unknown cards, pile after pile
    unsigned char unknown[PILES][KINDS]  # their number by pile and card
    Mask held[PILES]
    Mask whole[PILES]  # by owner: the buried cards count as the bidder's
    int faults[PILES]  # by owner
    int shared_faults, all_faults
    double credence[PILES]  # by owner


cdef inline int owner_of(const Evidence* evidence, int pile) noexcept nogil:
    return evidence.view.table.bidder if pile == ASIDE and aside_is_buried(evidence) else pile


cdef inline bint has_listed_melds(const Evidence* evidence, const Mask* whole, int seat) noexcept nogil:
    cdef const Items* listed = &evidence.listed[seat]
    cdef Items items
    itemise(&items, &evidence.book.melds, whole, evidence.view.table.trump)
    return items.size == listed.size and memcmp(items.item, listed.item, items.size * sizeof(Item)) == 0


# Faults count the cards that are out of place, so that fewer means closer.


cdef inline int faults_of(const Evidence* evidence, const Layout* layout, int seat) noexcept nogil:
    cdef const Book* book = evidence.book
    cdef const Table* table = &evidence.view.table
    cdef const Mask* whole = &layout.whole[seat]
    cdef int index, faults = size_beyond(&evidence.at_least[seat], whole)
    cdef const Play* play
    cdef Mask cards
    if seat == ASIDE or seat == evidence.viewer:
        return 0
    for index in range(4):
        faults += popcount(layout.held[seat].suit[index] & evidence.lacks[seat].suit[index])
    for index in range(evidence.doubtful_count):
        play = &evidence.plays[evidence.doubtful[index]]
        faults += play.seat == seat and not could_play(evidence, play, kinds_of(&layout.held[seat]))
    if seat == table.bidder:
        if evidence.buries and book.bury_unmelded:
            # Either all of the meld was kept, or nothing else was.
            cards = minus(whole, &layout.held[ASIDE])
            faults += min(size_beyond(&table.shown[seat], &cards), size_beyond(&cards, &table.shown[seat]))
        if table.conceded and table.trump == NONE:
            faults += popcount(nameable_suits(book, whole))
    if table.melded:
        cards = laid_down(&book.melds, whole, table.trump)
        faults += size_beyond(&cards, &table.shown[seat])
        if not faults and book.has_worthless_meld:
            faults = not has_listed_melds(evidence, whole, seat)
    return faults


cdef inline int partner_faults(
    const Evidence* evidence, const Layout* layout, const Mask* dealt
) noexcept nogil:
    """How many trumps stand between the announced partner and the claim, if it was dealt these cards."""
    cdef const Table* table = &evidence.view.table
    cdef uint32_t trumps[MAX_PLAYERS]
    cdef int seat, faults = 0
    for seat in range(MAX_PLAYERS):
        trumps[seat] = (dealt if seat == table.partner else &layout.whole[seat]).suit[table.trump]
    seat = find_partner(evidence.book, trumps, table.bidder)
    while seat != table.partner and seat != NONE:
        trumps[seat] ^= <uint32_t>1 << highest(trumps[seat])
        faults += 1
        seat = find_partner(evidence.book, trumps, table.bidder)
    return faults + (seat != table.partner)


cdef inline int shared_faults_of(const Evidence* evidence, const Layout* layout) noexcept nogil:
    """Faults that lie in no one hand: in what the pass could have moved, and in who became the partner."""
    cdef const Table* table = &evidence.view.table
    cdef Mask dealt = layout.whole[max(table.partner, 0)]
    cdef int faults = 0
    if evidence.saw_pass:
        if evidence.partner_found:
            dealt = minus(&dealt, &evidence.returned)
            dealt = either(&dealt, &evidence.given)  # Only the ranks matter.
    elif evidence.gives:
        # The partner could have been dealt any of the two hands' cards that the bidder was not.
        dealt = plus(&dealt, &layout.whole[table.bidder])
        faults = size_beyond(&evidence.before_pass, &dealt)
        faults += max(size_beyond(&evidence.before_pass, &layout.whole[table.bidder]) - evidence.returns, 0)
        dealt = minus(&dealt, &evidence.before_pass)
    return faults + (partner_faults(evidence, layout, &dealt) if evidence.partner_found else 0)


# Weights


cdef inline double weight_of(
    const Evidence* evidence, const Layout* layout, int pile, int card
) noexcept nogil:
    """The factor that the pile's last copy of the card adds, so that every physical deal is as likely.

    Exchanging unknown cards alone would weigh a hand by 1 / unknown copies!, and not 1 / copies dealt!.
    """
    cdef int owner = owner_of(evidence, pile), buried
    cdef int whole = copies_of(&layout.whole[owner], card)
    cdef double weight = <double>layout.unknown[pile][card] / max(whole + evidence.as_dealt[owner][card], 1)
    if evidence.buries and owner == evidence.view.table.bidder:
        buried = layout.unknown[ASIDE][card]
        weight = weight * whole / (buried if pile == ASIDE else whole - buried)
    return weight


cdef inline double habit_of(const Evidence* evidence, int pile, int card) noexcept nogil:
    """How often practice found such a card in such a pile: bidders are long in trump, and bury none."""
    cdef const Table* table = &evidence.view.table
    cdef int holder = DEFENDER
    if pile == ASIDE:
        holder = BURIED if aside_is_buried(evidence) else DEFENDER
    elif pile == table.bidder and table.melded:
        holder = BIDDER
    elif pile == table.partner and evidence.book.passing and evidence.gives == evidence.book.passing:
        holder = PARTNER
    return evidence.book.experience.holdings[holder][just(card) & table.trumps != 0][rank_of(card)]


cdef inline double credence_of(const Evidence* evidence, const Layout* layout, int seat) noexcept nogil:
    """How well a hand explains its seat's bids and choice of trump. Once meld is shown, that says more."""
    cdef const Book* book = evidence.book
    cdef const Table* table = &evidence.view.table
    if table.melded or seat == ASIDE or seat == evidence.viewer or (evidence.gives and seat == table.partner):
        return 1
    cdef int limit = limit_of(book, &layout.whole[seat]).bid
    cdef double doubt = max(table.last_bid[seat] - limit, 0)
    cdef double meaning = 0.3 if are_partners(book, seat, table.spoke_over[seat]) else 1.0
    if table.passed & seat_bit(seat):  # Leaving it to a partner says little.
        doubt += meaning * max(limit - table.passed_at[seat], 0)
    doubt /= max(spreads(book, 3), 1)
    if seat == table.bidder and table.trump != NONE:
        doubt += 6 * (appraise(book, &layout.whole[seat], True).trump != table.trump)
    # The tail is heavy, since people do not bid as the rule player does.
    return 1 / (1 + doubt * doubt)
