# One way that the unseen cards might lie: how far it is from the evidence, and how likely it is.

from libc.string cimport memcmp, memset

from ..cards.cards cimport (
    MAX_CARDS, Cards, add_card, copies_of, either, minus, plus, remove_card, size_among, size_beyond,
)
from ..cards.cardset cimport KINDS, NINE, CardSet, just, rank_of, tops, whole_rank
from ..cards.word cimport popcount
from ..policy.player cimport BURIED, WITH_BIDDER, WITH_DEFENDER, WITH_PARTNER, Experience
from ..rules.auction cimport has_misdeal
from ..rules.dealing cimport ASIDE, PILES
from ..rules.legal cimport nameable_suits
from ..rules.meld cimport Melds, all_melds, meld_total
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.sides cimport Seats, find_partner, one_seat, only_seat, partner_cards
from ..rules.table cimport Table
from .evidence cimport Evidence, Play, aside_is_buried, could_play, meld_faults


ctypedef struct Layout:
    unsigned char cards[MAX_CARDS]  # the unknown cards, pile after pile
    unsigned char unknown[PILES][KINDS]  # their number by pile and card
    Cards held[PILES]
    Cards whole[PILES]  # by owner: the buried cards count as the bidder's
    int faults[PILES]  # by owner
    int shared_faults, all_faults


cdef inline int owner_of(const Evidence* evidence, int pile) noexcept nogil:
    return evidence.bidder if pile == ASIDE and aside_is_buried(evidence) else pile


cdef inline void put(const Evidence* evidence, Layout* layout, int pile, int card) noexcept nogil:
    layout.unknown[pile][card] += 1
    add_card(&layout.held[pile], card)
    add_card(&layout.whole[owner_of(evidence, pile)], card)


cdef inline void take(const Evidence* evidence, Layout* layout, int pile, int card) noexcept nogil:
    layout.unknown[pile][card] -= 1
    remove_card(&layout.held[pile], card)
    remove_card(&layout.whole[owner_of(evidence, pile)], card)


# Faults count the cards that are out of place, so that fewer means closer.


cdef inline bint has_promised_meld(const Evidence* evidence, const Cards* whole, int seat) noexcept nogil:
    cdef int meld = meld_total(&evidence.rules.melds, whole, 0)
    return meld >= evidence.least_meld[seat] and not 0 < evidence.most_meld[seat] < meld


cdef inline bint has_sound_melds(const Evidence* evidence, const Cards* whole, int seat) noexcept nogil:
    """A quick test that most hands pass. Those that do have no `meld_faults`, which is far slower."""
    cdef Melds held = all_melds(&evidence.rules.melds, whole, evidence.view.table.trumps)
    return memcmp(&held, &evidence.sound_melds[seat], sizeof(Melds)) == 0


cdef inline int faults_of(const Evidence* evidence, const Layout* layout, int seat) noexcept nogil:
    if seat == ASIDE or seat == evidence.viewer:
        return 0
    cdef const RuleSet* rules = evidence.rules
    cdef const Table* table = &evidence.view.table
    cdef const Cards* whole = &layout.whole[seat]
    cdef int index, faults = size_beyond(&evidence.at_least[seat], whole)
    cdef const Play* play
    cdef Cards kept
    if layout.held[seat].plane[0] & evidence.lacks[seat]:
        faults += size_among(&layout.held[seat], evidence.lacks[seat])
    for index in range(evidence.doubtful_count):
        play = &evidence.plays[evidence.doubtful[index]]
        faults += play.seat == seat and not could_play(evidence, play, layout.held[seat].plane[0])
    if seat == evidence.bidder:
        if evidence.buries and rules.bury_unmelded:
            # Melded cards are buried only when no others are left, so the kept cards include the meld or are
            # all part of it.
            kept = minus(whole, &layout.held[ASIDE])
            faults += min(size_beyond(&table.shown[seat], &kept), size_beyond(&kept, &table.shown[seat]))
        if table.conceded and not table.trumps:
            faults += popcount(nameable_suits(rules, whole))
    if table.misdeal & one_seat(seat) and not has_misdeal(rules, whole):
        faults += rules.misdeal_nines - size_among(whole, whole_rank(NINE))
    if evidence.least_meld[seat]:
        faults += not has_promised_meld(evidence, whole, seat)
    if table.melded and not has_sound_melds(evidence, whole, seat):
        faults += meld_faults(evidence, whole, seat)
    return faults


