# A trick: which cards may join it, which one is winning it, and what it is worth.

from ..cards.cardset cimport ALL_CARDS, CardSet, above, below, narrow, suit_mates
from ..cards.word cimport LANES, Word, choose, first_lane, lowest_bit, same, unless, when
from .ruleset cimport ALWAYS, EVEN_IF_TRUMPED, IN_TRUMP, NEVER, RuleSet


ctypedef struct Trick:
    CardSet led  # the led suit; every card, until one is led
    CardSet beating  # the cards that would beat the best so far
    CardSet cards, best
    Word winner, points


cdef inline Trick empty_trick() noexcept nogil:
    cdef Trick trick
    trick.led = trick.beating = ALL_CARDS
    trick.cards = trick.best = trick.winner = trick.points = 0
    return trick


cdef inline CardSet cards_beating(CardSet card, CardSet trumps) noexcept nogil:
    """An identical card is not among them, so the first one played wins."""
    return above(card) | unless(card & trumps, trumps)


cdef inline void join_trick(
    Trick* trick, bint leads, CardSet trumps, CardSet card, Word player, Word points
) noexcept nogil:
    """`player` becomes the winner if the card is the best so far. It is only stored, so any label will do."""
    cdef CardSet heads = trick.beating & card
    if leads:
        trick.led = suit_mates(card)
    trick.beating = choose(heads, cards_beating(card, trumps), trick.beating)
    trick.best = choose(heads, card, trick.best)
    trick.winner = choose(heads, player, trick.winner)
    trick.cards |= card
    trick.points += points


cdef inline Word points_of(const RuleSet* rules, CardSet card) noexcept nogil:
    if LANES == 1 and first_lane(card):
        return rules.card_points[lowest_bit(first_lane(card))]
    cdef Word points = when(card & rules.by_points[0].cards, rules.by_points[0].points)
    cdef int group
    for group in range(1, rules.counter_groups):
        points |= when(card & rules.by_points[group].cards, rules.by_points[group].points)
    return points


cdef inline Word trick_value(const RuleSet* rules, const Trick* trick, bint last) noexcept nogil:
    return trick.points + (rules.last_trick if last else 0)


cdef inline CardSet following_cards(const RuleSet* rules, const Trick* trick, CardSet trumps) noexcept nogil:
    """What a player who holds the led suit may play."""
    return trick.led | trumps if rules.may_trump_instead else trick.led


cdef inline CardSet permitted_cards(
    const RuleSet* rules, const Trick* trick, CardSet trumps, CardSet hand
) noexcept nogil:
    """The cards that meet the duties to follow suit and to trump, before any duty to head the trick."""
    cdef CardSet when_void = narrow(hand, trumps) if rules.must_trump else hand
    return choose(hand & trick.led, hand & following_cards(rules, trick, trumps), when_void)


cdef inline CardSet playable_cards(
    const RuleSet* rules, const Trick* trick, CardSet trumps, CardSet hand
) noexcept nogil:
    """The legal cards: never none, if the hand has any."""
    cdef CardSet cards = permitted_cards(rules, trick, trumps, hand)
    if rules.heading == NEVER:
        return cards
    cdef CardSet heading = narrow(cards, trick.beating)
    if rules.heading == ALWAYS:
        return heading
    if rules.heading == EVEN_IF_TRUMPED:
        return choose(cards & trick.beating, heading,
                      narrow(cards, trick.led & ~trick.cards & ~below(trick.cards)))
    cdef Word duty = trick.led & trumps
    if rules.heading == IN_TRUMP:
        duty = choose(hand & trick.led, duty, same(1))
    return choose(duty, heading, cards)


cdef inline CardSet suits_shown_out(
    const RuleSet* rules, const Trick* trick, CardSet trumps, CardSet card
) noexcept nogil:
    """The suits in which a player must be void, to have been allowed this card."""
    cdef CardSet suits = trick.led
    if rules.must_trump:
        suits |= unless(card & trumps, trumps)
    return unless(card & following_cards(rules, trick, trumps), suits)
