# All that one seat can deduce about the cards that it does not see. Built from a view, never from the deal.
#
# Unseen cards lie in *piles*: one for each seat's hand, and ASIDE for the widow or the buried cards.
# A seat's *whole* hand is what it held when meld was shown, or before then what it holds now.

from libc.string cimport memset

from ..rules.bits cimport (
    ALL_KINDS, EACH_RANK, KINDS, MAX_CARDS, MAX_PLAYERS, NONE, Kinds, Mask, add_card, copies_of, each_suit,
    just, lowest, minus, plus, size_of,
)
from ..rules.book cimport FIRST_ACE, LEFT_NEIGHBOUR, Book
from ..rules.meld cimport KING_AND_QUEEN, Items, in_suit
from ..rules.state cimport BURY, GIVE, PLAY, Move, State, Table, value_of, verb_of
from ..rules.trick cimport Trick, empty_trick, join_trick, playable_cards


cdef enum:
    ASIDE = MAX_PLAYERS
    PILES = MAX_PLAYERS + 1
    UNSEEN = KINDS  # in a view's moves, in place of a card that the seat did not see


ctypedef struct Play:
    Trick trick  # as it lay before the card
    int seat, card
    Kinds later  # what the seat was seen to play from then on


ctypedef struct Evidence:
    const Book* book
    State view
    int viewer
    bint partner_found  # by the cards, so that the hands must bear it out

    Mask unknown
    int places[PILES]  # for those cards
    Mask known[PILES]  # still in the pile
    Mask played[PILES]
    Mask at_least[PILES]  # in the whole hand
    Mask lacks[PILES]  # a full nibble for each card that a failed duty rules out
    Items listed[MAX_PLAYERS]  # each seat's melds, where the cards laid down do not settle them
    Play plays[MAX_CARDS]
    unsigned char doubtful[MAX_CARDS]  # those whose legality `lacks` does not settle
    int play_count, doubtful_count

    int gives, returns, buries
    bint saw_pass
    Mask given, returned
    Mask marriage  # that the bidder must have been dealt
    Mask before_pass  # what the bidder is known to have held then
    signed char as_dealt[PILES][KINDS]  # copies dealt, less copies in the whole hand


cdef inline Mask either(const Mask* mask, const Mask* other) noexcept nogil:
    cdef Mask both
    cdef int suit
    for suit in range(4):
        both.suit[suit] = mask.suit[suit] | other.suit[suit]
    return both


cdef inline bint could_play(const Evidence* evidence, const Play* play, Kinds also_held) noexcept nogil:
    cdef Kinds trumps = evidence.view.table.trumps
    return playable_cards(evidence.book, &play.trick, trumps, play.later | also_held) & just(play.card) != 0


cdef inline void read_duties(Evidence* evidence, const Play* play) noexcept nogil:
    """Ask the referee which cards would have made the play illegal.

    A card of the led suit can lift a duty to overtrump, so some cards are ruled out only without one.
    """
    cdef Kinds ruled_out = 0, excuses
    cdef int card, suit
    for card in range(KINDS):
        if not could_play(evidence, play, just(card)):
            excuses = play.trick.led
            while excuses and not could_play(evidence, play, just(card) | just(lowest(excuses))):
                excuses &= excuses - 1
            ruled_out |= 0 if excuses else just(card)
    for suit in range(4):
        evidence.lacks[play.seat].suit[suit] |= ((ruled_out >> suit) & EACH_RANK) * 15
    if not could_play(evidence, play, ALL_KINDS & ~ruled_out & ~play.trick.led):
        evidence.doubtful[evidence.doubtful_count] = play - evidence.plays
        evidence.doubtful_count += 1


cdef inline void read_moves(
    Evidence* evidence, const Move* moves, const int* seats, int count
) noexcept nogil:
    """The moves are those with cards: gives, buries and plays."""
    cdef const Table* table = &evidence.view.table
    cdef Play* plays = evidence.plays
    cdef Kinds later[MAX_PLAYERS]
    cdef Trick trick = empty_trick()
    cdef int index, card, play_count = 0
    for index in range(count):
        card = value_of(moves[index])
        if verb_of(moves[index]) == BURY:
            evidence.buries += 1
        elif verb_of(moves[index]) == GIVE:
            evidence.gives += seats[index] == table.partner
            evidence.returns += seats[index] == table.bidder
            if card != UNSEEN:
                evidence.saw_pass = True
                add_card(&evidence.given if seats[index] == table.partner else &evidence.returned, card)
        elif verb_of(moves[index]) == PLAY:
            if trick.size == evidence.book.players:
                trick = empty_trick()
            plays[play_count].trick = trick
            plays[play_count].seat, plays[play_count].card = seats[index], card
            play_count += 1
            join_trick(&trick, table.trumps, card, seats[index], 0)
            add_card(&evidence.played[seats[index]], card)
    evidence.play_count = play_count
    memset(later, 0, sizeof(later))
    for index in range(play_count - 1, -1, -1):
        later[plays[index].seat] |= just(plays[index].card)
        plays[index].later = later[plays[index].seat]
        if plays[index].seat != evidence.viewer and plays[index].trick.size:
            read_duties(evidence, &plays[index])


