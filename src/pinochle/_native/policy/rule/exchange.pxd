# Which cards the rule player passes and buries.

from libc.stdint cimport uint32_t

from ...cards.cards cimport Cards, length, remove_cards
from ...cards.cardset cimport (
    ACE, ALL_CARDS, JACK, KINDS, KING, NINE, NONE, QUEEN, TEN, CardSet, card_number, lowest, narrow,
    suit_mates, tops, whole_rank,
)
from ...cards.word cimport Word, any_lane, choose, count, equal, less, most, same, unless, when
from ...rules.legal cimport buriable_cards
from ...rules.meld cimport cards_of_meld, meld_total
from ...rules.ruleset cimport PINOCHLE, RUN
from ..player cimport Sight
from .cardplay cimport in_shortest_suit


# How much the bidder wants a card from its partner. A trump other than the dix adds its rank to these.
cdef enum:
    FOR_FIRST_OF_RUN = 90
    FOR_REST_OF_PINOCHLE = 88
    FOR_ACE = 80
    FOR_HALF_PINOCHLE = 78
    FOR_MORE_TRUMPS = 70
    FOR_DIX = 65
    WORTH_BREAKING_MELD = 64


cdef inline CardSet rule_bury(const Sight* sight) noexcept nogil:
    """Keep trumps and aces. Buried counters are safe points, and a short suit is the start of a void."""
    cdef CardSet plain = ~sight.table.trumps, cards = buriable_cards(sight.rules, sight.table, sight.hand)
    cards = narrow(narrow(cards, plain), ~whole_rank(ACE))
    cdef CardSet wanted = in_shortest_suit(sight.rules, sight.hand, narrow(cards, sight.rules.counters), 0)
    return choose(cards & plain, tops(wanted), lowest(cards))


cdef inline Word meld_without(const Sight* sight, CardSet card) noexcept nogil:
    cdef Cards rest = sight.hand[0]
    remove_cards(&rest, card, sight.rules.copies)
    return meld_total(&sight.rules.melds, &rest, sight.table.trumps)


cdef inline uint32_t pinochle_cards(const Sight* sight) noexcept nogil:
    return cards_of_meld(&sight.rules.melds, PINOCHLE, NONE)


cdef inline Word use_to_bidder(const Sight* sight, CardSet card) noexcept nogil:
    """First one of each card of a run, then the rest of a pinochle, then aces, then more trumps."""
    cdef CardSet trumps = sight.table.trumps, legs = pinochle_cards(sight), given = sight.given.plane[0]
    cdef Word rank = card_number(card) >> 2
    cdef Word as_trump = choose(given & card, same(FOR_MORE_TRUMPS), same(FOR_FIRST_OF_RUN)) + rank
    # A bidder in spades or diamonds often holds half a pinochle, and a half that was passed needs its mate.
    cdef Word as_leg = choose(
        given & legs & ~card, same(FOR_REST_OF_PINOCHLE),
        choose(legs & trumps, same(FOR_HALF_PINOCHLE), same(6)))
    cdef Word use = choose(card & whole_rank(TEN), same(JACK), rank)  # A plain ten is only a counter to lose.
    use = choose(card & whole_rank(ACE), FOR_ACE - length(sight.given, card, sight.rules.copies), use)
    use = choose(card & legs, as_leg, use)
    return choose(card & trumps, choose(card & whole_rank(NINE), same(FOR_DIX), as_trump), use)


cdef inline CardSet aces_to_pass(const Sight* sight) noexcept nogil:
    """Aces around go over whole, so that the side keeps the meld, unless much of a run is held too."""
    cdef CardSet given = sight.given.plane[0], dealt = sight.hand.plane[0] | given, aces = whole_rank(ACE)
    cdef Word run_cards = count(dealt & sight.table.trumps & ~aces & ~whole_rank(NINE))
    return when(sight.rules.passing >= 4, equal(dealt & aces, aces) & less(run_cards, 3) & aces & ~given)


cdef inline Word cost_in_meld(const Sight* sight, Word use, Word lost) noexcept nogil:
    """The penalty for a pass that breaks `lost` points of meld. It outweighs any `use`.

    There is none if `use` reaches WORTH_BREAKING_MELD, unless the meld lost is worth more than a run.
    """
    return choose(less(sight.rules.melds.points[RUN][1], lost), same(200),
                  less(0, lost) & less(use, WORTH_BREAKING_MELD) & 100)


cdef inline CardSet rule_give(const Sight* sight) noexcept nogil:
    """The most useful cards are tried first, since counting the meld that a card breaks is the slow part."""
    cdef CardSet left = narrow(sight.hand.plane[0], aces_to_pass(sight)), card, chosen = 0
    cdef Word meld = meld_without(sight, 0), best = -(1 << 30), top, merit
    cdef CardSet cards[KINDS]
    cdef Word uses[KINDS]  # times 32, with the card's number to break ties
    cdef int index, size = 0
    while any_lane(left):
        cards[size] = card = lowest(left)
        uses[size] = choose(card, use_to_bidder(sight, card) << 5 | card_number(card), best)
        left ^= card
        size += 1
    while True:
        top, card = best, 0
        for index in range(size):
            card, top = choose(less(top, uses[index]), cards[index], card), most(top, uses[index])
        if not any_lane(card):
            return chosen
        merit = top - (cost_in_meld(sight, top >> 5, meld - meld_without(sight, card)) << 5)
        chosen, best = choose(card & less(best, merit), card, chosen), most(best, merit)
        for index in range(size):
            uses[index] = choose(cards[index] & card, best, uses[index])


cdef inline Word cost_in_tricks(const Sight* sight, CardSet card) noexcept nogil:
    """The cost of passing the card back, in twentieths of a trick.

    Short suits, and cards that may help the partner, cost least.
    """
    cdef int copies = sight.rules.copies
    cdef Word cost = 3 * length(sight.hand, suit_mates(card), copies) - when(card & whole_rank(KING), 1)
    cost -= when(card & (whole_rank(QUEEN) | whole_rank(KING) | whole_rank(TEN)), 2)
    cost += when(card & sight.hand.plane[copies - 1] >> 4 & whole_rank(TEN), 6)  # We hold every ace above it.
    cost = choose(card & whole_rank(ACE), same(24), cost)
    return choose(card & sight.table.trumps, 32 + (card_number(card) >> 2), cost)


cdef inline CardSet rule_return(const Sight* sight) noexcept nogil:
    cdef CardSet cards = sight.hand.plane[0] & ALL_CARDS, card, chosen = 0
    cdef int trick = max(sight.rules.total_trick_points // sight.rules.tricks, 1)
    cdef Word meld = meld_without(sight, 0), best = 0, cost, better
    while any_lane(cards):
        card = lowest(cards)
        cards ^= card
        cost = 20 * (meld - meld_without(sight, card)) + cost_in_tricks(sight, card) * trick
        better = (card & less(cost, best)) | unless(chosen, card)
        best, chosen = choose(better, cost, best), choose(better, card, chosen)
    return chosen
