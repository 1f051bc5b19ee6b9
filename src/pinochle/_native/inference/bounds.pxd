# What the evidence allows in one pile, in a form that can steer the dealing of its cards.

from ..cards.cards cimport Cards, beyond, copies_of, either, plus, repeated, size_of
from ..cards.cardset cimport KINDS, KING, QUEEN, CardSet, card_of, just, rank_of
from ..policy.player cimport BURIED, WITH_BIDDER, WITH_DEFENDER, WITH_PARTNER, Experience
from ..rules.deal cimport counted_cards
from ..rules.dealing cimport ASIDE
from ..rules.meld cimport cards_of_meld, laid_down
from ..rules.ruleset cimport DIX, MARRIAGE, MAX_PLAYERS, PINOCHLE, ROUNDHOUSE, RUN, MeldTable, RuleSet
from ..rules.sides cimport find_partner, one_seat
from ..rules.stock cimport trump_suit
from ..rules.table cimport Table
from .evidence cimport Evidence


cdef enum:
    MOST_MELD_SETS = 16


# A meld that the seat did not show. It cannot hold more than `copies` of every one of the cards.
ctypedef struct Unshown:
    CardSet cards  # without those of which it is known to hold more
    int copies


ctypedef struct Bounds:
    Cards known  # with the cards played
    CardSet barred  # cards that would have made the seat the partner
    int unshown_count
    Unshown unshown[MOST_MELD_SETS]


cdef inline int list_plain_melds(const RuleSet* rules, CardSet* sets) noexcept nogil:
    """The cards of each meld that needs no trump. Returns how many there are."""
    cdef int row, suit, count = 0
    for row in range(PINOCHLE, ROUNDHOUSE + rules.melds.has_roundhouse_bonus):
        if row != DIX:
            sets[count] = cards_of_meld(&rules.melds, row, 0)
            count += 1
    for suit in range(4):
        sets[count + suit] = cards_of_meld(&rules.melds, MARRIAGE, suit)
    return count + 4


cdef inline bint shows_more(const Evidence* evidence, int seat, CardSet cards, int copies) noexcept nogil:
    """Whether a hand with so many of the cards must lay down more than the seat did.

    It is tried with runs too, since a worthless run can hide a marriage.
    """
    cdef const MeldTable* melds = &evidence.rules.melds
    cdef const Table* table = &evidence.view.table
    cdef Cards hand, more = repeated(cards, copies)
    cdef CardSet run = cards_of_meld(melds, RUN, trump_suit(table)) if table.trumps else 0
    cdef int runs
    more = either(&more, &table.shown[seat])
    for runs in range(evidence.rules.copies + 1):
        if runs and melds.points[<int>RUN][runs]:
            continue
        hand = repeated(run, runs)
        hand = either(&hand, &more)
        hand = counted_cards(&evidence.view, seat, &hand)
        hand = laid_down(melds, &hand, table.trumps)
        if not beyond(&hand, &table.shown[seat], evidence.rules.copies):
            return False
    return True


cdef inline void find_unshown(const Evidence* evidence, int seat, Bounds* bounds) noexcept nogil:
    cdef const RuleSet* rules = evidence.rules
    cdef Cards sure = either(&bounds.known, &evidence.at_least[seat])
    cdef CardSet sets[MOST_MELD_SETS]
    cdef int index, copies, trump, count = list_plain_melds(rules, sets)
    if evidence.view.table.trumps:  # Meld may be shown with none, after a bidder had no marriage to name.
        trump = trump_suit(&evidence.view.table)
        sets[count] = cards_of_meld(&rules.melds, RUN, trump)
        sets[count + 1] = cards_of_meld(&rules.melds, DIX, trump)
        # These two meld beside a run.
        sets[count + 2], sets[count + 3] = just(card_of(trump, KING)), just(card_of(trump, QUEEN))
        count += 4
    for index in range(count):
        copies = rules.copies  # From the top down, since a table may leave some multiples worthless.
        while copies and shows_more(evidence, seat, sets[index], copies):
            copies -= 1
        if copies < rules.copies:
            bounds.unshown[bounds.unshown_count] = Unshown(sets[index] & ~sure.plane[copies], copies)
            bounds.unshown_count += 1


