# Features that several heads share. They put the rules, and any figure of points, on one scale for all games.

from ...cards.cards cimport Cards
from ...cards.cardset cimport CardSet, card_number
from ...cards.word cimport Word, one_if, quotient
from ...rules.ruleset cimport ALWAYS, LEFT_NEIGHBOUR, RuleSet
from ...rules.sides cimport has_partnerships, side_count
from ..player cimport Sight
from .net cimport Feature, between, cross, cross3, flag, one_of


cdef inline int duty_class(const RuleSet* rules) noexcept nogil:
    """0 if anyone may trump at any time, 1 if a trick must be headed, and 2 otherwise."""
    return 0 if rules.may_trump_instead else 1 if rules.heading >= ALWAYS else 2


cdef inline Feature table_size(const RuleSet* rules) noexcept nogil:
    return one_of(min(rules.players, 6) - 2, 5)


cdef inline Feature deck_depth(const RuleSet* rules) noexcept nogil:
    return one_of((rules.copies - 1) // 2, 3)


cdef inline Feature partnership_class(const RuleSet* rules) noexcept nogil:
    """Two teams, more teams, each alone, a partner who nearly always turns up, and one who often does not."""
    if rules.teams:
        return one_of(side_count(rules) > 2 if has_partnerships(rules) else 2, 5)
    return one_of(4 if rules.partnership == LEFT_NEIGHBOUR else 3, 5)


cdef inline Feature game_class(const RuleSet* rules) noexcept nogil:
    return cross3(partnership_class(rules), one_of(duty_class(rules), 3), deck_depth(rules))


cdef inline Feature exchange_class(const RuleSet* rules) noexcept nogil:
    cdef int widow = 0 if not rules.widow else 1 if rules.trump_before_widow else 2
    return cross(one_of(widow, 3), flag(rules.passing))


cdef inline Feature rank_feature(CardSet card) noexcept nogil:
    return one_of(card_number(card) >> 2, 6)


cdef inline Feature copies_feature(const Cards* held, CardSet card) noexcept nogil:
    """Whether the hand holds no copy of the card, one, or more."""
    return one_of(one_if(held.plane[0] & card) + one_if(held.plane[1] & card), 3)


cdef inline Feature worth_feature(const RuleSet* rules, CardSet card) noexcept nogil:
    """Whether the card counts nothing, little or much."""
    return one_of(one_if(card & rules.counters) + one_if(card & rules.high_counters), 3)


cdef inline int trick_unit(const RuleSet* rules) noexcept nogil:
    return max(rules.total_trick_points // rules.tricks, 1)


cdef inline Feature in_tricks(const RuleSet* rules, Word points, int highest) noexcept nogil:
    """Points as so many average tricks, rounded up."""
    return between(quotient(points + (trick_unit(rules) - 1), trick_unit(rules)), 0, highest)


cdef inline Feature in_parts(Word amount, int spread, int parts, int low, int high) noexcept nogil:
    """The amount in units of `spread / parts`, rounded down and kept from `low` to `high`."""
    cdef int part = max(spread // parts, 1)
    return between(quotient(amount - <Word>low * <Word>part, part), 0, high - low)


cdef inline Feature in_spreads(const Sight* sight, Word points, int parts, int low, int high) noexcept nogil:
    """Like `in_parts`, where the spread is the standard deviation of a bidding side's total."""
    return in_parts(points << sight.experience.fine, sight.experience.contract.spread, parts, low, high)


cdef inline Feature length_feature(const RuleSet* rules, Word length) noexcept nogil:
    """How much longer or shorter the suit is than a quarter of the hand."""
    return between(length - rules.hand_size // 4, -2, 7)
