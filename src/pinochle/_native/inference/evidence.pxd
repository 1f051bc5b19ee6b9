# All that one seat can deduce about the cards that it does not see. Built from a view, never from the deal.
#
# Unseen cards lie in *piles*: each seat's hand, and ASIDE for the widow, the buried cards or the stock.
# A seat's *whole* hand is what it held when meld was shown, or before then what it holds now.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from ..cards.cards cimport (
    MAX_CARDS, MAX_COPIES, Cards, add_cards, copies_of, either, minus, no_cards, plus, repeated, size_beyond,
    size_of,
)
from ..cards.cardset cimport ALL_CARDS, KINDS, NONE, CardSet, just, lowest
from ..cards.packed cimport count_by_suit
from ..rules.deal cimport Deal
from ..rules.dealing cimport ASIDE, PILES
from ..rules.legal cimport first_leads
from ..rules.meld cimport Melds, all_melds, cards_of_meld, laid_down, meld_total
from ..rules.ruleset cimport MARRIAGE, MAX_PLAYERS, RuleSet
from ..rules.sides cimport seat_or_none
from ..rules.steps cimport has_passed
from ..rules.stock cimport trump_suit
from ..rules.table cimport BURYING, FINDING_PARTNER, GIVING, RETURNING, TRICKS, UNSEEN, Step, Table
from ..rules.trick cimport Trick, empty_trick, join_trick, playable_cards
from .unseen cimport Unseen, set_unseen


ctypedef struct Play:
    Trick trick  # as it lay before the card
    int seat
    CardSet card
    CardSet later  # what the seat was seen to play from then on


ctypedef struct Evidence:
    const RuleSet* rules
    Deal view
    int viewer, bidder, partner  # as numbers, or NONE
    bint partner_found  # The cards have decided who is the partner, so a layout must agree with that.

    Unseen unseen
    CardSet hidden  # the cards of which some copy is among them
    Cards known[PILES]  # still in the pile
    Cards played[PILES]
    uint32_t played_counts[MAX_PLAYERS][4]  # the same, as in a Dealt
    Cards at_least[PILES]  # in the whole hand
    CardSet lacks[PILES]  # cards that would have made one of the seat's plays illegal
    Play plays[MAX_CARDS]
    unsigned char doubtful[MAX_CARDS]  # the plays whose legality `lacks` does not settle
    int play_count, doubtful_count
    int stock_plays  # made while there was a stock, and so under no duty
    int least_meld[MAX_PLAYERS]  # with no trump
    int most_meld[MAX_PLAYERS]  # or 0 for any
    Melds shown_melds[MAX_PLAYERS]  # A hand with exactly these melds agrees with what the seat showed.

    int gives, returns, buries
    bint saw_pass
    Cards given, returned
    Cards marriage  # that the bidder must have been dealt
    Cards before_pass  # what the bidder is known to have held then
    # What to add to the whole hand's copies to count just those that came to the seat face down.
    signed char as_dealt[PILES][KINDS]


cdef inline void begin_evidence(
    Evidence* evidence, const RuleSet* rules, const Deal* view, int viewer
) noexcept nogil:
    memset(evidence, 0, sizeof(Evidence))
    evidence.rules, evidence.view, evidence.viewer = rules, view[0], viewer
    evidence.bidder, evidence.partner = seat_or_none(view.table.bidder), seat_or_none(view.table.partner)
    evidence.partner_found = view.table.trumps and has_passed(rules, &view.table, FINDING_PARTNER)