cdef inline CardSet partners_claims(const Evidence* evidence, int seat) noexcept nogil:
    """The cards with which this seat would be the partner, whatever the real partner was dealt."""
    cdef const Table* table = &evidence.view.table
    cdef CardSet hands[MAX_PLAYERS]
    cdef CardSet claims = 0
    cdef int other, card, partner = evidence.partner
    for other in range(MAX_PLAYERS):
        hands[other] = 0
    if table.partner:
        hands[partner] = evidence.known[partner].plane[0] | evidence.played[partner].plane[0]
        hands[partner] |= evidence.given.plane[0] | (0 if partner == evidence.viewer else evidence.hidden)
        if evidence.gives and not evidence.saw_pass:
            hands[partner] = evidence.rules.deck
    for card in range(KINDS):
        hands[seat] = just(card)
        if find_partner(evidence.rules, hands, table.bidder, table.trumps, table.called) == one_seat(seat):
            claims |= just(card)
    return claims


cdef inline void find_bounds(const Evidence* evidence, int pile, Bounds* bounds) noexcept nogil:
    bounds.known = plus(&evidence.known[pile], &evidence.played[pile])
    bounds.barred = bounds.unshown_count = 0
    if pile == ASIDE or pile == evidence.viewer:
        return
    if evidence.view.table.melded:
        find_unshown(evidence, pile, bounds)
    if evidence.partner_found and pile != evidence.bidder and pile != evidence.partner:
        bounds.barred = partners_claims(evidence, pile)


cdef inline bint allows(
    const Evidence* evidence, const Bounds* bounds, int pile, int card, int held, int buried
) noexcept nogil:
    """Whether so many unknown copies of the card may lie in the pile, and so many more be buried from it."""
    cdef const Cards* shown
    cdef int index, kept = copies_of(&bounds.known, card) + held, whole = kept + buried
    if (held and evidence.lacks[pile] & just(card)) or (whole and bounds.barred & just(card)):
        return False
    for index in range(bounds.unshown_count):
        if bounds.unshown[index].cards == just(card) and whole > bounds.unshown[index].copies:
            return False
    if pile == evidence.bidder and evidence.buries and evidence.rules.bury_unmelded:
        # Melded cards are buried only when no others are left.
        shown = &evidence.view.table.shown[pile]
        if size_of(shown) <= evidence.rules.hand_size + evidence.rules.widow - evidence.buries:
            if kept < copies_of(shown, card):
                return False
        elif kept > copies_of(shown, card):
            return False
    return whole >= copies_of(&evidence.at_least[pile], card)


cdef inline double fair_odds(
    const Evidence* evidence, const Bounds* bounds, int pile, int card, int held, int buried
) noexcept nogil:
    """The odds of those copies if every deal, and every choice of cards to bury, is as likely.

    A fair deal gives n copies of a card the odds 1 / factorial(n), where n counts all that came face down.
    """
    cdef int copy, known = copies_of(&bounds.known, card)
    cdef double odds = 1
    for copy in range(1, held + buried + 1):
        odds /= max(known + copy + evidence.as_dealt[pile][card], 1)
    for copy in range(1, buried + 1):
        odds = odds * (known + held + copy) / copy
    return odds


cdef inline double lean_to_keeping(
    const Evidence* evidence, const Bounds* bounds, int pile, int card, int copies
) noexcept nogil:
    """Favours the bidder's keeping a shown widow, where an unseen pass can have taken only a little of it."""
    cdef int shown = size_of(&evidence.before_pass)
    cdef double lean = 1
    if pile == evidence.bidder and not evidence.saw_pass and 0 < evidence.returns < shown:
        for _ in range(copies_of(&evidence.before_pass, card) - copies_of(&bounds.known, card) - copies):
            lean *= <double>evidence.returns / (shown * evidence.rules.players)
    return lean


cdef inline double habit_of(
    const Evidence* evidence, const Experience* experience, int pile, int card, bint is_buried
) noexcept nogil:
    """How much more often than with a defender practice found such a card there. Bidders keep trumps."""
    cdef const Table* table = &evidence.view.table
    cdef int holder = WITH_DEFENDER, is_trump = just(card) & table.trumps != 0
    if is_buried:
        holder = BURIED
    elif pile == evidence.bidder and table.melded:
        holder = WITH_BIDDER
    elif pile == evidence.partner and evidence.gives and evidence.gives == evidence.rules.passing:
        holder = WITH_PARTNER
    if experience == NULL or not table.trumps:
        return 1
    return (<double>experience.holdings[holder][is_trump][rank_of(card)]
            / experience.holdings[<int>WITH_DEFENDER][is_trump][rank_of(card)])