cdef inline int partner_faults(
    const Evidence* evidence, const Layout* layout, const Cards* dealt
) noexcept nogil:
    """The number of cards that contradict the announced partner, if that seat was dealt `dealt`."""
    cdef const RuleSet* rules = evidence.rules
    cdef const Table* table = &evidence.view.table
    cdef CardSet hands[MAX_PLAYERS]
    cdef CardSet wanted = partner_cards(rules, table.trumps, table.called)
    cdef int seat, faults = 0
    for seat in range(rules.players):
        hands[seat] = (dealt if seat == evidence.partner else &layout.whole[seat]).plane[0]
    cdef Seats found = find_partner(rules, hands, table.bidder, table.trumps, table.called)
    while found and found != table.partner:
        seat = only_seat(found)
        faults += size_among(&layout.whole[seat], tops(hands[seat] & wanted))
        hands[seat] ^= tops(hands[seat] & wanted)
        found = find_partner(rules, hands, table.bidder, table.trumps, table.called)
    return faults + (found != table.partner)


cdef inline int shared_faults_of(const Evidence* evidence, const Layout* layout) noexcept nogil:
    """Faults that lie in no one hand: in what the pass could have moved, and in who became the partner."""
    cdef Cards dealt = layout.whole[max(evidence.partner, 0)]
    cdef int faults = 0
    if evidence.saw_pass:
        if evidence.partner_found:
            dealt = minus(&dealt, &evidence.returned)
            dealt = either(&dealt, &evidence.given)  # How many copies does not matter.
    elif evidence.gives:
        # The partner could have been dealt any of the two hands' cards that the bidder was not.
        dealt = plus(&dealt, &layout.whole[evidence.bidder])
        faults = size_beyond(&evidence.before_pass, &dealt)
        faults += max(
            size_beyond(&evidence.before_pass, &layout.whole[evidence.bidder]) - evidence.returns, 0
        )
        dealt = minus(&dealt, &evidence.before_pass)
    return faults + (partner_faults(evidence, layout, &dealt) if evidence.partner_found else 0)


cdef inline void fill_layout(const Evidence* evidence, Layout* layout) noexcept nogil:
    """Work out the layout's other fields from its `cards`."""
    cdef int pile, owner, place
    memset(layout.unknown, 0, sizeof(layout.unknown))
    memset(layout.whole, 0, sizeof(layout.whole))
    memset(layout.faults, 0, sizeof(layout.faults))
    for pile in range(PILES):
        owner, layout.held[pile] = owner_of(evidence, pile), evidence.known[pile]
        if pile < evidence.rules.players or pile == ASIDE:
            layout.whole[owner] = plus(&layout.whole[owner], &evidence.known[pile])
            layout.whole[owner] = plus(&layout.whole[owner], &evidence.played[pile])
        for place in range(evidence.unseen.first[pile], evidence.unseen.first[pile + 1]):
            put(evidence, layout, pile, layout.cards[place])
    layout.all_faults = layout.shared_faults = shared_faults_of(evidence, layout)
    for owner in range(evidence.rules.players):
        layout.faults[owner] = faults_of(evidence, layout, owner)
        layout.all_faults += layout.faults[owner]


# Weights


cdef inline double weight_of(
    const Evidence* evidence, const Layout* layout, int pile, int card
) noexcept nogil:
    """What the pile's last copy of the card multiplies the weight by, so that all deals are equally likely.

    A fair deal gives n copies of a card a weight of 1 / factorial(n). Exchanges alone would take for n only
    the unknown copies, and not all that were dealt.
    """
    if evidence.rules.stock:
        return 1
    cdef int owner = owner_of(evidence, pile), buried
    cdef int whole = copies_of(&layout.whole[owner], card)
    cdef double weight = <double>layout.unknown[pile][card] / max(whole + evidence.as_dealt[owner][card], 1)
    if evidence.buries and owner == evidence.bidder:
        buried = layout.unknown[ASIDE][card]
        weight = weight * whole / (buried if pile == ASIDE else whole - buried)
    return weight


cdef inline double habit_of(
    const Evidence* evidence, const Experience* experience, int pile, int card
) noexcept nogil:
    """How often practice found such a card in such a pile: bidders are long in trump, and bury none."""
    cdef const Table* table = &evidence.view.table
    cdef int holder = WITH_DEFENDER
    if pile == ASIDE:
        holder = BURIED if aside_is_buried(evidence) else WITH_DEFENDER
    elif pile == evidence.bidder and table.melded:
        holder = WITH_BIDDER
    elif pile == evidence.partner and evidence.gives and evidence.gives == evidence.rules.passing:
        holder = WITH_PARTNER
    return experience.holdings[holder][just(card) & table.trumps != 0][rank_of(card)]