cdef inline void add_move(Evidence* evidence, Step step, int seat, uint32_t move) noexcept nogil:
    """Call this for each move in order. It records only those that move a card."""
    cdef Play* play = &evidence.plays[evidence.play_count]
    cdef int place = evidence.play_count % evidence.rules.players
    cdef CardSet card = move & ALL_CARDS
    if step == BURYING and (card or move == UNSEEN):
        evidence.buries += 1
        add_cards(&evidence.known[ASIDE], card)
    elif step == GIVING or step == RETURNING:
        evidence.gives += step == GIVING
        evidence.returns += step == RETURNING
        evidence.saw_pass = card != 0
        add_cards(&evidence.given if step == GIVING else &evidence.returned, card)
    elif step == TRICKS and evidence.stock_plays < evidence.rules.stock:
        evidence.stock_plays += 1
    # Once a stock is gone, a seat knows every card, and only an onlooker has anything to learn from the play.
    elif step == TRICKS and (not evidence.rules.stock or evidence.viewer == NONE):
        play.trick, play.seat, play.card = empty_trick(), seat, card
        if place:
            play.trick = play[-1].trick
            join_trick(&play.trick, place == 1, evidence.view.table.trumps, play[-1].card, 0, 0)
        evidence.play_count += 1
        add_cards(&evidence.played[seat], card)


cdef inline void add_known_cards(Evidence* evidence, int pile, const Cards* cards) noexcept nogil:
    """Particular cards that the caller knows to have been dealt there, before any has moved."""
    cdef int card
    if pile == ASIDE:
        evidence.known[ASIDE] = cards[0]
    evidence.at_least[pile] = cards[0]
    for card in range(KINDS):
        evidence.as_dealt[pile][card] -= copies_of(cards, card)


cdef inline bint could_play(const Evidence* evidence, const Play* play, CardSet also_held) noexcept nogil:
    cdef CardSet trumps = evidence.view.table.trumps, hand = play.later | also_held
    if play == evidence.plays and not evidence.rules.stock:
        return first_leads(evidence.rules, trumps, hand) & play.card != 0
    return playable_cards(evidence.rules, &play.trick, trumps, hand) & play.card != 0


cdef inline void read_duties(Evidence* evidence, const Play* play) noexcept nogil:
    """Ask the referee which cards would have made the play illegal.

    A card of the led suit can lift a duty to overtrump, so some cards are illegal only in a hand without one.
    Such a play is listed as `doubtful`, and is checked again for each layout.
    """
    cdef CardSet ruled_out = 0, excuses
    cdef int card
    for card in range(KINDS):
        if not could_play(evidence, play, just(card)):
            excuses = play.trick.led & ALL_CARDS
            while excuses and not could_play(evidence, play, just(card) | lowest(excuses)):
                excuses &= excuses - 1
            ruled_out |= 0 if excuses else just(card)
    evidence.lacks[play.seat] |= ruled_out
    if (not could_play(evidence, play, 0)
            or not could_play(evidence, play, ALL_CARDS & ~ruled_out & ~play.trick.led)):
        evidence.doubtful[evidence.doubtful_count] = play - evidence.plays
        evidence.doubtful_count += 1


cdef inline void read_plays(Evidence* evidence) noexcept nogil:
    cdef CardSet later[MAX_PLAYERS]
    cdef Play* play
    cdef int index
    memset(later, 0, sizeof(later))
    for index in range(evidence.play_count - 1, -1, -1):
        play = &evidence.plays[index]
        later[play.seat] |= play.card
        play.later = later[play.seat]
        if play.seat != evidence.viewer and (play.trick.cards or index == 0):
            read_duties(evidence, play)


cdef inline void read_exchanges(Evidence* evidence) noexcept nogil:
    """What naming trump, a shown widow and the pass tell of the bidder's and the partner's hands."""
    cdef const RuleSet* rules = evidence.rules
    cdef const Table* table = &evidence.view.table
    cdef const Cards* widow = &evidence.view.widow
    cdef int card, passed
    cdef Cards held
    evidence.before_pass = widow[0]
    if rules.trump_needs_marriage and table.trumps:
        held = repeated(cards_of_meld(&rules.melds, MARRIAGE, trump_suit(table)), 1)
        evidence.marriage = held if rules.trump_before_widow else no_cards()
        evidence.before_pass = plus(&held, widow) if rules.trump_before_widow else either(&held, widow)
    if evidence.saw_pass or not evidence.returns:
        held = plus(&evidence.before_pass, &evidence.given)
        held = minus(&held, &evidence.returned)
        evidence.at_least[evidence.bidder] = either(&evidence.at_least[evidence.bidder], &held)
    if evidence.returns:
        evidence.at_least[evidence.partner] = evidence.returned
    for card in range(KINDS):
        passed = copies_of(&evidence.given, card) - copies_of(&evidence.returned, card)
        evidence.as_dealt[evidence.bidder][card] -= passed + copies_of(widow, card)
        if evidence.gives:
            evidence.as_dealt[evidence.partner][card] += passed


