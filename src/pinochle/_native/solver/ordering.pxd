# Which card the solver tries first. Nothing here can change a value, only the work of finding it.

from ..cards.cardset cimport ACE, ALL_CARDS, CardSet, just, narrow, rank_of, suit_of, whole_rank, whole_suit
from ..cards.word cimport choose, highest_bit, lowest_bit, popcount
from ..rules.trick cimport Trick, empty_trick, playable_cards
from .ending cimport Ending, SeatBits, allies_of, lay


# What speaks for a lead and against it, fitted to the node counts of endings in four presets.
cdef enum:
    FOR_WINNING = 48
    FOR_RECENT_SUCCESS = 38
    FOR_COUNTER = 10  # A counter gains this if its side should win the trick, and otherwise loses it.
    AGAINST_EACH_REPLY = 17  # for each card that an opponent may answer with, since each must be searched
    AGAINST_VOID_OPPONENT = 16
    AGAINST_LENGTH = 5
    CARD_BITS = 5


cdef inline CardSet play_strongest(const Ending* ending, Trick* trick, int seat) noexcept nogil:
    """Returns the cards that the seat had to choose from."""
    cdef CardSet cards = playable_cards(ending.rules, trick, ending.trumps, ending.hands[seat])
    lay(ending, trick, False, seat, highest_bit(narrow(cards, ending.trumps)))
    return cards


cdef inline CardSet winning_cards(
    const Ending* ending, const Trick* before, int size, int seat
) noexcept nogil:
    """The cards with which the seat's side takes the trick, if each later seat plays its strongest."""
    cdef Trick trick = before[0]
    cdef SeatBits allies = allies_of(ending, seat)
    for _ in range(size + 1, ending.rules.players):
        seat = ending.left[seat]
        play_strongest(ending, &trick, seat)
    cdef CardSet unbeaten = before.beating & (trick.beating | trick.best)
    return choose(allies & just(trick.winner), ALL_CARDS, unbeaten)


cdef inline int next_follow(const Ending* ending, CardSet cards, CardSet winning) noexcept nogil:
    """Win the trick if possible, and then with a counter; but keep trumps, aces and other high cards."""
    cards = narrow(narrow(cards, winning), ~ending.trumps)
    return lowest_bit(narrow(cards, winning & ending.rules.counters & ~whole_rank(ACE)))


cdef inline int promise_of_lead(const Ending* ending, int seat, int card) noexcept nogil:
    cdef Trick trick = empty_trick()
    cdef SeatBits allies = allies_of(ending, seat)
    cdef int counter = FOR_COUNTER * ((ending.rules.counters >> card) & 1)
    cdef int promise = -rank_of(card) - AGAINST_LENGTH * popcount(
        ending.hands[seat] & whole_suit(suit_of(card))
    )
    cdef CardSet replies
    lay(ending, &trick, True, seat, card)
    for _ in range(1, ending.rules.players):
        seat = ending.left[seat]
        replies = play_strongest(ending, &trick, seat)
        if not allies & just(seat):
            promise -= AGAINST_EACH_REPLY * popcount(replies)
            promise -= AGAINST_VOID_OPPONENT * (replies & trick.led == 0)
    return promise + (FOR_WINNING + counter if allies & just(trick.winner) else -counter)


cdef inline int rank_leads(
    const Ending* ending, int seat, CardSet cards, int recent, int* ranked
) noexcept nogil:
    """Write each card as one sortable number, with how promising a lead it is above the card's own bits.

    Returns how many there are.
    """
    cdef int card, promise, count = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        promise = promise_of_lead(ending, seat, card) + FOR_RECENT_SUCCESS * (card == recent)
        ranked[count] = promise * (1 << CARD_BITS) + card
        count += 1
    return count


cdef inline int take_best(int* ranked, int count) noexcept nogil:
    """The most promising card. The others are left in the first count - 1 places."""
    cdef int place, other, best = ranked[count - 1]
    for place in range(count - 1):
        other = ranked[place]
        ranked[place] = min(other, best)
        best = max(other, best)
    return best & ((1 << CARD_BITS) - 1)
