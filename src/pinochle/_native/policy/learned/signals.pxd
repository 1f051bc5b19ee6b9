# Meld bids, a convention of double deck. At a seat's first turn, and within ten steps of `meld_bids`:
#
# - opening at the least bid, or raising by one step, asks to name trump;
# - opening one step above `meld_bids` shows aces around;
# - opening n steps above it, or raising by n, for n of two or more, shows no-trump meld of 10 * n steps;
# - the highest such bid shows that much or more.

from ...cards.cardset cimport ACE, CardSet, whole_rank
from ...cards.word cimport Word, choose, equal, least, less, most, quotient, same, unless, when
from ...rules.auction cimport is_first_turn, least_bid_from
from ...rules.ruleset cimport ACES, RuleSet
from ...rules.sides cimport has_partnerships
from ...rules.table cimport Table


cdef inline bint allows_signals(const RuleSet* rules) noexcept nogil:
    return has_partnerships(rules) and not rules.one_round


cdef inline int signal_step(const RuleSet* rules) noexcept nogil:
    return rules.meld_bids.step


cdef inline int first_plain_bid(const RuleSet* rules) noexcept nogil:
    """From here on a bid shows no meld."""
    return rules.meld_bids.last + 1


cdef inline Word steps_raised(const RuleSet* rules, Word bid, Word over) noexcept nogil:
    """How many steps a seat's first bid is above the standing one, or an opening above `meld_bids`.

    It is 0 for the least bid, and for one that is too high to be a signal.
    """
    cdef Word steps = quotient(bid - choose(over, over, same(rules.meld_bids.first)), signal_step(rules))
    return less(rules.bid_ranges[0].first, bid) & less(bid, first_plain_bid(rules)) & most(steps, 0)


cdef inline Word meld_shown(const RuleSet* rules, Word bid, Word over) noexcept nogil:
    """The least meld that a first bid promises."""
    cdef Word steps = steps_raised(rules, bid, over)
    return choose(less(1, steps), steps * (10 * signal_step(rules)),
                  unless(over, when(steps, rules.melds.points[ACES][1])))


cdef inline Word most_meld_shown(const RuleSet* rules, Word bid, Word over) noexcept nogil:
    """The most meld that a first bid allows, or 0 if it sets no bound."""
    cdef Word steps = steps_raised(rules, bid, over)
    return less(1, steps) & less(bid, rules.meld_bids.last) & ((steps + 1) * (10 * signal_step(rules)) - 1)


cdef inline Word meld_bid(const RuleSet* rules, const Table* table, CardSet hand, Word plain) noexcept nogil:
    """The bid that shows this hand's meld, or 0 if there is none."""
    cdef Word base = choose(table.bid, table.bid, same(rules.meld_bids.first))
    cdef Word room = quotient(most(rules.meld_bids.last - base, 0), signal_step(rules))
    cdef Word steps = least(quotient(plain, 10 * signal_step(rules)), room)
    cdef Word has_aces = equal(hand & whole_rank(ACE), whole_rank(ACE))
    steps = choose(less(1, steps), steps, unless(table.bid, has_aces & 1))
    cdef Word bid = base + steps * signal_step(rules)
    bid &= equal(least_bid_from(rules, table, bid), bid)
    return when(steps_raised(rules, bid, table.bid), when(is_first_turn(table), bid))