cdef inline bint shows_as_seen(const Evidence* evidence, const Cards* hand, int seat) noexcept nogil:
    """Whether that hand would lay down the cards that the seat did, for the same score."""
    cdef const RuleSet* rules = evidence.rules
    cdef const Table* table = &evidence.view.table
    cdef Cards cards = laid_down(&rules.melds, hand, table.trumps)
    return not (size_beyond(&cards, &table.shown[seat]) or size_beyond(&table.shown[seat], &cards)
                or meld_total(&rules.melds, hand, table.trumps) != table.meld[seat])


cdef inline void read_meld(Evidence* evidence, int seat) noexcept nogil:
    cdef const Table* table = &evidence.view.table
    cdef const Cards* shown = &table.shown[seat]
    evidence.at_least[seat] = either(&evidence.at_least[seat], shown)
    evidence.shown_melds[seat] = all_melds(&evidence.rules.melds, shown, table.trumps)
    # Under some meld tables the shown cards alone score another total. An impossible count then makes
    # every hand get the full check in `fits_meld`.
    if not shows_as_seen(evidence, shown, seat):
        evidence.shown_melds[seat].plain.pinochles = MAX_COPIES + 1


cdef inline bint aside_is_buried(const Evidence* evidence) noexcept nogil:
    return evidence.view.table.saw_widow != 0


cdef inline int pile_size(const Evidence* evidence, int pile) noexcept nogil:
    cdef const RuleSet* rules = evidence.rules
    cdef int moved = evidence.gives - evidence.returns
    cdef int size = rules.hand_size - size_of(&evidence.played[pile])
    if pile == ASIDE:
        return evidence.buries if aside_is_buried(evidence) else rules.widow
    if pile == evidence.bidder:
        return size + moved + (rules.widow - evidence.buries if aside_is_buried(evidence) else 0)
    return size - moved if pile == evidence.partner else size


cdef inline bint gather_evidence(Evidence* evidence) noexcept nogil:
    """Call this after the last `add_move`. False if the known cards do not fit the deck and the hands."""
    cdef const RuleSet* rules = evidence.rules
    cdef const Table* table = &evidence.view.table
    cdef int sizes[PILES]
    cdef int pile, place
    read_plays(evidence)
    if rules.stock:  # See arrivals.pxd for the rest.
        return True
    if evidence.bidder != NONE:
        read_exchanges(evidence)
    memset(sizes, 0, sizeof(sizes))
    sizes[ASIDE] = pile_size(evidence, ASIDE)
    for pile in range(rules.players):
        sizes[pile] = pile_size(evidence, pile)
        read_meld(evidence, pile)
        count_by_suit(evidence.played_counts[pile], &evidence.played[pile])
        if pile == evidence.viewer:
            evidence.known[pile] = evidence.view.seats[pile].hand
        elif pile != evidence.bidder or not evidence.buries:  # Else its known cards may have been buried.
            evidence.known[pile] = minus(&evidence.at_least[pile], &evidence.played[pile])
        if evidence.known[pile].plane[0] & evidence.lacks[pile]:
            return False
    if not set_unseen(&evidence.unseen, &table.unplayed, evidence.known, sizes):
        return False
    for place in range(evidence.unseen.size):
        evidence.hidden |= just(evidence.unseen.cards[place])
    return True