cdef inline void read_exchanges(Evidence* evidence) noexcept nogil:
    """What naming trump, a shown widow and the pass tell of the bidder's and the partner's hands."""
    cdef const Book* book = evidence.book
    cdef const Table* table = &evidence.view.table
    cdef const Mask* widow = &evidence.view.widow
    cdef int card, passed
    cdef Mask held
    if book.trump_needs_marriage and table.trump != NONE:
        held = in_suit(table.trump, KING_AND_QUEEN)
        evidence.marriage = held if book.trump_before_widow else each_suit(0)
        evidence.before_pass = plus(&held, widow) if book.trump_before_widow else either(&held, widow)
    else:
        evidence.before_pass = widow[0]
    if evidence.saw_pass or not evidence.returns:
        held = plus(&evidence.before_pass, &evidence.given)
        evidence.at_least[table.bidder] = minus(&held, &evidence.returned)
    if table.partner != NONE:
        evidence.at_least[table.partner] = evidence.returned
    for card in range(KINDS):
        passed = copies_of(&evidence.given, card) - copies_of(&evidence.returned, card)
        evidence.as_dealt[table.bidder][card] = -passed - copies_of(widow, card)
        if table.partner != NONE:
            evidence.as_dealt[table.partner][card] = passed


cdef inline void read_melds(Evidence* evidence) noexcept nogil:
    """A roundhouse is listed with all its cards, even those that are worthless and so not laid down."""
    cdef const Mask* cards
    cdef int seat, index
    for seat in range(evidence.book.players):
        for index in range(evidence.listed[seat].size):
            cards = &evidence.listed[seat].item[index].cards
            evidence.at_least[seat] = either(&evidence.at_least[seat], cards)


cdef inline bint aside_is_buried(const Evidence* evidence) noexcept nogil:
    return evidence.view.table.widow_taken


cdef inline void count_places(Evidence* evidence) noexcept nogil:
    cdef const Book* book = evidence.book
    cdef const Table* table = &evidence.view.table
    cdef int pile, moved = evidence.gives - evidence.returns
    evidence.places[ASIDE] = evidence.buries if aside_is_buried(evidence) else book.widow
    if evidence.viewer == table.bidder and aside_is_buried(evidence):
        evidence.known[ASIDE] = evidence.view.seats[evidence.viewer].put_away
    for pile in range(book.players):
        evidence.places[pile] = book.hand_size - size_of(&evidence.played[pile])
        if pile == table.bidder:
            evidence.places[pile] += moved + (book.widow - evidence.buries if table.widow_taken else 0)
        elif pile == table.partner:
            evidence.places[pile] -= moved
        evidence.at_least[pile] = either(&evidence.at_least[pile], &table.shown[pile])
        if pile == evidence.viewer:
            evidence.known[pile] = evidence.view.seats[pile].hand
        elif pile != table.bidder or not evidence.buries:  # Else a card may be in either of two piles.
            evidence.known[pile] = minus(&evidence.at_least[pile], &evidence.played[pile])
    evidence.unknown = table.unplayed
    for pile in range(PILES):
        evidence.places[pile] -= size_of(&evidence.known[pile])
        evidence.unknown = minus(&evidence.unknown, &evidence.known[pile])


cdef inline void begin_evidence(
    Evidence* evidence, const Book* book, const State* view, int viewer
) noexcept nogil:
    memset(evidence, 0, sizeof(Evidence))
    evidence.book, evidence.view, evidence.viewer = book, view[0], viewer


cdef inline void gather_evidence(
    Evidence* evidence, const Move* moves, const int* seats, int count
) noexcept nogil:
    """The evidence must have begun, and its melds be listed."""
    cdef const Table* table = &evidence.view.table
    evidence.partner_found = table.trump != NONE and evidence.book.partnership in (FIRST_ACE, LEFT_NEIGHBOUR)
    read_moves(evidence, moves, seats, count)
    if table.bidder != NONE:
        read_exchanges(evidence)
    read_melds(evidence)
    count_places(evidence)
